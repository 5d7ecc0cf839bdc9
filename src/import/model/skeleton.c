/* Makes bones of a scene's nodes, and reads them back from the artifact. */
#include "import/model/skeleton.h"

#include <string.h>

#include "import/model/draft.h"
#include "project/error.h"

/* Assimp spreads an FBX node's pivots over a chain of nodes above it. */
static gboolean is_pivot(const struct aiNode *node)
{
    return strstr(node->mName.data, "_$AssimpFbx$_") != NULL && node->mNumMeshes == 0;
}

static void add_bones(Draft *draft, const struct aiNode *node, guint parent, Pose above)
{
    Pose rest = pose_compose(above, draft_node_pose(draft, node));
    if (!is_pivot(node)) {
        DraftBone bone = {node, parent, rest};
        parent = draft->bones->len;
        g_array_append_val(draft->bones, bone);
    }
    g_hash_table_insert(draft->bone_numbers, (void *)node, GUINT_TO_POINTER(parent));
    for (guint i = 0; i < node->mNumChildren; i++) {
        add_bones(draft, node->mChildren[i], parent, rest);
    }
}

gboolean draft_find_bones(Draft *draft, double scale, GError **error)
{
    if (draft->scene->mNumAnimations == 0 || draft->scene->mRootNode == NULL) {
        return TRUE;
    }
    DraftBone space = {.rest = pose_scaled(pose_identity(), scale)};
    g_array_append_val(draft->bones, space);
    add_bones(draft, draft->scene->mRootNode, 0, space.rest);
    return draft->bones->len <= G_MAXUINT16 ||
           error_set(error, "%s: it has clips and over %d nodes; join some, or leave the clips out",
                     draft->job->path, G_MAXUINT16 - 1);
}

typedef struct Influence {
    guint bone;
    double weight;
    Triple position;
} Influence;

/* Keeps the strongest, in order. */
static void add_influence(Influence list[MODEL_INFLUENCES], Influence added)
{
    for (int i = 0; i < MODEL_INFLUENCES; i++) {
        if (added.weight > list[i].weight) {
            Influence weaker = list[i];
            list[i] = added;
            added = weaker;
        }
    }
}

static ModelSkin make_skin(const Influence list[MODEL_INFLUENCES], guint rigid)
{
    /* Each further bone costs the console more than the first, and a faint one is not seen. */
    const double faintest = list[0].weight / 8;
    int count = 0;
    double sum = 0;
    Triple middle = triple(0, 0, 0);
    for (; count < MODEL_INFLUENCES && list[count].weight > faintest; count++) {
        sum += list[count].weight;
        middle = triple_mix(middle, list[count].position, list[count].weight / sum);
    }
    ModelSkin skin = {.bones = {(guint16)(count > 0 ? list[0].bone : rigid)},
                      .weights = {MODEL_WEIGHT}};
    for (int i = 1; i < count; i++) {
        skin.bones[i] = (guint16)list[i].bone;
        skin.weights[i] = (guint8)lround(list[i].weight / sum * MODEL_WEIGHT);
        skin.weights[0] -= skin.weights[i];
    }
    for (int i = 0; i < 3 * count; i++) {
        double offset = (list[i / 3].position.axis[i % 3] - middle.axis[i % 3]) * MODEL_OFFSET_UNIT;
        skin.offsets[i / 3][i % 3] = (gint16)lround(fmax(fmin(offset, G_MAXINT16), -G_MAXINT16));
    }
    return skin;
}

static guint bone_number(const Draft *draft, const struct aiNode *node)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(draft->bone_numbers, node));
}

ModelSkin *draft_skin_vertices(const Draft *draft, const struct aiMesh *mesh,
                               const struct aiNode *node)
{
    ModelSkin *skins = g_new0(ModelSkin, mesh->mNumVertices);
    if (draft->bones->len == 0) {
        return skins;
    }
    g_autofree Influence *lists = g_new0(Influence, (gsize)mesh->mNumVertices * MODEL_INFLUENCES);
    for (guint b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        guint number = bone_number(draft, pose_find_bone(node, bone->mName.data));
        Pose bound = pose_compose(g_array_index(draft->bones, DraftBone, number).rest,
                                  pose_from_matrix(&bone->mOffsetMatrix));
        for (guint i = 0; number != 0 && i < bone->mNumWeights; i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId < mesh->mNumVertices) {
                add_influence(&lists[(gsize)weight.mVertexId * MODEL_INFLUENCES],
                              (Influence){number, weight.mWeight,
                                          pose_point(&bound, mesh->mVertices[weight.mVertexId])});
            }
        }
    }
    for (gsize i = 0; i < mesh->mNumVertices; i++) {
        skins[i] = make_skin(&lists[i * MODEL_INFLUENCES], bone_number(draft, node));
    }
    return skins;
}

static gboolean load_clip(const ModelSkeleton *skeleton, GVariant *variant, ModelClip *clip)
{
    g_autoptr(GVariant) bones = NULL;
    g_autoptr(GVariant) frames = NULL;
    g_variant_get(variant, "(^&aydb@au@au)", &clip->name, &clip->length, &clip->morphs, &bones,
                  &frames);
    gsize words = 0;
    clip->bones = g_variant_get_fixed_array(bones, &clip->bone_count, sizeof(guint32));
    clip->frames = g_variant_get_fixed_array(frames, &words, sizeof(guint32));
    clip->frame_count =
        clip->bone_count > 0 ? words * sizeof(guint32) / sizeof(ModelFrame) / clip->bone_count : 2;
    for (gsize i = 0; i < clip->bone_count; i++) {
        if (clip->bones[i] == 0 || clip->bones[i] >= skeleton->bone_count) {
            return FALSE;
        }
    }
    return clip->length > 0 && clip->frame_count >= 2;
}

gboolean model_skeleton_load(ModelSkeleton *skeleton, GVariant *variant)
{
    g_autoptr(GVariant) bones = g_variant_get_child_value(variant, 0);
    g_autoptr(GVariant) clips = g_variant_get_child_value(variant, 1);
    gsize words = 0;
    skeleton->bones = g_variant_get_fixed_array(bones, &words, sizeof(guint32));
    skeleton->bone_count = words * sizeof(guint32) / sizeof(ModelBone);
    skeleton->clip_count = g_variant_n_children(clips);
    skeleton->clips = g_new0(ModelClip, skeleton->clip_count);
    g_variant_get_child(variant, 2, "^a&ay", &skeleton->bone_names);
    gboolean valid = (skeleton->clip_count == 0 || skeleton->bone_count > 0) &&
                     g_strv_length((char **)skeleton->bone_names) == skeleton->bone_count;
    for (gsize i = 1; valid && i < skeleton->bone_count; i++) {
        valid = skeleton->bones[i].parent < i;
    }
    for (gsize i = 0; valid && i < skeleton->clip_count; i++) {
        g_autoptr(GVariant) clip = g_variant_get_child_value(clips, i);
        valid = load_clip(skeleton, clip, &skeleton->clips[i]);
    }
    return valid;
}
