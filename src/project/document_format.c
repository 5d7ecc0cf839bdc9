/* Writes JSON that is fit to be read and diffed. Jansson would put each number on a line, and give
 * it too few digits or too many. */
#include <stdlib.h>
#include <string.h>

#include "project/document.h"

static void put_value(GString *text, json_t *value, int depth);

static void put_real(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", number), NULL) != number) {
        g_ascii_dtostr(digits, sizeof digits, number);
    }
    g_string_append(text, digits);
    g_string_append(text, strpbrk(digits, ".e") == NULL ? ".0" : "");
}

static void put_plain(GString *text, const json_t *value)
{
    char *plain = json_dumps(value, JSON_ENCODE_ANY);
    g_string_append(text, plain);
    free(plain);
}

static void put_line(GString *text, int depth)
{
    g_string_append_c(text, '\n');
    for (int i = 0; i < depth; i++) {
        g_string_append(text, "  ");
    }
}

static void put_list(GString *text, const json_t *list, int depth)
{
    /* The rows of a tile map are among the texts that must lie one under another. */
    gboolean tall = json_array_size(list) > 1 && json_is_string(json_array_get(list, 0));
    for (size_t i = 0; i < json_array_size(list); i++) {
        tall |= json_is_object(json_array_get(list, i)) || json_is_array(json_array_get(list, i));
    }
    g_string_append_c(text, '[');
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_string_append(text, i == 0 ? "" : tall ? "," : ", ");
        if (tall) {
            put_line(text, depth + 1);
        }
        put_value(text, json_array_get(list, i), depth + 1);
    }
    if (tall) {
        put_line(text, depth);
    }
    g_string_append_c(text, ']');
}

static void put_object(GString *text, json_t *object, int depth)
{
    const char *before = "{";
    for (void *member = json_object_iter(object); member != NULL;
         member = json_object_iter_next(object, member)) {
        g_autoptr(json_t) key = json_string(json_object_iter_key(member));
        g_string_append(text, before);
        put_line(text, depth + 1);
        put_plain(text, key);
        g_string_append(text, ": ");
        put_value(text, json_object_iter_value(member), depth + 1);
        before = ",";
    }
    put_line(text, depth);
    g_string_append_c(text, '}');
}

static void put_value(GString *text, json_t *value, int depth)
{
    if (json_object_size(value) > 0) {
        put_object(text, value, depth);
    } else if (json_is_array(value)) {
        put_list(text, value, depth);
    } else if (json_is_real(value)) {
        put_real(text, json_real_value(value));
    } else {
        put_plain(text, value);
    }
}

char *document_format(json_t *value)
{
    GString *text = g_string_new(NULL);
    put_value(text, value, 0);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
