#include "player/preview/pick.h"

#include "engine/game.h"
#include "engine/ui/parts.h"
#include "format/visuals.h"

static PickShape flat_shape(const Preview *preview, Triple middle, Triple right, Triple up)
{
    return (PickShape){
        .model = preview->stock->square,
        .bounds = {triple(-0.5, -0.5, 0), triple(0.5, 0.5, 0)},
        .pose = {{right, up, triple_unit(triple_cross(right, up)), middle}},
        .layer = PICK_WORLD,
    };
}

static PickShape billboard_shape(const Preview *preview, const PreviewPart *part, const Lens *lens)
{
    const BillboardSource *billboard = part->components[COMPONENT_BILLBOARD];
    const Triple *own = part->pose.columns;
    Triple up = triple_scale(lens->pose.columns[1], billboard->height * triple_length(own[1]));
    return flat_shape(preview, transform_along(own[3], up, billboard->standing ? 0.5 : 0),
                      triple_scale(lens->pose.columns[0], billboard->width * triple_length(own[0])),
                      up);
}

/* A sprite or a tile map, in the plane where Z is 0. */
static PickShape layer_shape(const Preview *preview, int part, const Member *member)
{
    const World *world = &preview->game->world;
    const UiSheet *sheet = sheet_of(world, member);
    Pose pose = preview->parts[part].pose;
    double sides[2];
    double middle[2];
    for (int axis = 0; axis < 2; axis++) {
        sides[axis] = (double)sheet->frame_size[axis] / preview->game->ui.section->pixels_per_metre;
        if (member->kind == COMPONENT_SPRITE) {
            const UiSprite *sprite = ui_state(world, member);
            int side = axis == 0 ? 1 - sprite->look.anchor % 3 : sprite->look.anchor / 3 - 1;
            middle[axis] = sprite->flip[axis] ? -0.5 * side : 0.5 * side;
        } else {
            sides[axis] *= ((const UiTileMap *)ui_state(world, member))->cells[axis];
            middle[axis] = 0.5;
            pose.columns[axis] = pose_identity().columns[axis];
        }
        pose.columns[axis].z = 0;
        pose.columns[axis] = triple_scale(pose.columns[axis], sides[axis]);
    }
    /* Those of a higher order lie a hair nearer, and so are picked first. */
    const UiSprite *layer = ui_state(world, member);
    pose.columns[3].z = (2 * layer->layer.order + (member->kind == COMPONENT_SPRITE)) * 1e-5;
    return flat_shape(preview, pose_apply(&pose, triple(middle[0], middle[1], 0)), pose.columns[0],
                      pose.columns[1]);
}

static PickShape widget_shape(const Preview *preview, const Member *member, const Lens *lens)
{
    const Ui *ui = &preview->game->ui;
    const Area area = widget_area(ui, &preview->game->world, member);
    double width = ui->width * ui->zoom;
    Triple corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] =
            lens_screen_point(lens, (area.at[0] + (i == 1) * area.size[0]) / width,
                              (area.at[1] + (i != 2) * area.size[1]) / (double)SCREEN_HEIGHT);
    }
    PickShape shape = flat_shape(preview, triple_mix(corners[1], corners[2], 0.5),
                                 triple_subtract(corners[1], corners[0]),
                                 triple_subtract(corners[2], corners[0]));
    shape.layer =
        area.size[0] >= width && area.size[1] >= SCREEN_HEIGHT ? PICK_WHOLE_SCREEN : PICK_UI;
    return shape;
}

int pick_widget(const PreviewPart *part)
{
    for (int kind = UI_FIRST_WIDGET; kind <= UI_LAST_WIDGET; kind++) {
        if (part->components[kind] != NULL) {
            return kind;
        }
    }
    return -1;
}

bool pick_is_flat(const Preview *preview)
{
    const World *world = &preview->game->world;
    return world->first[COMPONENT_RENDERER] == SCENE_NONE && preview->game->ui.section->layers > 0;
}

PickShape pick_shape(const Preview *preview, int part, const Lens *lens)
{
    const PreviewPart *own = &preview->parts[part];
    if (own->hidden) {
        return (PickShape){0};
    }
    if (own->model == NULL && own->components[COMPONENT_BILLBOARD] != NULL) {
        return billboard_shape(preview, own, lens);
    }
    const World *world = &preview->game->world;
    const Member *member =
        ui_first_member(world, &world->objects[part], UI_WIDGETS | (lens->flat ? UI_LAYERS : 0));
    if (own->model == NULL && member != NULL) {
        return member->kind >= (int)UI_FIRST_WIDGET ? widget_shape(preview, member, lens)
                                                    : layer_shape(preview, part, member);
    }
    return (PickShape){own->model, own->bounds, own->pose, PICK_WORLD};
}

