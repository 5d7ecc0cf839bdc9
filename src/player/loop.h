/* A whole run from start to finish, in a window or without one. */
#pragma once

#include <signal.h>

#include "player/player.h"
#include "player/window.h"

typedef struct LoopSetup {
    PlayerOptions options;
    Window *window; /* NULL for none */
    const char *title;
    PlayerText *log, *problem;                /* their `user` is the loop's own */
    const volatile sig_atomic_t *interrupted; /* ends the run in good order once it is set */
} LoopSetup;

/* Takes over `machine`, as player_new does. Runs at the game's own rate, or as fast as it can if
 * there is no window and the run has an end. */
gboolean loop_run(Machine *machine, Cards *cards, const LoopSetup *setup, PlayerStatus *outcome,
                  GError **error);
