/* A picture as the console shows it. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* All zeroes is an empty screen. It owns its pixels. */
typedef struct Screen {
    uint32_t width, height;
    uint16_t *pixels; /* row by row; five bits each of red (lowest), green and blue */
} Screen;

/* Leaves the pixels undefined. */
void screen_resize(Screen *screen, uint32_t width, uint32_t height);
void screen_copy(Screen *screen, const Screen *from);
void screen_clear(Screen *screen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Screen, screen_clear)

static inline uint16_t screen_pixel(const Screen *screen, uint32_t x, uint32_t y)
{
    return screen->pixels[y * screen->width + x];
}

/* Each five bits are stretched to eight, so that 31 becomes 255. */
gboolean screen_save_png(const Screen *screen, const char *path, GError **error);
