/* What the renderer's fast loops and its subdivision share: where a vertex is on the screen, and
 * how a polygon becomes a packet. */
#pragma once

#include "engine/render/pen.h"

/* What there is to say about a vertex. */
enum {
    VERTEX_LEFT = 1 << 0,
    VERTEX_RIGHT = 1 << 1,
    VERTEX_ABOVE = 1 << 2,
    VERTEX_BELOW = 1 << 3,
    VERTEX_BEHIND = 1 << 4, /* the near plane */
    VERTEX_BEYOND = 1 << 5, /* the far plane */
    VERTEX_OUTSIDE = 0x3F,
    VERTEX_UNSAFE = 1 << 6, /* it has no screen position that the GPU can take */
    VERTEX_CLOSE = 1 << 7,  /* its faces may warp */
};

/* The GPU drops polygons that span more than 1023 by 511, so vertices stay this near the middle. */
enum { GUARD_X = 511, GUARD_Y = 255 };

/* The most that one polygon takes, with its overlay. */
enum { POLYGON_MAX_WORDS = 30 };

typedef struct Corners {
    uint32_t xy[4], color[4];
    uint32_t uv[2]; /* two corners' to a word */
    uint32_t veil[4];
} Corners;

static inline int32_t polygon_x(uint32_t xy)
{
    return (int16_t)(xy & 0xFFFF);
}

static inline int32_t polygon_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
}

/* Both coordinates at once. A yes is sure. */
RENDER_INLINE bool polygon_on_screen(uint32_t xy, uint32_t screen)
{
    return ((xy | (screen - xy)) & 0x80008000U) == 0;
}

/* The sides of the screen that a position is beyond, and whether it is beyond the guard too. */
RENDER_INLINE uint32_t polygon_screen_flags(uint32_t xy, uint32_t screen)
{
    uint32_t last = screen & 0xFFFF;
    int32_t x = polygon_x(xy);
    int32_t y = polygon_y(xy);
    uint32_t flags = 0;
    if ((uint32_t)x > last) {
        flags |= x < 0 ? VERTEX_LEFT : VERTEX_RIGHT;
        flags |= (uint32_t)x - last / 2 + (GUARD_X - 1) > 2 * GUARD_X ? VERTEX_UNSAFE : 0;
    }
    if ((uint32_t)y >= SCREEN_HEIGHT) {
        flags |= y < 0 ? VERTEX_ABOVE : VERTEX_BELOW;
        flags |= (uint32_t)(y - SCREEN_HEIGHT / 2 + GUARD_Y) > 2 * GUARD_Y ? VERTEX_UNSAFE : 0;
    }
    return flags;
}

/* Starts the GTE on twice the signed area of a triangle on the screen, which comes in MAC0. */
RENDER_INLINE void polygon_measure(Gte *gte, uint32_t a, uint32_t b, uint32_t c)
{
    gte_set(gte, GTE_SXY0, a);
    gte_set(gte, GTE_SXY1, b);
    gte_set(gte, GTE_SXY2, c);
    gte_run(gte, GTE_NCLIP);
}

/* Four thirds of a sum of three depths. */
RENDER_INLINE uint32_t polygon_key_of_three(uint32_t sum)
{
    sum += sum >> 2;
    sum += sum >> 4;
    return sum + (sum >> 8);
}

/* One less than the bucket of a key. */
RENDER_INLINE uint32_t polygon_bucket(Gte *gte, const Pen *pen, uint32_t key)
{
    const int32_t biased = (int32_t)key - pen->key_bias;
    if (RENDER_RARELY(biased <= 0)) {
        return 0;
    }
    const int32_t bucket =
        view_depth((uint32_t)biased, gte_leading_zeros(gte, (uint32_t)biased)) + pen->bucket_bias;
    if (RENDER_RARELY((uint32_t)bucket >= pen->last_bucket)) {
        return bucket < 0 ? 0 : pen->last_bucket - 1;
    }
    return (uint32_t)bucket;
}

/* Writes a packet at the head of a bucket, and returns its end. Without `smooth`, only the first
 * colour is read. A state that is not wanted is written all the same, and then written over. */
RENDER_INLINE uint32_t *polygon_write(uint32_t *packet, uint32_t *bucket, const Ink *ink,
                                      const Corners *corners, int count, bool smooth)
{
    const bool textured = ink->command & GP0_TEXTURED;
    const uint32_t state_bytes = ink->state_bytes;
    packet[1] = ink->state;
    uint32_t *const start = (uint32_t *)((char *)packet + state_bytes) + 1;
    uint32_t *word = start;
    *word++ =
        ink->command | (count == 4 ? GP0_QUAD : 0) | (smooth ? GP0_GOURAUD : 0) | corners->color[0];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        if (smooth && i > 0) {
            *word++ = corners->color[i];
        }
        *word++ = corners->xy[i];
        if (textured) {
            /* The GPU ignores the top halves of the last two. */
            *word++ = i == 0   ? (corners->uv[0] & 0xFFFF) | ink->palette
                      : i == 1 ? corners->uv[0] >> 16 | ink->page
                               : corners->uv[1] >> 16 * (i - 2);
        }
    }
    *packet = ((uint32_t)(word - start) << 24) + (state_bytes << (textured ? 23 : 22)) + *bucket;
    *bucket = gpu_link(packet);
    if (textured) {
        *word = GP0_TEXTURE_WINDOW;
        word = (uint32_t *)((char *)word + state_bytes);
    }
    return word;
}

/* Takes a colour towards the GTE's far colour. */
RENDER_INLINE uint32_t polygon_fade(Gte *gte, uint32_t color, uint32_t veil)
{
    gte_set(gte, GTE_RGBC, color);
    gte_set(gte, GTE_IR0, veil << (FIXED_SHIFT - VEIL_SHIFT));
    gte_run(gte, GTE_DPCS);
    return gte_get(gte, GTE_RGB2);
}

/* Draws any one polygon with the pen, at some cost for not knowing its kind. It changes `corners`,
 * which are best in the scratchpad. A triangle repeats its last corner. */
void polygon_draw(Gte *gte, DrawList *list, Corners *corners, int count, uint32_t key);
