#include "engine/render/pieces.h"

#include <string.h>

#include "engine/render/faces.h"

RENDER_INLINE Word *middle_of(Pieces *pieces)
{
    return pieces->faces + PIECES_MOST * PIECES_FACE_WORDS;
}

void pieces_clear(Pieces *pieces)
{
    pieces->count = 0;
    pieces->quads = pieces->end = middle_of(pieces);
}

void pieces_draw(const Easel *easel)
{
    Pieces *pieces = easel->pieces;
    Scratch *scratch = gte_scratchpad(easel->gte);
    Pen *pen = &scratch->pen;
    const uint32_t count = pieces->count;
    if (count == 0) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const PieceCorner corner = pieces->corners[i];
        scratch->places[i] = corner.place;
        scratch->shades[i] = corner.color & 0xFFFFFF;
        scratch->depths[i] = (uint32_t)fixed_min(corner.z >> POINT_SHIFT, UINT16_MAX);
    }
    /* None of them needs any care, and they have scrolled already. */
    const uint32_t scroll = pen->scroll;
    pen->scroll = 0;

    pen->easy = 0;
    pen->easy_span = UINT32_MAX;
    pen->signs = POLYGON_SIGNS;
    pen->shading = pen_veils(pen, UINT16_MAX) ? SHADING_VEILED : SHADING_INDEXED;
    faces_draw(easel->gte, easel->list, pieces->quads, middle_of(pieces), pieces->end, NULL);
    pen->scroll = scroll;
    pieces_clear(pieces);
}

/* In the middle of a subdivision, which needs its scratchpad back. */
RENDER_APART void make_room(const Easel *easel)
{
    Word *scratch = gte_scratchpad(easel->gte);
    Word saved[GTE_SCRATCHPAD_SIZE / sizeof(Word)];
    memcpy(saved, scratch, sizeof saved);
    pieces_draw(easel);
    memcpy(scratch, saved, sizeof saved);
}

RENDER_INLINE uint32_t uv_bytes(const Point *first, const Point *second)
{
    const uint32_t half = 0x10001 << (POINT_UV_SHIFT - 1);
    const uint32_t low = (first->uv + half) >> POINT_UV_SHIFT & 0xFF00FF;
    const uint32_t high = (second->uv + half) << (8 - POINT_UV_SHIFT) & 0xFF00FF00;
    return ((low | low >> 8) & 0xFFFF) | ((high | high << 8) & 0xFFFF0000);
}

RENDER_PASS(c2)
void pieces_add(const Easel *easel, const Point *a, const Point *b, const Point *c, const Point *d)
{
    Pieces *pieces = easel->pieces;

    const uint32_t first = pieces->count;
    const Point *const points[] = {a, b, c, d};
    PieceCorner *corners = &pieces->corners[first];
    uint32_t unlike = 0;
    pieces->count = first + 4;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] = (PieceCorner){points[i]->xy, points[i]->color, points[i]->z};
        unlike |= points[i]->color ^ a->color;
    }
    const bool textured = pen_of(easel->gte)->ink.command & GP0_TEXTURED;
    const uint32_t words = textured ? PIECES_FACE_WORDS : sizeof(MeshFace) / sizeof(Word);
    Word *face = c != d ? pieces->quads -= words : (pieces->end += words) - words;
    const uint32_t same = first * 0x1010101;
    face[0] = same + 0x3020100;
    face[1] = unlike << 8 != 0 ? same + 0x3020100 : same;
    if (textured) {
        face[2] = uv_bytes(a, b);
        face[3] = uv_bytes(c, d);
    }
    /* Last, so that nothing has to be kept across a call. */
    if (RENDER_RARELY(first + 4 == CLUSTER_VERTICES)) {
        make_room(easel);
    }
}
