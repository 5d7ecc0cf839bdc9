/* What the renderer's fast loops and its subdivision share: where a vertex is on the screen, and
 * how a polygon becomes a packet. */
#pragma once

#include "device/gte.h"
#include "engine/display.h"
#include "engine/render/view.h"

#define RENDER_INLINE static inline __attribute__((always_inline))

/* What there is to say about a vertex. These lie above the sum of four depths. */
enum {
    VERTEX_DEPTH = 0xFFFFF,
    VERTEX_LEFT = 1 << 20,
    VERTEX_RIGHT = 1 << 21,
    VERTEX_ABOVE = 1 << 22,
    VERTEX_BELOW = 1 << 23,
    VERTEX_BEHIND = 1 << 24, /* the near plane */
    VERTEX_BEYOND = 1 << 25, /* the far plane */
    VERTEX_OUTSIDE = 0x3F << 20,
    VERTEX_UNSAFE = 1 << 26, /* it has no screen position that the GPU can take */
    VERTEX_CLOSE = 1 << 27,  /* its faces may warp */
};

/* The GPU drops polygons that span more than 1023 by 511, so vertices stay this near the middle. */
enum { GUARD_X = 511, GUARD_Y = 255 };

typedef struct Projected {
    uint32_t xy;
    uint32_t depth; /* with the VERTEX flags */
} Projected;

/* The scratchpad, while a cluster is drawn. */
typedef struct Scratch {
    Projected vertices[CLUSTER_VERTICES];
    uint32_t shades[CLUSTER_SHADES];
} Scratch;
_Static_assert(sizeof(Scratch) <= GTE_SCRATCHPAD_SIZE, "a cluster fits the scratchpad");

/* How the faces of one cluster are drawn. */
typedef struct Brush {
    Gte *gte;
    const View *view;
    const Projection *projection;
    DrawList *list;
    const MeshVector *vertices;
    const uint32_t *shades;

    uint32_t command;
    uint32_t palette, page; /* in the top half of a word */
    uint32_t state;         /* a command that must go before each polygon, or 0 */
    int32_t front;          /* the sign of a front face's area on the screen; 0 to draw both */
    bool textured, ground;
} Brush;

static inline int32_t polygon_x(uint32_t xy)
{
    return (int16_t)(xy & 0xFFFF);
}

static inline int32_t polygon_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
}

/* The sides of the screen that a position is beyond, and whether it is beyond the guard too. */
RENDER_INLINE uint32_t polygon_screen_flags(uint32_t xy, int32_t half_width)
{
    int32_t x = polygon_x(xy);
    int32_t y = polygon_y(xy);
    uint32_t flags = 0;
    if ((uint32_t)x >= 2 * (uint32_t)half_width) {
        flags |= x < 0 ? VERTEX_LEFT : VERTEX_RIGHT;
        flags |= (uint32_t)(x - half_width + GUARD_X) > 2 * GUARD_X ? VERTEX_UNSAFE : 0;
    }
    if ((uint32_t)y >= SCREEN_HEIGHT) {
        flags |= y < 0 ? VERTEX_ABOVE : VERTEX_BELOW;
        flags |= (uint32_t)(y - SCREEN_HEIGHT / 2 + GUARD_Y) > 2 * GUARD_Y ? VERTEX_UNSAFE : 0;
    }
    return flags;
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

/* `key` is four times a depth, and not 0. */
RENDER_INLINE uint32_t polygon_bucket(Gte *gte, uint32_t key, int32_t bias, uint32_t buckets)
{
    int32_t bucket = view_depth(key, gte_leading_zeros(gte, key)) + bias;
    if (__builtin_expect((uint32_t)bucket - 1 >= buckets - 1, 0)) {
        return bucket < 1 ? 1 : buckets - 1;
    }
    return (uint32_t)bucket;
}

/* The most that polygon_write takes. */
enum { POLYGON_MAX_WORDS = 15 };

typedef struct Corners {
    uint32_t xy[4], color[4], uv[4];
} Corners;

/* Writes a packet at `packet` and links it into `bucket`. Returns its end. Without `smooth`, only
 * the first colour is read. */
RENDER_INLINE uint32_t *polygon_write(uint32_t *packet, uint32_t *bucket, const Brush *brush,
                                      const Corners *corners, int count, bool textured, bool smooth)
{
    uint32_t *word = packet + 1;
    if (__builtin_expect(brush->state != 0, 0)) {
        *word++ = brush->state;
    }
    *word++ = brush->command | (count == 4 ? GP0_QUAD : 0) | (smooth ? GP0_GOURAUD : 0) |
              corners->color[0];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        if (smooth && i > 0) {
            *word++ = corners->color[i];
        }
        *word++ = corners->xy[i];
        if (textured) {
            *word++ = corners->uv[i] | (i == 0 ? brush->palette : i == 1 ? brush->page : 0);
        }
    }
    if (textured && __builtin_expect(brush->state != 0, 0)) {
        *word++ = GP0_TEXTURE_WINDOW;
    }
    *packet = (uint32_t)(word - packet - 1) << 24 | *bucket;
    *bucket = gpu_link(packet);
    return word;
}
