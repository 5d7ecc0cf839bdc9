#include "pipeline/graphics/face.h"

#include <meshoptimizer.h>
#include <string.h>

enum { WINDOW_WORDS = 2, DRAW_MODE_WORDS = 1 };

static MeshVector vector_from(Triple value, guint32 mark)
{
    Triple whole = shape_round(value);
    return (MeshVector){(gint16)whole.x, (gint16)whole.y, (gint16)whole.z, (gint16)mark};
}

static guint32 color_from(Triple levels)
{
    Triple whole = shape_round(levels);
    return (guint32)whole.x | (guint32)whole.y << 8 | (guint32)whole.z << 16;
}

static Shade shade_of(const Corner *corner)
{
    return (Shade){color_from(corner->color), color_from(corner->baked),
                   vector_from(triple_scale(triple_unit(corner->normal), 4096), corner->bone), 0};
}

static gboolean differ_only_in_bones(Shade a, Shade b)
{
    a.normal.unused = b.normal.unused;
    return memcmp(&a, &b, sizeof a) == 0;
}

static void shade_face(const Shape *shape, const Polygon *polygon, const guint *order,
                       const Face *face, Shade shades[4])
{
    gboolean flat = TRUE;
    for (int i = 0; i < 4; i++) {
        shades[i] = shade_of(shape_corner(shape, polygon->corners[order[i]]));
        flat = flat && differ_only_in_bones(shades[i], shades[0]);
    }
    /* A flat face stays flat where it spans a joint, with the bone that most of it has. */
    const Shade commonest = shades[shades[1].normal.unused == shades[2].normal.unused ? 1 : 0];
    const gboolean anchored =
        shape->flags & MESH_ANCHORED && shape->parts[polygon->part].lighting != 0;
    for (int i = 0; i < 4; i++) {
        shades[i] = flat ? commonest : shades[i];
        if (anchored) {
            shades[i].anchor =
                face->vertices[flat && face->longest_edge <= shape->anchor_edge ? 0 : i];
        }
    }
}

/* Packs the distinct ones of `items` at its start, and returns where each went. */
static guint *merge_equal(void *items, gsize count, gsize size, gsize *distinct)
{
    guint *places = g_new(guint, count);
    *distinct = meshopt_generateVertexRemap(places, NULL, count, items, count, size);
    meshopt_remapVertexBuffer(items, items, count, size, places);
    return places;
}

static double half_area(const Shape *shape, const Polygon *quad, guint tip)
{
    return triple_length(triple_facing(shape_position(shape, quad, tip),
                                       shape_position(shape, quad, 1),
                                       shape_position(shape, quad, 3)));
}

static Face face_of(const Shape *shape, const Polygon *polygon, const guint *vertex_of,
                    Shade shades[4])
{
    /* The renderer tests a quad's first triangle first, so that is the larger. */
    static const guint orders[3][4] = {{0, 1, 2, 2}, {0, 1, 3, 2}, {2, 3, 1, 0}};
    const guint *order = orders[polygon->count == 3                                            ? 0
                                : half_area(shape, polygon, 0) >= half_area(shape, polygon, 2) ? 1
                                                                                               : 2];
    const ShapePart *part = &shape->parts[polygon->part];
    Face face = {
        .quad = polygon->count == 4,
        .flags = polygon->flags,
        .sink = polygon->sink,
        .surface = part->surface,
        .middle = shape_middle(shape, polygon),
        .area = triple_length(shape_facing(shape, polygon)) / 2,
        .longest_edge = shape_longest_edge(shape, polygon),
    };
    for (int i = 0; i < 4; i++) {
        face.vertices[i] = vertex_of[polygon->corners[order[i]]];
    }
    shade_face(shape, polygon, order, &face, shades);
    for (int axis = 0; part->textured && axis < 2; axis++) {
        TileSpan span = shape_uv_span(shape, polygon->corners, polygon->count, axis);
        for (int i = 0; i < 4; i++) {
            const Corner *corner = shape_corner(shape, polygon->corners[order[i]]);
            face.uv[i][axis] = tile_texel(&part->axes[axis], span, corner->uv.axis[axis]);
        }
    }
    return face;
}

FaceSet face_set_from_shape(const Shape *shape)
{
    guint count = shape->corners->len;
    FaceSet set = {
        .faces = g_new(Face, shape->polygons->len),
        .face_count = shape->polygons->len,
        .vertices = g_new(MeshVector, count),
        .shades = g_new(Shade, 4 * (gsize)shape->polygons->len),
    };
    for (guint i = 0; i < count; i++) {
        set.vertices[i] =
            vector_from(shape_corner(shape, i)->position, shape_corner(shape, i)->skin);
    }
    g_autofree guint *vertices =
        merge_equal(set.vertices, count, sizeof(MeshVector), &set.vertex_count);
    for (guint i = 0; i < set.face_count; i++) {
        set.faces[i] = face_of(shape, shape_polygon(shape, i), vertices, &set.shades[4 * (gsize)i]);
    }
    g_autofree guint *shades =
        merge_equal(set.shades, 4 * (gsize)set.face_count, sizeof(Shade), &set.shade_count);
    for (guint i = 0; i < set.face_count; i++) {
        memcpy(set.faces[i].shades, &shades[4 * (gsize)i], sizeof set.faces->shades);
    }
    return set;
}

void face_set_clear(FaceSet *set)
{
    g_free(set->faces);
    g_free(set->vertices);
    g_free(set->shades);
}

gboolean face_is_flat(const Face *face)
{
    const guint *shades = face->shades;
    return shades[0] == shades[1] && shades[0] == shades[2] && shades[0] == shades[3];
}

guint face_packet_bytes(const Face *face, const MeshSurface *surface)
{
    guint corners = face->quad ? 4 : 3;
    guint words = 1 + corners + (face_is_flat(face) ? 1 : corners);
    if (surface->picture != NULL) {
        words += corners + (surface->windowed[0] || surface->windowed[1] ? WINDOW_WORDS : 0);
    } else if (surface->blend != BLEND_OPAQUE) {
        words += DRAW_MODE_WORDS;
    }
    return 4 * words;
}
