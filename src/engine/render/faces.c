/* The loops of faces.h in C, for the desktop. The console runs faces_loops.S instead, and only
 * checks here that its offsets are right. */
#include "engine/render/faces.h"

#include <stddef.h>

#ifdef TRIGON_CONSOLE

#define HOLD(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)
HOLD(Pen, near, PEN_NEAR);
HOLD(Pen, far, PEN_FAR);
HOLD(Pen, unsafe, PEN_UNSAFE);
HOLD(Pen, key_bias, PEN_KEY_BIAS);
HOLD(Pen, bucket_bias, PEN_BUCKET_BIAS);
HOLD(Pen, last_bucket, PEN_LAST_BUCKET);
HOLD(Pen, screen, PEN_SCREEN);
HOLD(Pen, warp, PEN_WARP);
HOLD(Pen, veil_start, PEN_VEIL_START);
HOLD(Pen, veil_range, PEN_VEIL_RANGE);
HOLD(Pen, veil_slope, PEN_VEIL_SLOPE);
HOLD(Pen, veil_least, PEN_VEIL_LEAST);
HOLD(Pen, veil_even, PEN_VEIL_EVEN);
HOLD(Pen, ink, PEN_INK);
HOLD(Pen, overlay, PEN_OVERLAY);
HOLD(Pen, overlay_color, PEN_OVERLAY_COLOR);
HOLD(Pen, scroll, PEN_SCROLL);
HOLD(Pen, front, PEN_FRONT);
HOLD(Pen, ground, PEN_GROUND);
HOLD(Pen, shading, PEN_SHADING);
HOLD(Pen, calm, PEN_CALM);
HOLD(Pen, easy, PEN_EASY);
HOLD(Pen, easy_span, PEN_EASY_SPAN);
HOLD(Pen, signs, PEN_SIGNS);
HOLD(Pen, guard_low, PEN_GUARD_LOW);
HOLD(Pen, guard_high, PEN_GUARD_HIGH);
HOLD(Ink, command, INK_COMMAND);
HOLD(Ink, palette, INK_PALETTE);
HOLD(Ink, page, INK_PAGE);
HOLD(Ink, state, INK_STATE);
HOLD(Ink, state_bytes, INK_STATE_BYTES);
HOLD(Scratch, spare, SCRATCH_SPARE);
HOLD(Scratch, places, SCRATCH_PLACES);
HOLD(Scratch, depths, SCRATCH_DEPTHS);
HOLD(Scratch, shades, SCRATCH_SHADES);
HOLD(DrawList, table, LIST_TABLE);
HOLD(DrawList, next, LIST_NEXT);
HOLD(DrawList, end, LIST_END);
HOLD(DrawList, triangles_drawn, LIST_DRAWN);
HOLD(DrawList, triangles_dropped, LIST_DROPPED);
_Static_assert(FACES_MAX_BYTES == 4 * POLYGON_MAX_WORDS, "the room for a face");

#else

void faces_project(Gte *gte, const MeshVector *vertices, uint32_t count, uint32_t *places)
{
    Scratch *scratch = gte_scratchpad(gte);
    for (uint32_t i = 0; i < count; i++) {
        matrix_load_vector(gte, &vertices[i]);
        gte_run(gte, GTE_RTPS);
        places[i] = gte_get(gte, GTE_SXY2);
        scratch->depths[i] = gte_get(gte, GTE_SZ3);
    }
}

void faces_light(Gte *gte, const MeshVector *normals, uint32_t count, uint32_t *shades)
{
    for (uint32_t i = 0; i < count; i++) {
        matrix_load_vector(gte, &normals[i]);
        gte_run(gte, GTE_NCCS);
        shades[i] = gte_get(gte, GTE_RGB2);
    }
}

typedef struct Corner {
    uint32_t xy, uv, color;
    int32_t depth;
} Corner;

typedef struct Range {
    int32_t low, high;
} Range;

static Range range_of(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return (Range){fixed_min(fixed_min(a, b), fixed_min(c, d)),
                   fixed_max(fixed_max(a, b), fixed_max(c, d))};
}

