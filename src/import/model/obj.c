#include "import/model/obj.h"

#include <string.h>

#include "project/files.h"

enum { POLYPAINT_DIGITS = 8 }; /* mask, red, green and blue of one vertex */

/* The trimmed lines that aren't empty. They lie in `storage`, which the caller frees. */
static GPtrArray *split_lines(GBytes *text, char **storage)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);
    char *whole = *storage = g_strndup(size > 0 ? data : "", size);
    char *line = whole + files_mark_length(whole, size);
    GPtrArray *lines = g_ptr_array_new();
    while (*line != '\0') {
        char *end = line;
        while (*end != '\0' && *end != '\n' && *end != '\r') {
            end++;
        }
        char *next = end + (*end != '\0');
        *end = '\0';
        if (*g_strstrip(line) != '\0') {
            g_ptr_array_add(lines, line);
        }
        line = next;
    }
    return lines;
}

/* What follows `word` at the start of `text`, or NULL if that isn't there. */
static const char *after_word(const char *text, const char *word)
{
    gsize length = strlen(word);
    if (g_ascii_strncasecmp(text, word, length) != 0 || !g_ascii_isspace(text[length])) {
        return NULL;
    }
    return text + length + strspn(text + length, " \t");
}

gboolean obj_is_text(GBytes *file)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    /* ZBrush ends its files with one zero, on a line of its own. */
    while (size > 0 && g_ascii_isspace(data[size - 1])) {
        size--;
    }
    return size == 0 || memchr(data, '\0', size - 1) == NULL;
}

gboolean obj_is_cut_short(GBytes *text)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);
    gsize start = size;
    while (start > 0 && data[start - 1] != '\n' && data[start - 1] != '\r') {
        start--;
    }
    g_autofree char *line =
        g_strdelimit(g_strstrip(g_strndup(data + start, size - start)), "\t", ' ');
    /* A whole face has three corners or more, all of one form. */
    const char *whole =
        "^f(( +[-0-9]+){3,}|( +[-0-9]+//?[-0-9]+){3,}|( +[-0-9]+/[-0-9]+/[-0-9]+){3,})( *#.*)?$";
    return (strcmp(line, "f") == 0 || after_word(line, "f") != NULL) &&
           !g_regex_match_simple(whole, line, G_REGEX_RAW, 0);
}

gboolean obj_asks_for_smoothing(GBytes *text)
{
    g_autofree char *storage = NULL;
    g_autoptr(GPtrArray) lines = split_lines(text, &storage);
    gboolean smooth = FALSE;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        const char *group = after_word(line, "s");
        if (group != NULL) {
            smooth = *group != '0' && g_ascii_strncasecmp(group, "off", strlen("off")) != 0;
        } else if (after_word(line, "vn") != NULL || (!smooth && after_word(line, "f") != NULL)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void append_color(GString *text, const char *digits)
{
    for (int at = 2; at < POLYPAINT_DIGITS; at += 2) {
        int level = g_ascii_xdigit_value(digits[at]) * 16 + g_ascii_xdigit_value(digits[at + 1]);
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_c(text, ' ');
        g_string_append(text, g_ascii_formatd(number, sizeof number, "%.4f", level / 255.0));
    }
}

/* Assimp doesn't take ".5" for a number, and counts those in a comment. */
static void append_numbers(GString *text, const char *line)
{
    for (const char *at = line; *at != '\0' && *at != '#'; at++) {
        if (*at == '.' && g_ascii_isspace(at[-1])) {
            g_string_append_c(text, '0');
        }
        g_string_append_c(text, *at);
    }
}

GBytes *obj_prepare(GBytes *text)
{
    g_autofree char *storage = NULL;
    g_autoptr(GPtrArray) lines = split_lines(text, &storage);
    g_autoptr(GString) paint = g_string_new(NULL);
    gsize vertex_count = 0;
    for (guint i = 0; i < lines->len; i++) {
        const char *digits = after_word(lines->pdata[i], "#MRGB");
        g_string_append(paint, digits != NULL ? digits : "");
        vertex_count += after_word(lines->pdata[i], "v") != NULL;
    }

    const char *digits = paint->len == vertex_count * POLYPAINT_DIGITS ? paint->str : NULL;
    GString *prepared = g_string_sized_new(g_bytes_get_size(text));
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (line[0] == 'v' || line[0] == 'f') {
            append_numbers(prepared, line);
        } else {
            g_string_append(prepared, line);
        }
        if (digits != NULL && after_word(line, "v") != NULL) {
            append_color(prepared, digits);
            digits += POLYPAINT_DIGITS;
        }
        g_string_append_c(prepared, '\n');
    }
    return g_string_free_to_bytes(prepared);
}

/* Reads one to three numbers, keeps the first two, and returns what follows. */
static const char *read_numbers(const char *text, float out[2])
{
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        double value = g_ascii_strtod(text, &end);
        if (end == text || !g_ascii_isspace(*end)) {
            break;
        }
        if (i < 2) {
            out[i] = (float)value;
        }
        text = end + 1;
    }
    return text;
}

/* Copies the arguments of map_Kd, less the options that go into the mapping. */
static ObjMapping *take_mapping(const char *text, GString *kept)
{
    ObjMapping *mapping = g_new(ObjMapping, 1);
    *mapping = (ObjMapping){.scale = {1, 1}};
    while (*text != '\0') {
        const char *scale = after_word(text, "-s");
        const char *offset = after_word(text, "-o");
        if (g_ascii_isspace(text[-1]) && (scale != NULL || offset != NULL)) {
            text = scale != NULL ? read_numbers(scale, mapping->scale)
                                 : read_numbers(offset, mapping->offset);
        } else {
            g_string_append_c(kept, *text++);
        }
    }
    return mapping;
}

GBytes *obj_prepare_library(GBytes *text, GHashTable *mappings)
{
    static const char *const shown[] = {"newmtl", "Kd", "d", "Tr", "map_Kd"};
    g_autofree char *storage = NULL;
    g_autoptr(GPtrArray) lines = split_lines(text, &storage);
    GString *prepared = g_string_new(NULL);
    const char *material = NULL;
    for (guint i = 0; i < lines->len; i++) {
        guint word = 0;
        const char *rest = NULL;
        while (word < G_N_ELEMENTS(shown) &&
               (rest = after_word(lines->pdata[i], shown[word])) == NULL) {
            word++;
        }
        material = word == 0 ? rest : material;
        if (rest == NULL || material == NULL) {
            continue;
        }
        g_string_append_printf(prepared, "%s ", shown[word]);
        if (word == 0) {
            g_hash_table_insert(mappings, g_strdup(material), NULL);
        }
        if (strcmp(shown[word], "map_Kd") == 0) {
            g_hash_table_insert(mappings, g_strdup(material), take_mapping(rest, prepared));
        } else {
            g_string_append(prepared, rest);
        }
        g_string_append_c(prepared, '\n');
    }
    return g_string_free_to_bytes(prepared);
}
