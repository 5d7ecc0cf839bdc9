/* The loops that take a cluster's vertices and shades into the scratchpad, and then turn its faces
 * into packets. This is where a frame's time goes. */
#pragma once

#include "engine/render/faces_layout.h"
#include "engine/render/polygon.h"

/* The scratchpad, while a cluster is drawn. */
typedef struct Scratch {
    Pen pen;
    uint32_t spare[5]; /* for faces_loops.S */
    uint32_t places[CLUSTER_VERTICES];
    uint32_t shades[CLUSTER_SHADES];
    uint32_t depths[CLUSTER_VERTICES];
} Scratch;
_Static_assert(sizeof(Scratch) <= GTE_SCRATCHPAD_SIZE, "a cluster fits the scratchpad");

/* On the console these two go by threes, and may read five vectors too many. The first fills the
 * scratchpad's places and depths. The second lights RGBC. */
void faces_project(Gte *gte, const MeshVector *vertices, uint32_t count, uint32_t *places);
void faces_light(Gte *gte, const MeshVector *normals, uint32_t count, uint32_t *shades);

/* Draws a cluster's quads and triangles with the pen, and lists in `hard` those that need
 * subdividing. Returns the end of that list. It may read a word past `end`. */
const Word **faces_draw(Gte *gte, DrawList *list, const Word *quads, const Word *triangles,
                        const Word *end, const Word **hard);