static PickMarker choose_marker(const PreviewPart *part, bool childless)
{
    const void *const *components = part->components;
    const LightSource *light = components[COMPONENT_LIGHT];
    if (components[COMPONENT_CAMERA] != NULL || components[COMPONENT_CAMERA_2D] != NULL) {
        return PICK_CAMERA;
    }
    if (light != NULL && light->kind != LIGHT_AMBIENT) {
        return PICK_LIGHT;
    }
    if (components[COMPONENT_PARTICLES] != NULL) {
        return PICK_PARTICLES;
    }
    if (components[COMPONENT_AUDIO_SOURCE] != NULL) {
        return PICK_SOUND;
    }
    /* What has no place of its own, such as the fog or a game's rules, is left at the origin. */
    bool placed = triple_length(part->transform.position) > 0 && childless;
    return components[COMPONENT_COLLIDER] != NULL ? PICK_COLLIDER
           : placed                               ? PICK_POINT
                                                  : PICK_NO_MARKER;
}

PickMarker pick_marker(const Preview *preview, int part, const Lens *lens, Pixel *place)
{
    const PreviewPart *own = &preview->parts[part];
    bool listed = g_array_index(preview->object_parts, int, own->object) == part;
    if (!listed || own->hidden || own->model != NULL ||
        lens_depth(lens, own->pose.columns[3]) < lens->near ||
        pick_shape(preview, part, lens).model != NULL) {
        return PICK_NO_MARKER;
    }
    *place = lens_project(lens, own->pose.columns[3]);
    bool seen = place->x > 0 && place->x < lens->width && place->y > 0 && place->y < lens->height;
    return seen ? choose_marker(own, own->end == part + 1) : PICK_NO_MARKER;
}

static bool meets_bounds(Sightline line, Bounds bounds, double limit)
{
    const double slack = 1e-6;
    double enter = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = bounds.low.axis[axis] - slack - line.origin.axis[axis];
        double high = bounds.high.axis[axis] + slack - line.origin.axis[axis];
        double speed = line.direction.axis[axis] != 0 ? line.direction.axis[axis] : 1e-30;
        enter = MAX(enter, MIN(low / speed, high / speed));
        limit = MIN(limit, MAX(low / speed, high / speed));
    }
    return enter <= limit;
}

/* In lengths of the line's direction; negative if it misses. */
static double meet_triangle(Sightline line, const ModelPart *part, gsize triangle, bool two_sided)
{
    const double slack = 1e-9;
    Triple first = pick_corner(part, triangle, 0);
    Triple one = triple_subtract(pick_corner(part, triangle, 1), first);
    Triple two = triple_subtract(pick_corner(part, triangle, 2), first);
    Triple across = triple_cross(line.direction, two);
    double facing = triple_dot(one, across);
    if (facing == 0 || (facing < 0 && !two_sided)) {
        return -1;
    }
    Triple offset = triple_subtract(line.origin, first);
    Triple normal = triple_cross(offset, one);
    double u = triple_dot(offset, across) / facing;
    double v = triple_dot(line.direction, normal) / facing;
    return u < -slack || v < -slack || u + v > 1 + slack ? -1 : triple_dot(two, normal) / facing;
}

/* Backs that are not drawn are not hit, so that a room can be seen and picked through its walls. */
static bool shows_backs(const Preview *preview, int part, const ModelPart *piece)
{
    const RendererSource *renderer = preview->parts[part].components[COMPONENT_RENDERER];
    if (renderer == NULL || renderer->material == NULL) {
        return renderer == NULL || piece->style.two_sided;
    }
    const Content *content = project_content(preview->stock->project, renderer->material);
    return content->material != NULL && content->material->style.two_sided;
}

/* Returns the distance of the nearest hit, or `limit`. */
static double meet_shape(const Preview *preview, int part, const PickShape *shape, Sightline line,
                         double limit)
{
    Pose inverse = pose_inverse(shape->pose);
    line = (Sightline){pose_apply(&inverse, line.origin),
                       transform_direction(&inverse, line.direction)};
    for (guint i = 0; i < shape->model->part_count && meets_bounds(line, shape->bounds, limit);
         i++) {
        const ModelPart *piece = &shape->model->parts[i];
        bool two_sided = shows_backs(preview, part, piece);
        for (gsize triangle = 0; triangle < piece->triangle_count; triangle++) {
            double distance = meet_triangle(line, piece, triangle, two_sided);
            limit = distance > 0 ? MIN(limit, distance) : limit;
        }
    }
    return limit;
}

