#include "player/preview/gizmo.h"

#include "format/limits.h"

/* Pixels from a handle within which it is grabbed. */
enum { REACH = 8, MIDDLE_REACH = 11 };

/* A millimetre is finer than a hand, and reads well in the file. */
#define FINEST_MOVE 0.001

/* The sine below which an axis or a plane is seen too nearly end on. */
static const double grazing = 0.2;

static Triple line_of_sight(const Gizmo *gizmo, const Lens *lens)
{
    return lens->flat ? triple(0, 0, -1)
                      : triple_unit(triple_subtract(gizmo->origin, lens->pose.columns[3]));
}

/* In metres, so that it has the same size in the picture wherever it is. */
static double size_of(const Gizmo *gizmo, const Lens *lens)
{
    return GIZMO_SIZE * lens_depth(lens, gizmo->origin) / lens->focal;
}

static void add_point(GizmoFigure *figure, const Gizmo *gizmo, const Lens *lens, Triple offset)
{
    figure->points[figure->count++] =
        lens_project(lens, transform_along(gizmo->origin, offset, size_of(gizmo, lens)));
}

/* Only its near half, unless it is seen from so nearly ahead that there is none. */
static void add_ring(GizmoFigure *figure, const Gizmo *gizmo, const Lens *lens, Triple axis,
                     double radius)
{
    Triple sight = line_of_sight(gizmo, lens);
    bool whole = fabs(triple_dot(axis, sight)) > 0.97;
    Triple side = triple_unit(triple_cross(axis, whole ? lens->pose.columns[1] : sight));
    Triple near = triple_cross(axis, side);
    for (int i = 0; i < GIZMO_MOST_POINTS; i++) {
        double angle = (whole ? 2 : 1) * G_PI * i / (GIZMO_MOST_POINTS - 1);
        add_point(
            figure, gizmo, lens,
            transform_along(triple_scale(side, radius * cos(angle)), near, radius * sin(angle)));
    }
}

/* In the quarter that faces the eye. */
static void add_patch(GizmoFigure *figure, const Gizmo *gizmo, const Lens *lens, int across)
{
    static const double corners[4][2] = {{0.24, 0.24}, {0.46, 0.24}, {0.46, 0.46}, {0.24, 0.46}};
    for (int i = 0; i < 4; i++) {
        Triple offset = triple(0, 0, 0);
        for (int j = 0; j < 2; j++) {
            Triple axis = gizmo->axes[(across + 1 + j) % 3];
            double sign = triple_dot(axis, line_of_sight(gizmo, lens)) > grazing ? -1 : 1;
            offset = transform_along(offset, axis, sign * corners[i][j]);
        }
        add_point(figure, gizmo, lens, offset);
    }
}

GizmoFigure gizmo_figure(const Gizmo *gizmo, const Lens *lens, GizmoHandle handle)
{
    GizmoFigure figure = {.count = 0};
    if (lens_depth(lens, gizmo->origin) < lens->near || lens->focal < 1.5 * GIZMO_SIZE) {
        return figure;
    }
    Triple axis = gizmo->axes[handle % 3];
    Triple sight = line_of_sight(gizmo, lens);
    if (gizmo->tool == GIZMO_ROTATE) {
        if (lens->flat ? handle == GIZMO_AXIS + 2 : handle < GIZMO_PLANE || handle == GIZMO_WHOLE) {
            add_ring(&figure, gizmo, lens, handle == GIZMO_WHOLE ? sight : axis,
                     handle == GIZMO_WHOLE ? 1.1 : 0.9);
        }
    } else if (handle == GIZMO_WHOLE) {
        add_point(&figure, gizmo, lens, triple(0, 0, 0));
    } else if (handle < GIZMO_PLANE && triple_length(triple_cross(axis, sight)) > grazing) {
        add_point(&figure, gizmo, lens, triple_scale(axis, 0.14));
        add_point(&figure, gizmo, lens, axis);
    } else if (handle >= GIZMO_PLANE && fabs(triple_dot(axis, sight)) > grazing) {
        add_patch(&figure, gizmo, lens, (int)handle - GIZMO_PLANE);
    }
    return figure;
}

static Triple flat(Pixel pixel)
{
    return triple(pixel.x, pixel.y, 0);
}

