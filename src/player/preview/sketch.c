#include "player/preview/sketch.h"

#include "format/air.h"
#include "format/collision.h"
#include "player/preview/pick.h"

const guint32 sketch_axis_colors[3] = {0xF0505A, 0x7FD13B, 0x3F8FF5};

enum {
    GRID_COLOR = 0x9A9A9A,
    COLLIDER_COLOR = 0x6BF28A,
    TRIGGER_COLOR = 0x4FD8F0,
    CAMERA_COLOR = 0xFFFFFF,
    LIGHT_COLOR = 0xFFE173,
    SOUND_COLOR = 0x9DB8FF,

    GRID_LINES = 40, /* to each side */
    GRID_PIECES = 8, /* of each half of a line, which fades */
    CIRCLE_PIECES = 48,
};

typedef struct Pen {
    Frame *frame;
    const Lens *lens;
    Pose pose; /* of the space that it draws in */
    Stroke stroke;
} Pen;

static void line(const Pen *pen, Triple from, Triple to)
{
    Pixel ends[2];
    if (lens_project_line(pen->lens, pose_apply(&pen->pose, from), pose_apply(&pen->pose, to),
                          ends)) {
        frame_line(pen->frame, ends, &pen->stroke);
    }
}

static Triple unit_along(int axis)
{
    return triple(axis % 3 == 0, axis % 3 == 1, axis % 3 == 2);
}

static double fade(Triple point, Triple middle, double radius)
{
    return CLAMP(1.5 * (1 - triple_distance(point, middle) / radius), 0, 1);
}

/* The lines that run along one axis and lie apart along another. */
static void rule(Pen *pen, int along, int apart, Triple middle, double spacing, double opacity)
{
    double radius = GRID_LINES * spacing;
    double nearest = round(middle.axis[apart] / spacing);
    for (int i = -GRID_LINES; i <= GRID_LINES; i++) {
        Triple base = middle;
        base.axis[apart] = (nearest + i) * spacing;
        bool is_axis = nearest + i == 0;
        pen->stroke.color = is_axis ? sketch_axis_colors[along] : GRID_COLOR;
        for (int piece = -GRID_PIECES; piece < GRID_PIECES; piece++) {
            Triple ends[2];
            for (int end = 0; end < 2; end++) {
                ends[end] =
                    transform_along(base, unit_along(along), radius * (piece + end) / GRID_PIECES);
                pen->stroke.opacity[end] =
                    (is_axis ? 0.6 : opacity) * fade(ends[end], middle, radius);
            }
            if (pen->stroke.opacity[0] + pen->stroke.opacity[1] > 0) {
                line(pen, ends[0], ends[1]);
            }
        }
    }
}

void sketch_grid(Frame *frame, const Lens *lens, const Eye *eye)
{
    int normal = 1;
    for (int axis = 0; axis < 3; axis++) {
        normal = fabs(lens->pose.columns[2].axis[axis]) > 0.9999 ? axis : normal;
    }
    Triple middle = eye->pivot;
    middle.axis[normal] = 0;
    /* The finer lines fade as the eye draws back, until the coarser take their place. */
    double level = log10(MAX(triple_distance(lens->pose.columns[3], middle), 0.1) / 3);
    double spacing = pow(10, floor(level));
    double fine = 1 - (level - floor(level));
    Pen pen = {frame, lens, pose_identity(), {.behind = true}};
    for (int i = 0; i < 2; i++) {
        int along = (normal + 1 + i) % 3;
        int apart = (normal + 2 - i) % 3;
        rule(&pen, along, apart, middle, spacing, 0.5 * fine);
        rule(&pen, along, apart, middle, spacing * 10, 0.5 * (1 - fine) + 0.1 * fine);
    }
}

/* About one of the pen's axes. */
static void circle(const Pen *pen, Triple middle, int axis, double radius)
{
    Triple last = middle;
    for (int i = 0; i <= CIRCLE_PIECES; i++) {
        double angle = 2 * G_PI * i / CIRCLE_PIECES;
        Triple point = middle;
        point.axis[(axis + 1) % 3] += radius * cos(angle);
        point.axis[(axis + 2) % 3] += radius * sin(angle);
        if (i > 0) {
            line(pen, last, point);
        }
        last = point;
    }
}

static void sphere(const Pen *pen, double radius)
{
    for (int axis = 0; axis < 3; axis++) {
        circle(pen, triple(0, 0, 0), axis, radius);
    }
}

/* Corners are numbered as by bounds_corner. */
static void box(const Pen *pen, const Triple corners[8])
{
    for (int i = 0; i < 8; i++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) {
                line(pen, corners[i], corners[i | bit]);
            }
        }
    }
}

/* Only the faces that look at the eye, which keeps a large mesh legible. */
static void wires(const Pen *pen, const Model *model)
{
    Pose inverse = pose_inverse(pen->pose);
    Triple eye = pose_apply(&inverse, pen->lens->pose.columns[3]);
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (gsize i = 0; i < part->triangle_count; i++) {
            const Triple corners[3] = {pick_corner(part, i, 0), pick_corner(part, i, 1),
                                       pick_corner(part, i, 2)};
            Triple facing = triple_facing(corners[0], corners[1], corners[2]);
            for (int j = 0; j < 3 && triple_dot(facing, triple_subtract(eye, corners[0])) > 0;
                 j++) {
                line(pen, corners[j], corners[(j + 1) % 3]);
            }
        }
    }
}

