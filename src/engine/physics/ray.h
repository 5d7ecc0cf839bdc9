/* Rays. They hit a mesh from either side, and pass out of any other body that they start in. */
#pragma once

#include "engine/physics/space.h"

typedef struct Ray {
    int32_t origin[3];
    int32_t direction[3]; /* of length FIXED_ONE */
    int32_t length;
    int32_t radius; /* of a ball that goes along it. One that starts in touch may move away. */
} Ray;

typedef struct RayHit {
    const Body *body;
    int32_t distance;
    int32_t normal[3]; /* on the side that the ray comes from */
} RayHit;

/* Finds the nearest hit, if there is one. */
bool ray_cast(const Space *space, const SpaceFilter *filter, const Ray *ray, RayHit *hit);
