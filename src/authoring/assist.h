/* Help for someone who is typing a script, from the binding tables: what may come next, what a
 * call takes, and what is wrong so far. The text need not compile. Places in it are in bytes. */
#pragma once

#include "project/assets.h"

typedef enum SuggestionKind {
    SUGGESTION_FUNCTION,
    SUGGESTION_CALLBACK,
    SUGGESTION_NAME, /* a table, a constant, or a word of Lua or of the text */
    SUGGESTION_ASSET,
} SuggestionKind;

typedef struct Suggestion {
    SuggestionKind kind;
    char *word;
    char *signature;  /* such as "(id: Id) → name: string"; may be empty */
    char *brief;      /* the same without its types */
    char *insertion;  /* takes the place of what has been typed of it */
    guint typed;      /* how much that is */
    guint back;       /* how far before the insertion's end the cursor belongs */
    const char *help; /* may be NULL */
} Suggestion;

/* Suggestions, the best first; none after a word that is whole already, such as `end`. Each is a
 * g_rc_box, to be let go with suggestion_unref. */
GPtrArray *assist_suggest(const char *text, gsize cursor, const Assets *assets);
void suggestion_unref(void *suggestion);

typedef struct AssistHint {
    char *signature;  /* NULL if there is no hint */
    guint start, end; /* of the parameter that the cursor is at, within it */
    const char *help;
} AssistHint;

/* For the engine's call whose parentheses the cursor is in. */
AssistHint assist_call(const char *text, gsize cursor);

/* For the engine's function or callback whose name lies at that place. */
AssistHint assist_name(const char *text, gsize place);

/* Reports what is wrong with the text of a script or a JSON file, on any thread. */
void assist_check(const char *path, const char *text, Report *report);
