/* Cuts polygons where their UVs leave a page.
 *
 * The GPU rounds corners to whole pixels, so a cut that ends in the middle of a neighbour's edge
 * opens a crack. Every cut on an edge is therefore noted, and then given to all who share it. */
#include <string.h>

#include "pipeline/graphics/shape.h"

enum {
    MOST_CUTS = 1024,    /* across one polygon, along one axis */
    MOST_PIECES = 65536, /* added to one mesh; they alone would fill main RAM */
    PIECE_CORNERS = 12,
    INSIDE = -1,
    /* A window costs every face of its material, so it isn't worth it to save fewer cuts than one
     * in this many faces. */
    FACES_PER_CUT = 8,
};

static const double ON_THE_LINE = 1.0 / 64; /* texels */

/* A convex part of a polygon. */
typedef struct Piece {
    Polygon whole;
    guint count;
    guint corners[PIECE_CORNERS];
    int sides[PIECE_CORNERS]; /* of `whole`, along which the edge from each corner runs */
} Piece;

/* The ends of an edge, the lesser first. Being whole numbers, they compare exactly. */
typedef struct Seam {
    gint32 ends[2][3];
} Seam;

typedef struct Splitter {
    Shape *shape;
    GArray *pieces;
    GHashTable *seams; /* the positions of the cuts on each */
} Splitter;

static TileCuts polygon_cuts(const Shape *shape, const Polygon *polygon, int axis)
{
    const ShapePart *part = &shape->parts[polygon->part];
    return part->textured ? tile_cuts(&part->axes[axis],
                                      shape_uv_span(shape, polygon->corners, polygon->count, axis))
                          : (TileCuts){0};
}

static void choose_windows(Shape *shape)
{
    typedef struct Tally {
        double faces, cuts[2];
    } Tally;
    g_autofree Tally *tallies = g_new0(Tally, shape->part_count);
    for (guint i = 0; i < shape->polygons->len; i++) {
        const Polygon *polygon = shape_polygon(shape, i);
        tallies[polygon->part].faces++;
        for (int axis = 0; axis < 2; axis++) {
            tallies[polygon->part].cuts[axis] += polygon_cuts(shape, polygon, axis).count;
        }
    }
    for (guint i = 0; i < shape->part_count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            TileAxis *tile = &shape->parts[i].axes[axis];
            tile->windowed =
                tile->scrolls ||
                (tallies[i].cuts[axis] * FACES_PER_CUT > tallies[i].faces && tile_can_window(tile));
        }
    }
}

static void piece_add(Piece *piece, guint corner, int side)
{
    g_assert(piece->count < PIECE_CORNERS);
    piece->corners[piece->count] = corner;
    piece->sides[piece->count++] = side;
}

static int half_of(const Shape *shape, guint corner, int axis, double line)
{
    double beyond = shape_corner(shape, corner)->uv.axis[axis] - line;
    return (beyond > ON_THE_LINE) - (beyond < -ON_THE_LINE);
}

/* Returns what lies before `line`, and leaves in `piece` what lies beyond. */
static Piece cut_off(Shape *shape, Piece *piece, int axis, double line)
{
    Piece halves[2] = {{.whole = piece->whole}, {.whole = piece->whole}};
    for (guint i = 0; i < piece->count; i++) {
        guint from = piece->corners[i];
        guint to = piece->corners[(i + 1) % piece->count];
        int here = half_of(shape, from, axis, line);
        int next = half_of(shape, to, axis, line);
        if (here <= 0) {
            piece_add(&halves[0], from, here == 0 && next > 0 ? INSIDE : piece->sides[i]);
        }
        if (here >= 0) {
            piece_add(&halves[1], from, here == 0 && next < 0 ? INSIDE : piece->sides[i]);
        }
        if (here * next < 0) {
            const Corner *a = shape_corner(shape, from);
            const Corner *b = shape_corner(shape, to);
            double share = (line - a->uv.axis[axis]) / (b->uv.axis[axis] - a->uv.axis[axis]);
            guint crossing = shape_add_corner(shape, corner_mix(a, b, share));
            piece_add(&halves[here > 0], crossing, INSIDE);
            piece_add(&halves[next > 0], crossing, piece->sides[i]);
        }
    }
    *piece = halves[1];
    return halves[0];
}

