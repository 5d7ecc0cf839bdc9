/* Finds the ground below a place among the meshes that are drawn, so it needs no collider. */
#pragma once

#include "engine/render/drawn.h"

/* A triangle in the world, and the renderer that it belongs to. */
typedef struct Ground {
    int32_t corners[3][3];
    int32_t slopes[2]; /* its rise along X and Z */
    uint16_t member, revision;
} Ground;

/* The first triangle that faces up, within `reach` below `place`. It passes through `object`, all
 * below that, and whatever has a shadow or is animated. It overwrites the scratchpad but for the
 * pen, and the GTE's rotation and translation. */
bool ground_find(Gte *gte, World *world, uint32_t object, const int32_t place[3], int32_t reach,
                 Ground *ground);

/* Whether its renderer is still there, and has not moved. */
bool ground_holds(const World *world, const Ground *ground);

/* Whether a place lies over the triangle. */
bool ground_covers(const Ground *ground, const int32_t place[3]);

/* Of its plane, under a place. */
int32_t ground_height(const Ground *ground, const int32_t place[3]);