/* Errs towards yes; subdivision then decides edge by edge. */
static bool may_warp(const Pen *pen, const Corner at[4], Range z)
{
    const Range x = range_of(polygon_x(at[0].xy), polygon_x(at[1].xy), polygon_x(at[2].xy),
                             polygon_x(at[3].xy));
    const Range y = range_of(polygon_y(at[0].xy), polygon_y(at[1].xy), polygon_y(at[2].xy),
                             polygon_y(at[3].xy));
    return (uint32_t)(fixed_max(x.high - x.low, y.high - y.low) * (z.high - z.low + 1)) >
           pen->warp * (uint32_t)z.low;
}

/* A fold, or rounding to pixels, can flatten or turn over one half of a quad. If that is the first,
 * it is closed up. */
static bool faces_away(Gte *gte, Corner at[4], bool quad, int32_t front)
{
    if (front == 0 || (polygon_area(gte, at[0].xy, at[1].xy, at[2].xy) ^ front) >= 0) {
        return false;
    }
    const int32_t area = polygon_area(gte, at[3].xy, at[1].xy, at[2].xy);
    at[0].xy = at[1].xy;
    return !quad || area == 0 || (area ^ front) >= 0;
}

typedef enum Verdict { UNSEEN, EASY, HARD } Verdict;

static Verdict judge(Gte *gte, Corner at[4], bool quad, Range z)
{
    const Pen *pen = pen_of(gte);
    uint32_t before = UINT32_MAX;
    uint32_t after = UINT32_MAX;
    bool guarded = true;
    for (int i = 0; i < 4; i++) {
        before &= at[i].xy;
        after &= pen->screen - at[i].xy;
        guarded = guarded && polygon_within(at[i].xy, pen->guard_low, pen->guard_high);
    }
    /* What the GTE cannot place, it moves towards the middle, so this holds at any depth. */
    if ((before | after) & pen->signs) {
        return UNSEEN;
    }
    bool close = false;
    if ((uint32_t)(at[0].depth - pen->easy) >= pen->easy_span) {
        if (z.high < pen->near || z.low > pen->far) {
            return UNSEEN;
        }
        close = z.low < pen->calm;
        if (z.high == UINT16_MAX || (close && (z.low < pen->unsafe || !guarded))) {
            return HARD;
        }
    }
    return faces_away(gte, at, quad, pen->front) ? UNSEEN
           : close && may_warp(pen, at, z)       ? HARD
                                                 : EASY;
}

/* Four thirds of a sum of three depths. */
static uint32_t key_of_three(uint32_t sum)
{
    sum += sum >> 2;
    sum += sum >> 4;
    return sum + (sum >> 8);
}

static uint32_t *bucket_of(Gte *gte, const Pen *pen, const DrawList *list, uint32_t key)
{
    const int32_t biased = (int32_t)key - pen->key_bias;
    if (biased <= 0) {
        return list->table + 1;
    }
    const int32_t bucket =
        view_depth((uint32_t)biased, gte_leading_zeros(gte, (uint32_t)biased)) + pen->bucket_bias;
    if ((uint32_t)bucket >= pen->last_bucket) {
        return list->table + (bucket < 0 ? 1 : pen->last_bucket);
    }
    return list->table + 1 + bucket;
}

/* Writes a packet at the head of a bucket. Without `smooth`, only the first colour is read. */
static void write_packet(DrawList *list, uint32_t *bucket, const Ink *ink, const Corner at[4],
                         int count, bool smooth)
{
    const bool textured = ink->command & GP0_TEXTURED;
    uint32_t *word = list->next + 1;
    if (ink->state_bytes != 0) {
        *word++ = ink->state;
    }
    *word++ = ink->command | (count == 4 ? GP0_QUAD : 0) | (smooth ? GP0_GOURAUD : 0) | at[0].color;
    for (int i = 0; i < count; i++) {
        if (smooth && i > 0) {
            *word++ = at[i].color;
        }
        *word++ = at[i].xy;
        if (textured) {
            *word++ = at[i].uv | (i == 0 ? ink->palette : i == 1 ? ink->page : 0);
        }
    }
    if (textured && ink->state_bytes != 0) {
        *word++ = GP0_TEXTURE_WINDOW;
    }
    *list->next = (uint32_t)(word - list->next - 1) << 24 | *bucket;
    *bucket = gpu_link(list->next);
    list->next = word;
}

