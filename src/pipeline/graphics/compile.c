#include "pipeline/graphics/compile.h"

#include <meshoptimizer.h>

#include "format/visuals.h"
#include "pipeline/graphics/refine.h"

enum {
    /* The radius of a mesh in its units, with room for rounding. */
    MOST_RADIUS = G_MAXINT16 - 4,
    /* Normals are rounded to this many steps, about a degree each, so that more shades are equal.
     */
    NORMAL_STEPS = 64,
    CENTER_SHIFT = 12,
};

/* Returns the shift of the finest unit in which the model fits. The centre is a whole number of
 * units, so that equal tiles of a kit meet exactly. */
static guint choose_units(const Model *model, Shape *shape)
{
    Bounds bounds = model_bounds(model);
    double radius = triple_distance(bounds.low, bounds.high) / 2 + ldexp(1, -CENTER_SHIFT);
    int shift = MESH_MAX_UNIT_SHIFT;
    while (shift > 0 && ldexp(radius, shift) > MOST_RADIUS) {
        shift--;
    }
    double grid = ldexp(1, MIN(shift, CENTER_SHIFT));
    shape->center = triple_scale(shape_round(triple_scale(bounds_middle(bounds), grid)), 1 / grid);
    shape->unit = ldexp(1, shift);
    shape->size = bounds_longest_side(bounds) * shape->unit;
    return (guint)shift;
}

static guint32 find_skin(const Shape *shape, const ModelSkin *skin)
{
    g_autoptr(GBytes) key = g_bytes_new_static(skin, sizeof *skin);
    void *index = NULL;
    if (!g_hash_table_lookup_extended(shape->skin_indices, key, NULL, &index)) {
        index = GUINT_TO_POINTER(shape->skins->len);
        g_hash_table_insert(shape->skin_indices, g_steal_pointer(&key), index);
        g_array_append_vals(shape->skins, skin, 1);
    }
    return GPOINTER_TO_UINT(index);
}

static Corner corner_of(const Shape *shape, const ModelVertex *vertex, const Look *look)
{
    Corner corner = {0};
    corner.position = shape_round(triple_scale(
        triple_subtract(triple_from_floats(vertex->position), shape->center), shape->unit));
    if (!look->style.unlit) {
        corner.normal = shape_round(triple_scale(triple_from_floats(vertex->normal), NORMAL_STEPS));
    }
    for (int c = 0; c < 3; c++) {
        double level = look->style.tint[c] * vertex->color[c] / 255 *
                       (look->own ? vertex->swatch[c] / 255.0 : 1);
        corner.color.axis[c] =
            round(CLAMP(level, 0, 1) * (look->picture != NULL ? TINT_NEUTRAL : 255));
    }
    for (int axis = 0; look->picture != NULL && axis < 2; axis++) {
        corner.uv.axis[axis] = (double)vertex->uv[axis] * tile_size(look->picture, axis);
    }
    if (shape->skins != NULL) {
        corner.skin = find_skin(shape, &vertex->skin);
        corner.bone = look->style.unlit ? 0 : vertex->skin.bones[0];
    }
    return corner;
}

