/* An object's position, rotation and scale as scene files have them, and as a Pose. */
#pragma once

#include "import/model/pose.h"
#include "project/scene.h"

typedef struct Transform {
    Triple position, rotation, scale;
} Transform;

static inline Transform transform_of(const ObjectSource *object)
{
    return (Transform){triple_from_doubles(object->position), triple_from_doubles(object->rotation),
                       triple_from_doubles(object->scale)};
}

static inline bool transform_equal(const Transform *a, const Transform *b)
{
    return triple_distance(a->position, b->position) == 0 &&
           triple_distance(a->rotation, b->rotation) == 0 &&
           triple_distance(a->scale, b->scale) == 0;
}

static inline double transform_radians(double degrees)
{
    return degrees * (G_PI / 180);
}

/* From degrees about Z, then X, then Y. */
Pose transform_rotation(Triple degrees);
Pose transform_pose(const Transform *transform);

/* With each axis of length 1. */
Pose transform_unscaled(Pose pose);

/* About a unit axis through the origin. */
Pose transform_turn(Triple axis, double degrees);

/* The angles of a pure rotation: of all that give it, those nearest to `near`. */
Triple transform_angles(const Pose *rotation, Triple near);

/* Where a pose takes a direction. */
static inline Triple transform_direction(const Pose *pose, Triple direction)
{
    return triple_subtract(pose_apply(pose, direction), pose->columns[3]);
}

/* `origin` moved `distance` times `direction`. */
static inline Triple transform_along(Triple origin, Triple direction, double distance)
{
    return triple_add(origin, triple_scale(direction, distance));
}
