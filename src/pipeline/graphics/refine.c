#include "pipeline/graphics/refine.h"

#include <string.h>

static const double FLAT = 0.9995;
/* Metres. On a shorter edge, the middle could be mistaken for an end. */
static const double SHORTEST_CUT = 0.02;

Mark mark_of(Triple vector, double steps)
{
    Triple whole = shape_round(triple_scale(vector, steps));
    Mark mark;
    for (int i = 0; i < 3; i++) {
        mark.axis[i] = (gint32)CLAMP(whole.axis[i], -G_MAXINT32, G_MAXINT32);
    }
    return mark;
}

guint mark_hash(const void *key)
{
    const gint32 *axis = ((const Mark *)key)->axis;
    return ((guint)axis[0] * 0x9E3779B1U + (guint)axis[1]) * 0x85EBCA6BU + (guint)axis[2];
}

static gboolean mark_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Mark)) == 0;
}

GHashTable *refine_cuts_new(void)
{
    return g_hash_table_new_full(mark_hash, mark_equal, g_free, NULL);
}

static Triple place_of(const Refiner *refiner, Triple position)
{
    const Shape *shape = refiner->shape;
    return frame_point(&refiner->frame,
                       triple_add(shape->center, triple_scale(position, 1 / shape->unit)));
}

Triple refine_place(const Refiner *refiner, const Corner *corner)
{
    return place_of(refiner, corner->position);
}

double refine_side_length(const Refiner *refiner, const Polygon *polygon, guint side)
{
    return triple_distance(place_of(refiner, shape_position(refiner->shape, polygon, side)),
                           place_of(refiner, shape_position(refiner->shape, polygon, side + 1)));
}

static Mark side_middle(const Refiner *refiner, const Polygon *polygon, guint side)
{
    const Shape *shape = refiner->shape;
    Triple middle = triple_mix(shape_position(shape, polygon, side),
                               shape_position(shape, polygon, side + 1), 0.5);
    return mark_of(place_of(refiner, middle), MARKS_A_METRE);
}

/* Returns the new corner. */
static guint cut_side(const Refiner *refiner, const Polygon *polygon, guint side)
{
    Shape *shape = refiner->shape;
    const Mark middle = side_middle(refiner, polygon, side);
    g_hash_table_add(refiner->cuts, g_memdup2(&middle, sizeof middle));
    return shape_add_corner(
        shape, corner_mix(shape_corner(shape, polygon->corners[side]),
                          shape_corner(shape, polygon->corners[(side + 1) % polygon->count]), 0.5));
}

static void replace(Shape *shape, guint index, const Polygon halves[2])
{
    *shape_polygon(shape, index) = halves[0];
    g_array_append_val(shape->polygons, halves[1]);
}

/* Returns whether it was a folded quad, whose halves would not keep to its surface. */
static gboolean unfold(Shape *shape, guint index)
{
    const Polygon *quad = shape_polygon(shape, index);
    if (quad->count == 3) {
        return FALSE;
    }
    Polygon halves[] = {*quad, *quad};
    halves[0].count = halves[1].count = 3;
    halves[0].corners[2] = halves[1].corners[0] = quad->corners[3];
    if (triple_dot(triple_unit(shape_facing(shape, &halves[0])),
                   triple_unit(shape_facing(shape, &halves[1]))) >= FLAT) {
        return FALSE;
    }
    replace(shape, index, halves);
    return TRUE;
}

void refine_halve(const Refiner *refiner, guint index, guint side)
{
    if (unfold(refiner->shape, index)) {
        return;
    }
    const Polygon *polygon = shape_polygon(refiner->shape, index);
    const guint end = (side + 1) % polygon->count;
    Polygon halves[] = {*polygon, *polygon};
    halves[0].corners[end] = halves[1].corners[side] = cut_side(refiner, polygon, side);
    if (polygon->count == 4) {
        halves[0].corners[side ^ 2] = halves[1].corners[end ^ 2] =
            cut_side(refiner, polygon, side ^ 2);
    }
    replace(refiner->shape, index, halves);
}

void refine_for_lamps(const Refiner *refiner, const double steps[3])
{
    Shape *shape = refiner->shape;
    shape->flags |= MESH_ANCHORED;
    shape->anchor_edge = MIN(MIN(steps[0], steps[1]), steps[2]) * shape->unit / 2;
    for (guint i = 0; i < shape->polygons->len;) {
        const Polygon *polygon = shape_polygon(shape, i);
        guint longest = 0;
        double most = 1.001;
        for (guint side = 0; side < polygon->count && shape->parts[polygon->part].lighting != 0;
             side++) {
            Triple edge = triple_subtract(shape_position(shape, polygon, side),
                                          shape_position(shape, polygon, side + 1));
            double length =
                triple_length(triple(edge.x / steps[0], edge.y / steps[1], edge.z / steps[2])) /
                shape->unit;
            longest = length > most ? side + 1 : longest;
            most = MAX(most, length);
        }
        if (longest > 0) {
            refine_halve(refiner, i, longest - 1);
        } else {
            i++;
        }
    }
}

static gboolean is_cut(const Refiner *refiner, const Polygon *polygon, guint side)
{
    const Mark middle = side_middle(refiner, polygon, side);
    return g_hash_table_contains(refiner->cuts, &middle) &&
           refine_side_length(refiner, polygon, side) > SHORTEST_CUT;
}

/* So thin in the world, as under a scale of 0, that the new edges of its halves would find the cuts
 * on its old ones, without end. */
static gboolean is_sliver(const Refiner *refiner, const Polygon *polygon)
{
    Triple at[4];
    double around = 0;
    for (guint i = 0; i < 4; i++) {
        at[i] = place_of(refiner, shape_position(refiner->shape, polygon, i));
        around += i < polygon->count ? refine_side_length(refiner, polygon, i) : 0;
    }
    const double twice_area = triple_length(triple_facing(at[0], at[1], at[2])) +
                              triple_length(triple_facing(at[0], at[2], at[3]));
    return twice_area < around / MARKS_A_METRE / 4;
}

/* Returns whether the polygon had a cut to take in. */
static gboolean take_cut(const Refiner *refiner, guint index)
{
    const Polygon *polygon = shape_polygon(refiner->shape, index);
    guint side = polygon->count;
    for (guint i = 0; i < polygon->count; i++) {
        if (is_cut(refiner, polygon, i) &&
            (side == polygon->count || refine_side_length(refiner, polygon, i) >
                                           refine_side_length(refiner, polygon, side))) {
            side = i;
        }
    }
    if (side == polygon->count || is_sliver(refiner, polygon)) {
        return FALSE;
    }
    if (polygon->count == 3 || is_cut(refiner, polygon, side ^ 2)) {
        refine_halve(refiner, index, side);
    } else if (!unfold(refiner->shape, index)) {
        /* A triangle comes off the corner after the cut, and a quad remains. */
        const guint end = (side + 1) % 4;
        const guint middle = cut_side(refiner, polygon, side);
        Polygon halves[] = {*polygon,
                            {{middle, polygon->corners[end], polygon->corners[side ^ 2]},
                             3,
                             polygon->part,
                             polygon->flags,
                             polygon->sink}};
        halves[0].corners[end] = middle;
        replace(refiner->shape, index, halves);
    }
    return TRUE;
}

void refine_close(const Refiner *refiner)
{
    for (guint i = 0; i < refiner->shape->polygons->len && g_hash_table_size(refiner->cuts) > 0;) {
        i += take_cut(refiner, i) ? 0 : 1;
    }
}