/* Takes a colour towards the GTE's far colour. */
static uint32_t fade(Gte *gte, uint32_t color, uint32_t veil)
{
    gte_set(gte, GTE_RGBC, color);
    gte_set(gte, GTE_IR0, veil << (FIXED_SHIFT - VEIL_SHIFT));
    gte_run(gte, GTE_DPCS);
    return gte_get(gte, GTE_RGB2);
}

static void draw_face(Gte *gte, DrawList *list, Corner at[4], bool quad, Range z, bool smooth)
{
    const Pen *pen = pen_of(gte);
    const uint32_t three = (uint32_t)(at[0].depth + at[1].depth + at[2].depth);
    const uint32_t key = pen->ground ? 4 * (uint32_t)z.high
                         : quad      ? three + (uint32_t)at[3].depth
                                     : key_of_three(three);
    uint32_t *bucket = bucket_of(gte, pen, list, key);
    /* Where the halves of a quad lie over each other, an overlay would be added twice. */
    if (pen->shading == SHADING_VEILED && quad && pen->ink.command & GP0_TEXTURED &&
        pen->front != 0 && (polygon_area(gte, at[3].xy, at[1].xy, at[2].xy) ^ pen->front) >= 0) {
        at[3].xy = at[2].xy;
    }
    if (pen->shading == SHADING_VEILED && pen_veils(pen, z.high)) {
        const bool uneven = z.high - z.low > pen->veil_even || pen->overlay.command & GP0_TEXTURED;
        Corner overlay[4];
        for (int i = 0; i < 4; i++) {
            const uint32_t veil = pen_veil(pen, uneven ? at[i].depth : (z.low + z.high) / 2);
            overlay[i] = at[i];
            overlay[i].color = fade(gte, pen->overlay_color, VEIL_FULL - veil);
            at[i].color = fade(gte, at[i].color, veil);
        }
        if (pen->overlay.command != 0) {
            write_packet(list, bucket, &pen->overlay, overlay, 3 + quad, uneven);
        }
        smooth |= uneven;
    }
    write_packet(list, bucket, &pen->ink, at, 3 + quad, smooth);
    list->triangles_drawn += 1U + quad;
}

const Word **faces_draw(Gte *gte, DrawList *list, const Word *quads, const Word *triangles,
                        const Word *end, const Word **hard)
{
    const Scratch *scratch = gte_scratchpad(gte);
    const Pen *pen = &scratch->pen;
    const bool textured = pen->ink.command & GP0_TEXTURED;
    for (const Word *face = quads; face != end; face += textured ? 4 : 2) {
        const bool quad = face < triangles;
        Corner at[4];
        for (int i = 0; i < 4; i++) {
            const uint32_t vertex = face[0] >> 8 * i & 0xFF;
            at[i] = (Corner){
                scratch->places[vertex],
                textured ? (face[2 + i / 2] + pen->scroll) >> 16 * (i & 1) & 0xFFFF : 0,
                scratch->shades[face[1] >> 8 * i & 0xFF], (int32_t)scratch->depths[vertex]};
        }
        const Range z = range_of(at[0].depth, at[1].depth, at[2].depth, at[3].depth);
        const Verdict verdict = judge(gte, at, quad, z);
        if (verdict == HARD) {
            *hard++ = face;
        } else if (verdict == EASY && list->end - list->next < POLYGON_MAX_WORDS) {
            list->triangles_dropped += 1U + quad;
        } else if (verdict == EASY) {
            draw_face(gte, list, at, quad, z, (face[1] ^ face[1] >> 8) << 8 != 0);
        }
    }
    return hard;
}

#endif
