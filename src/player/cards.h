/* The memory cards of a run, and the files that keep them. A machine writes to the images in place;
 * a file is replaced, in one step, only when its image has changed. */
#pragma once

#include <glib.h>

#include "device/card.h"
#include "format/card.h"

typedef struct Cards Cards;

/* A slot has the file that `paths` names, or else the default for `game`. Either may be NULL, and a
 * card with neither is not kept. One whose file does not exist yet starts formatted. */
Cards *cards_open(const char *game, char *const paths[CARD_SLOTS], GError **error);
void cards_free(Cards *cards);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cards, cards_free)

CardImage *cards_image(Cards *cards, unsigned slot);

/* Takes the image as it is now for the last: what is written to it later is not kept. */
void cards_settle(Cards *cards, unsigned slot);

/* Saves the images that have changed. */
gboolean cards_save(Cards *cards, GError **error);

/* Where a slot's card is kept by default, for a project folder or a cue sheet. A disc in a
 * project's Build folder shares the project's cards. */
char *cards_default_path(const char *game, unsigned slot, GError **error);
