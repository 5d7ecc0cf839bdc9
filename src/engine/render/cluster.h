/* Draws a mesh, cluster by cluster: the vertices of each go through the GTE once, into the
 * scratchpad, and its faces then look their corners up. */
#pragma once

#include "engine/render/lighting.h"
#include "engine/render/pen.h"

typedef struct Drawing {
    const Mesh *mesh;
    Projection projection;
    const Lamp *lamps; /* those that reach it, if it is MESH_ANCHORED */
    const Placement *placement;
    uint32_t tint;
    uint32_t scroll[2]; /* as a share of a picture, in 2^-32 */

    bool baked_only; /* no live light falls on it but `lamps` */
} Drawing;

/* The pen is aimed, and the GTE holds the lights if the mesh is lit. */
void cluster_draw_all(const Easel *easel, const Drawing *drawing);
