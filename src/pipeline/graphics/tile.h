/* A picture as it lies in VRAM, and how UVs find it there. */
#pragma once

#include <glib.h>

#include "import/model/model.h"

enum {
    TILE_PAGE = 256, /* texels that a face's UVs can span */
    /* UVs are whole numbers and stand for the middles of texels, so a face loses half a texel at
     * each edge. Smaller pictures are magnified to this size, which hides that. */
    TILE_LEAST_SIZE = 32,
};

/* UVs may overshoot a picture by this many texels without wrapping. */
#define TILE_SLACK 0.5

/* Of a picture's width or height. */
static inline guint tile_magnification(guint size)
{
    guint factor = 1;
    while (size * factor < TILE_LEAST_SIZE) {
        factor *= 2;
    }
    return factor;
}

static inline guint tile_size(const Picture *picture, int axis)
{
    guint size = axis == 0 ? picture->width : picture->height;
    return size * tile_magnification(size);
}

typedef struct TileAxis {
    guint size;
    ModelWrap wrap;
    gboolean windowed; /* the GPU repeats the picture, all across the page */
    gboolean scrolls;  /* windowed, with room left in the page to add up to a picture's size */
} TileAxis;

/* In texels. */
typedef struct TileSpan {
    double low, high;
} TileSpan;

/* `count` UVs, `step` apart, at which a face must be cut. */
typedef struct TileCuts {
    double first, step, count;
} TileCuts;

gboolean tile_can_window(const TileAxis *axis);
TileCuts tile_cuts(const TileAxis *axis, TileSpan face);

/* The GPU's UV, from the picture's corner, for a corner of a face that needs no cuts. */
guint8 tile_texel(const TileAxis *axis, TileSpan face, double uv);
