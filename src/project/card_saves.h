/* The saves on a card image, whichever game made them. A save is known by its first block.
 * Errors do not name the image, which the caller puts before them. */
#pragma once

#include <glib.h>

#include "format/card.h"

gboolean card_saves_formatted(const CardImage *image, GError **error);

static inline gboolean card_saves_starts_at(const CardImage *image, unsigned block)
{
    return image->frames[block].entry.state == CARD_FIRST;
}

/* Finds a save by its file name, that name without the region's two letters, or the number of its
 * first block. Returns 0 on failure. */
unsigned card_saves_find(const CardImage *image, const char *wanted, GError **error);

/* Both are fit to print. */
char *card_saves_name(const CardImage *image, unsigned first);
char *card_saves_title(const CardImage *image, unsigned first);

unsigned card_saves_free_blocks(const CardImage *image);

/* As the console does it: the blocks are marked free, and keep their data. */
gboolean card_saves_delete(CardImage *image, unsigned first, GError **error);

/* An .mcs file is a save's first directory entry and then its blocks. */
GBytes *card_saves_export(const CardImage *image, unsigned first, GError **error);
gboolean card_saves_check_mcs(GBytes *mcs, GError **error);

/* `mcs` has passed card_saves_check_mcs. On failure the image is as it was. */
gboolean card_saves_import(CardImage *image, GBytes *mcs, gboolean replace, GError **error);

/* Describes all that is wrong with a card, as strings. */
GPtrArray *card_saves_check(const CardImage *image);
