/* A mesh on its way from a model to clusters, and the steps that work on it. */
#pragma once

#include <glib.h>

#include "format/mesh.h"
#include "import/model/model.h"
#include "import/model/triple.h"
#include "pipeline/graphics/compile.h"
#include "pipeline/graphics/tile.h"

typedef struct Corner {
    Triple position; /* in the mesh's units, from its centre; whole numbers, but for cuts */
    Triple normal;   /* of any length; zero without lighting */
    Triple color;    /* as the GPU takes it */
    Triple uv;       /* in texels; z is 0 */
    Triple baked;    /* the colour under the baked light, where live light is to be added */
    /* In an animated mesh: its index among the mesh's skins, and that skin's strongest bone. */
    guint32 skin, bone;
} Corner;

/* A triangle or a flat, convex quad, counter-clockwise. A quad's diagonal joins corners 1 and 3. */
typedef struct Polygon {
    guint corners[4];
    guint count;
    guint part;
    guint32 flags; /* of its cluster */
    double sink;   /* it must sort as if it were this much farther */
} Polygon;

typedef struct ShapePart {
    guint surface;
    guint32 lighting; /* MATERIAL_LIT and MATERIAL_BAKED */
    gboolean textured, two_sided;
    gboolean solid; /* nothing shows through it */
    TileAxis axes[2];
} ShapePart;

typedef struct Shape {
    Triple center;    /* in metres */
    double unit;      /* how many make a metre */
    double size;      /* the longest side of its box, in units */
    GArray *corners;  /* Corner */
    GArray *polygons; /* Polygon */
    ShapePart *parts; /* one for each of the model's */
    GArray *skins;    /* ModelSkin; NULL unless the mesh is animated */
    GHashTable *skin_indices;
    guint part_count, unit_shift;
    guint flags;        /* of its Mesh */
    double anchor_edge; /* with MESH_ANCHORED: a flat face with no longer edge keeps one shade */
} Shape;

/* Takes the steps below as far as the marks. Returns NULL where shape_split fails. */
Shape *shape_new(const Model *model, const Look *looks, const Recipe *recipe);
void shape_free(Shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shape, shape_free)

/* Takes the last step. */
CompiledMesh *shape_compile(Shape *shape, const Look *looks);

Corner corner_mix(const Corner *a, const Corner *b, double share);
guint shape_add_corner(Shape *shape, Corner corner);

/* Between two corners or places, as the key of a hash table. */
typedef struct Edge {
    guint from, to;
} Edge;

guint edge_hash(const void *key);
gboolean edge_equal(const void *a, const void *b);

/* The steps, in their order. */

/* Adds triangles, given as indices of corners, pairing as many as it can into quads. */
void shape_add_triangles(Shape *shape, guint part, const guint *indices, gsize triangle_count);

/* Chooses texture windows, and cuts polygons wherever their UVs still leave a page. Fails if that
 * would make more faces than a scene can hold. */
gboolean shape_split(Shape *shape);

/* These set CLUSTER_CLOSED, and CLUSTER_GROUND for each of its two reasons. */
void shape_mark_closed(Shape *shape);
void shape_mark_ground(Shape *shape);
void shape_mark_backdrops(Shape *shape);

/* Writes the clusters of `compiled`, whose surfaces are known, and counts its faces. */
void shape_write_clusters(const Shape *shape, CompiledMesh *compiled);

/* Whether the two triangles of `quad` can be drawn and culled as one. */
gboolean shape_is_quad(const Shape *shape, const Polygon *quad);

TileSpan shape_uv_span(const Shape *shape, const guint *corners, guint count, int axis);

static inline const Corner *shape_corner(const Shape *shape, guint index)
{
    return &g_array_index(shape->corners, Corner, index);
}

static inline Polygon *shape_polygon(const Shape *shape, guint index)
{
    return &g_array_index(shape->polygons, Polygon, index);
}

/* From outside the mesh. */
static inline gboolean shape_shows_back(const Shape *shape, const Polygon *polygon)
{
    return shape->parts[polygon->part].two_sided && (polygon->flags & CLUSTER_CLOSED) == 0;
}

/* `corner` wraps around once. */
static inline Triple shape_position(const Shape *shape, const Polygon *polygon, guint corner)
{
    guint wrapped = corner < polygon->count ? corner : corner - polygon->count;
    return shape_corner(shape, polygon->corners[wrapped])->position;
}

/* Out of its front, and twice as long as its area. */
static inline Triple shape_facing(const Shape *shape, const Polygon *polygon)
{
    return triple_cross(
        triple_subtract(shape_position(shape, polygon, 2), shape_position(shape, polygon, 0)),
        triple_subtract(shape_position(shape, polygon, 3), shape_position(shape, polygon, 1)));
}

static inline Triple shape_middle(const Shape *shape, const Polygon *polygon)
{
    Triple sum = triple(0, 0, 0);
    for (guint i = 0; i < polygon->count; i++) {
        sum = triple_add(sum, shape_position(shape, polygon, i));
    }
    return triple_scale(sum, 1.0 / polygon->count);
}

/* How far inside the polygon's outline `point` lies, seen along `direction`, a unit vector on its
 * front. Negative outside. */
double shape_inset(const Shape *shape, const Polygon *polygon, Triple point, Triple direction);

/* Which of `cells` slices of the shape's box a coordinate lies in. */
static inline int shape_cell(const Shape *shape, double position, int cells)
{
    const double cell = (position / MAX(shape->size, 1) + 0.5) * cells;
    return (int)CLAMP(cell, 0, cells - 1);
}

Bounds shape_bounds(const Shape *shape, const Polygon *polygon);

/* Diagonals count too. */
double shape_longest_edge(const Shape *shape, const Polygon *polygon);

/* The odd bias makes two ways to compute a point halfway between units round alike. */
static inline Triple shape_round(Triple position)
{
    const double half = 0.50037;
    return triple(floor(position.x + half), floor(position.y + half), floor(position.z + half));
}
