/* The SDL window, with its sound and the hands in front of it. A process has one at a time. */
#pragma once

#include <stdbool.h>

#include "player/hands.h"
#include "player/screen.h"

/* What the person has asked for. */
typedef struct WindowWishes {
    bool paused, quit, toggle_overlay;
    unsigned steps; /* game frames to run although paused */
} WindowWishes;

typedef struct Window Window;

/* `controls` is for mapping_read. The window appears with its first picture. Without a sound
 * device it is silent. */
Window *window_open(const char *controls, GError **error);
void window_close(Window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_close)

/* Takes the events that have come. */
void window_poll(Window *window, WindowWishes *wishes);

/* Scales the picture to 4:3, whatever its resolution. */
void window_show(Window *window, const Screen *screen, const char *title);

/* Queues `pairs` of 44.1 kHz samples. */
void window_play(Window *window, const int16_t *samples, size_t pairs);

Hands *window_hands(Window *window);
