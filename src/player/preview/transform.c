#include "player/preview/transform.h"

Pose transform_turn(Triple axis, double degrees)
{
    double half = transform_radians(degrees) / 2;
    Triple part = triple_scale(axis, sin(half));
    return pose_from_quaternion((const double[4]){part.x, part.y, part.z, cos(half)});
}

Pose transform_rotation(Triple degrees)
{
    return pose_compose(transform_turn(triple(0, 1, 0), degrees.y),
                        pose_compose(transform_turn(triple(1, 0, 0), degrees.x),
                                     transform_turn(triple(0, 0, 1), degrees.z)));
}

Pose transform_pose(const Transform *transform)
{
    Pose pose = transform_rotation(transform->rotation);
    for (int axis = 0; axis < 3; axis++) {
        pose.columns[axis] = triple_scale(pose.columns[axis], transform->scale.axis[axis]);
    }
    pose.columns[3] = transform->position;
    return pose;
}

Pose transform_unscaled(Pose pose)
{
    for (int axis = 0; axis < 3; axis++) {
        pose.columns[axis] = triple_unit(pose.columns[axis]);
    }
    return pose;
}

static double angle_of(double y, double x)
{
    return atan2(y, x) / transform_radians(1);
}

static Triple wrap_near(Triple angles, Triple near)
{
    for (int axis = 0; axis < 3; axis++) {
        angles.axis[axis] = near.axis[axis] + remainder(angles.axis[axis] - near.axis[axis], 360);
    }
    return angles;
}

Triple transform_angles(const Pose *rotation, Triple near)
{
    const Triple *axes = rotation->columns;
    double level = hypot(axes[2].x, axes[2].z);
    Triple angles = triple(angle_of(-axes[2].y, level), angle_of(axes[2].x, axes[2].z),
                           angle_of(axes[0].y, axes[1].y));
    if (level < 1e-7) {
        /* Straight up or down, Y and Z turn about one line, so Z may stay as it was. */
        angles.z = near.z;
        angles.y = angle_of(-axes[0].z, axes[0].x) + (angles.x > 0 ? near.z : -near.z);
    }
    Triple one = wrap_near(angles, near);
    Triple other = wrap_near(triple(180 - angles.x, angles.y + 180, angles.z + 180), near);
    return triple_distance(one, near) <= triple_distance(other, near) ? one : other;
}
