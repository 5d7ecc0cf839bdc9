/* From a camera to the screen, and from one mesh to the GTE.
 *
 * View space has X to the right, Y down and Z ahead. Its X is stretched for pixels that are not
 * square, so that one focal length serves both axes.
 *
 * The GTE holds coordinates in 16 bits, too few for a world of kilometres seen from centimetres. A
 * projection does not care for scale, so each mesh gets view units of its own: the finest power of
 * two at which what can be seen of it still fits. */
#pragma once

#include "engine/render/matrix.h"
#include "engine/world.h"

enum {
    /* Depth buckets are spaced by ratio: about 0.3% of the distance, half a pixel's worth. */
    VIEW_BUCKETS_PER_OCTAVE = 256,
    VIEW_MAX_BUCKETS = 12 * VIEW_BUCKETS_PER_OCTAVE,
    /* How many pixels a texture may be out of place for want of perspective correction. */
    VIEW_WARP = 3,
    VIEW_SQUARE_WIDTH = 320, /* of the screen, at which its pixels are square */
};

/* A side of the frustum: a point lies (|across| * point's across - ahead * z) / 2^30 outside it. */
typedef struct ViewSide {
    int32_t across, ahead;
} ViewSide;

typedef struct View {
    int32_t rotation[3][3];
    Matrix matrix; /* the same */
    int32_t origin[3];
    int32_t near, far; /* with no `near`, it is for finding things, and less exact close by */
    int32_t focal, half_width; /* in pixels */
    ViewSide sides[2];
    int32_t spread;    /* the most that a coordinate that matters is of its depth */
    int32_t calm;      /* beyond this many times its length, an edge cannot warp too much */
    uint32_t warp;     /* four times the pixels that a texture may be out of place */
    uint32_t buckets;  /* of the ordering table; bucket 0 is left for overlays */
    int32_t far_depth; /* view_depth of `far` */
} View;

typedef struct Sphere {
    int32_t center[3], radius;
} Sphere;

/* One mesh in a view. Lengths are in its view units. */
typedef struct Projection {
    int32_t unit;  /* a metre is 2^unit of them */
    int32_t shift; /* and the mesh's unit 2^shift */
    Matrix matrix; /* from vertices */
    int32_t translation[3];
    int32_t stretch; /* wide: view units in one of the mesh's, at most */
    int32_t depth;   /* of its middle */
    bool inside;     /* the camera is within the mesh's box */
} Projection;

/* A logarithm of `value`, VIEW_BUCKETS_PER_OCTAVE to each doubling, from its leading zeros. */
static inline int32_t view_depth(uint32_t value, uint32_t zeros)
{
    return (int32_t)(value << zeros >> 23) - (int32_t)(zeros * VIEW_BUCKETS_PER_OCTAVE);
}

void view_init(View *view, const Placement *camera, SceneCamera lens, uint32_t screen_width);

/* Whether any of a sphere in view space may be seen. All lengths are in the same unit. */
RENDER_INLINE bool view_sees(const View *view, const int32_t center[3], int32_t radius,
                             int32_t near, int32_t far)
{
    if (center[2] < near - radius || center[2] > far + radius) {
        return false;
    }
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        /* The top halves of the products are a quarter of the lengths. */
        const ViewSide *side = &view->sides[axis];
        int32_t out = (int32_t)((int64_t)fixed_abs(center[axis]) * side->across >> 32);
        int32_t in = (int32_t)((int64_t)center[2] * side->ahead >> 32);
        if (out - in > (radius >> 2) + 1) {
            return false;
        }
    }
    return true;
}

/* Turns an offset in the world into view space, with the view's matrix as the GTE's rotation. The
 * GTE takes 16 bits at a time, so the result is `coarse` + `fine` / 4096. */
RENDER_INLINE void view_turn_parts(Gte *gte, const int32_t offset[3], int32_t coarse[3],
                                   int32_t fine[3])
{
    matrix_set_ir(gte, offset[0] >> FIXED_SHIFT, offset[1] >> FIXED_SHIFT,
                  offset[2] >> FIXED_SHIFT);
    gte_run(gte, GTE_ROTATE_IR_WIDE);
    matrix_result(gte, coarse);
    matrix_set_ir(gte, offset[0] & (FIXED_ONE - 1), offset[1] & (FIXED_ONE - 1),
                  offset[2] & (FIXED_ONE - 1));
    gte_run(gte, GTE_ROTATE_IR_WIDE);
    matrix_result(gte, fine);
}

/* From the camera to a place in the world. Returns false if that is too far for view_turn_parts. */
RENDER_INLINE bool view_offset(const View *view, const int32_t place[3], int32_t offset[3])
{
    const uint32_t most = 1 << (15 + FIXED_SHIFT);
    uint32_t bits = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = fixed_subtract(place[axis], view->origin[axis]);
        bits |= (uint32_t)offset[axis] + most;
    }
    return bits < 2 * most;
}

/* Where a sphere of the world is in view space, if any of it can be seen nearer than `far`; `fine`
 * ends in 12 more bits of that. The GTE's rotation is the view's matrix. */
RENDER_INLINE bool view_find(Gte *gte, const View *view, const Sphere *sphere, int32_t far,
                             int32_t seen[3], int32_t fine[3])
{
    int32_t offset[3];
    int32_t coarse[3];
    if (!view_offset(view, sphere->center, offset)) {
        return false;
    }
    view_turn_parts(gte, offset, coarse, fine);
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        seen[row] = coarse[row] += fine[row] >> FIXED_SHIFT;
    }
    return view_sees(view, coarse, sphere->radius, view->near, far);
}

/* Around a mesh in the world. */
Sphere view_bound(const Placement *placement, const Mesh *mesh);

/* Returns false if none of the mesh can be seen nearer than `far`. It overwrites the GTE's
 * rotation. `like` is NULL, or that of an object with the same rotation and scale. */
bool view_project(Gte *gte, const View *view, const Placement *placement, const Mesh *mesh,
                  const Sphere *bound, int32_t far, const Projection *like, Projection *projection);

RENDER_INLINE void view_load(Gte *gte, const Projection *projection)
{
    const int32_t *translation = projection->translation;
    MATRIX_SET(gte, GTE_ROTATION, projection->matrix.words);
    MATRIX_SET_VECTOR(gte, GTE_TRANSLATION, translation[0], translation[1], translation[2]);
}

/* The middle of a cluster of the mesh that the GTE holds; returns its radius. */
RENDER_INLINE int32_t view_cluster(Gte *gte, const MeshCluster *cluster, int32_t stretch,
                                   int32_t center[3])
{
    /* The matrix's rounding can move a vertex by a few units. */
    const int32_t rounding = 16;
    matrix_load_vector(gte, cluster->center);
    gte_run(gte, GTE_TRANSFORM);
    int32_t radius = (int32_t)(cluster->radius * ((uint32_t)stretch / 16 + 1) >> 12) + rounding;
    matrix_result(gte, center);
    return radius;
}
