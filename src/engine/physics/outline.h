/* Surfaces seen from above, which is how an upright cylinder meets them. */
#pragma once

#include "engine/physics/body.h"

/* From the nearest point of an outline to a place. */
typedef struct Gap {
    int32_t distance; /* 0 if the place is within the outline */
    int32_t x, z;     /* the direction, of length FIXED_ONE, unless the distance is 0 */
} Gap;

/* Finds the gap to (x, z) from the part of a surface between two heights. Returns false if there is
 * no such part nearer than `radius`. */
bool outline_gap(const Surface *surface, int32_t bottom, int32_t top, int32_t x, int32_t z,
                 int32_t radius, Gap *gap);

/* Likewise, from a circle around the body's centre. */
bool outline_circle_gap(const Body *body, int32_t circle, int32_t x, int32_t z, int32_t radius,
                        Gap *gap);
