/* What the renderer's fast loops and its slower ways share: where a point is on the screen, and how
 * a polygon becomes a packet. */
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

/* Four thirds of a sum of three depths. */
RENDER_INLINE uint32_t polygon_key_of_three(uint32_t sum)
{
    sum += sum >> 2;
    sum += sum >> 4;
    return sum + (sum >> 8);
}

RENDER_INLINE uint32_t *polygon_bucket(Gte *gte, const Pen *pen, const DrawList *list, uint32_t key)
{
    const int32_t biased = (int32_t)key - pen->key_bias;
    if (RENDER_RARELY(biased <= 0)) {
        return list->table + 1;
    }
    const int32_t bucket =
        view_depth((uint32_t)biased, gte_leading_zeros(gte, (uint32_t)biased)) + pen->bucket_bias;
    if (RENDER_RARELY((uint32_t)bucket >= pen->last_bucket)) {
        return list->table + (bucket < 0 ? 1 : pen->last_bucket);
    }
    return list->table + 1 + bucket;
}

RENDER_INLINE uint32_t polygon_uv_bytes(const Point *point)
{
    const uint32_t uv = (point->uv + (0x10001 << (POINT_UV_SHIFT - 1))) >> POINT_UV_SHIFT;
    return (uv & 0xFF) | (uv >> 8 & 0xFF00);
}

/* Writes a packet at the head of a bucket, and returns its end. A triangle's last two points are
 * the same. Without `smooth`, only the first colour is read. */
RENDER_INLINE uint32_t *polygon_write(uint32_t *packet, uint32_t *bucket, const Ink *ink,
                                      const Point *const points[4], bool smooth)
{
    const uint32_t command = ink->command;
    const bool quad = points[2] != points[3];
    /* A state that is not wanted is written all the same, and then written over. */
    packet[1] = ink->state;
    uint32_t *word = packet + 1 + ink->state_bytes / 4;
    *word++ = command | (quad ? GP0_QUAD : 0) | (smooth ? GP0_GOURAUD : 0) |
              (points[0]->color & 0xFFFFFF);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (i == 3 && !quad) {
            break;
        }
        if (smooth && i > 0) {
            *word++ = points[i]->color;
        }
        *word++ = points[i]->xy;
        if (command & GP0_TEXTURED) {
            *word++ = polygon_uv_bytes(points[i]) | (i == 0   ? ink->palette
                                                     : i == 1 ? ink->page
                                                              : 0);
        }
    }
    if (command & GP0_TEXTURED) {
        *word = GP0_TEXTURE_WINDOW;
        word += ink->state_bytes / 4;
    }
    *packet = (uint32_t)(word - packet - 1) << 24 | *bucket;
    *bucket = gpu_link(packet);
    return word;
}

/* Draws a polygon of which some is veiled, as polygon_write takes it. Returns the end of its
 * packets. */
uint32_t *polygon_write_veiled(Gte *gte, uint32_t *packet, uint32_t *bucket,
                               const Point *const points[4], bool smooth);

/* Draws any one polygon with the pen, at some cost for not knowing its kind. */
void polygon_draw(const Easel *easel, const Point *a, const Point *b, const Point *c,
                  const Point *d);