/* Into strips along u, and each of them along v. */
static void cut_piece(Splitter *splitter, Piece piece, const TileCuts cuts[2], int axis)
{
    if (piece.count < 3) {
        return;
    }
    if (axis == 2) {
        g_array_append_val(splitter->pieces, piece);
        return;
    }
    for (guint i = 0; i < (guint)cuts[axis].count && piece.count >= 3; i++) {
        double line = cuts[axis].first + i * cuts[axis].step;
        TileSpan span = shape_uv_span(splitter->shape, piece.corners, piece.count, axis);
        if (span.low < line - ON_THE_LINE && span.high > line + ON_THE_LINE) {
            cut_piece(splitter, cut_off(splitter->shape, &piece, axis, line), cuts, axis + 1);
        }
    }
    cut_piece(splitter, piece, cuts, axis + 1);
}

/* Whether the last triangle of a quad only carries on what the first began. */
static gboolean is_even(const Shape *shape, const Polygon *quad)
{
    const Corner *first = shape_corner(shape, quad->corners[0]);
    const Corner *left = shape_corner(shape, quad->corners[1]);
    const Corner *last = shape_corner(shape, quad->corners[2]);
    const Corner *right = shape_corner(shape, quad->corners[3]);
    double area = triple_facing(first->uv, left->uv, right->uv).z;
    if (area == 0) {
        return FALSE;
    }
    Corner a = corner_mix(first, left, 2 * triple_facing(first->uv, last->uv, right->uv).z / area);
    Corner b = corner_mix(first, right, 2 * triple_facing(first->uv, left->uv, last->uv).z / area);
    Corner expected = corner_mix(&a, &b, 0.5);
    return triple_distance(expected.position, last->position) <= 4 &&
           triple_distance(expected.color, last->color) <= 4 &&
           triple_distance(expected.normal, last->normal) <= triple_length(last->normal) / 16;
}

static void cut_polygon(Splitter *splitter, Polygon polygon)
{
    const TileCuts cuts[2] = {polygon_cuts(splitter->shape, &polygon, 0),
                              polygon_cuts(splitter->shape, &polygon, 1)};
    if (polygon.count == 4 && cuts[0].count + cuts[1].count > 0 &&
        !is_even(splitter->shape, &polygon)) {
        const guint *at = polygon.corners;
        cut_polygon(splitter, (Polygon){{at[0], at[1], at[3]}, 3, polygon.part, 0, 0});
        cut_polygon(splitter, (Polygon){{at[1], at[2], at[3]}, 3, polygon.part, 0, 0});
        return;
    }
    Piece piece = {.whole = polygon};
    for (guint i = 0; i < polygon.count; i++) {
        piece_add(&piece, polygon.corners[i], (int)i);
    }
    cut_piece(splitter, piece, cuts, 0);
}

static guint seam_hash(const void *key)
{
    const Seam *seam = key;
    guint hash = 0;
    for (int i = 0; i < 6; i++) {
        hash = hash * 0x9E3779B1U + (guint)seam->ends[i / 3][i % 3];
    }
    return hash;
}

static gboolean seam_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Seam)) == 0;
}

static Seam seam_of(const Shape *shape, const Polygon *polygon, int side)
{
    Triple from = shape_position(shape, polygon, (guint)side);
    Triple to = shape_position(shape, polygon, (guint)side + 1);
    gboolean swap = from.x != to.x ? from.x > to.x : from.y != to.y ? from.y > to.y : from.z > to.z;
    Seam seam;
    for (int i = 0; i < 3; i++) {
        seam.ends[swap][i] = (gint32)from.axis[i];
        seam.ends[!swap][i] = (gint32)to.axis[i];
    }
    return seam;
}

static void note_cuts(Splitter *splitter, const Piece *piece)
{
    for (guint i = 0; i < piece->count; i++) {
        int side = piece->sides[i];
        if (side == INSIDE || piece->corners[i] == piece->whole.corners[side]) {
            continue;
        }
        Seam seam = seam_of(splitter->shape, &piece->whole, side);
        GArray *cuts = g_hash_table_lookup(splitter->seams, &seam);
        if (cuts == NULL) {
            cuts = g_array_new(FALSE, FALSE, sizeof(Triple));
            g_hash_table_insert(splitter->seams, g_memdup2(&seam, sizeof seam), cuts);
        }
        g_array_append_vals(cuts, &shape_corner(splitter->shape, piece->corners[i])->position, 1);
    }
}

