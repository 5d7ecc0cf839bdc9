/* Finds the faces that things stand on.
 *
 * Those are drawn as if they lay at their farthest corner, so that they cover nothing above them.
 * They would fail to cover what is below them too, so a table top or a roof must not count. */
#include "pipeline/graphics/shape.h"

enum { GRID = 32 };

static const double LEAST_UPRIGHT = 0.7; /* the cosine of the steepest slope */
/* A face is large in itself, in square metres, or beside its mesh, which the scene may scale up. */
static const double LARGE_AREA = 0.2;
static const double LARGE_SHARE = 1.0 / 64;

/* The lowest middle of a face in each cell of the mesh's plan. */
typedef struct Floor {
    Triple lowest[GRID][GRID];
} Floor;

static int cell_of(const Shape *shape, double position)
{
    int cell = (int)((position / MAX(shape->size, 1) + 0.5) * GRID);
    return CLAMP(cell, 0, GRID - 1);
}

static gboolean is_over(const Shape *shape, const Polygon *polygon, Triple point)
{
    for (guint i = 0; i < polygon->count; i++) {
        Triple from = shape_position(shape, polygon, i);
        Triple to = shape_position(shape, polygon, i + 1);
        /* The margin leaves out the walls that hang from its edges. */
        double margin = 2 * triple_distance(from, to);
        if (point.y >= from.y || triple_facing(from, to, point).y <= margin) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean hides_something(const Shape *shape, const Floor *floor, const Polygon *polygon)
{
    Bounds bounds = bounds_empty();
    for (guint i = 0; i < polygon->count; i++) {
        bounds_add(&bounds, shape_position(shape, polygon, i));
    }
    for (int x = cell_of(shape, bounds.low.x); x <= cell_of(shape, bounds.high.x); x++) {
        for (int z = cell_of(shape, bounds.low.z); z <= cell_of(shape, bounds.high.z); z++) {
            if (is_over(shape, polygon, floor->lowest[x][z])) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

void shape_mark_ground(Shape *shape)
{
    g_autofree Floor *floor = g_new0(Floor, 1);
    for (int i = 0; i < GRID * GRID; i++) {
        floor->lowest[i / GRID][i % GRID].y = HUGE_VAL;
    }
    double large =
        MIN(LARGE_AREA * shape->unit * shape->unit, LARGE_SHARE * shape->size * shape->size);
    for (guint i = 0; i < shape->polygons->len; i++) {
        Polygon *polygon = shape_polygon(shape, i);
        Triple facing = shape_facing(shape, polygon);
        double upright = triple_unit(facing).y;
        polygon->ground = upright >= LEAST_UPRIGHT && triple_length(facing) / 2 >= large;

        Triple middle = shape_middle(shape, polygon);
        Triple *lowest = &floor->lowest[cell_of(shape, middle.x)][cell_of(shape, middle.z)];
        gboolean seen_from_above =
            upright > -LEAST_UPRIGHT || shape->parts[polygon->part].two_sided;
        if (seen_from_above && middle.y < lowest->y) {
            *lowest = middle;
        }
    }
    for (guint i = 0; i < shape->polygons->len; i++) {
        Polygon *polygon = shape_polygon(shape, i);
        polygon->ground = polygon->ground && !hides_something(shape, floor, polygon);
    }
}
