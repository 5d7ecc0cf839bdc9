/* Finds closed bodies among two-sided faces.
 *
 * Modelling programs make every material two-sided unless told otherwise. With no depth buffer, the
 * backs of a closed body would show through its front here and there, and double its cost. */
#include <meshoptimizer.h>

#include "pipeline/graphics/shape.h"

/* An opening no wider than this, in units, is only a crack. */
static const double CRACK_WIDTH = 4;

/* A point that corners share. Places that are joined form a tree, whose root holds the sums. */
typedef struct Place {
    Triple position;
    guint parents[2]; /* in its BODY, and in its RIM: the outline of an opening */
    double volume;
    gboolean open;
    Triple rim_area;
    double rim_length;
} Place;

enum { BODY, RIM };

static Place *root_of(Place *places, guint index, int tree)
{
    while (places[index].parents[tree] != index) {
        guint grandparent = places[places[index].parents[tree]].parents[tree];
        places[index].parents[tree] = grandparent;
        index = grandparent;
    }
    return &places[index];
}

static void join(Place *places, Edge edge, int tree)
{
    guint root = (guint)(root_of(places, edge.to, tree) - places);
    root_of(places, edge.from, tree)->parents[tree] = root;
}

static Place *find_places(const Shape *shape, guint *place_of)
{
    guint count = shape->corners->len;
    g_autofree Triple *positions = g_new(Triple, count);
    for (guint i = 0; i < count; i++) {
        positions[i] = shape_round(shape_corner(shape, i)->position);
    }
    Place *places = g_new(Place, meshopt_generateVertexRemap(place_of, NULL, count, positions,
                                                             count, sizeof(Triple)));
    for (guint i = 0; i < count; i++) {
        places[place_of[i]] =
            (Place){.position = positions[i], .parents = {place_of[i], place_of[i]}};
    }
    return places;
}

static int count_of(GHashTable *counts, Edge edge)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, &edge));
}

/* The edges that no other runs back along. */
static GArray *find_rims(const GArray *edges)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(edge_hash, edge_equal);
    for (guint i = 0; i < edges->len; i++) {
        Edge *edge = &g_array_index(edges, Edge, i);
        g_hash_table_insert(counts, edge, GINT_TO_POINTER(count_of(counts, *edge) + 1));
    }
    GArray *rims = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < edges->len; i++) {
        Edge edge = g_array_index(edges, Edge, i);
        if (count_of(counts, edge) > count_of(counts, (Edge){edge.to, edge.from})) {
            g_array_append_val(rims, edge);
        }
    }
    return rims;
}

static void mark_open_bodies(Place *places, const GArray *edges)
{
    g_autoptr(GArray) rims = find_rims(edges);
    const Edge *rim_edges = (const void *)rims->data;
    for (guint i = 0; i < rims->len; i++) {
        join(places, rim_edges[i], RIM);
    }
    for (guint i = 0; i < rims->len; i++) {
        Place *rim = root_of(places, rim_edges[i].from, RIM);
        Triple from = places[rim_edges[i].from].position;
        Triple to = places[rim_edges[i].to].position;
        rim->rim_area = triple_add(rim->rim_area, triple_facing(rim->position, from, to));
        rim->rim_length += triple_distance(from, to);
    }
    for (guint i = 0; i < rims->len; i++) {
        const Place *rim = root_of(places, rim_edges[i].from, RIM);
        root_of(places, rim_edges[i].from, BODY)->open |=
            triple_length(rim->rim_area) > CRACK_WIDTH * rim->rim_length;
    }
}

void shape_mark_closed(Shape *shape)
{
    g_autoptr(GPtrArray) polygons = g_ptr_array_new();
    for (guint i = 0; i < shape->polygons->len; i++) {
        const ShapePart *part = &shape->parts[shape_polygon(shape, i)->part];
        if (part->two_sided && part->solid) {
            g_ptr_array_add(polygons, shape_polygon(shape, i));
        }
    }
    if (polygons->len == 0) {
        return;
    }
    g_autofree guint *place_of = g_new(guint, shape->corners->len);
    g_autofree Place *places = find_places(shape, place_of);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = polygons->pdata[i];
        for (guint c = 0; c < polygon->count; c++) {
            Edge edge = {place_of[polygon->corners[c]],
                         place_of[polygon->corners[(c + 1) % polygon->count]]};
            g_array_append_val(edges, edge);
            join(places, edge, BODY);
        }
    }
    mark_open_bodies(places, edges);

    /* A body that was built inside out has a negative volume, and only its backs show. */
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = polygons->pdata[i];
        Place *body = root_of(places, place_of[polygon->corners[0]], BODY);
        body->volume += triple_dot(shape_facing(shape, polygon),
                                   triple_subtract(shape_middle(shape, polygon), body->position));
    }
    for (guint i = 0; i < polygons->len; i++) {
        Polygon *polygon = polygons->pdata[i];
        const Place *body = root_of(places, place_of[polygon->corners[0]], BODY);
        polygon->flags |= !body->open && body->volume > 0 ? CLUSTER_CLOSED : 0U;
    }
}
