/* A model's artifact, written and read. */
#include <meshoptimizer.h>

#include "import/model/draft.h"

/* The artifacts of the pictures inside, then the parts. A part is its tint, unlit, two-sided and
 * blend; two wraps; its texture's name, as bytes, and index among the pictures or -1; its vertices,
 * as words; and its indices. Last comes the skeleton. */
#define ARTIFACT_TYPE "(aaya((ddd)bbuuuayiauau)" MODEL_SKELETON_TYPE ")"

enum { VERTEX_WORDS = sizeof(ModelVertex) / sizeof(guint32) };

static GVariant *words_variant(const void *words, gsize count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, words, count, sizeof(guint32));
}

static int picture_index(GPtrArray *pictures, GBytes *picture)
{
    if (picture == NULL) {
        return -1;
    }
    guint index = pictures->len;
    if (!g_ptr_array_find(pictures, picture, &index)) {
        g_ptr_array_add(pictures, picture);
    }
    return (int)index;
}

static GVariant *part_variant(const DraftMaterial *material, gboolean textured,
                              const GArray *corners, GPtrArray *pictures)
{
    gsize count = corners->len;
    g_autofree guint *indices = g_new(guint, count);
    g_autofree ModelVertex *vertices = g_new(ModelVertex, count);
    gsize vertex_count = meshopt_generateVertexRemap(indices, NULL, count, corners->data, count,
                                                     sizeof(ModelVertex));
    meshopt_remapVertexBuffer(vertices, corners->data, count, sizeof(ModelVertex), indices);
    const MaterialStyle *style = &material->style;
    return g_variant_new("((ddd)bbuuu^ayi@au@au)", style->tint[0], style->tint[1], style->tint[2],
                         style->unlit, style->two_sided, style->blend, material->wrap[0],
                         material->wrap[1], textured ? material->texture : "",
                         picture_index(pictures, textured ? material->picture : NULL),
                         words_variant(vertices, vertex_count * VERTEX_WORDS),
                         words_variant(indices, count));
}

GBytes *draft_write_artifact(const Draft *draft)
{
    guint part_count = 2 * draft->scene->mNumMaterials;
    g_autoptr(GPtrArray) corners = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < part_count; i++) {
        g_ptr_array_add(corners, g_array_new(FALSE, FALSE, sizeof(ModelVertex)));
    }
    for (guint i = 0; i < draft->triangles->len; i++) {
        const DraftTriangle *triangle = draft_triangle(draft, i);
        g_array_append_vals(corners->pdata[draft_triangle_part(triangle)], triangle->corners, 3);
    }

    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    GVariantBuilder parts;
    g_variant_builder_init(&parts, G_VARIANT_TYPE_ARRAY);
    for (guint i = 0; i < part_count; i++) {
        const GArray *part = corners->pdata[i];
        if (part->len > 0) {
            g_variant_builder_add_value(
                &parts, part_variant(&draft->materials[i / 2], i % 2 == 1, part, pictures));
        }
    }
    GVariantBuilder inside;
    g_variant_builder_init(&inside, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < pictures->len; i++) {
        g_variant_builder_add_value(
            &inside, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, pictures->pdata[i], TRUE));
    }
    g_autoptr(GVariant) artifact = g_variant_ref_sink(
        g_variant_new("(aay@*@*)", &inside, g_variant_builder_end(&parts), draft->skeleton));
    return g_variant_get_data_as_bytes(artifact);
}

static gboolean load_pictures(Model *model)
{
    g_autoptr(GVariant) pictures = g_variant_get_child_value(model->artifact, 0);
    for (gsize i = 0; i < g_variant_n_children(pictures); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(pictures, i);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(child);
        Picture *picture = picture_load(bytes);
        if (picture == NULL) {
            return FALSE;
        }
        g_ptr_array_add(model->pictures, picture);
    }
    return TRUE;
}

