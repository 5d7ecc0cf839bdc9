/* The keys and values in a Trigon game's save on a card image, which is known by its block.
 * Errors do not name the image, which the caller puts before them. */
#pragma once

#include <glib.h>

#include "format/save.h"

typedef struct CardEntries {
    SaveDocument document;
    guint32 game_version;
    unsigned generation; /* the one that they came from */
} CardEntries;

/* Whether a Trigon game wrote this save, even if it is damaged now. */
gboolean card_entries_is_ours(const CardImage *image, unsigned block);

gboolean card_entries_read(const CardImage *image, unsigned block, CardEntries *entries,
                           GError **error);

/* Sets a key, or with a NULL `value` removes it, in a new generation as the game would. */
gboolean card_entries_set(CardImage *image, unsigned block, const char *key, const char *value,
                          GError **error);

/* A line of key=value for each entry, with backslash escapes for what is not printable text. */
char *card_entries_describe(const CardEntries *entries);
