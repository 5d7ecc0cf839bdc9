/* Samples Assimp's animations into clips. */
#include <assimp/cimport.h>
#include <string.h>

#include "format/name.h"
#include "format/rig.h"
#include "import/model/draft.h"
#include "import/model/gltf.h"
#include "project/error.h"

enum { USUAL_RATE = 30, LEAST_RATE = 15, MOST_RATE = 60 };

/* A node's keys, and whether each of the three kinds jumps from one to the next. */
typedef struct Channel {
    const struct aiNodeAnim *keys;
    gboolean steps[3];
} Channel;

typedef struct Sampler {
    const Draft *draft;
    GHashTable *channels; /* by node name */
    double start, end;    /* in ticks */
    double seconds;
    guint frame_count;
} Sampler;

/* Returns the last key that is not after `time`, and how far the next has come. Keys of either kind
 * open with their time. */
static guint find_key(const void *keys, gsize size, guint count, double time, gboolean steps,
                      double *share)
{
#define KEY_TIME(index) (*(const double *)((const char *)keys + (index)*size))
    guint low = 0;
    for (guint high = count; high - low > 1;) {
        guint middle = (low + high) / 2;
        /* Times were floats in the file, and a step must not come a frame late. */
        *(KEY_TIME(middle) <= time + fabs(time) * 1e-6 ? &low : &high) = middle;
    }
    gboolean between = !steps && low + 1 < count && time > KEY_TIME(low);
    *share = between ? (time - KEY_TIME(low)) / (KEY_TIME(low + 1) - KEY_TIME(low)) : 0;
    return low;
#undef KEY_TIME
}

static void sample_vector(const struct aiVectorKey *keys, guint count, double time, gboolean steps,
                          struct aiVector3D *value)
{
    if (count > 0) {
        double share = 0;
        const struct aiVectorKey *key =
            &keys[find_key(keys, sizeof *keys, count, time, steps, &share)];
        struct aiVector3D a = key->mValue;
        struct aiVector3D b = key[share > 0].mValue;
        Triple mixed = triple_mix(triple(a.x, a.y, a.z), triple(b.x, b.y, b.z), share);
        *value = (struct aiVector3D){(float)mixed.x, (float)mixed.y, (float)mixed.z};
    }
}

static Pose sample_node(const Sampler *sampler, const struct aiNode *node, double time)
{
    const Channel *channel = g_hash_table_lookup(sampler->channels, node->mName.data);
    if (channel == NULL || (node->mParent == NULL && sampler->draft->format == MODEL_FBX)) {
        return draft_node_pose(sampler->draft, node);
    }
    const struct aiNodeAnim *keys = channel->keys;
    struct aiVector3D position;
    struct aiVector3D scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&node->mTransformation, &scale, &rotation, &position);
    sample_vector(keys->mPositionKeys, keys->mNumPositionKeys, time, channel->steps[0], &position);
    sample_vector(keys->mScalingKeys, keys->mNumScalingKeys, time, channel->steps[2], &scale);
    if (keys->mNumRotationKeys > 0) {
        double share = 0;
        const struct aiQuatKey *key =
            &keys->mRotationKeys[find_key(keys->mRotationKeys, sizeof *key, keys->mNumRotationKeys,
                                          time, channel->steps[1], &share)];
        aiQuaternionInterpolate(&rotation, &key->mValue, &key[share > 0].mValue, (float)share);
    }
    aiQuaternionNormalize(&rotation);
    Pose pose = pose_from_quaternion((double[4]){rotation.x, rotation.y, rotation.z, rotation.w});
    pose.columns[0] = triple_scale(pose.columns[0], scale.x);
    pose.columns[1] = triple_scale(pose.columns[1], scale.y);
    pose.columns[2] = triple_scale(pose.columns[2], scale.z);
    pose.columns[3] = triple(position.x, position.y, position.z);
    return pose;
}

/* Fills in a bone's frames, and returns how far they stray from its rest pose. */
static double sample_bone(const Sampler *sampler, const DraftBone *bone, ModelFrame *frames)
{
    const DraftBone *parent = &g_array_index(sampler->draft->bones, DraftBone, bone->parent);
    Pose from_rest = pose_inverse(bone->rest);
    from_rest.columns[3] = triple(0, 0, 0);
    Pose still = pose_identity();
    still.columns[3] = bone->rest.columns[3];
    double stray = 0;
    for (guint f = 0; f < sampler->frame_count; f++) {
        double time =
            sampler->start + (sampler->end - sampler->start) * f / (sampler->frame_count - 1);
        Pose pose = from_rest;
        for (const struct aiNode *node = bone->node; node != parent->node; node = node->mParent) {
            pose = pose_compose(sample_node(sampler, node, time), pose);
        }
        pose = pose_compose(parent->rest, pose);
        for (int i = 0; i < 4; i++) {
            float *out = i < 3 ? frames[f].columns[i] : frames[f].joint;
            for (int axis = 0; axis < 3; axis++) {
                out[axis] = (float)pose.columns[i].axis[axis];
            }
            double distance = triple_distance(triple_from_floats(out), still.columns[i]);
            stray = isfinite(distance) ? MAX(stray, distance) : HUGE_VAL;
        }
    }
    return stray;
}

static void add_span(double span[2], double first, double last)
{
    span[0] = fmin(span[0], first);
    span[1] = fmax(span[1], last);
}

