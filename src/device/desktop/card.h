/* Memory cards in software, at the console's pace on the clock's virtual time. The images are the
 * caller's, and are read and written in place. */
#pragma once

#include <glib.h>

#include "device/card.h"
#include "device/desktop/card_fault.h"

/* Both slots start empty. */
Card *card_new(Clock *clock);
void card_free(Card *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Card, card_free)

/* Puts a card in, as a new one, in place of any that is there. */
void card_insert(Card *card, unsigned slot, CardImage *image);
void card_remove(Card *card, unsigned slot);

/* Gives the card that is now in a slot a fault, for the game whose save is `file_name`. Inserting
 * a card ends the fault. */
void card_simulate(Card *card, unsigned slot, CardFault fault, const char *file_name);

/* NULL while it is empty. */
const CardImage *card_in_slot(const Card *card, unsigned slot);

/* Frames written in a slot so far, each of which wears a real card. */
unsigned card_writes(Card *card, unsigned slot);
