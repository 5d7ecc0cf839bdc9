/* Finds the faces that details lie on: a wall under its poster, a barrel under its hoops.
 *
 * Sorted by their middles, they would cover the details on their far half. A face that is itself a
 * detail on a smaller one would sink into that one, which must therefore sink further. If the two
 * are not parallel, it stays as it is. */
#include "pipeline/graphics/shape.h"

enum { MOST_CELLS = 48 }; /* along each axis */

static const double LEAST_ALIKE = 0.7; /* the cosine between a detail and its backdrop */
static const double PARALLEL = 0.99;
static const double REACH = 0.25; /* how high a detail may lie, in its backdrop's sizes */
static const double TOUCHING = 2; /* units */
/* A detail is probed this far from its middle towards each corner, and the middle of each side. */
static const double PROBE_SPREAD = 0.8;

typedef struct Layer {
    Triple normal, middle;
    double area;
    gboolean under, over;
} Layer;

/* A face that lies flat over a smaller one. */
typedef struct Plate {
    guint polygon, beneath;
} Plate;

typedef struct Probe {
    Triple position;
    guint polygon;
    guint next; /* in its cell; 0 ends the list */
} Probe;

typedef struct Finder {
    const Shape *shape;
    Layer *layers;
    Probe *probes;
    guint *cells; /* the first probe in each */
    int side;
    GArray *plates;
} Finder;

static int cell_of(const Finder *finder, double position)
{
    return shape_cell(finder->shape, position, finder->side);
}

static guint *cell_at(const Finder *finder, int x, int y, int z)
{
    return &finder->cells[(y * finder->side + z) * finder->side + x];
}

static void place_probes(Finder *finder)
{
    const Shape *shape = finder->shape;
    guint count = 0;
    for (guint i = 0; i < shape->polygons->len; i++) {
        const Polygon *polygon = shape_polygon(shape, i);
        Triple facing = shape_facing(shape, polygon);
        Triple middle = shape_middle(shape, polygon);
        finder->layers[i] =
            (Layer){triple_unit(facing), middle, triple_length(facing) / 2, FALSE, FALSE};
        for (guint c = 0; c < 2 * polygon->count; c++) {
            const Triple rim = triple_mix(shape_position(shape, polygon, c / 2),
                                          shape_position(shape, polygon, (c + 1) / 2), 0.5);
            Triple at = triple_mix(middle, rim, PROBE_SPREAD);
            guint *cell = cell_at(finder, cell_of(finder, at.x), cell_of(finder, at.y),
                                  cell_of(finder, at.z));
            finder->probes[++count] = (Probe){at, i, *cell};
            *cell = count;
        }
    }
}

static void try_probes(Finder *finder, guint index, guint first, double reach)
{
    Layer *layer = &finder->layers[index];
    for (guint i = first; i != 0; i = finder->probes[i].next) {
        const Probe *probe = &finder->probes[i];
        Layer *other = &finder->layers[probe->polygon];
        double height = triple_dot(triple_subtract(probe->position, layer->middle), layer->normal);
        /* Of two in one plane, the smaller is the detail. */
        double least = other->area < layer->area ? -TOUCHING : TOUCHING;
        if (height > least && height < reach && other != layer &&
            triple_dot(layer->normal, other->normal) > LEAST_ALIKE &&
            shape_inset(finder->shape, shape_polygon(finder->shape, index), probe->position,
                        layer->normal) > TOUCHING) {
            layer->under = TRUE;
            const gboolean parallel = triple_dot(layer->normal, other->normal) > PARALLEL;
            other->over |= other->area > layer->area && !parallel;
            if (other->area > layer->area && parallel) {
                g_array_append_vals(finder->plates, &(Plate){probe->polygon, index}, 1);
            }
        }
    }
}

static void find_details(Finder *finder, guint index)
{
    Bounds face = shape_bounds(finder->shape, shape_polygon(finder->shape, index));
    double reach = REACH * bounds_longest_side(face);
    Triple lift = triple_scale(finder->layers[index].normal, reach);
    Bounds box = face;
    bounds_add(&box, triple_add(face.low, lift));
    bounds_add(&box, triple_add(face.high, lift));
    int low[3];
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_of(finder, box.low.axis[axis] - TOUCHING);
        high[axis] = cell_of(finder, box.high.axis[axis] + TOUCHING);
    }
    for (int y = low[1]; y <= high[1]; y++) {
        for (int z = low[2]; z <= high[2]; z++) {
            for (int x = low[0]; x <= high[0]; x++) {
                try_probes(finder, index, *cell_at(finder, x, y, z), reach);
            }
        }
    }
}

void shape_mark_backdrops(Shape *shape)
{
    guint count = shape->polygons->len;
    int side = (int)MIN(sqrt(count) + 1, MOST_CELLS);
    g_autofree Layer *layers = g_new0(Layer, count);
    g_autofree Probe *probes = g_new0(Probe, 8 * (gsize)count + 1);
    g_autofree guint *cells = g_new0(guint, (guint)(side * side * side));
    g_autoptr(GArray) plates = g_array_new(FALSE, FALSE, sizeof(Plate));
    Finder finder = {shape, layers, probes, cells, side, plates};
    place_probes(&finder);
    for (guint i = 0; i < count; i++) {
        find_details(&finder, i);
    }
    for (guint i = 0; i < count; i++) {
        shape_polygon(shape, i)->flags |= layers[i].under && !layers[i].over ? CLUSTER_GROUND : 0U;
    }
    for (guint i = 0; i < plates->len; i++) {
        const Plate *plate = &g_array_index(plates, Plate, i);
        Polygon *beneath = shape_polygon(shape, plate->beneath);
        if (layers[plate->polygon].under && !layers[plate->polygon].over) {
            beneath->flags |= CLUSTER_GROUND;
            /* By the plate's whole size, since the renderer may cut either face up. */
            beneath->sink = fmax(beneath->sink,
                                 shape_longest_edge(shape, shape_polygon(shape, plate->polygon)));
        }
    }
}
