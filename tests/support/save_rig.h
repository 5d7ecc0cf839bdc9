/* The engine's saves over the desktop's cards, without a game. */
#pragma once

#include "device/clock.h"
#include "device/desktop/card.h"
#include "engine/save.h"

#define RIG_FILE_NAME "BATRGN-12345RIG"

typedef struct SaveRig {
    Gpu *gpu;
    Clock *clock;
    Card *card;
    CardImage images[CARD_SLOTS];
    SaveSettings settings;
    Save save;
} SaveRig;

/* The card in slot 0 holds other games' saves; the one in slot 1 is blank. */
SaveRig *rig_new(void);
void rig_free(SaveRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SaveRig, rig_free)

/* Forgets all but the cards. */
void rig_reboot(SaveRig *rig);

/* One vertical blank. */
void rig_step(SaveRig *rig);
SaveError rig_finish(SaveRig *rig);
SaveError rig_run(SaveRig *rig, SaveJobKind kind, unsigned slot);

/* Entries are given as "key=value key=value". */
void rig_write(SaveRig *rig, const char *entries);

/* The document's entries in that form, sorted. The result lasts until the program ends. */
const char *rig_entries(const SaveRig *rig);

/* Reboots and loads. Returns the entries, or the error's code. */
const char *rig_reload(SaveRig *rig, unsigned slot);

/* Formats a card and gives it two saves of other games, in blocks 1, 2 and 4. */
void card_with_other_saves(CardImage *image);
void assert_other_saves_untouched(const CardImage *image);
