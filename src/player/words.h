/* Text that holds one statement a line, as words in any letter case, with comments after '#'. */
#pragma once

#include <glib.h>

typedef struct Words {
    const char *path;
    unsigned line;
    const char *const *next; /* in lower case, ending in NULL */
} Words;

/* Reads one line, which has at least one word. Words that it leaves are an error. */
typedef gboolean WordsReader(void *user, Words *words, GError **error);

gboolean words_read_text(const char *path, const char *text, WordsReader *reader, void *user,
                         GError **error);
gboolean words_read_file(const char *path, WordsReader *reader, void *user, GError **error);

/* Says that the next word, or the lack of one, is not `wanted`. Returns FALSE. */
gboolean words_refuse(const Words *words, const char *wanted, GError **error);

/* Takes the next word if it is one of `names`, which end in NULL, and returns its index; else -1.
 */
int words_match(Words *words, const char *const *names);

/* The same, but any other word is an error that lists the names. `what` is like "a button". */
int words_choose(Words *words, const char *what, const char *const *names, GError **error);