static gboolean has_area(const Shape *shape, const guint corners[3])
{
    for (int i = 0; i < 3; i++) {
        if (triple_distance(shape_corner(shape, corners[i])->position,
                            shape_corner(shape, corners[(i + 1) % 3])->position) == 0) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Vertices that differ only in what the look leaves out become one corner. */
static void add_part(Shape *shape, guint index, const ModelPart *part, const Look *look,
                     const Recipe *recipe)
{
    gsize count = part->vertex_count;
    g_autofree Corner *corners = g_new(Corner, count);
    for (gsize i = 0; i < count; i++) {
        corners[i] = corner_of(shape, &part->vertices[i], look);
    }
    g_autofree guint *places = g_new(guint, count);
    gsize distinct =
        meshopt_generateVertexRemap(places, NULL, count, corners, count, sizeof(Corner));
    guint base = shape->corners->len;
    g_array_set_size(shape->corners, base + (guint)distinct);
    meshopt_remapVertexBuffer(&g_array_index(shape->corners, Corner, base), corners, count,
                              sizeof(Corner), places);

    g_autofree guint *indices = g_new(guint, 3 * part->triangle_count);
    gsize kept = 0;
    for (gsize i = 0; i < part->triangle_count; i++) {
        for (gsize c = 0; c < 3; c++) {
            indices[3 * kept + c] = base + places[part->indices[3 * i + c]];
        }
        kept += has_area(shape, indices + 3 * kept) ? 1 : 0;
    }
    shape_add_triangles(shape, index, indices, kept);

    ShapePart *out = &shape->parts[index];
    *out = (ShapePart){
        .lighting = look->style.unlit ? 0 : MATERIAL_LIT,
        .textured = look->picture != NULL,
        .two_sided = look->style.two_sided,
        .solid = look->style.blend == BLEND_OPAQUE &&
                 (look->picture == NULL || !picture_has_cut_out(look->picture)),
    };
    for (int axis = 0; look->picture != NULL && axis < 2; axis++) {
        out->axes[axis] = (TileAxis){tile_size(look->picture, axis),
                                     recipe->scrolls[axis] ? MODEL_WRAP_REPEAT : part->wrap[axis],
                                     FALSE, recipe->scrolls[axis]};
    }
}

/* Parts that differ only in colour share a surface, and so their clusters. */
static guint find_surface(GArray *surfaces, const Look *look, const ShapePart *part)
{
    MeshSurface wanted = {
        .flags = (look->picture != NULL ? MATERIAL_TEXTURED : 0U) |
                 (look->style.blend != BLEND_OPAQUE ? MATERIAL_BLENDED : 0U) |
                 (look->style.two_sided ? MATERIAL_TWO_SIDED : 0U) | part->lighting,
        .blend = look->style.blend,
        .picture = look->picture,
        .windowed = {part->axes[0].windowed, part->axes[1].windowed},
    };
    for (guint i = 0; i < surfaces->len; i++) {
        const MeshSurface *known = &g_array_index(surfaces, MeshSurface, i);
        if (known->flags == wanted.flags && known->blend == wanted.blend &&
            known->picture == wanted.picture && known->windowed[0] == wanted.windowed[0] &&
            known->windowed[1] == wanted.windowed[1]) {
            return i;
        }
    }
    g_array_append_val(surfaces, wanted);
    return surfaces->len - 1;
}

Shape *shape_new(const Model *model, const Look *looks, const Recipe *recipe)
{
    g_autoptr(Shape) shape = g_new(Shape, 1);
    *shape = (Shape){
        .corners = g_array_new(FALSE, FALSE, sizeof(Corner)),
        .polygons = g_array_new(FALSE, FALSE, sizeof(Polygon)),
        .parts = g_new(ShapePart, model->part_count),
        .part_count = model->part_count,
        .skins = recipe->animated ? g_array_new(FALSE, FALSE, sizeof(ModelSkin)) : NULL,
        .skin_indices =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    shape->unit_shift = choose_units(model, shape);
    for (guint i = 0; i < model->part_count; i++) {
        add_part(shape, i, &model->parts[i], &looks[i], recipe);
    }
    if (!shape_split(shape)) {
        return NULL;
    }
    shape_mark_closed(shape);
    shape_mark_ground(shape);
    shape_mark_backdrops(shape);
    return g_steal_pointer(&shape);
}

void shape_free(Shape *shape)
{
    g_array_unref(shape->corners);
    g_array_unref(shape->polygons);
    g_free(shape->parts);
    g_clear_pointer(&shape->skins, g_array_unref);
    g_hash_table_unref(shape->skin_indices);
    g_free(shape);
}

CompiledMesh *shape_compile(Shape *shape, const Look *looks)
{
    CompiledMesh *compiled = g_new0(CompiledMesh, 1);
    compiled->surfaces = g_array_new(FALSE, FALSE, sizeof(MeshSurface));
    for (guint i = 0; i < shape->part_count; i++) {
        shape->parts[i].surface = find_surface(compiled->surfaces, &looks[i], &shape->parts[i]);
        shape->flags |= shape->parts[i].lighting != 0 ? MESH_LIT : 0U;
    }
    shape_write_clusters(shape, compiled);
    compiled->skins = g_steal_pointer(&shape->skins);
    return compiled;
}

CompiledMesh *compile_mesh(const Model *model, const Look *looks, const Recipe *recipe)
{
    g_autoptr(Shape) shape = shape_new(model, looks, recipe);
    if (shape == NULL) {
        return NULL;
    }
    if (recipe->lamp_steps[0] > 0) {
        /* Any frame will do in which the longest edges are about a metre. */
        Frame frame = {0};
        for (int axis = 0; axis < 3; axis++) {
            frame.axes[axis].axis[axis] = 1 / recipe->lamp_steps[axis];
        }
        g_autoptr(GHashTable) cuts = refine_cuts_new();
        const Refiner refiner = {shape, frame, cuts};
        refine_for_lamps(&refiner, recipe->lamp_steps);
        refine_close(&refiner);
    }
    return shape_compile(shape, looks);
}

void compiled_mesh_free(CompiledMesh *compiled)
{
    g_bytes_unref(compiled->mesh);
    g_array_unref(compiled->surfaces);
    g_clear_pointer(&compiled->skins, g_array_unref);
    g_free(compiled);
}
