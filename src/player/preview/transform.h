/* An object's position, rotation and scale as scene files have them, and as a Pose. */
#pragma once

#include "import/model/pose.h"

typedef struct Transform {
    Triple position, rotation, scale;
} Transform;

static inline double transform_radians(double degrees)
{
    return degrees * (3.14159265358979323846 / 180);
}

/* From degrees about Z, then X, then Y. */
Pose transform_rotation(Triple degrees);
Pose transform_pose(const Transform *transform);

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
