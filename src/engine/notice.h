/* The engine's own screens: loading, and messages about what has gone wrong. They need nothing of a
 * scene, so they work while one is half loaded, and after a crash. */
#pragma once

#include "engine/display.h"

typedef struct Notice {
    uint32_t packets[1536];
} Notice;

/* Each shows one frame. `progress` is from 0 to FIXED_ONE, and `step` counts the frames. */
void notice_show_loading(Notice *notice, Display *display, int32_t progress, uint32_t step);
void notice_show_message(Notice *notice, Display *display, const char *message);

/* Puts a message on the screen without waiting for a vertical blank. */
void notice_show_now(Notice *notice, Display *display, const char *message);
