/* From a camera to the screen, and from one mesh to the GTE.
 *
 * View space has X to the right, Y down and Z ahead. Its X is stretched for pixels that are not
 * square, so that one focal length serves both axes.
 *
 * The GTE holds coordinates in 16 bits, too few for a world of kilometres seen from centimetres. A
 * projection does not care for scale, so each mesh gets view units of its own: the finest power of
 * two at which what can be seen of it still fits. */
#pragma once

#include "engine/world.h"

enum {
    /* Depth buckets are spaced by ratio: about 0.3% of the distance, half a pixel's worth. */
    VIEW_BUCKETS_PER_OCTAVE = 256,
    VIEW_MAX_BUCKETS = 12 * VIEW_BUCKETS_PER_OCTAVE,
    /* How many pixels a texture may be out of place for want of perspective correction. */
    VIEW_WARP = 3,
};

/* A side of the frustum: a point lies (|across| * point's across - ahead * z) / 4096 outside it. */
typedef struct ViewSide {
    int32_t across, ahead;
} ViewSide;

typedef struct View {
    int32_t rotation[3][3];
    int32_t origin[3];
    int32_t near, far;
    int32_t focal, half_width; /* in pixels */
    ViewSide sides[2];
    int32_t spread;    /* the most that a visible coordinate is of its depth */
    int32_t calm;      /* beyond this many times its length, an edge cannot warp too much */
    uint32_t buckets;  /* of the ordering table; bucket 0 is left for overlays */
    int32_t far_depth; /* view_depth of `far` */
} View;

/* One mesh in a view. Lengths are in its view units. */
typedef struct Projection {
    int32_t matrix[3][3]; /* from vertices; each element fits 16 bits */
    int32_t translation[3];
    int32_t stretch; /* wide: view units in one of the mesh's, at most */
    int32_t near, far;
    int32_t bucket_bias; /* from the view_depth of four times a depth to its bucket */
    bool inside;         /* the camera is within the mesh's box */
} Projection;

/* A logarithm of `value`, VIEW_BUCKETS_PER_OCTAVE to each doubling, from its leading zeros. */
static inline int32_t view_depth(uint32_t value, uint32_t zeros)
{
    return (int32_t)(value << zeros >> 23) - (int32_t)(zeros * VIEW_BUCKETS_PER_OCTAVE);
}

void view_init(View *view, const Placement *camera, SceneCamera lens, uint32_t screen_width);

/* Whether any of a sphere in view space may be seen. All lengths are in the same unit. */
static inline bool view_sees(const View *view, const int32_t center[3], int32_t radius,
                             int32_t near, int32_t far)
{
    if (center[2] < near - radius || center[2] > far + radius) {
        return false;
    }
    for (int axis = 0; axis < 2; axis++) {
        const ViewSide *side = &view->sides[axis];
        int64_t outside =
            (int64_t)fixed_abs(center[axis]) * side->across - (int64_t)center[2] * side->ahead;
        if ((int32_t)(outside >> FIXED_SHIFT) > radius) {
            return false;
        }
    }
    return true;
}

/* Returns false if none of the mesh can be seen. */
bool view_project(const View *view, const Placement *placement, const Mesh *mesh,
                  Projection *projection);
