/* Recovers the console's own pixels from the frame that a libretro core hands over. */
#pragma once

#include <libretro.h>

#include "player/screen.h"

typedef struct CoreFrame {
    const void *pixels;
    uint32_t width, height;
    size_t pitch; /* bytes */
    enum retro_pixel_format format;
} CoreFrame;

/* Cuts away the borders around the picture. */
void core_video_crop(const CoreFrame *frame, Screen *screen);
