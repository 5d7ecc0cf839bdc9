/* Draws meshes, cluster by cluster: the vertices of each go through the GTE once, into the
 * scratchpad, and its faces then look their corners up. */
#pragma once

#include "engine/render/lighting.h"
#include "engine/render/pen.h"

/* A mesh that is in view, and all that has been worked out about it. */
typedef struct Drawing {
    const Mesh *mesh;
    Shine shine; /* if it is MESH_LIT */
    Projection projection;
    Finish finish;
    bool mirrored;

    /* Most have none of what follows, which is then not set. */
    bool special;
    uint32_t index; /* of the mesh */
    Object *object;
    Sphere bound;
    uint32_t scroll[2]; /* as a share of a picture, in 2^-32 */
} Drawing;

/* `lighting` may be NULL if none is lit or special. */
void cluster_draw_all(const Easel *easel, Lighting *lighting, const Drawing *drawings,
                      uint32_t count);
