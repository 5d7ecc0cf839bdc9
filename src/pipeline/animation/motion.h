/* A model as the chosen clips move it: the bones that are left once those that never move have
 * joined their parents, and the space that it sweeps. */
#pragma once

#include "import/model/model.h"
#include "import/model/pose.h"

typedef struct MotionBone {
    guint parent;
    Triple joint; /* at rest */
} MotionBone;

typedef struct MotionClip {
    const char *name;
    double length;
    gsize frame_count;
    /* For each frame, each bone: from its space to its parent's, in metres. Both spaces have their
     * origins at their joints. */
    Pose *frames;
} MotionClip;

typedef struct Motion {
    MotionBone *bones; /* depth first; bone 0 is the mesh's space, whose joint is its centre */
    guint bone_count;
    guint first_bone;  /* to be posed: 1, unless a vertex is shared between bone 0 and another */
    guint *owners;     /* for each of the model's bones, the one that moves it */
    MotionClip *clips; /* the first is the rest pose */
    guint clip_count;
    const ModelSkeleton *skeleton;
    GArray *sockets; /* guint: those of the model's bones that are followed */

    guint unit_shift; /* as in a Mesh */
    double size;      /* the longest side at rest, in metres */
    double radius;    /* around the centre, in all clips */
} Motion;

/* Borrows the model. `clips` holds const ModelClip *. Fails, with an error that opens with `path`,
 * if a clip takes the model beyond the console's numbers. */
Motion *motion_new(const Model *model, const GPtrArray *clips, GArray *sockets, const char *path,
                   GError **error);
void motion_free(Motion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

/* A point of the model at rest, and a bone that moves it. */
typedef struct MotionPoint {
    Triple position;
    guint bone;
    guint weight;
} MotionPoint;

/* Adds a MotionPoint for each bone of a vertex. */
void motion_add_points(const Motion *motion, Triple position, const ModelSkin *skin,
                       GArray *points);

/* Where points go in all frames of all clips, from the mesh's centre. A vertex that several bones
 * move stays between its points, so it is inside too. */
typedef struct Sweep {
    Bounds box;
    double radius; /* around the middle of the box */
} Sweep;

Sweep motion_sweep(const Motion *motion, const GArray *points);
