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
    return shape_cell(shape, position, GRID);
}

static gboolean hides_something(const Shape *shape, const Floor *floor, const Polygon *polygon)
{
    Bounds bounds = shape_bounds(shape, polygon);
    for (int x = cell_of(shape, bounds.low.x); x <= cell_of(shape, bounds.high.x); x++) {
        for (int z = cell_of(shape, bounds.low.z); z <= cell_of(shape, bounds.high.z); z++) {
            /* The margin leaves out the walls that hang from its edges. */
            Triple point = floor->lowest[x][z];
            if (point.y < bounds.low.y && shape_inset(shape, polygon, point, triple(0, 1, 0)) > 2) {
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
    for (guint i = 0; i < shape->polygons->len; i++) {
        const Polygon *polygon = shape_polygon(shape, i);
        Triple middle = shape_middle(shape, polygon);
        Triple *lowest = &floor->lowest[cell_of(shape, middle.x)][cell_of(shape, middle.z)];
        if (middle.y < lowest->y &&
            (shape_shows_back(shape, polygon) ||
             triple_unit(shape_facing(shape, polygon)).y > -LEAST_UPRIGHT)) {
            *lowest = middle;
        }
    }
    double large =
        MIN(LARGE_AREA * shape->unit * shape->unit, LARGE_SHARE * shape->size * shape->size);
    for (guint i = 0; i < shape->polygons->len; i++) {
        Polygon *polygon = shape_polygon(shape, i);
        Triple facing = shape_facing(shape, polygon);
        if (triple_unit(facing).y >= LEAST_UPRIGHT && triple_length(facing) / 2 >= large &&
            !hides_something(shape, floor, polygon)) {
            polygon->flags |= CLUSTER_GROUND;
        }
    }
}