static Pose unscaled(Pose pose)
{
    for (int axis = 0; axis < 3; axis++) {
        pose.columns[axis] = triple_unit(pose.columns[axis]);
    }
    return pose;
}

static void collider_shape(Pen *pen, const Preview *preview, const PreviewPart *part)
{
    const ColliderSource *collider = part->components[COMPONENT_COLLIDER];
    const Triple *axes = part->pose.columns;
    pen->stroke.color = collider->trigger ? TRIGGER_COLOR : COLLIDER_COLOR;
    pen->pose.columns[3] = pose_apply(&part->pose, triple_from_doubles(collider->center));
    if (collider->shape == SHAPE_BOX) {
        Triple half = triple_scale(triple_from_doubles(collider->size), 0.5);
        Triple corners[8];
        for (int i = 0; i < 8; i++) {
            corners[i] = bounds_corner((Bounds){triple_scale(half, -1), half}, i);
        }
        box(pen, corners);
    } else if (collider->shape == SHAPE_SPHERE) {
        double scale =
            MAX(MAX(triple_length(axes[0]), triple_length(axes[1])), triple_length(axes[2]));
        pen->pose = unscaled(pen->pose);
        sphere(pen, collider_source_radius(collider) * scale);
    } else {
        const Model *model = collider->mesh != NULL
                                 ? project_content(preview->stock->project, collider->mesh)->model
                                 : part->model;
        pen->stroke.opacity[0] = pen->stroke.opacity[1] = pen->stroke.opacity[0] / 3;
        if (model != NULL) {
            wires(pen, model);
        }
    }
}

void sketch_collider(Frame *frame, const Lens *lens, const Preview *preview, int part,
                     double opacity)
{
    const PreviewPart *own = &preview->parts[part];
    const CharacterSource *character = own->components[COMPONENT_CHARACTER];
    Pen pen = {frame, lens, pose_identity(), {COLLIDER_COLOR, {opacity, opacity}, false}};
    if (character != NULL) {
        pen.pose.columns[3] = own->pose.columns[3];
        for (int i = 0; i < 4; i++) {
            Triple foot = triple_scale(unit_along(i / 2 * 2), (i % 2 * 2 - 1) * character->radius);
            line(&pen, foot, triple(foot.x, character->height, foot.z));
        }
        circle(&pen, triple(0, 0, 0), 1, character->radius);
        circle(&pen, triple(0, character->height, 0), 1, character->radius);
    }
    if (own->components[COMPONENT_COLLIDER] != NULL) {
        pen.pose = own->pose;
        collider_shape(&pen, preview, own);
    }
}

static void frustum(const Pen *pen, const CameraSource *camera)
{
    double slope = tan(transform_radians(camera->fov) / 2);
    Triple corners[8];
    for (int i = 0; i < 8; i++) {
        Triple corner = triple((i & 1 ? 4 : -4) * slope / 3, i & 2 ? slope : -slope, -1);
        corners[i] = triple_scale(corner, i & 4 ? camera->far : camera->near);
    }
    box(pen, corners);
}

/* The same size in the picture from any distance. */
static void sunbeams(const Pen *pen)
{
    enum { BEAMS = 8, PIXELS = 20 };
    double radius = PIXELS * lens_depth(pen->lens, pen->pose.columns[3]) / pen->lens->focal;
    circle(pen, triple(0, 0, 0), 2, radius);
    for (int i = 0; i < BEAMS; i++) {
        Triple start =
            triple(radius * cos(2 * G_PI * i / BEAMS), radius * sin(2 * G_PI * i / BEAMS), 0);
        line(pen, start, triple(start.x, start.y, -6 * radius));
    }
}

void sketch_reach(Frame *frame, const Lens *lens, const Preview *preview, int part)
{
    const PreviewPart *own = &preview->parts[part];
    const LightSource *light = own->components[COMPONENT_LIGHT];
    const AudioSource *audio = own->components[COMPONENT_AUDIO_SOURCE];
    Pen pen = {frame, lens, unscaled(own->pose), {CAMERA_COLOR, {0.8, 0.8}, false}};
    if (own->components[COMPONENT_CAMERA] != NULL) {
        frustum(&pen, own->components[COMPONENT_CAMERA]);
    }
    pen.stroke.color = LIGHT_COLOR;
    if (light != NULL && light->kind == LIGHT_DIRECTIONAL) {
        sunbeams(&pen);
    } else if (light != NULL && light->kind != LIGHT_AMBIENT) {
        sphere(&pen, light->range);
    }
    pen.stroke.color = SOUND_COLOR;
    if (audio != NULL && audio->spatial) {
        sphere(&pen, audio->min_distance);
        sphere(&pen, audio->max_distance);
    }
}
