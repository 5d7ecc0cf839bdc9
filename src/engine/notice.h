/* The engine's own screens: loading, and messages about what has gone wrong. They need nothing of a
 * scene, so they work while one is half loaded, and after a crash. */
#pragma once

#include "engine/display.h"
#include "format/loading.h"

enum { NOTICE_SIZE = 8 * 1024 };

typedef struct Notice {
    const LoadingSettings *loading;
    const uint16_t *picture; /* the loading screen's, or NULL */
    uint32_t painted;        /* how many of the two pictures in VRAM have it */
    uint32_t *packets;       /* NOTICE_SIZE bytes that nothing else uses while it shows */
} Notice;

/* Each shows one frame. `progress` is from 0 to FIXED_ONE, and `step` counts a load's frames. */
void notice_show_loading(Notice *notice, Display *display, int32_t progress, uint32_t step);
void notice_show_message(Notice *notice, Display *display, const char *message);

/* Lays a message of two lines across a game's frame. Call it before anything else is drawn. */
void notice_draw_banner(const Display *display, DrawList *list, const char *message);

/* Puts a message on the screen without waiting for a vertical blank. */
void notice_show_now(Notice *notice, Display *display, const char *message);
