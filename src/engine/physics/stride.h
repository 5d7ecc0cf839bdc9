/* For walk.c: what one stride of a character meets. */
#pragma once

#include "engine/physics/outline.h"
#include "engine/physics/walk.h"

enum {
    /* An overlap of up to this is rounding. */
    STRIDE_ROUNDING = 2,
    /* A gap of up to this, 2 mm, is touching. */
    STRIDE_SKIN = 8,
    STRIDE_KEPT_SURFACES = 32,
};

typedef struct Stride {
    const Space *space;
    const SpaceFilter *filter;
    SceneCharacter character;
    int32_t from[3];
    /* Heights above the feet at which a surface begins to be in the way: one that can be walked on,
     * a steep slope, and a wall. */
    int32_t knee_level, knee_slope, knee_wall;

    /* The deepest overlap that stride_clear last had to leave. */
    const Body *wall;
    Gap wall_gap;

    /* The surfaces in `box`. If there are too many to keep, each question looks them up again. */
    Box box;
    uint32_t count;
    Surface kept[STRIDE_KEPT_SURFACES];
} Stride;

/* What is below and above a place. */
typedef struct Clearance {
    const Body *ground; /* NULL if there is none */
    int32_t floor;      /* the height at which the feet would rest */
    int32_t lean;
    int32_t normal[3];
    const Body *roof; /* NULL if there is none */
    int32_t ceiling;
} Clearance;

/* Looks up the surfaces around a level move from `from` to (x, z), between two heights. */
void stride_gather(Stride *stride, int32_t x, int32_t z, int32_t bottom, int32_t top);

/* Pushes `place` level until it is clear, and says whether that worked within the radius of `from`.
 * If `lenient`, it may stay as deep in anything as `from` is. */
bool stride_clear(Stride *stride, int32_t place[3], bool lenient);

void stride_measure(Stride *stride, const int32_t place[3], Clearance *clearance);
