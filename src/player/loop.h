/* A whole run from start to finish, with a frontend or without one. */
#pragma once

#include <signal.h>

#include "player/frontend/frontend.h"

typedef struct LoopSetup {
    PlayerOptions options;
    const Frontend *frontend; /* NULL for none */
    PlayerListener listener;  /* the sound and the pads are the frontend's */
    /* Ends the run in good order once it is set; or NULL. */
    const volatile sig_atomic_t *interrupted;
} LoopSetup;

/* Takes over `machine`, as player_new does. Runs at the game's own rate, or as fast as it can if
 * there is no frontend and the run has an end. */
gboolean loop_run(Machine *machine, Cards *cards, const LoopSetup *setup, PlayerStatus *outcome,
                  GError **error);
