/* The loops of faces.h in C, for the desktop. The console runs faces_loops.S. */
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

typedef struct Range {
    int32_t low, high;
} Range;

static Range range_of(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return (Range){fixed_min(fixed_min(a, b), fixed_min(c, d)),
                   fixed_max(fixed_max(a, b), fixed_max(c, d))};
}

/* Errs towards yes; subdivision then decides edge by edge. */
static bool may_warp(const Pen *pen, const Point at[4], Range z)
{
    const Range x = range_of(polygon_x(at[0].xy), polygon_x(at[1].xy), polygon_x(at[2].xy),
                             polygon_x(at[3].xy));
    const Range y = range_of(polygon_y(at[0].xy), polygon_y(at[1].xy), polygon_y(at[2].xy),
                             polygon_y(at[3].xy));
    return (uint32_t)(fixed_max(x.high - x.low, y.high - y.low) * (z.high - z.low + 1)) >
           pen->warp * (uint32_t)z.low;
}

static bool faces_away(Gte *gte, const Point at[4], bool quad, int32_t front)
{
    if (front == 0 || (polygon_area(gte, at[0].xy, at[1].xy, at[2].xy) ^ front) >= 0) {
        return false;
    }
    /* A fold, or rounding to pixels, can flatten or turn over one half of a quad. */
    const int32_t area = polygon_area(gte, at[3].xy, at[1].xy, at[2].xy);
    return !quad || area == 0 || (area ^ front) >= 0;
}

typedef enum Verdict { UNSEEN, EASY, HARD } Verdict;

static Verdict judge(Gte *gte, const Point at[4], bool quad, Range z)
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
    if ((uint32_t)((at[0].z >> POINT_SHIFT) - pen->easy) >= pen->easy_span) {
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

static void draw_face(Gte *gte, DrawList *list, const Point at[4], bool quad, Range z, bool smooth)
{
    const Pen *pen = pen_of(gte);
    const uint32_t three = (uint32_t)(at[0].z + at[1].z + at[2].z) >> POINT_SHIFT;
    const uint32_t key = pen->ground ? 4 * (uint32_t)z.high
                         : quad      ? three + (uint32_t)(at[3].z >> POINT_SHIFT)
                                     : polygon_key_of_three(three);
    const Point *const points[] = {at, at + 1, at + 2, at + 2 + quad};
    uint32_t *bucket = polygon_bucket(gte, pen, list, key);
    list->next = pen->shading == SHADING_VEILED && pen_veils(pen, z.high)
                     ? polygon_write_veiled(gte, list->next, bucket, points, smooth)
                     : polygon_write(list->next, bucket, &pen->ink, points, smooth);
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
        Point at[4];
        int32_t depths[4];
        for (int i = 0; i < 4; i++) {
            const uint32_t vertex = face[0] >> 8 * i & 0xFF;
            depths[i] = (int32_t)scratch->depths[vertex];
            at[i] = (Point){
                .z = depths[i] << POINT_SHIFT,
                .xy = scratch->places[vertex],
                .uv = textured ? polygon_point_uv((face[2 + i / 2] + pen->scroll) >> 16 * (i & 1))
                               : 0,
                .color = scratch->shades[face[1] >> 8 * i & 0xFF]};
        }
        const Range z = range_of(depths[0], depths[1], depths[2], depths[3]);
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
