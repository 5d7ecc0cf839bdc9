#include "pipeline/graphics/tile.h"

#include <math.h>

/* Texels of rounding error in UVs that were meant to lie on a border. */
static const double NOISE = 1.0 / 64;

/* A texture window masks bits of the UV (psx-spx: GP0(E2h)). */
gboolean tile_can_window(const TileAxis *axis)
{
    return axis->wrap == MODEL_WRAP_REPEAT && axis->size < TILE_PAGE &&
           (axis->size & (axis->size - 1)) == 0;
}

/* Which repeat of the picture a face starts in. */
static double first_repeat(const TileAxis *axis, TileSpan face)
{
    double start = MIN(face.low + TILE_SLACK, (face.low + face.high) / 2);
    return axis->wrap == MODEL_WRAP_CLAMP ? 0 : floor(start / axis->size);
}

/* How many texels a face may span. */
static guint reach_of(const TileAxis *axis)
{
    return axis->scrolls ? TILE_PAGE - axis->size : axis->windowed ? TILE_PAGE : axis->size;
}

TileCuts tile_cuts(const TileAxis *axis, TileSpan face)
{
    double step = reach_of(axis);
    if (axis->windowed && face.high - TILE_SLACK <= first_repeat(axis, face) * axis->size + step) {
        return (TileCuts){0};
    }
    /* All faces share one grid, so that neighbours mostly cut their common edge alike. */
    double first = floor((face.low + TILE_SLACK) / step) + 1;
    double last = ceil((face.high - TILE_SLACK) / step) - 1;
    if (axis->wrap == MODEL_WRAP_CLAMP) {
        first = MAX(first, 0);
        last = MIN(last, 1);
    }
    return (TileCuts){first * step, step, MAX(last - first + 1, 0)};
}

guint8 tile_texel(const TileAxis *axis, TileSpan face, double uv)
{
    /* A corner on the border between two texels takes the one on its face's side. */
    double texel = floor(uv + (uv >= face.high - NOISE && uv > face.low + NOISE ? -NOISE : NOISE));
    double repeat = first_repeat(axis, face);
    texel -= repeat * axis->size;
    if (axis->wrap == MODEL_WRAP_MIRROR && fmod(repeat, 2) != 0) {
        texel = axis->size - 1 - texel;
    }
    double last = reach_of(axis) - 1;
    return (guint8)CLAMP(texel, 0, last);
}
