#include "player/preview/eye.h"

#include <glib.h>

#include "format/limits.h"
#include "format/vram.h"

/* The focal length, in heights of the picture: about 50 degrees from top to bottom. */
static const double focal_heights = 1.07;
static const double nearest = 0.05, farthest = LIMIT_POSITION;

Pose eye_pose(const Eye *eye)
{
    Pose pose = eye->flat ? pose_identity() : transform_rotation(triple(eye->pitch, eye->yaw, 0));
    pose.columns[3] =
        transform_along(triple(eye->pivot.x, eye->pivot.y, eye->flat ? 0 : eye->pivot.z),
                        pose.columns[2], eye->distance);
    return pose;
}

void eye_orbit(Eye *eye, double yaw, double pitch)
{
    eye->yaw = remainder(eye->yaw + yaw, 360);
    eye->pitch = CLAMP(eye->pitch + pitch, -90, 90);
}

static void shift(Eye *eye, Triple offset)
{
    for (int axis = 0; axis < 3; axis++) {
        double moved = eye->pivot.axis[axis] + offset.axis[axis];
        eye->pivot.axis[axis] = CLAMP(moved, -farthest, farthest);
    }
}

void eye_take_pose(Eye *eye, const Pose *pose)
{
    Pose turn = transform_unscaled(*pose);
    Triple back = turn.columns[2];
    eye->pitch = -atan2(back.y, hypot(back.x, back.z)) / transform_radians(1);
    eye->yaw = atan2(back.x, back.z) / transform_radians(1);
    eye->pivot = transform_along(pose->columns[3], back, -eye->distance);
    eye_mend(eye);
}

void eye_mend(Eye *eye)
{
    eye_orbit(eye, 0, 0);
    shift(eye, triple(0, 0, 0));
    eye->distance = CLAMP(eye->distance, nearest, farthest);
}

void eye_look(Eye *eye, double yaw, double pitch)
{
    Triple before = eye_pose(eye).columns[3];
    eye_orbit(eye, yaw, pitch);
    shift(eye, triple_subtract(before, eye_pose(eye).columns[3]));
}

void eye_move(Eye *eye, Triple offset)
{
    Pose pose = eye_pose(eye);
    shift(eye, transform_direction(&pose, offset));
}

void eye_zoom(Eye *eye, const Lens *lens, Pixel pointer, double factor)
{
    double distance = CLAMP(eye->distance * factor, nearest, farthest);
    double metres = (eye->distance - distance) / lens->focal;
    eye_move(eye, triple((pointer.x - lens->width / 2.0) * metres,
                         (lens->height / 2.0 - pointer.y) * metres, 0));
    eye->distance = distance;
}

void eye_frame(Eye *eye, Bounds bounds, double aspect)
{
    const double margin = 1.08;
    eye->pivot = triple(0, 0, 0);
    shift(eye, bounds_middle(bounds));
    Pose back = pose_inverse(eye_pose(eye));
    back.columns[3] = triple(0, 0, 0);
    double distance = nearest;
    for (int i = 0; i < 8; i++) {
        Triple corner = pose_apply(&back, triple_subtract(bounds_corner(bounds, i), eye->pivot));
        double reach = MAX(fabs(corner.x) / aspect, fabs(corner.y));
        distance = MAX(distance, corner.z + 2 * focal_heights * margin * reach);
        distance = MAX(distance, corner.z * 1.5);
    }
    eye->distance = MIN(distance, farthest);
}

Lens eye_lens(const Eye *eye, int width, int height, bool sharp)
{
    Lens lens = {
        .pose = eye_pose(eye),
        .width = width,
        .height = height,
        .near = CLAMP(eye->distance / 50, 0.005, 2),
        .far = CLAMP(eye->distance * 60, 500, 3 * farthest),
        .sharp = sharp || eye->flat,
        .flat = eye->flat,
    };
    /* The engine's is a whole number of its own pixels, and at most 140 degrees wide. */
    double scale = lens_scale(&lens);
    lens.focal =
        MAX(round(focal_heights * (lens.sharp ? height / scale : SCREEN_HEIGHT)), 48) * scale;
    return lens;
}

Lens lens_of_camera(const Pose *pose, const CameraSource *camera, int width, int height)
{
    Lens lens = {
        transform_unscaled(*pose), width, height, 0, camera->near, camera->far, false, false};
    lens.focal = SCREEN_HEIGHT * lens_scale(&lens) / 2 / tan(transform_radians(camera->fov) / 2);
    return lens;
}

Triple lens_screen_point(const Lens *lens, double across, double down)
{
    double depth = 2 * lens->near;
    double height = lens_screen_scale(lens) * SCREEN_HEIGHT * depth / lens->focal;
    return pose_apply(&lens->pose,
                      triple((across - 0.5) * height * 4 / 3, (0.5 - down) * height, -depth));
}

double lens_scale(const Lens *lens)
{
    return lens->sharp ? MAX(lens->width * 3.0 / 4, lens->height) / SCREEN_HEIGHT
                       : lens_screen_scale(lens);
}

double lens_screen_scale(const Lens *lens)
{
    return MIN(lens->width * 3.0 / 4, lens->height) / SCREEN_HEIGHT;
}

double lens_depth(const Lens *lens, Triple point)
{
    return triple_dot(triple_subtract(lens->pose.columns[3], point), lens->pose.columns[2]);
}

Pixel lens_project(const Lens *lens, Triple point)
{
    const Triple *axes = lens->pose.columns;
    Triple offset = triple_subtract(point, axes[3]);
    double factor = lens->focal / -triple_dot(offset, axes[2]);
    return (Pixel){lens->width / 2.0 + triple_dot(offset, axes[0]) * factor,
                   lens->height / 2.0 - triple_dot(offset, axes[1]) * factor};
}

bool lens_project_line(const Lens *lens, Triple from, Triple to, Pixel ends[2])
{
    double first = lens_depth(lens, from) - lens->near;
    double last = lens_depth(lens, to) - lens->near;
    if (first <= 0 && last <= 0) {
        return false;
    }
    ends[0] = lens_project(lens, first < 0 ? triple_mix(from, to, first / (first - last)) : from);
    ends[1] = lens_project(lens, last < 0 ? triple_mix(from, to, first / (first - last)) : to);
    return true;
}

Sightline lens_sightline(const Lens *lens, Pixel point)
{
    Triple direction =
        triple(point.x - lens->width / 2.0, lens->height / 2.0 - point.y, -lens->focal);
    return (Sightline){lens->pose.columns[3],
                       triple_unit(transform_direction(&lens->pose, direction))};
}

double sightline_to_plane(Sightline ray, Triple point, Triple normal)
{
    double approach = triple_dot(ray.direction, normal);
    return fabs(approach) > 1e-6 ? triple_dot(triple_subtract(point, ray.origin), normal) / approach
                                 : -1;
}
