/* A whole run from start to finish, with an audience or without one. */
#pragma once

#include <signal.h>

#include "player/audience.h"

typedef struct LoopSetup {
    PlayerOptions options;
    const Audience *audience; /* NULL for none */
    PlayerListener listener;  /* the sound and the pads are the audience's */
    const volatile sig_atomic_t
        *interrupted; /* ends the run in good order once it is set; or NULL */
} LoopSetup;

/* Takes over `machine`, as player_new does. Runs at the game's own rate, or as fast as it can if
 * there is no audience and the run has an end. */
gboolean loop_run(Machine *machine, Cards *cards, const LoopSetup *setup, PlayerStatus *outcome,
                  GError **error);
