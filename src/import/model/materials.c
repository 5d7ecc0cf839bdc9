/* What the console can show of Assimp's materials. */
#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <string.h>

#include "import/model/draft.h"
#include "import/model/obj.h"

/* The GPU draws a surface whole, by half or not at all. These opacities divide the three. */
static const double LEAST_SOLID = 0.75;
static const double LEAST_VISIBLE = 0.02;

static int get_integer(const struct aiMaterial *material, const char *key, guint type, guint index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static double get_number(const struct aiMaterial *material, const char *key, guint type,
                         guint index, float fallback)
{
    aiGetMaterialFloatArray(material, key, type, index, &fallback, NULL);
    return fallback;
}

static gboolean text_is(const struct aiMaterial *material, const char *key, guint type, guint index,
                        const char *text)
{
    struct aiString value;
    return aiGetMaterialString(material, key, type, index, &value) == aiReturn_SUCCESS &&
           strcmp(value.data, text) == 0;
}

static ModelWrap wrap_from(int mode)
{
    return mode == aiTextureMapMode_Wrap     ? MODEL_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? MODEL_WRAP_MIRROR
                                             : MODEL_WRAP_CLAMP;
}

/* Assimp's v runs upwards, and ours downwards. */
static void set_uv_matrix(DraftMaterial *out, ModelFormat format, struct aiUVTransform transform)
{
    double scale_u = transform.mScaling.x;
    double scale_v = transform.mScaling.y;
    double shift_u = transform.mTranslation.x;
    double shift_v = 1 - scale_v - transform.mTranslation.y;
    double cosine = cos(-(double)transform.mRotation);
    double sine = sin(-(double)transform.mRotation);
    if (format == MODEL_GLTF) {
        /* Recovers KHR_texture_transform's offset, which Assimp moves to turn about the middle. */
        shift_u -= scale_u * (sine - cosine + 1) / 2;
        shift_v += scale_v * (sine + cosine - 1) / 2;
    }
    const double matrix[2][3] = {
        {cosine * scale_u, -sine * scale_v, sine * scale_v + shift_u},
        {-sine * scale_u, -cosine * scale_v, cosine * scale_v + shift_v},
    };
    memcpy(out->uv_matrix, matrix, sizeof matrix);
}

static struct aiUVTransform read_uv_transform(const Draft *draft, const struct aiMaterial *material,
                                              guint type)
{
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    const ObjMapping *mapping = g_hash_table_lookup(draft->mappings, name.data);
    if (mapping != NULL) {
        return (struct aiUVTransform){
            {mapping->offset[0], mapping->offset[1]}, {mapping->scale[0], mapping->scale[1]}, 0};
    }
    float numbers[] = {0, 0, 1, 1, 0};
    guint count = G_N_ELEMENTS(numbers);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), numbers, &count);
    return (struct aiUVTransform){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4]};
}

static void read_texture(const Draft *draft, const struct aiMaterial *material, DraftMaterial *out)
{
    guint type = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0
                     ? aiTextureType_DIFFUSE
                     : aiTextureType_BASE_COLOR;
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) == aiReturn_SUCCESS &&
        name.length > 0) {
        out->written = g_string_chunk_insert_const(draft->names, name.data);
    }
    out->uv_set = (guint)get_integer(material, AI_MATKEY_UVWSRC(type, 0));
    out->wrap[0] = wrap_from(get_integer(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    out->wrap[1] = wrap_from(get_integer(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));

    set_uv_matrix(out, draft->format, read_uv_transform(draft, material, type));
}

static void read_tint(const Draft *draft, const struct aiMaterial *material, DraftMaterial *out)
{
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    /* In OBJ and FBX, a texture or painted vertices take the place of the editor's stock grey. */
    gboolean grey = color.r == color.g && color.g == color.b;
    if (draft->format != MODEL_GLTF && grey &&
        (out->written != NULL || out->has_vertex_colors ||
         text_is(material, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME))) {
        color = (struct aiColor4D){1, 1, 1, 1};
    }
    out->style.tint[0] = draft_screen_channel(draft, color.r);
    out->style.tint[1] = draft_screen_channel(draft, color.g);
    out->style.tint[2] = draft_screen_channel(draft, color.b);
}

static void read_alpha(const Draft *draft, const struct aiMaterial *material, DraftMaterial *out)
{
    double opacity = get_number(material, AI_MATKEY_OPACITY, 1);
    out->alpha_cutoff = PICTURE_DEFAULTS.alpha_cutoff;
    if (draft->format != MODEL_GLTF) {
        /* Exporters disagree on which end of the scale is clear, so 0 is taken for solid. */
        out->alpha = DRAFT_ALPHA_BLEND;
        out->style.blend = opacity > 0 && opacity < LEAST_SOLID ? BLEND_AVERAGE : BLEND_OPAQUE;
    } else if (text_is(material, AI_MATKEY_GLTF_ALPHAMODE, "BLEND")) {
        out->alpha = DRAFT_ALPHA_BLEND;
        out->style.blend = opacity < LEAST_SOLID ? BLEND_AVERAGE : BLEND_OPAQUE;
        out->invisible = opacity < LEAST_VISIBLE;
    } else if (text_is(material, AI_MATKEY_GLTF_ALPHAMODE, "MASK")) {
        double cutoff = get_number(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
        out->alpha = DRAFT_ALPHA_MASK;
        out->alpha_cutoff = opacity > 0 ? cutoff / opacity : 0;
        out->invisible = opacity < cutoff;
    } else {
        out->alpha = DRAFT_ALPHA_IGNORED;
        out->alpha_cutoff = 0;
    }
}

static void check_is_in_library(const Draft *draft, const struct aiMaterial *material)
{
    /* What Assimp and Blender call no material. */
    static const char *const blanks[] = {AI_DEFAULT_MATERIAL_NAME, "None", "(null)", NULL};
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (draft->has_library && !g_hash_table_contains(draft->mappings, name.data) &&
        !g_strv_contains(blanks, name.data)) {
        g_autofree char *shown = g_utf8_make_valid(name.data, -1);
        import_job_warn(draft->job,
                        "its material \"%s\" is not in its .mtl file, so those faces are plain; "
                        "export both files again",
                        shown);
    }
}

void draft_read_materials(Draft *draft)
{
    const struct aiScene *scene = draft->scene;
    draft->materials = g_new0(DraftMaterial, scene->mNumMaterials);
    for (guint i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (mesh->mMaterialIndex < scene->mNumMaterials && mesh->mColors[0] != NULL) {
            draft->materials[mesh->mMaterialIndex].has_vertex_colors = TRUE;
        }
    }
    for (guint i = 0; i < scene->mNumMaterials; i++) {
        const struct aiMaterial *material = scene->mMaterials[i];
        DraftMaterial *out = &draft->materials[i];
        check_is_in_library(draft, material);
        read_texture(draft, material, out);
        read_tint(draft, material, out);
        read_alpha(draft, material, out);
        out->style.two_sided = get_integer(material, AI_MATKEY_TWOSIDED) != 0;
        out->style.unlit =
            get_integer(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading;
    }
}
