#include "import/model/obj.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define POLYPAINT "#MRGB "

enum { POLYPAINT_DIGITS = 8 }; /* mask, red, green and blue of one vertex */

static gboolean is_vertex(const char *line)
{
    return line[0] == 'v' && g_ascii_isspace(line[1]);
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

GBytes *obj_prepare(GBytes *text)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);
    g_autofree char *whole = g_strndup(size > 0 ? data : "", size);
    gsize start = g_str_has_prefix(whole, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GString) paint = g_string_new(NULL);
    gsize vertex_count = 0;
    for (char *line = whole + start, *next = NULL; *line != '\0'; line = next) {
        char *end = line;
        while (*end != '\0' && *end != '\n' && *end != '\r') {
            end++;
        }
        next = end + (*end != '\0');
        *end = '\0';
        g_strstrip(line);
        if (g_str_has_prefix(line, POLYPAINT)) {
            g_string_append(paint, line + strlen(POLYPAINT));
        } else if (line[0] != '\0') {
            vertex_count += is_vertex(line) ? 1 : 0;
            g_ptr_array_add(lines, line);
        }
    }

    const char *digits = paint->len == vertex_count * POLYPAINT_DIGITS ? paint->str : NULL;
    GString *prepared = g_string_sized_new(size);
    for (guint i = 0; i < lines->len; i++) {
        g_string_append(prepared, lines->pdata[i]);
        if (digits != NULL && is_vertex(lines->pdata[i])) {
            append_color(prepared, digits);
            digits += POLYPAINT_DIGITS;
        }
        g_string_append_c(prepared, '\n');
    }
    return g_string_free_to_bytes(prepared);
}
