/* The loops that turn a cluster's faces into packets, once its vertices and shades are in the
 * scratchpad. This is where a frame's time goes. */
#pragma once

#include "engine/render/faces_layout.h"
#include "engine/render/polygon.h"

typedef struct Projected {
    uint32_t xy;
    union {
        struct {
            uint16_t depth;
            uint8_t flags, veil;
        };
        uint32_t rest;
    };
} Projected;

/* The scratchpad, while a cluster is drawn. */
typedef struct Scratch {
    Pen pen;
 uint32_t spare[4]; /* for faces_loops.S */
    Projected vertices[CLUSTER_VERTICES];
    uint32_t shades[CLUSTER_SHADES];
} Scratch;
_Static_assert(sizeof(Scratch) <= GTE_SCRATCHPAD_SIZE, "a cluster fits the scratchpad");

/* Draws a cluster's quads and triangles with the pen, and lists in `hard` those that need
 * subdividing. Returns the end of that list. It may read a word past `end`. */
const Word **faces_draw(Gte *gte, DrawList *list, const Word *quads, const Word *triangles,
                        const Word *end, const Word **hard);
