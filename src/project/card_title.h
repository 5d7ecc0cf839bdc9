/* A save's title, between UTF-8 and the full-width Shift-JIS that card managers draw. */
#pragma once

#include <glib.h>

#include "format/card.h"

enum { CARD_TITLE_LENGTH = CARD_TITLE_SIZE / 2 };

/* Letters lose the accents that the console's font lacks. Fails on a text that is too long or has
 * a character that cannot be shown; `title` then holds all that could be. */
gboolean card_title_encode(const char *text, CardTitle *title, GError **error);

/* In ordinary letters, and free of control characters. */
char *card_title_decode(const CardTitle *title);
