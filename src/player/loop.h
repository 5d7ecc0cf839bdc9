/* Drives a player to its end, in a window or without one. */
#pragma once

#include <signal.h>

#include "player/player.h"
#include "player/window.h"

/* The listener's sound and pads are the window's, and it becomes the `user`. */
void loop_connect_window(PlayerListener *listener, Window *window);

/* Runs at the game's own rate, or as fast as it can if there is no window and the run has an end.
 * It stops early once `interrupted` is set. `window` may be NULL. */
gboolean loop_run(Player *player, Window *window, const char *title,
                  const volatile sig_atomic_t *interrupted, GError **error);
