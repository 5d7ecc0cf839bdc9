#include "engine/render/pieces.h"

#include <string.h>

#include "engine/render/faces.h"

RENDER_INLINE Word *middle_of(PieceCluster *cluster)
{
    return cluster->faces + PIECES_MOST * PIECES_FACE_WORDS;
}

static void open_cluster(Pieces *pieces, PieceCluster *cluster)
{
    pieces->open = cluster;
    cluster->count = 0;
    cluster->quads = cluster->end = middle_of(cluster);
}

void pieces_clear(Pieces *pieces)
{
    open_cluster(pieces, pieces->clusters);
}

void pieces_draw(const Easel *easel)
{
    Pieces *pieces = easel->pieces;
    Scratch *scratch = gte_scratchpad(easel->gte);
    Pen *pen = &scratch->pen;
    if (pieces->clusters->count == 0) {
        return;
    }
    /* None of them needs any care, and they have scrolled already. */
    const uint32_t scroll = pen->scroll;
    pen->scroll = 0;
    pen->easy = 0;
    pen->easy_span = UINT32_MAX;
    pen->signs = POLYGON_SIGNS;
    pen->shading = pen_veils(pen, UINT16_MAX) ? SHADING_VEILED : SHADING_INDEXED;
    for (PieceCluster *cluster = pieces->clusters; cluster <= pieces->open; cluster++) {
        for (uint32_t i = 0, count = cluster->count; i < count; i++) {
            const PieceCorner corner = cluster->corners[i];
            scratch->places[i] = corner.place;
            scratch->shades[i] = corner.color & 0xFFFFFF;
            scratch->depths[i] = (uint32_t)fixed_min(corner.z >> POINT_SHIFT, UINT16_MAX);
        }
        faces_draw(easel->gte, easel->list, cluster->quads, middle_of(cluster), cluster->end, NULL);
    }
    pen->scroll = scroll;
    pieces_clear(pieces);
}

RENDER_APART void make_room(const Easel *easel)
{
    Pieces *pieces = easel->pieces;
    if (pieces->open + 1 < pieces->clusters + sizeof pieces->clusters / sizeof *pieces->clusters) {
        open_cluster(pieces, pieces->open + 1);
        return;
    }
    /* This may be the middle of a subdivision, which needs its scratchpad back. */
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
    PieceCluster *cluster = easel->pieces->open;
    const uint32_t first = cluster->count;
    const Point *const points[] = {a, b, c, d};
    PieceCorner *corners = &cluster->corners[first];
    uint32_t unlike = 0;
    cluster->count = first + 4;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] = (PieceCorner){points[i]->xy, points[i]->color, points[i]->z};
        unlike |= points[i]->color ^ a->color;
    }
    const bool textured = pen_of(easel->gte)->ink.command & GP0_TEXTURED;
    const uint32_t words = textured ? PIECES_FACE_WORDS : sizeof(MeshFace) / sizeof(Word);
    Word *face = c != d ? cluster->quads -= words : (cluster->end += words) - words;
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
