/* Mixes corners, measures polygons, and pairs triangles into quads. */
#include "pipeline/graphics/shape.h"

/* The cosine of the most that a quad may fold, 10 degrees. Seen edge on, a sliver of the half that
 * faces away is drawn with the other. */
static const double FLAT_ENOUGH = 0.985;
/* The same for ground, 25 degrees: both sides of a ridge look much alike. */
static const double FLAT_ENOUGH_GROUND = 0.9;
static const double LEAST_UPRIGHT = 0.8;

Corner corner_mix(const Corner *a, const Corner *b, double share)
{
    /* Any rule will do by which all who share a cut give it the same bones. */
    const Corner *leader = a->skin > b->skin ? a : b;
    return (Corner){triple_mix(a->position, b->position, share),
                    triple_mix(a->normal, b->normal, share),
                    triple_mix(a->color, b->color, share),
                    triple_mix(a->uv, b->uv, share),
                    triple_mix(a->baked, b->baked, share),
                    leader->skin,
                    leader->bone};
}

guint shape_add_corner(Shape *shape, Corner corner)
{
    g_array_append_val(shape->corners, corner);
    return shape->corners->len - 1;
}

gboolean shape_is_quad(const Shape *shape, const Polygon *quad)
{
    Triple turns[4];
    for (guint i = 0; i < 4; i++) {
        turns[i] = triple_facing(shape_position(shape, quad, i), shape_position(shape, quad, i + 1),
                                 shape_position(shape, quad, i + 3));
    }
    Triple facing = triple_unit(turns[0]);
    /* Rounding may bend a straight angle inwards by a unit. */
    double straight =
        -triple_distance(shape_position(shape, quad, 0), shape_position(shape, quad, 2));
    const Triple other = triple_unit(turns[2]);
    const gboolean ground = shape->skins == NULL && MIN(facing.y, other.y) > LEAST_UPRIGHT;
    return triple_dot(facing, other) >= (ground ? FLAT_ENOUGH_GROUND : FLAT_ENOUGH) &&
           triple_dot(facing, turns[1]) >= straight && triple_dot(facing, turns[3]) >= straight;
}

double shape_longest_edge(const Shape *shape, const Polygon *polygon)
{
    double longest = 0;
    for (guint i = 0; i < polygon->count; i++) {
        for (guint j = 0; j < i; j++) {
            Triple edge = triple_subtract(shape_position(shape, polygon, i),
                                          shape_position(shape, polygon, j));
            longest = MAX(longest, triple_dot(edge, edge));
        }
    }
    return sqrt(longest);
}

double shape_inset(const Shape *shape, const Polygon *polygon, Triple point, Triple direction)
{
    double least = HUGE_VAL;
    for (guint i = 0; i < polygon->count && least > 0; i++) {
        Triple from = shape_position(shape, polygon, i);
        Triple edge = triple_subtract(shape_position(shape, polygon, i + 1), from);
        double inset =
            triple_dot(triple_unit(triple_cross(direction, edge)), triple_subtract(point, from));
        least = MIN(least, inset);
    }
    return least;
}

Bounds shape_bounds(const Shape *shape, const Polygon *polygon)
{
    Bounds bounds = bounds_empty();
    for (guint i = 0; i < polygon->count; i++) {
        bounds_add(&bounds, shape_position(shape, polygon, i));
    }
    return bounds;
}

TileSpan shape_uv_span(const Shape *shape, const guint *corners, guint count, int axis)
{
    TileSpan span = {HUGE_VAL, -HUGE_VAL};
    for (guint i = 0; i < count; i++) {
        double uv = shape_corner(shape, corners[i])->uv.axis[axis];
        span = (TileSpan){MIN(span.low, uv), MAX(span.high, uv)};
    }
    return span;
}

/* A side is named by its first corner's place in the list of indices. */
static gsize side_after(gsize side, gsize steps)
{
    return side - side % 3 + (side + steps) % 3;
}

guint edge_hash(const void *key)
{
    const Edge *edge = key;
    return edge->from * 0x9E3779B1U + edge->to;
}

gboolean edge_equal(const void *a, const void *b)
{
    const Edge *first = a;
    const Edge *second = b;
    return first->from == second->from && first->to == second->to;
}

/* For each side, the one that runs back along it, or G_MAXSIZE. */
static gsize *find_opposites(const guint *indices, gsize count)
{
    g_autofree Edge *edges = g_new(Edge, count);
    g_autoptr(GHashTable) waiting = g_hash_table_new(edge_hash, edge_equal);
    gsize *opposites = g_new(gsize, count);
    for (gsize side = 0; side < count; side++) {
        edges[side] = (Edge){indices[side], indices[side_after(side, 1)]};
        const Edge *back = g_hash_table_lookup(waiting, &(Edge){edges[side].to, edges[side].from});
        opposites[side] = back != NULL ? (gsize)(back - edges) : G_MAXSIZE;
        if (back != NULL) {
            opposites[back - edges] = side;
            g_hash_table_remove(waiting, back);
        } else {
            g_hash_table_add(waiting, &edges[side]);
        }
    }
    return opposites;
}

static gboolean is_longest_side(const Shape *shape, const guint *indices, gsize side)
{
    Triple a = shape_corner(shape, indices[side])->position;
    Triple b = shape_corner(shape, indices[side_after(side, 1)])->position;
    Triple c = shape_corner(shape, indices[side_after(side, 2)])->position;
    double length = triple_distance(a, b);
    return length >= triple_distance(b, c) && length >= triple_distance(c, a);
}

void shape_add_triangles(Shape *shape, guint part, const guint *indices, gsize triangle_count)
{
    g_autofree gsize *opposites = find_opposites(indices, 3 * triangle_count);
    g_autofree gboolean *paired = g_new0(gboolean, triangle_count);
    /* First across the longest side of both, which finds the modeller's own quads; then any. */
    for (int pass = 0; pass < 2; pass++) {
        for (gsize side = 0; side < 3 * triangle_count; side++) {
            gsize other = opposites[side];
            if (other == G_MAXSIZE || other < side || paired[side / 3] || paired[other / 3] ||
                (pass == 0 && !(is_longest_side(shape, indices, side) &&
                                is_longest_side(shape, indices, other)))) {
                continue;
            }
            Polygon quad = {.corners = {indices[side_after(side, 2)], indices[side],
                                        indices[side_after(other, 2)], indices[other]},
                            .count = 4,
                            .part = part};
            if (shape_is_quad(shape, &quad)) {
                g_array_append_val(shape->polygons, quad);
                paired[side / 3] = paired[other / 3] = TRUE;
            }
        }
    }
    for (gsize i = 0; i < triangle_count; i++) {
        if (!paired[i]) {
            const guint *at = indices + 3 * i;
            Polygon triangle = {.corners = {at[0], at[1], at[2]}, .count = 3, .part = part};
            g_array_append_val(shape->polygons, triangle);
        }
    }
}
