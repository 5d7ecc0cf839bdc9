#include "player/preview/sketch.h"

#include "format/collision.h"
#include "format/ui.h"
#include "format/visuals.h"
#include "player/preview/pick.h"

const guint32 sketch_axis_colors[3] = {0xF0505A, 0x7FD13B, 0x3F8FF5};

enum {
    COLLIDER_COLOR = 0x6BF28A,
    TRIGGER_COLOR = 0x4FD8F0,
    CAMERA_COLOR = 0xFFFFFF,
    LIGHT_COLOR = 0xFFE173,
    SOUND_COLOR = 0x9DB8FF,

    GRID_LINES = 60, /* to each side */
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
static void rule(Pen *pen, int along, int apart, Triple middle, double spacing, double radius,
                 double opacity)
{
    guint32 color = pen->stroke.color;
    long first = lround((middle.axis[apart] - radius) / spacing);
    for (long i = first; i <= first + lround(2 * radius / spacing); i++) {
        Triple base = middle;
        base.axis[apart] = (double)i * spacing;
        pen->stroke.color = i == 0 ? sketch_axis_colors[along] : color;
        for (int piece = -GRID_PIECES; piece < GRID_PIECES; piece++) {
            Triple ends[2];
            for (int end = 0; end < 2; end++) {
                ends[end] =
                    transform_along(base, unit_along(along), radius * (piece + end) / GRID_PIECES);
                pen->stroke.opacity[end] =
                    (i == 0 ? 4 : 1) * opacity * fade(ends[end], middle, radius);
            }
            if (pen->stroke.opacity[0] + pen->stroke.opacity[1] > 0) {
                line(pen, ends[0], ends[1]);
            }
        }
    }
    pen->stroke.color = color;
}

/* Black or white, whichever shows on the background in the lower half of the picture. */
static guint32 contrast(const Frame *frame)
{
    enum { STRIDE = 997, MIDDLE_GREY = 120 };
    int count = frame->width * frame->height;
    int balance = 0;
    for (int i = count / 2; i < count; i += STRIDE) {
        balance += frame->covered[i] ? 0 : (int)(frame->pixels[i] >> 8 & 0xFF) - MIDDLE_GREY;
    }
    return balance > 0 ? 0 : 0xFFFFFF;
}

void sketch_grid(Frame *frame, const Lens *lens, const Eye *eye)
{
    int normal = 1;
    for (int axis = 0; axis < 3; axis++) {
        normal = fabs(lens->pose.columns[2].axis[axis]) > 0.9999 ? axis : normal;
    }
    Triple middle = eye->pivot;
    middle.axis[normal] = 0;
    double distance = MAX(triple_distance(lens->pose.columns[3], middle), 0.1);
    Pen pen = {frame, lens, pose_identity(), {.color = contrast(frame), .behind = true}};
    /* Three grids lie on each other. The finest fades out as the eye draws back, and the coarsest
     * fades in. */
    double level = log10(distance / 8);
    double part = level - floor(level);
    const double strengths[] = {1 - part, 1, part};
    for (int i = 0; i < 6; i++) {
        int grid = i / 2;
        double spacing = pow(10, floor(level) + grid);
        rule(&pen, (normal + 1 + i % 2) % 3, (normal + 2 - i % 2) % 3, middle, spacing,
             MIN(5 * distance, GRID_LINES * spacing), 0.13 * strengths[grid]);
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

static void collider_shape(Pen *pen, const Preview *preview, const PreviewPart *part)
{
    const ColliderSource *collider = part->components[COMPONENT_COLLIDER];
    const Triple *axes = part->pose.columns;
    pen->stroke.color = collider->trigger ? TRIGGER_COLOR : COLLIDER_COLOR;
    pen->pose.columns[3] = pose_apply(&part->pose, triple_from_doubles(collider->center));
    if (collider->shape == SHAPE_BOX) {
        Triple half = triple_scale(triple_from_doubles(collider->size), 0.5);
        /* Among sprites its depth means nothing, and would look like a larger box. */
        half.z = pen->lens->flat && part->model == NULL ? 0 : half.z;
        Triple corners[8];
        for (int i = 0; i < 8; i++) {
            corners[i] = bounds_corner((Bounds){triple_scale(half, -1), half}, i);
        }
        box(pen, corners);
    } else if (collider->shape == SHAPE_SPHERE) {
        double scale =
            MAX(MAX(triple_length(axes[0]), triple_length(axes[1])), triple_length(axes[2]));
        pen->pose = transform_unscaled(pen->pose);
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

static void frustum(const Pen *pen, const CameraSource *camera, double far)
{
    double slope = tan(transform_radians(camera->fov) / 2);
    Triple corners[8];
    for (int i = 0; i < 8; i++) {
        Triple corner = triple((i & 1 ? 4 : -4) * slope / 3, i & 2 ? slope : -slope, -1);
        corners[i] = triple_scale(corner, i & 4 ? far : camera->near);
    }
    box(pen, corners);
}

/* All that it sees faintly, and the first of that clearly. */
static void camera_view(Pen pen, const CameraSource *camera)
{
    enum { PIXELS = 90 };
    double reach = PIXELS * lens_depth(pen.lens, pen.pose.columns[3]) / pen.lens->focal;
    frustum(&pen, camera, CLAMP(reach, camera->near, camera->far));
    pen.stroke.opacity[0] = pen.stroke.opacity[1] = 0.25;
    frustum(&pen, camera, camera->far);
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

static void rectangle(const Pen *pen, const Triple corners[4])
{
    for (int i = 0; i < 4; i++) {
        line(pen, corners[i], corners[(i + 1) % 4]);
    }
}

static void flat_view(Pen *pen, const Camera2dSource *camera, const ProjectSettings *settings)
{
    double metres = 0.5 / settings->pixels_per_metre / camera->zoom;
    int width = settings->screen_width / ui_zoom((uint32_t)settings->screen_width);
    Triple middle = pen->pose.columns[3];
    Triple corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = triple(middle.x + (i == 1 || i == 2 ? width : -width) * metres,
                            middle.y + (i < 2 ? -metres : metres) * SCREEN_HEIGHT, 0);
    }
    pen->pose = pose_identity();
    rectangle(pen, corners);
}

void sketch_screen(Frame *frame, const Lens *lens)
{
    const double inset = 0.5 / lens->height;
    Triple corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = lens_screen_point(lens, i == 1 || i == 2 ? 1 - inset : inset,
                                       i < 2 ? inset : 1 - inset);
    }
    rectangle(&(Pen){frame, lens, pose_identity(), {CAMERA_COLOR, {0.5, 0.5}, false}}, corners);
}

void sketch_landing(Frame *frame, const Lens *lens, Triple point)
{
    const Pen pen = {frame, lens, pose_identity(), {CAMERA_COLOR, {1, 1}, false}};
    double pixel = lens_depth(lens, point) / lens->focal;
    circle(&pen, point, lens->flat ? 2 : 1, 8 * pixel);
    circle(&pen, point, lens->flat ? 2 : 1, 24 * pixel);
    line(&pen, point, transform_along(point, unit_along(1), 32 * pixel));
}

void sketch_reach(Frame *frame, const Lens *lens, const Preview *preview, int part)
{
    const PreviewPart *own = &preview->parts[part];
    const LightSource *light = own->components[COMPONENT_LIGHT];
    const AudioSource *audio = own->components[COMPONENT_AUDIO_SOURCE];
    Pen pen = {frame, lens, transform_unscaled(own->pose), {CAMERA_COLOR, {0.8, 0.8}, false}};
    if (own->components[COMPONENT_CAMERA] != NULL) {
        camera_view(pen, own->components[COMPONENT_CAMERA]);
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
    pen.stroke.color = CAMERA_COLOR;
    if (own->components[COMPONENT_CAMERA_2D] != NULL) {
        flat_view(&pen, own->components[COMPONENT_CAMERA_2D], preview->stock->project->settings);
    }
}
