/* Polygons that are no faces of a mesh: what subdivision makes, and cards.
 *
 * They are gathered into clusters of their own, which the loops of faces.h then draw with the pen.
 * So one piece of code writes all packets, and takes turns in the cache with the one that asks. */
#pragma once

#include "engine/render/polygon.h"

enum { PIECES_MOST = CLUSTER_VERTICES / 4, PIECES_FACE_WORDS = sizeof(MeshTexturedFace) / 4 };

typedef struct PieceCorner {
    uint32_t place, color;
    int32_t z; /* as a Point has them */
} PieceCorner;

typedef struct PieceCluster {
    uint32_t count; /* of corners, four to a piece */
    /* Quads grow down from the middle of `faces`, and triangles up. */
    Word *quads, *end;
    PieceCorner corners[CLUSTER_VERTICES];
    Word faces[2 * PIECES_MOST * PIECES_FACE_WORDS + 1];
} PieceCluster;

struct Pieces {
    PieceCluster *open; /* those before it are full */
    PieceCluster clusters[6];
};

void pieces_clear(Pieces *pieces);

/* A triangle's last two points are the same. */
void pieces_add(const Easel *easel, const Point *a, const Point *b, const Point *c, const Point *d);

/* Call before the pen changes. It overwrites all of the scratchpad but the pen's aim and material.
 */
void pieces_draw(const Easel *easel);
