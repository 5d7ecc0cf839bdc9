/* A picture for the editor's views, in full colour, and lines drawn over it. */
#pragma once

#include <glib.h>

#include "player/preview/eye.h"
#include "player/screen.h"

/* All zeroes is an empty frame. It owns its memory. */
typedef struct Frame {
    int width, height;
    guint32 *pixels; /* 0xAARRGGBB, row by row */
    guint8 *covered; /* for each pixel: whether it shows more than the background or the sky */
} Frame;

void frame_clear(Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)

/* Gives it that many clear pixels, and no `covered`. */
void frame_start(Frame *frame, int width, int height);

#define FRAME_OPAQUE 0xFF000000U

/* A pixel for one of the console's colours. */
static inline guint32 frame_color(guint32 color)
{
    guint32 spread = (color & 31) << 19 | (color >> 5 & 31) << 11 | (color >> 10 & 31) << 3;
    return FRAME_OPAQUE | spread | (spread >> 5 & 0x070707);
}

/* Whether it has no pixel that can be seen. */
bool frame_is_blank(const Frame *frame);

/* Gives the frame that size, and stretches the picture over a rectangle in its middle, with hard
 * edges between pixels. The rest is dark. */
void frame_show(Frame *frame, int width, int height, const Screen *picture, int shown_width,
                int shown_height);

/* The same, with the largest rectangle that has a television's shape. */
void frame_show_screen(Frame *frame, int width, int height, const Screen *screen);

typedef struct Stroke {
    guint32 color;     /* 0xRRGGBB */
    double opacity[2]; /* at each end */
    bool behind;       /* only where nothing is covered */
} Stroke;

/* Smooth, and a pixel wide. Its ends may lie anywhere. */
void frame_line(Frame *frame, const Pixel ends[2], const Stroke *stroke);