static double distance_to_line(Triple point, Triple from, Triple to)
{
    Triple line = triple_subtract(to, from);
    double part =
        triple_dot(triple_subtract(point, from), line) / MAX(triple_dot(line, line), 1e-9);
    return triple_distance(point, triple_mix(from, to, CLAMP(part, 0, 1)));
}

static double distance_to(const GizmoFigure *figure, Triple point)
{
    if (figure->count == 1) {
        return triple_distance(point, flat(figure->points[0])) < MIDDLE_REACH ? 0 : HUGE_VAL;
    }
    bool patch = figure->count == 4;
    double nearest = HUGE_VAL;
    int turns = 0;
    for (int i = 0; i < figure->count - !patch; i++) {
        Triple from = flat(figure->points[i]);
        Triple to = flat(figure->points[(i + 1) % figure->count]);
        nearest = MIN(nearest, distance_to_line(point, from, to));
        turns += triple_facing(from, to, point).z > 0 ? 1 : -1;
    }
    return !patch ? nearest : ABS(turns) == 4 ? 0 : nearest + REACH / 2.0;
}

GizmoHandle gizmo_handle_at(const Gizmo *gizmo, const Lens *lens, Pixel pointer)
{
    GizmoHandle found = GIZMO_NO_HANDLE;
    double nearest = REACH;
    for (GizmoHandle handle = 0; handle < GIZMO_NO_HANDLE; handle++) {
        GizmoFigure figure = gizmo_figure(gizmo, lens, handle);
        double distance = distance_to(&figure, flat(pointer));
        if (distance <= nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}

GizmoDrag gizmo_grab(const Gizmo *gizmo, GizmoHandle handle, Pixel pointer)
{
    return (GizmoDrag){.gizmo = *gizmo,
                       .handle = handle,
                       .start = pointer,
                       .axis = triple(0, 1, 0),
                       .factors = triple(1, 1, 1)};
}

static double snap(double value, double step)
{
    return step > 0 ? round(value / step) * step : value;
}

Triple gizmo_snap_level(Triple point, double step)
{
    step = step > 0 ? step : FINEST_MOVE;
    return triple(snap(point.x, step), point.y, snap(point.z, step));
}

/* From the origin to where the drag's start and the pointer meet a plane through it. Fails beyond
 * the plane's horizon. */
static bool meet_plane(const GizmoDrag *drag, const Lens *lens, Pixel pointer, Triple normal,
                       Triple points[2])
{
    for (int i = 0; i < 2; i++) {
        Sightline line = lens_sightline(lens, i == 0 ? drag->start : pointer);
        double distance = sightline_to_plane(line, drag->gizmo.origin, normal);
        if (distance <= 0 || distance > lens->far) {
            return false;
        }
        points[i] = triple_subtract(transform_along(line.origin, line.direction, distance),
                                    drag->gizmo.origin);
    }
    return true;
}

static bool moves_along(GizmoHandle handle, int axis)
{
    return handle < GIZMO_PLANE ? (int)handle == axis : (int)handle - GIZMO_PLANE != axis;
}

/* The plane in which a handle follows the pointer. For an axis, that which faces the eye most. */
static Triple normal_of(const GizmoDrag *drag, const Lens *lens)
{
    Triple axis = drag->gizmo.axes[drag->handle % 3];
    Triple sight = line_of_sight(&drag->gizmo, lens);
    return drag->handle == GIZMO_WHOLE   ? lens->pose.columns[2]
           : drag->handle >= GIZMO_PLANE ? axis
                                         : transform_along(sight, axis, -triple_dot(sight, axis));
}

static void drag_move(GizmoDrag *drag, const Lens *lens, Pixel pointer, double step)
{
    Triple points[2];
    if (!meet_plane(drag, lens, pointer, normal_of(drag, lens), points)) {
        return;
    }
    drag->offset = triple(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        Triple axis = drag->gizmo.axes[i];
        double from = drag->gizmo.local ? 0 : triple_dot(drag->gizmo.origin, axis);
        double length = triple_dot(triple_subtract(points[1], points[0]), axis);
        length = step > 0 ? snap(from + length, step) - from : snap(length, FINEST_MOVE);
        drag->offset = transform_along(drag->offset, axis, moves_along(drag->handle, i) * length);
    }
}

static void drag_rotate(GizmoDrag *drag, const Lens *lens, Pixel pointer, double step)
{
    Triple sight = line_of_sight(&drag->gizmo, lens);
    drag->axis = drag->handle == GIZMO_WHOLE ? sight : drag->gizmo.axes[drag->handle];
    Triple points[2];
    if (fabs(triple_dot(drag->axis, sight)) < 2 * grazing) {
        /* Seen from its edge, a ring is rolled by its near side. */
        Triple along = triple_unit(triple_cross(sight, drag->axis));
        double pixels = (pointer.x - drag->start.x) * triple_dot(along, lens->pose.columns[0]) -
                        (pointer.y - drag->start.y) * triple_dot(along, lens->pose.columns[1]);
        drag->swept = pixels / GIZMO_SIZE / transform_radians(1);
    } else if (meet_plane(drag, lens, pointer, drag->axis, points)) {
        double angle = atan2(triple_dot(triple_cross(points[0], points[1]), drag->axis),
                             triple_dot(points[0], points[1]));
        drag->swept += remainder(angle / transform_radians(1) - drag->swept, 360);
    }
    drag->degrees = snap(drag->swept, step > 0 ? step : 0.1);
}

static void drag_scale(GizmoDrag *drag, const Lens *lens, Pixel pointer, double step)
{
    double factor = exp2((pointer.x - drag->start.x + drag->start.y - pointer.y) / GIZMO_SIZE);
    if (drag->handle != GIZMO_WHOLE) {
        Triple points[2];
        if (!meet_plane(drag, lens, pointer, normal_of(drag, lens), points)) {
            return;
        }
        Triple along =
            drag->handle < GIZMO_PLANE ? drag->gizmo.axes[drag->handle] : triple_unit(points[0]);
        factor = 1 + triple_dot(triple_subtract(points[1], points[0]), along) /
                         size_of(&drag->gizmo, lens);
    }
    step = step > 0 ? step : 0.01;
    for (int i = 0; i < 3; i++) {
        drag->factors.axis[i] = moves_along(drag->handle, i) ? MAX(snap(factor, step), step) : 1;
    }
}

void gizmo_drag(GizmoDrag *drag, const Lens *lens, Pixel pointer, double step)
{
    static void (*const drags[GIZMO_TOOL_COUNT])(GizmoDrag *, const Lens *, Pixel, double) = {
        [GIZMO_MOVE] = drag_move, [GIZMO_ROTATE] = drag_rotate, [GIZMO_SCALE] = drag_scale};
    drags[drag->gizmo.tool](drag, lens, pointer, step);
}

static Triple stretch(const GizmoDrag *drag, Triple vector)
{
    for (int i = 0; i < 3; i++) {
        Triple axis = drag->gizmo.axes[i];
        vector =
            transform_along(vector, axis, triple_dot(vector, axis) * (drag->factors.axis[i] - 1));
    }
    return vector;
}

Transform gizmo_apply(const GizmoDrag *drag, const Transform *start, const Pose *parent)
{
    Transform result = *start;
    if (pose_determinant(parent) == 0) {
        return result;
    }
    Pose inverse = pose_inverse(*parent);
    Pose turn = transform_turn(drag->axis, drag->degrees);
    Triple arm = triple_subtract(pose_apply(parent, start->position), drag->gizmo.origin);
    Triple moved = triple_add(pose_apply(&turn, stretch(drag, arm)), drag->offset);
    result.position =
        triple_add(start->position, transform_direction(&inverse, triple_subtract(moved, arm)));

    Pose rotation = transform_rotation(start->rotation);
    if (drag->degrees != 0) {
        Pose turned =
            pose_compose(transform_turn(triple_unit(transform_direction(&inverse, drag->axis)),
                                        pose_mirrors(parent) ? -drag->degrees : drag->degrees),
                         rotation);
        result.rotation = transform_angles(&turned, start->rotation);
    }
    for (int i = 0; i < 3; i++) {
        Triple own = triple_unit(transform_direction(parent, rotation.columns[i]));
        double scale = start->scale.axis[i] * triple_length(stretch(drag, own));
        result.scale.axis[i] = CLAMP(scale, -LIMIT_SCALE, LIMIT_SCALE);
        result.position.axis[i] = CLAMP(result.position.axis[i], -LIMIT_POSITION, LIMIT_POSITION);
    }
    return result;
}