static gboolean load_part(const Model *model, GVariant *variant, ModelPart *part)
{
    double *tint = part->style.tint;
    gboolean unlit = FALSE;
    gboolean two_sided = FALSE;
    guint blend = 0;
    guint wrap[2] = {0};
    const char *texture = NULL;
    int picture = 0;
    g_autoptr(GVariant) vertices = NULL;
    g_autoptr(GVariant) indices = NULL;
    g_variant_get(variant, "((ddd)bbuuu^&ayi@au@au)", &tint[0], &tint[1], &tint[2], &unlit,
                  &two_sided, &blend, &wrap[0], &wrap[1], &texture, &picture, &vertices, &indices);
    if (blend > BLEND_ADD_QUARTER || MAX(wrap[0], wrap[1]) > MODEL_WRAP_CLAMP ||
        picture >= (int)model->pictures->len) {
        return FALSE;
    }
    part->style.unlit = unlit;
    part->style.two_sided = two_sided;
    part->style.blend = (int)blend;
    part->wrap[0] = (ModelWrap)wrap[0];
    part->wrap[1] = (ModelWrap)wrap[1];
    part->texture = texture[0] != '\0' ? texture : NULL;
    part->picture = picture >= 0 ? model->pictures->pdata[picture] : NULL;

    gsize words = 0;
    gsize index_count = 0;
    part->vertices = g_variant_get_fixed_array(vertices, &words, sizeof(guint32));
    part->indices = g_variant_get_fixed_array(indices, &index_count, sizeof(guint32));
    part->vertex_count = words / VERTEX_WORDS;
    part->triangle_count = index_count / 3;
    for (gsize i = 0; i < index_count; i++) {
        if (part->indices[i] >= part->vertex_count) {
            return FALSE;
        }
    }
    for (gsize i = 0; i < part->vertex_count * MODEL_INFLUENCES; i++) {
        guint bone = part->vertices[i / MODEL_INFLUENCES].skin.bones[i % MODEL_INFLUENCES];
        if (bone > 0 && bone >= model->skeleton.bone_count) {
            return FALSE;
        }
    }
    return part->triangle_count > 0;
}

Model *model_load(GBytes *artifact)
{
    g_autoptr(Model) model = g_new0(Model, 1);
    model->artifact = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(ARTIFACT_TYPE), artifact, FALSE));
    model->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    g_autoptr(GVariant) parts = g_variant_get_child_value(model->artifact, 1);
    model->part_count = (guint)g_variant_n_children(parts);
    model->parts = g_new0(ModelPart, model->part_count);
    g_autoptr(GVariant) skeleton = g_variant_get_child_value(model->artifact, 2);
    gboolean valid = model->part_count > 0 && load_pictures(model) &&
                     model_skeleton_load(&model->skeleton, skeleton);
    for (guint i = 0; valid && i < model->part_count; i++) {
        g_autoptr(GVariant) part = g_variant_get_child_value(parts, i);
        valid = load_part(model, part, &model->parts[i]);
    }
    return valid ? g_steal_pointer(&model) : NULL;
}

Model *model_from_triangles(const GArray *corners)
{
    const DraftMaterial white = {.style.tint = {1, 1, 1}};
    GVariant *part = part_variant(&white, FALSE, corners, NULL);
    g_autoptr(GVariant) artifact =
        g_variant_ref_sink(g_variant_new("(aay@*" MODEL_SKELETON_TYPE ")", NULL,
                                         g_variant_new_array(NULL, &part, 1), NULL, NULL, NULL));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(artifact);
    return model_load(bytes);
}

void model_free(Model *model)
{
    g_free(model->parts);
    g_free(model->skeleton.clips);
    g_free(model->skeleton.bone_names);
    g_ptr_array_unref(model->pictures);
    g_variant_unref(model->artifact);
    g_free(model);
}

Bounds model_bounds(const Model *model)
{
    Bounds bounds = bounds_empty();
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (gsize i = 0; i < part->vertex_count; i++) {
            bounds_add(&bounds, triple_from_floats(part->vertices[i].position));
        }
    }
    return bounds;
}
