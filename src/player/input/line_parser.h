/* Text that holds one statement a line, as words in any letter case, with comments after '#'. */
#pragma once

#include <glib.h>

typedef struct LineParser {
    const char *path;
    unsigned line;
    const char *const *next; /* in lower case, ending in NULL */
} LineParser;

/* Reads one line, which has at least one word. Words that it leaves are an error. */
typedef gboolean LineReader(void *user, LineParser *parser, GError **error);

gboolean line_parser_read_text(const char *path, const char *text, LineReader *reader, void *user,
                               GError **error);
gboolean line_parser_read_file(const char *path, LineReader *reader, void *user, GError **error);

/* Says that the next word, or the lack of one, is not `wanted`. Returns FALSE. */
gboolean line_parser_refuse(const LineParser *parser, const char *wanted, GError **error);

/* Takes the next word if it is one of `names`, which end in NULL, and returns its index, or -1. */
int line_parser_match(LineParser *parser, const char *const *names);

/* The same, but any other word is an error that lists the names. `what` is like "a button". */
int line_parser_choose(LineParser *parser, const char *what, const char *const *names,
                       GError **error);
