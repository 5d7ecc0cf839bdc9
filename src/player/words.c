#include "player/words.h"

#include <string.h>

#include "project/error.h"
#include "project/files.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean read_line(Words words, const char *line, WordsReader *reader, void *user,
                          GError **error)
{
    g_autofree char *statement = g_ascii_strdown(line, (gssize)strcspn(line, "#"));
    g_autofree char *valid = g_utf8_make_valid(g_strstrip(statement), -1);
    g_auto(GStrv) list = g_regex_split_simple("\\s+", valid, 0, 0);
    words.next = (const char *const *)list;
    return *words.next == NULL ||
           (reader(user, &words, error) &&
            (*words.next == NULL || words_refuse(&words, "the end of the line", error)));
}

gboolean words_read_text(const char *path, const char *text, WordsReader *reader, void *user,
                         GError **error)
{
    text += g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", text, G_REGEX_RAW, 0);
    for (unsigned i = 0; lines[i] != NULL; i++) {
        if (!read_line((Words){.path = path, .line = i + 1}, lines[i], reader, user, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean words_read_file(const char *path, WordsReader *reader, void *user, GError **error)
{
    g_autoptr(GBytes) bytes = files_read(path, error);
    if (bytes == NULL) {
        return FALSE;
    }
    const char *text = g_bytes_get_data(bytes, NULL);
    if (strlen(text) != g_bytes_get_size(bytes)) {
        return error_set(error, "%s:1: this is not plain text; save it as UTF-8", path);
    }
    return words_read_text(path, text, reader, user, error);
}

gboolean words_refuse(const Words *words, const char *wanted, GError **error)
{
    if (*words->next == NULL) {
        return error_set(error, "%s:%u: the line ends too soon; add %s", words->path, words->line,
                         wanted);
    }
    return error_set(error, "%s:%u: \"%s\" does not belong here; expected %s", words->path,
                     words->line, *words->next, wanted);
}

int words_match(Words *words, const char *const *names)
{
    for (int i = 0; *words->next != NULL && names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(*words->next, names[i]) == 0) {
            words->next++;
            return i;
        }
    }
    return -1;
}

int words_choose(Words *words, const char *what, const char *const *names, GError **error)
{
    int index = words_match(words, names);
    if (index < 0) {
        g_autofree char *list = g_strjoinv(", ", (char **)names);
        g_autofree char *wanted = g_strdup_printf("%s: %s", what, list);
        words_refuse(words, wanted, error);
    }
    return index;
}