/* Keys that were baked at a usual rate are sampled just where they are. */
static void choose_times(Sampler *sampler, const struct aiAnimation *animation)
{
    double span[2] = {HUGE_VAL, 0};
    guint most_keys = 0;
    for (guint i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        const guint counts[3] = {keys->mNumPositionKeys, keys->mNumRotationKeys,
                                 keys->mNumScalingKeys};
        if (counts[0] > 1) {
            add_span(span, keys->mPositionKeys->mTime, keys->mPositionKeys[counts[0] - 1].mTime);
        }
        if (counts[1] > 1) {
            add_span(span, keys->mRotationKeys->mTime, keys->mRotationKeys[counts[1] - 1].mTime);
        }
        if (counts[2] > 1) {
            add_span(span, keys->mScalingKeys->mTime, keys->mScalingKeys[counts[2] - 1].mTime);
        }
        most_keys = MAX(MAX(most_keys, counts[0]), MAX(counts[1], counts[2]));
    }
    /* An FBX take may lie anywhere on its file's time line; glTF's clips start at 0. */
    sampler->end = span[1];
    sampler->start = sampler->draft->format == MODEL_FBX ? fmin(span[0], span[1]) : 0;
    double ticks = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_RATE;
    sampler->seconds = fmax((sampler->end - sampler->start) / ticks, 1.0 / MOST_RATE);
    double rate = (most_keys - 1.0) / sampler->seconds;
    double intervals =
        sampler->seconds * (rate > LEAST_RATE && rate < MOST_RATE + 1 ? rate : USUAL_RATE);
    sampler->frame_count = 1 + (guint)CLAMP(round(intervals), 1, RIG_MOST_INTERVALS);
}

static GHashTable *find_channels(const Draft *draft, guint index)
{
    const struct aiAnimation *animation = draft->scene->mAnimations[index];
    GHashTable *channels = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < animation->mNumChannels; i++) {
        static const char *const paths[3] = {"translation", "rotation", "scale"};
        Channel *channel = g_new(Channel, 1);
        channel->keys = animation->mChannels[i];
        const char *node = channel->keys->mNodeName.data;
        for (int kind = 0; kind < 3; kind++) {
            g_autofree char *key = gltf_channel_key(index, node, paths[kind]);
            channel->steps[kind] = g_hash_table_contains(draft->stepped, key);
        }
        g_hash_table_insert(channels, (void *)node, channel);
    }
    return channels;
}

static gboolean is_taken(const GPtrArray *names, const char *name)
{
    for (guint i = 0; i < names->len; i++) {
        if (name_equal(names->pdata[i], name)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The first of these that no earlier clip has: its stem, its whole name, a number. */
static char *choose_name(const GPtrArray *names, const char *written)
{
    g_autofree char *whole = g_strstrip(g_utf8_make_valid(written, -1));
    /* A take that has been through Blender twice ends in the name of its layer. */
    static const char *const layers[] = {"BaseLayer", "Base Layer", "Layer0", NULL};
    const char *stem = rig_clip_stem(whole);
    if (stem != whole && g_strv_contains(layers, stem)) {
        whole[stem - whole - 1] = '\0';
        stem = rig_clip_stem(whole);
    }
    char *name = g_strdup(is_taken(names, stem) ? whole : stem);
    for (guint number = names->len + 1; name[0] == '\0' || is_taken(names, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem[0] != '\0' ? stem : "Clip", number);
    }
    return name;
}

static gboolean add_clip(const Draft *draft, guint index, const char *name, GVariantBuilder *clips,
                         GError **error)
{
    const double least_stray = 2e-4;
    const struct aiAnimation *animation = draft->scene->mAnimations[index];
    g_autoptr(GHashTable) channels = find_channels(draft, index);
    Sampler sampler = {.draft = draft, .channels = channels};
    choose_times(&sampler, animation);
    if (!(sampler.seconds <= RIG_MOST_SECONDS)) {
        return error_set(error, "%s: the clip \"%s\" is over an hour long; shorten it",
                         draft->job->path, name);
    }
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(ModelFrame));
    g_autofree ModelFrame *sampled = g_new(ModelFrame, sampler.frame_count);
    for (guint32 i = 1; i < draft->bones->len; i++) {
        const DraftBone *bone = &g_array_index(draft->bones, DraftBone, i);
        double stray = sample_bone(&sampler, bone, sampled);
        if (isinf(stray)) {
            return error_set(error,
                             "%s: a key of the clip \"%s\" is not a finite number; mend it in a "
                             "modelling program",
                             draft->job->path, name);
        }
        if (stray > least_stray) {
            g_array_append_val(bones, i);
            g_array_append_vals(frames, sampled, sampler.frame_count);
        }
    }
    g_variant_builder_add(clips, "(^aydb@au@au)", name, sampler.seconds,
                          animation->mNumMorphMeshChannels > 0, draft_words(bones),
                          draft_words(frames));
    return TRUE;
}

gboolean draft_sample_clips(Draft *draft, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GVariantBuilder) clips = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(aydbauau)"));
    for (guint i = 0; draft->bones->len > 0 && i < draft->scene->mNumAnimations; i++) {
        g_ptr_array_add(names, choose_name(names, draft->scene->mAnimations[i]->mName.data));
        if (!add_clip(draft, i, names->pdata[i], &clips, error)) {
            return FALSE;
        }
    }
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(ModelBone));
    g_auto(GVariantBuilder) bone_names = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < draft->bones->len; i++) {
        const DraftBone *source = &g_array_index(draft->bones, DraftBone, i);
        Triple joint = source->rest.columns[3];
        ModelBone bone = {source->parent, {(float)joint.x, (float)joint.y, (float)joint.z}};
        g_array_append_val(bones, bone);
        g_autofree char *name = g_utf8_make_valid(i > 0 ? source->node->mName.data : "", -1);
        g_variant_builder_add(&bone_names, "^ay", name);
    }
    draft->skeleton = g_variant_ref_sink(g_variant_new("(@au@*@*)", draft_words(bones),
                                                       g_variant_builder_end(&clips),
                                                       g_variant_builder_end(&bone_names)));
    return TRUE;
}
