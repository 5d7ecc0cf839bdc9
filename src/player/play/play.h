/* Play Mode: the engine on the desktop devices, as a Machine. */
#pragma once

#include "device/desktop/card_fault.h"
#include "disc/disc.h"
#include "engine/game.h"
#include "player/machine.h"

typedef struct PlaySetup {
    Disc *disc;
    CardImage *cards[CARD_SLOTS]; /* read and written in place */
    CardFault fault;              /* of the card in slot 1 */
    /* Asked before each step, unless NULL. The game reloads from any disc that it lends. */
    Disc *(*newer_disc)(void *user);
    void *user;
    const char *scene; /* to start with, in place of the start scene; or NULL */
} PlaySetup;

Machine *play_new(const PlaySetup *setup);

/* The rest is for between steps, on a machine from play_new. */

/* NULL unless a scene is playing. */
Game *play_game(Machine *machine);

/* Takes the card in slot 1 out, and puts it back with another fault or none. */
void play_set_fault(Machine *machine, CardFault fault);

/* What is in slot 1: the card, a scratch card that stands in for it, or NULL. */
const CardImage *play_card(Machine *machine);
