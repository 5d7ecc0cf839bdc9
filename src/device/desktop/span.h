/* The software GPU's pixel work: texturing, shading, dithering, blending and masking a run of
 * pixels within a row. */
#pragma once

#include "device/desktop/raster.h"

/* Values are interpolated in 20.12. */
enum { SPAN_FRACTION = 12, SPAN_ONE = 1 << SPAN_FRACTION };

/* A halfword for each of the pixels that are worked on at once. */
typedef uint16_t Lanes __attribute__((vector_size(RASTER_LANES * sizeof(uint16_t))));

/* How the values change along a row, which is the same for every row of a shape. */
typedef struct SpanSlopes {
    uint32_t per_pixel[VALUE_COUNT];
    /* From the first lane to each of the others, in two parts that each fit a halfword. */
    Lanes whole[VALUE_COUNT], fraction[VALUE_COUNT];
} SpanSlopes;

typedef struct Span {
    int32_t y, left, right;       /* it ends before `right` */
    uint32_t values[VALUE_COUNT]; /* at `left` */
} Span;

void span_set_slope(SpanSlopes *slopes, int value, uint32_t per_pixel);

/* The span lies within the drawing area. It is used up. */
void span_draw(const Canvas *canvas, const Brush *brush, const SpanSlopes *slopes, Span *span);
