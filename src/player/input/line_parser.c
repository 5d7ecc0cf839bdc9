#include "player/input/line_parser.h"

#include <string.h>

#include "project/error.h"
#include "project/files.h"

static gboolean read_line(LineParser parser, const char *line, LineReader *reader, void *user,
                          GError **error)
{
    g_autofree char *statement = g_ascii_strdown(line, (gssize)strcspn(line, "#"));
    g_autofree char *valid = g_utf8_make_valid(g_strstrip(statement), -1);
    g_auto(GStrv) list = g_regex_split_simple("\\s+", valid, 0, 0);
    parser.next = (const char *const *)list;
    return *parser.next == NULL ||
           (reader(user, &parser, error) &&
            (*parser.next == NULL || line_parser_refuse(&parser, "the end of the line", error)));
}

gboolean line_parser_read_text(const char *path, const char *text, LineReader *reader, void *user,
                               GError **error)
{
    text += files_mark_length(text, strlen(text));
    g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", text, G_REGEX_RAW, 0);
    for (unsigned i = 0; lines[i] != NULL; i++) {
        if (!read_line((LineParser){.path = path, .line = i + 1}, lines[i], reader, user, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean line_parser_read_file(const char *path, LineReader *reader, void *user, GError **error)
{
    g_autoptr(GBytes) bytes = files_read(path, error);
    if (bytes == NULL) {
        return FALSE;
    }
    const char *text = g_bytes_get_data(bytes, NULL);
    if (strlen(text) != g_bytes_get_size(bytes)) {
        return error_set(error, "%s:1: this is not plain text; save it as UTF-8", path);
    }
    return line_parser_read_text(path, text, reader, user, error);
}

gboolean line_parser_refuse(const LineParser *parser, const char *wanted, GError **error)
{
    if (*parser->next == NULL) {
        return error_set(error, "%s:%u: the line ends too soon; add %s", parser->path, parser->line,
                         wanted);
    }
    return error_set(error, "%s:%u: \"%s\" does not belong here; expected %s", parser->path,
                     parser->line, *parser->next, wanted);
}

int line_parser_match(LineParser *parser, const char *const *names)
{
    for (int i = 0; *parser->next != NULL && names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(*parser->next, names[i]) == 0) {
            parser->next++;
            return i;
        }
    }
    return -1;
}

int line_parser_choose(LineParser *parser, const char *what, const char *const *names,
                       GError **error)
{
    int index = line_parser_match(parser, names);
    if (index < 0) {
        g_autofree char *list = g_strjoinv(", ", (char **)names);
        g_autofree char *wanted = g_strdup_printf("%s: %s", what, list);
        line_parser_refuse(parser, wanted, error);
    }
    return index;
}