static PickHit cast(const Preview *preview, const Lens *lens, Pixel pixel, const guint8 *skipped,
                    PickLayer layer)
{
    Sightline line = lens_sightline(lens, pixel);
    double nearest = lens->far;
    int found = PREVIEW_NONE;
    for (int part = 0; part < preview->count; part++) {
        PickShape shape = pick_shape(preview, part, lens);
        if (shape.model == NULL || shape.layer != layer || (skipped != NULL && skipped[part])) {
            continue;
        }
        /* Of two in one plane, the later is drawn on top. */
        double limit = nearest * (1 + 1e-9);
        double distance = meet_shape(preview, part, &shape, line, limit);
        if (distance < limit) {
            nearest = distance;
            found = part;
        }
    }
    return (PickHit){found, transform_along(line.origin, line.direction, nearest)};
}

PickHit pick_surface(const Preview *preview, const Lens *lens, Pixel pixel, const guint8 *skipped)
{
    return cast(preview, lens, pixel, skipped, PICK_WORLD);
}

int pick_part(const Preview *preview, const Lens *lens, Pixel pixel, bool markers)
{
    int found = PREVIEW_NONE;
    double nearest = PICK_MARKER_RADIUS;
    for (int part = 0; part < preview->count && markers; part++) {
        Pixel place;
        if (pick_marker(preview, part, lens, &place) != PICK_NO_MARKER &&
            hypot(place.x - pixel.x, place.y - pixel.y) <= nearest) {
            nearest = hypot(place.x - pixel.x, place.y - pixel.y);
            found = part;
        }
    }
    for (PickLayer layer = 0; layer < PICK_LAYER_COUNT && found == PREVIEW_NONE; layer++) {
        found = cast(preview, lens, pixel, NULL, layer).part;
    }
    return found;
}

static bool is_between(Pixel pixel, Pixel from, Pixel to)
{
    return (pixel.x - from.x) * (pixel.x - to.x) <= 0 && (pixel.y - from.y) * (pixel.y - to.y) <= 0;
}

static bool is_boxed(const PickShape *shape, const Lens *lens, Pixel from, Pixel to)
{
    for (guint i = 0; i < shape->model->part_count; i++) {
        const ModelPart *piece = &shape->model->parts[i];
        for (gsize vertex = 0; vertex < piece->vertex_count; vertex++) {
            Triple point =
                pose_apply(&shape->pose, triple_from_floats(piece->vertices[vertex].position));
            if (lens_depth(lens, point) <= 0 || !is_between(lens_project(lens, point), from, to)) {
                return false;
            }
        }
    }
    return true;
}

GArray *pick_box(const Preview *preview, const Lens *lens, Pixel from, Pixel to, bool markers)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int part = 0; part < preview->count; part++) {
        PickShape shape = pick_shape(preview, part, lens);
        Pixel place;
        if (shape.model != NULL
                ? shape.layer != PICK_WHOLE_SCREEN && is_boxed(&shape, lens, from, to)
                : markers && pick_marker(preview, part, lens, &place) != PICK_NO_MARKER &&
                      is_between(place, from, to)) {
            g_array_append_val(parts, part);
        }
    }
    return parts;
}

/* Returns whether any of those parts is drawn. */
static bool add_bounds(const Preview *preview, int first, int end, const Lens *lens, Bounds *bounds)
{
    bool drawn = false;
    for (int part = first; part < end; part++) {
        PickShape shape = pick_shape(preview, part, lens);
        for (int i = 0; i < 8 && shape.model != NULL && shape.layer == PICK_WORLD; i++) {
            bounds_add(bounds, pose_apply(&shape.pose, bounds_corner(shape.bounds, i)));
            drawn = true;
        }
    }
    return drawn;
}

void pick_bounds(const Preview *preview, int part, const Lens *lens, Bounds *bounds)
{
    if (!add_bounds(preview, part, preview->parts[part].end, lens, bounds)) {
        bounds_add(bounds, preview->parts[part].pose.columns[3]);
    }
}

Bounds pick_all_bounds(const Preview *preview, const Lens *lens)
{
    Bounds bounds = bounds_empty();
    add_bounds(preview, 0, preview->count, lens, &bounds);
    return bounds;
}

Triple pick_landing(const Preview *preview, const Lens *lens, Pixel pixel, const guint8 *skipped,
                    double distance)
{
    PickHit hit = pick_surface(preview, lens, pixel, skipped);
    if (hit.part != PREVIEW_NONE && !lens->flat) {
        return hit.point;
    }
    Sightline line = lens_sightline(lens, pixel);
    double ground = sightline_to_plane(line, triple(0, 0, 0), triple(0, !lens->flat, lens->flat));
    return transform_along(line.origin, line.direction,
                           ground > 0 && ground < 10 * distance ? ground : distance);
}
