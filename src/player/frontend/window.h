/* The SDL window, with its sound and its input. A process has one at a time. */
#pragma once

#include "player/frontend/frontend.h"

/* Starts SDL's video, and fails if that would show nothing. */
gboolean window_check_display(GError **error);

typedef struct Window Window;

/* `controls` is for mapping_read. The window appears with its first picture, which it scales to 4:3
 * whatever its resolution. */
Window *window_open(const char *controls, GError **error);
void window_close(Window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_close)

/* Borrows `title`. */
const Frontend *window_frontend(Window *window, const char *title);
