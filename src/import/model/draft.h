/* A model on its way from Assimp's scene to the artifact, and the steps that work on it. */
#pragma once

#include <assimp/scene.h>
#include <glib.h>

#include "import/model/model.h"
#include "import/model/pose.h"
#include "import/model/triple.h"

typedef enum ModelFormat { MODEL_GLTF, MODEL_OBJ, MODEL_FBX } ModelFormat;

/* As in glTF. The other formats count as blending. */
typedef enum DraftAlpha { DRAFT_ALPHA_IGNORED, DRAFT_ALPHA_MASK, DRAFT_ALPHA_BLEND } DraftAlpha;

typedef struct DraftMaterial {
    MaterialStyle style;
    ModelWrap wrap[2];
    gboolean invisible;
    gboolean has_vertex_colors;

    const char *written; /* the colour texture as the file names it, or NULL */
    DraftAlpha alpha;
    double alpha_cutoff;
    guint uv_set;
    double uv_matrix[2][3]; /* from Assimp's (u, v, 1) to a ModelVertex's */

    const char *texture; /* as in ModelPart, once draft_apply_textures has run */
    GBytes *picture;     /* the artifact of a texture that goes inside the model */
} DraftMaterial;

typedef struct DraftTriangle {
    ModelVertex corners[3];
    guint material;
    gboolean textured;
} DraftTriangle;

typedef struct DraftBone {
    const struct aiNode *node; /* NULL for bone 0 */
    guint parent;
    Pose rest; /* from the node's space to the model's */
} DraftBone;

typedef struct Draft {
    ImportJob *job;
    ModelFormat format;
    const struct aiScene *scene;
    DraftMaterial *materials; /* one for each of the scene's */
    GArray *triangles;        /* DraftTriangle */
    GStringChunk *names;
    gboolean has_library; /* an MTL was read */
    GHashTable *mappings; /* ObjMapping or NULL, by the name of each material in an MTL */
    GHashTable *pictures; /* by name and cut-off; owns the materials' */

    GArray *bones;            /* DraftBone; none unless the model has clips */
    GHashTable *bone_numbers; /* by node */
    GHashTable *stepped;      /* the gltf_channel_key of each channel that jumps from key to key */
    GVariant *skeleton;       /* of MODEL_SKELETON_TYPE */
} Draft;

/* The steps, in their order. */
gboolean draft_read_scene(Draft *draft, GError **error);
void draft_read_materials(Draft *draft);
gboolean draft_find_bones(Draft *draft, double scale, GError **error);
gboolean draft_gather_triangles(Draft *draft, const ModelSettings *settings, GError **error);
void draft_smooth(Draft *draft, double degrees);
gboolean draft_apply_textures(Draft *draft, GError **error);
void draft_simplify(Draft *draft, guint most_triangles);
gboolean draft_sample_clips(Draft *draft, GError **error);
GBytes *draft_write_artifact(const Draft *draft);

/* A skin for each vertex of a mesh on `node`. Free the result with g_free. */
ModelSkin *draft_skin_vertices(const Draft *draft, const struct aiMesh *mesh,
                               const struct aiNode *node);

/* From a node's space to its parent's, at rest. */
static inline Pose draft_node_pose(const Draft *draft, const struct aiNode *node)
{
    return node->mParent == NULL && draft->format == MODEL_FBX
               ? pose_of_fbx_root(draft->scene)
               : pose_from_matrix(&node->mTransformation);
}

/* An array whose items are whole words, for the artifact. */
static inline GVariant *draft_words(GArray *array)
{
    gsize words = (gsize)array->len * g_array_get_element_size(array) / sizeof(guint32);
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, array->data, words, sizeof(guint32));
}

static inline DraftTriangle *draft_triangle(const Draft *draft, gsize index)
{
    return &g_array_index(draft->triangles, DraftTriangle, index);
}

/* Each material has a part for its faces without a texture, and then one for those with it. */
static inline guint draft_triangle_part(const DraftTriangle *triangle)
{
    return 2 * triangle->material + (triangle->textured ? 1 : 0);
}

static inline Triple draft_triangle_facing(const DraftTriangle *triangle)
{
    return triple_facing(triple_from_floats(triangle->corners[0].position),
                         triple_from_floats(triangle->corners[1].position),
                         triple_from_floats(triangle->corners[2].position));
}

/* A colour channel from the file, as the screen shows it. Only glTF's are in linear light. */
static inline double draft_screen_channel(const Draft *draft, double value)
{
    value = value > 0 ? MIN(value, 1) : 0;
    if (draft->format != MODEL_GLTF || value == 1) {
        return value;
    }
    return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}
