/* The loops of faces.h in C, for the desktop. The console runs faces_loops.S. */
#include "engine/render/faces.h"

#include <stddef.h>

#ifdef TRIGON_CONSOLE

#define HOLD(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)
HOLD(Pen, key_bias, PEN_KEY_BIAS);
HOLD(Pen, bucket_bias, PEN_BUCKET_BIAS);
HOLD(Pen, last_bucket, PEN_LAST_BUCKET);
HOLD(Pen, screen, PEN_SCREEN);
HOLD(Pen, ink, PEN_INK);
HOLD(Pen, overlay, PEN_OVERLAY);
HOLD(Pen, overlay_color, PEN_OVERLAY_COLOR);
HOLD(Pen, scroll, PEN_SCROLL);
HOLD(Pen, front, PEN_FRONT);
HOLD(Pen, ground, PEN_GROUND);
HOLD(Pen, careful, PEN_CAREFUL);
HOLD(Pen, shading, PEN_SHADING);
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
_Static_assert(FACES_MAX_BYTES == 4 * POLYGON_MAX_WORDS && VIEW_WARP == 3, "constants");

#else

void faces_project(Gte *gte, const MeshVector *vertices, uint32_t count, uint32_t *places)
{
    Scratch *scratch = gte_scratchpad(gte);
    for (uint32_t i = 0; i < count; i++) {
        matrix_load_vector(gte, &vertices[i]);
        gte_run(gte, GTE_RTPS);
        places[i] = gte_get(gte, GTE_SXY2);
        scratch->depths[i].word = gte_get(gte, GTE_SZ3);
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

typedef struct Projected {
    uint32_t xy;
    uint16_t depth;
    uint8_t veil;
} Projected;

typedef struct Range {
    int32_t low, high;
} Range;

static Range range_of(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return (Range){fixed_min(fixed_min(a, b), fixed_min(c, d)),
                   fixed_max(fixed_max(a, b), fixed_max(c, d))};
}

static Range depths_of(const Projected at[4])
{
    return range_of(at[0].depth, at[1].depth, at[2].depth, at[3].depth);
}

/* Errs towards yes; subdivision then decides edge by edge. */
static bool may_warp(const Projected at[4])
{
    const Range x = range_of(polygon_x(at[0].xy), polygon_x(at[1].xy), polygon_x(at[2].xy),
                             polygon_x(at[3].xy));
    const Range y = range_of(polygon_y(at[0].xy), polygon_y(at[1].xy), polygon_y(at[2].xy),
                             polygon_y(at[3].xy));
    const Range z = depths_of(at);
    return fixed_max(x.high - x.low, y.high - y.low) * (z.high - z.low + 1) > 4 * VIEW_WARP * z.low;
}

static bool faces_away(Gte *gte, const Projected at[4], int count, int32_t front)
{
    polygon_measure(gte, at[0].xy, at[1].xy, at[2].xy);
    if (front == 0 || ((int32_t)gte_get(gte, GTE_MAC0) ^ front) >= 0) {
        return false;
    }
    /* A fold, or rounding to pixels, can flatten or turn over one half of a quad. */
    polygon_measure(gte, at[3].xy, at[1].xy, at[2].xy);
    const int32_t area = (int32_t)gte_get(gte, GTE_MAC0);
    return count == 3 || area == 0 || (area ^ front) >= 0;
}

static uint32_t sort_key(const Projected at[4], int count, bool ground)
{
    const uint32_t three = (uint32_t)at[0].depth + at[1].depth + at[2].depth;
    return ground       ? 4 * (uint32_t)depths_of(at).high
           : count == 4 ? three + at[3].depth
                        : polygon_key_of_three(three);
}

static bool is_off_screen(const Projected at[4], uint32_t screen)
{
    uint32_t before = UINT32_MAX;
    uint32_t after = UINT32_MAX;
    for (int i = 0; i < 4; i++) {
        before &= at[i].xy;
        after &= screen - at[i].xy;
    }
    return ((before | after) & 0x80008000U) != 0;
}

static void draw_face(Gte *gte, DrawList *list, const Word *face, const Projected at[4], int count)
{
    const Scratch *scratch = gte_scratchpad(gte);
    const Pen *pen = &scratch->pen;
    const Range range = range_of(at[0].veil, at[1].veil, at[2].veil, at[3].veil);
    const bool veiled = pen->shading == SHADING_VEILED && range.high > 0;
    const bool overlaid = veiled && pen->overlay.command != 0;
    const bool uneven = range.high - range.low > FACES_EVEN_VEIL ||
                        (overlaid && pen->overlay.command & GP0_TEXTURED);
    uint32_t *bucket = list->table + 1 + polygon_bucket(gte, pen, sort_key(at, count, pen->ground));
    Corners corners;
    for (int i = 0; i < 4; i++) {
        corners.xy[i] = at[i].xy;
        corners.veil[i] = uneven ? at[i].veil : (uint32_t)(range.low + range.high) / 2;
        corners.color[i] =
            overlaid ? polygon_fade(gte, pen->overlay_color, VEIL_FULL - corners.veil[i]) : 0;
        corners.uv[i / 2] = pen->ink.command & GP0_TEXTURED ? face[2 + i / 2] + pen->scroll : 0;
    }
    if (overlaid) {
        list->next = polygon_write(list->next, bucket, &pen->overlay, &corners, count, uneven);
    }
    for (int i = 0; i < 4; i++) {
        const uint32_t shade = scratch->shades[face[1] >> 8 * i & 0xFF];
        corners.color[i] = veiled ? polygon_fade(gte, shade, corners.veil[i]) : shade;
    }
    const bool smooth = (veiled && uneven) || (face[1] ^ face[1] >> 8) << 8 != 0;
    list->next = polygon_write(list->next, bucket, &pen->ink, &corners, count, smooth);
    list->triangles_drawn += (uint32_t)count - 2;
}

const Word **faces_draw(Gte *gte, DrawList *list, const Word *quads, const Word *triangles,
                        const Word *end, const Word **hard)
{
    const Scratch *scratch = gte_scratchpad(gte);
    const Pen *pen = &scratch->pen;
    for (const Word *face = quads; face != end; face += pen->ink.command & GP0_TEXTURED ? 4 : 2) {
        const int count = face < triangles ? 4 : 3;
        Projected at[4];
        uint32_t all = VERTEX_OUTSIDE;
        uint32_t any = 0;
        for (int i = 0; i < 4; i++) {
            const uint32_t vertex = face[0] >> 8 * i & 0xFF;
            const VertexDepth depth = scratch->depths[vertex];
            at[i] = (Projected){scratch->places[vertex], depth.depth, depth.veil};
            all &= depth.flags;
            any |= depth.flags;
        }
        if (all != 0 || (!(any & VERTEX_UNSAFE) && (is_off_screen(at, pen->screen) ||
                                                    faces_away(gte, at, count, pen->front)))) {
            continue;
        }
        if (any & VERTEX_UNSAFE || (any & VERTEX_CLOSE && may_warp(at))) {
            *hard++ = face;
        } else if (list->end - list->next < POLYGON_MAX_WORDS) {
            list->triangles_dropped += (uint32_t)count - 2;
        } else {
            draw_face(gte, list, face, at, count);
        }
    }
    return hard;
}

#endif