static gboolean same_point(Triple a, Triple b)
{
    return triple_distance(shape_round(a), shape_round(b)) == 0;
}

/* Adds to `outline` the cuts that others made in the edge from its last corner to `end`. */
static void add_cuts_of_others(Shape *shape, const GArray *cuts, guint end, GArray *outline)
{
    const Corner to = *shape_corner(shape, end);
    for (;;) {
        const Corner from = *shape_corner(shape, g_array_index(outline, guint, outline->len - 1));
        Triple edge = triple_subtract(to.position, from.position);
        const Triple *nearest = NULL;
        double least = 1;
        for (guint i = 0; i < cuts->len; i++) {
            const Triple *cut = &g_array_index(cuts, Triple, i);
            double share =
                triple_dot(triple_subtract(*cut, from.position), edge) / triple_dot(edge, edge);
            if (share > 0 && share < least && !same_point(*cut, from.position) &&
                !same_point(*cut, to.position)) {
                nearest = cut;
                least = share;
            }
        }
        if (nearest == NULL) {
            return;
        }
        Corner corner = corner_mix(&from, &to, least);
        corner.position = *nearest;
        guint index = shape_add_corner(shape, corner);
        g_array_append_val(outline, index);
    }
}

/* Joins each edge of a run of corners to `hub`, two at a time where they make a quad. */
static void add_fan(Shape *shape, guint part, guint hub, const guint *rim, guint count)
{
    for (guint i = 0; i + 1 < count; i++) {
        Polygon polygon = {{rim[i], rim[i + 1], hub}, 3, part, 0, 0};
        if (i + 2 < count) {
            Polygon quad = {{rim[i], rim[i + 1], rim[i + 2], hub}, 4, part, 0, 0};
            if (shape_is_quad(shape, &quad)) {
                polygon = quad;
                i++;
            }
        }
        g_array_append_val(shape->polygons, polygon);
    }
}

static void add_piece(Splitter *splitter, const Piece *piece)
{
    Shape *shape = splitter->shape;
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(guint));
    Corner middle = {0};
    for (guint i = 0; i < piece->count; i++) {
        middle = corner_mix(&middle, shape_corner(shape, piece->corners[i]), 1.0 / (i + 1));
        g_array_append_val(outline, piece->corners[i]);
        if (piece->sides[i] != INSIDE) {
            Seam seam = seam_of(shape, &piece->whole, piece->sides[i]);
            const GArray *cuts = g_hash_table_lookup(splitter->seams, &seam);
            if (cuts != NULL) {
                add_cuts_of_others(shape, cuts, piece->corners[(i + 1) % piece->count], outline);
            }
        }
    }
    gboolean mended = outline->len > piece->count;
    g_array_append_val(outline, piece->corners[0]);
    const guint *rim = (const void *)outline->data;
    if (mended) {
        /* From a corner, the fan would have blades with no area. */
        add_fan(shape, piece->whole.part, shape_add_corner(shape, middle), rim, outline->len);
    } else {
        add_fan(shape, piece->whole.part, rim[1], rim + 2, piece->count - 1);
    }
}

gboolean shape_split(Shape *shape)
{
    choose_windows(shape);
    double added = 0;
    for (guint i = 0; i < shape->polygons->len; i++) {
        double across = polygon_cuts(shape, shape_polygon(shape, i), 0).count;
        double down = polygon_cuts(shape, shape_polygon(shape, i), 1).count;
        added += (across + 1) * (down + 1) - 1;
        if (MAX(across, down) > MOST_CUTS || added > MOST_PIECES) {
            return FALSE;
        }
    }
    if (added == 0) {
        return TRUE;
    }

    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GHashTable) seams =
        g_hash_table_new_full(seam_hash, seam_equal, g_free, (GDestroyNotify)g_array_unref);
    Splitter splitter = {shape, pieces, seams};
    for (guint i = 0; i < shape->polygons->len; i++) {
        cut_polygon(&splitter, *shape_polygon(shape, i));
    }
    for (guint i = 0; i < pieces->len; i++) {
        note_cuts(&splitter, &g_array_index(pieces, Piece, i));
    }
    g_array_set_size(shape->polygons, 0);
    for (guint i = 0; i < pieces->len; i++) {
        add_piece(&splitter, &g_array_index(pieces, Piece, i));
    }
    return TRUE;
}
