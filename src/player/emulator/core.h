/* An emulated console: a libretro PlayStation core with a disc in it. A process can run one at a
 * time. It keeps its files in a temporary folder, and whatever it prints is discarded. */
#pragma once

#include "format/card.h"
#include "player/emulator/mailbox.h"
#include "player/input/controls.h"
#include "player/screen.h"

typedef struct Core Core;

/* All but `cue` may be NULL. */
typedef struct CoreSetup {
    const char *cue;
    const char *library; /* by default Beetle PSX */
    const char *bios;    /* by default Trigon's boot ROM */
    /* What the cards hold. The first is brought up to date by each core_run, and the second by
     * core_close. */
    CardImage *cards[CARD_SLOTS];
} CoreSetup;

/* Whether there is a cue sheet at this path, as core_open first checks. */
gboolean core_check_cue(const char *cue, GError **error);

/* The ports start as controls_at_power_on has them, as far as the core allows. */
Core *core_open(const CoreSetup *setup, GError **error);
void core_close(Core *core);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Core, core_close)

/* Runs to the start of the next vertical blank, and passes on what the game has reported. Returns
 * false if the game has damaged its mailbox. */
bool core_run(Core *core, MonitorReader *reader, void *user);

/* What the last core_run showed and played: 44.1 kHz, left and right in turn. */
const Screen *core_screen(const Core *core);
const int16_t *core_sound(const Core *core, size_t *pairs);

/* MonitorWish bits, which the game sees after the next core_run. */
void core_set_wishes(Core *core, uint32_t wishes);

const Mailbox *core_mailbox(const Core *core);

bool core_can_connect(const Core *core, PadKind kind);
/* A kind that cannot be connected leaves a digital pad in the port. */
void core_set_pad(Core *core, unsigned port, PadState state);
PadRumble core_rumble(const Core *core, unsigned port);

/* Each returns false if the core cannot. `cue` is the disc to leave in, or NULL for the same. */
bool core_open_lid(Core *core);
bool core_shut_lid(Core *core, const char *cue);
