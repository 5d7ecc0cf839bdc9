/* Written with the compiler's vectors, in which a comparison gives all ones or all zeroes. */
#include "device/desktop/span.h"

#include <glib.h>
#include <string.h>

typedef int16_t SignedLanes __attribute__((vector_size(sizeof(Lanes))));

enum { CHANNEL_BITS = 5, CHANNEL_MOST = 31, CHANNELS = 3 };

static const Lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

void span_set_slope(SpanSlopes *slopes, int value, uint32_t per_pixel)
{
    slopes->per_pixel[value] = per_pixel;
    slopes->whole[value] = lane_numbers * (uint16_t)(per_pixel >> SPAN_FRACTION);
    slopes->fraction[value] = lane_numbers * (uint16_t)(per_pixel % SPAN_ONE);
}

/* Takes the lanes as signed. `most` is one less than a power of two. */
static Lanes clamp(Lanes lanes, int16_t most)
{
    SignedLanes value = (SignedLanes)lanes;
    return (Lanes)((value | (value > most)) & ~(value < 0) & most);
}

static Lanes choose(Lanes condition, Lanes if_true, Lanes if_false)
{
    return (if_true & condition) | (if_false & ~condition);
}

/* Rounding may carry a value a little out of range. */
static inline Lanes interpolate(const SpanSlopes *slopes, const Span *span, int value)
{
    uint32_t first = span->values[value];
    Lanes carry = (slopes->fraction[value] + (uint16_t)(first % SPAN_ONE)) >> SPAN_FRACTION;
    return clamp(slopes->whole[value] + (uint16_t)(first >> SPAN_FRACTION) + carry, UINT8_MAX);
}

/* Lanes from `count` on are transparent. */
static Lanes fetch_texels(const Brush *brush, Lanes u, Lanes v, int32_t count)
{
    /* A halfword holds 4, 2 or 1. */
    int packing = (int)(TEXTURE_15 - brush->depth);
    uint16_t bits = (uint16_t)(16 >> packing);
    u = (u & brush->u.keep) | brush->u.set;
    v = (v & brush->v.keep) | brush->v.set;
    Lanes columns = ((u >> packing) + (uint16_t)brush->page_x) % VRAM_WIDTH;
    Lanes shifts = u * bits % 16;
    Lanes texels = {0};
    for (int32_t i = 0; i < count; i++) {
        uint16_t texel = brush->page_rows[v[i] * VRAM_WIDTH + columns[i]];
        if (brush->depth != TEXTURE_15) {
            uint32_t index = (uint32_t)texel >> shifts[i] & ((1U << bits) - 1);
            texel = brush->palette_row[(brush->palette_x + index) % VRAM_WIDTH];
        }
        texels[i] = texel;
    }
    return texels;
}

/* psx-spx: 24bit RGB to 15bit RGB Dithering. */
static Lanes dithering_at(int32_t x, int32_t y)
{
    static const int16_t pattern[4][3 + RASTER_LANES] = {
        {-4, 0, -3, 1, -4, 0, -3, 1, -4, 0, -3},
        {2, -2, 3, -1, 2, -2, 3, -1, 2, -2, 3},
        {-3, 1, -4, 0, -3, 1, -4, 0, -3, 1, -4},
        {3, -1, 2, -2, 3, -1, 2, -2, 3, -1, 2},
    };
    Lanes offsets;
    memcpy(&offsets, &pattern[y & 3][x & 3], sizeof offsets);
    return offsets;
}

static Lanes channel_of(Lanes pixels, int channel)
{
    return pixels >> (channel * CHANNEL_BITS) & CHANNEL_MOST;
}

static Lanes shade(const SpanSlopes *slopes, const Span *span, Lanes texels, Lanes dithering)
{
    Lanes colors = {0};
    for (int channel = 0; channel < CHANNELS; channel++) {
        Lanes level = channel_of(texels, channel) * interpolate(slopes, span, VALUE_RED + channel);
        colors |= clamp((level >> 4) + dithering, UINT8_MAX) >> 3 << (channel * CHANNEL_BITS);
    }
    return colors;
}

static Lanes blend(Blending blending, Lanes behind, Lanes in_front)
{
    Lanes colors = {0};
    for (int channel = 0; channel < CHANNELS; channel++) {
        Lanes back = channel_of(behind, channel);
        Lanes front = channel_of(in_front, channel);
        Lanes mixed = blending == BLENDING_AVERAGE    ? (back + front) / 2
                      : blending == BLENDING_ADD      ? back + front
                      : blending == BLENDING_SUBTRACT ? back - front
                                                      : back + front / 4;
        colors |= clamp(mixed, CHANNEL_MOST) << (channel * CHANNEL_BITS);
    }
    return colors;
}

/* Returns what `pixels`, the next of the span, become. */
static Lanes paint(const Canvas *canvas, const Brush *brush, const SpanSlopes *slopes,
                   const Span *span, Lanes pixels)
{
    /* The texel that leaves the vertices' colour as it is. */
    enum { NEUTRAL = 16 << 10 | 16 << 5 | 16 };
    int32_t count = MIN(span->right - span->left, RASTER_LANES);
    bool textured = brush->depth != TEXTURE_NONE;
    Lanes texels = textured ? fetch_texels(brush, interpolate(slopes, span, VALUE_U),
                                           interpolate(slopes, span, VALUE_V), count)
                            : (Lanes)(lane_numbers < (uint16_t)count) & NEUTRAL;
    Lanes colors = shade(slopes, span, texels,
                         brush->dithered ? dithering_at(span->left, span->y) : (Lanes){0});
    Lanes masks = texels & PIXEL_MASK;
    if (brush->blending != BLENDING_NONE) {
        Lanes blended = blend(brush->blending, pixels, colors);
        colors = textured ? choose((Lanes)(masks != 0), blended, colors) : blended;
    }
    Lanes drawn = (Lanes)((texels != 0) & ((pixels & canvas->protecting_mask) == 0));
    return choose(drawn, colors | masks | canvas->forced_mask, pixels);
}

void span_draw(const Canvas *canvas, const Brush *brush, const SpanSlopes *slopes, Span *span)
{
    uint16_t *row = &canvas->pixels[span->y * canvas->stride];
    for (; span->left < span->right; span->left += RASTER_LANES) {
        Lanes pixels;
        memcpy(&pixels, &row[span->left], sizeof pixels);
        pixels = paint(canvas, brush, slopes, span, pixels);
        memcpy(&row[span->left], &pixels, sizeof pixels);
        for (int i = 0; i < VALUE_COUNT; i++) {
            span->values[i] += slopes->per_pixel[i] * RASTER_LANES;
        }
    }
}
