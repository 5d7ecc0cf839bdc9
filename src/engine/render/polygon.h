/* What the renderer's fast loops and its slower ways share: where a point is on the screen. */
#pragma once

#include "engine/render/pen.h"

/* The GPU drops polygons that span more than 1023 by 511, so vertices stay this near the middle. */
enum { GUARD_X = 510, GUARD_Y = 254 };

/* The most that one polygon takes, with its overlay. */
enum { POLYGON_MAX_WORDS = 30 };

/* Of both halves of a place on the screen. */
#define POLYGON_SIGNS 0x80008000U

enum {
    POINT_SHIFT = 6, /* a Point has this many more bits than view units */
    POINT_UV_SHIFT = 7,

    /* What there is to say about a Point. */
    POINT_LEFT = 1 << 0,
    POINT_RIGHT = 1 << 1,
    POINT_ABOVE = 1 << 2,
    POINT_BELOW = 1 << 3,
    POINT_BEHIND = 1 << 4, /* the near plane */
    POINT_BEYOND = 1 << 5, /* the far plane */
    POINT_OUTSIDE = 0x3F,
    POINT_UNSAFE = 1 << 6, /* it has no place that the GPU can take */
};

/* A corner of a polygon, in view space. */
typedef struct Point {
    int32_t x, y, z;
    uint32_t xy; /* on the screen */
    uint32_t uv; /* two halves, each with POINT_UV_SHIFT bits of fraction */
    union {
        uint32_t color; /* whose top byte is: */
        struct {
            uint8_t channels[3], flags;
        };
    };
} Point;

static inline int32_t polygon_x(uint32_t xy)
{
    return (int16_t)(xy & 0xFFFF);
}

static inline int32_t polygon_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
}

/* From the GPU's two bytes to a Point's two halves. */
RENDER_INLINE uint32_t polygon_point_uv(uint32_t bytes)
{
    return ((bytes & 0xFF00) << 8 | (bytes & 0xFF)) << POINT_UV_SHIFT;
}

/* Whether a place is within a rectangle, on both axes at once. Its top left corner is the sum of
 * its two halves, so that they may be negative. A yes is sure. */
RENDER_INLINE bool polygon_within(uint32_t xy, uint32_t low, uint32_t high)
{
    return (((xy - low) | (high - xy)) & POLYGON_SIGNS) == 0;
}

/* Twice the signed area of a triangle on the screen. */
RENDER_INLINE int32_t polygon_area(Gte *gte, uint32_t a, uint32_t b, uint32_t c)
{
    gte_set(gte, GTE_SXY0, a);
    gte_set(gte, GTE_SXY1, b);
    gte_set(gte, GTE_SXY2, c);
    gte_run(gte, GTE_NCLIP);
    return (int32_t)gte_get(gte, GTE_MAC0);
}
