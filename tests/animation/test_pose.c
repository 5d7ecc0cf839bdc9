/* From a model's file to posed vertices, on the desktop's GTE. */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "device/desktop/gte.h"
#include "engine/animation/playback.h"
#include "pipeline/animation/write.h"
#include "support/arm.h"
#include "support/art.h"

/* A model with some of its clips, lit and without its textures. */
typedef struct Puppet {
    Model *model;
    CompiledMesh *compiled;
    GByteArray *section;
    Skin skin;
    RigView rig;
    Mesh *mesh;
    GArray *vertices, *normals; /* Triple, as last posed */
} Puppet;

static void puppet_clear(Puppet *puppet)
{
    compiled_mesh_free(puppet->compiled);
    model_free(puppet->model);
    g_byte_array_unref(puppet->section);
    g_free(puppet->mesh);
    g_array_unref(puppet->vertices);
    g_array_unref(puppet->normals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Puppet, puppet_clear)

/* `names` has a space after each. */
static Puppet make_puppet(Model *model, const char *names)
{
    g_autoptr(GPtrArray) clips = g_ptr_array_new();
    for (gsize i = 0; i < model->skeleton.clip_count; i++) {
        g_autofree char *word = g_strconcat(model->skeleton.clips[i].name, " ", NULL);
        if (strstr(names, word) != NULL) {
            g_ptr_array_add(clips, &model->skeleton.clips[i]);
        }
    }
    g_autofree Look *looks = g_new0(Look, model->part_count);
    Puppet puppet = {.model = model,
                     .compiled = compile_mesh(model, looks, &(Recipe){.animated = TRUE}),
                     .section = g_byte_array_new(),
                     .vertices = g_array_new(FALSE, FALSE, sizeof(Triple)),
                     .normals = g_array_new(FALSE, FALSE, sizeof(Triple))};
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) sockets = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(Motion) motion = motion_new(model, clips, sockets, "model", &error);
    assert_no_error(error);
    puppet.skin.rig = motion_write_rig(puppet.section, motion, "model", &error);
    gsize size = 0;
    puppet.mesh = g_bytes_unref_to_data(motion_write_skin(puppet.section, motion, puppet.compiled,
                                                          &puppet.skin.runs, "model", &error),
                                        &size);
    puppet.rig = playback_view(puppet.section->data, puppet.skin.rig);
    return puppet;
}

static Puppet make_arm(const char *elbow, const char *names)
{
    const char *folder = test_folder();
    arm_write(folder, "arm.gltf", elbow);
    return make_puppet(art_import_model(folder, "arm.gltf", NULL), names);
}

static PoseLayer layer(const Puppet *puppet, const char *name, double seconds, double weight)
{
    const RigClip *clip = playback_find_clip(&puppet->rig, rig_clip_hash(name));
    assert_string_equal(file_at(puppet->rig.section, clip->name), name);
    return (PoseLayer){clip, (int32_t)lround(seconds * 65536), (int32_t)(weight * RIG_ONE)};
}

/* Also checks that the bounds hold, and that normals keep their length. */
static void read_cluster(Puppet *puppet, const MeshCluster *cluster)
{
    const Mesh *mesh = puppet->mesh;
    const MeshVector *vertex = file_at(mesh, cluster->data);
    const MeshVector *normal = file_at(vertex, mesh_cluster_layout(cluster, MATERIAL_LIT).normals);
    const Triple center = triple(mesh->center[0], mesh->center[1], mesh->center[2]);
    const Triple middle = triple(cluster->center[0], cluster->center[1], cluster->center[2]);
    for (guint i = 0; i < cluster->vertex_count; i++, vertex++) {
        Triple at = triple(vertex->x, vertex->y, vertex->z);
        assert_true(triple_length(at) <= mesh->radius);
        assert_true(triple_distance(at, middle) <= cluster->radius);
        at = triple_add(triple_scale(center, 1.0 / 4096),
                        triple_scale(at, ldexp(1, -mesh->unit_shift)));
        g_array_append_val(puppet->vertices, at);
    }
    for (guint i = 0; i < cluster->shade_count; i++, normal++) {
        Triple direction = triple_scale(triple(normal->x, normal->y, normal->z), 1.0 / 4096);
        assert_float_equal(triple_length(direction), 1, 0.02);
        g_array_append_val(puppet->normals, direction);
    }
}

static void pose_layers(Puppet *puppet, const PoseLayer *layers, guint count)
{
    Gte *gte = gte_new();
    pose_mesh(gte, gte_scratchpad(gte), puppet->section->data, &puppet->skin, layers, count,
              puppet->mesh);
    gte_free(gte);
    g_array_set_size(puppet->vertices, 0);
    g_array_set_size(puppet->normals, 0);
    for (guint i = 0; i < puppet->mesh->cluster_count; i++) {
        read_cluster(puppet, &puppet->mesh->clusters[i]);
    }
}

static void pose(Puppet *puppet, const char *name, double seconds)
{
    pose_layers(puppet, (PoseLayer[]){layer(puppet, name, seconds, 1)}, 1);
}

static double nearest(const GArray *points, Triple wanted)
{
    double least = HUGE_VAL;
    for (guint i = 0; i < points->len; i++) {
        least = fmin(least, triple_distance(g_array_index(points, Triple, i), wanted));
    }
    return least;
}

#define assert_vertex(puppet, x, y)                                                                \
    assert_float_equal(nearest((puppet).vertices, triple(x, y, 0)), 0, 0.02)

TEST(clips_lose_their_prefixes_and_all_get_names)
{
    g_auto(Puppet) arm = make_arm("", "");
    const ModelSkeleton *skeleton = &arm.model->skeleton;
    assert_int_equal(skeleton->clip_count, 10);
    assert_string_equal(skeleton->clips[0].name, "Bend");
    assert_string_equal(skeleton->clips[8].name, "Clip9");
    assert_float_equal(skeleton->clips[0].length, 1, 1e-6);
}

TEST(vertices_follow_their_bones_by_their_weights_whatever_pose_the_model_was_saved_in)
{
    static const char *const elbows[] = {"", ", 'rotation': [0, 0, -0.8660254, 0.5]"};
    for (guint i = 0; i < G_N_ELEMENTS(elbows); i++) {
        g_auto(Puppet) arm = make_arm(elbows[i], "Bend ");
        pose(&arm, "Bend", 1);
        assert_vertex(arm, 0, 0.1);
        assert_vertex(arm, 0.95, 0.05);
        assert_vertex(arm, 1.05, -0.05);
        assert_vertex(arm, 0.9, 1);
        assert_vertex(arm, 1.2, 1.45);
        pose(&arm, "Bend", 1.0 / 3);
        assert_vertex(arm, 1 + 0.866 - 0.05, 0.5 + 0.0866);
    }
}

TEST(children_and_normals_turn_with_their_parents_all_the_way_round)
{
    g_auto(Puppet) arm = make_arm("", "Bend Twist Spin ");
    for (int degrees = 0; degrees <= 360; degrees += 10) {
        double angle = degrees * G_PI / 180;
        pose(&arm, "Spin", degrees / 360.0);
        assert_vertex(arm, 2 * cos(angle) - 0.1 * sin(angle), 2 * sin(angle) + 0.1 * cos(angle));
    }
    pose(&arm, "Twist", 1);
    for (guint i = 0; i < arm.normals->len; i++) {
        assert_float_equal(g_array_index(arm.normals, Triple, i).y, -1, 0.01);
    }
}

TEST(nodes_step_and_scale_even_if_they_share_a_name)
{
    g_auto(Puppet) arm = make_arm("", "Hop Grow ");
    pose(&arm, "Hop", 0.45);
    assert_vertex(arm, 2.45, 0.2);
    pose(&arm, "Hop", 0.5);
    assert_vertex(arm, 2.45, 1.2);
    assert_vertex(arm, 2, 0.1);
    pose(&arm, "Grow", 0.1);
    assert_vertex(arm, 2.25 + 0.04, 0.06);
    pose(&arm, "Grow", 1);
    assert_vertex(arm, 2.25 + 0.4, 0.6);
}

TEST(a_fade_swings_limbs_the_short_way_and_keeps_their_length)
{
    g_auto(Puppet) arm = make_arm("", "Bend Lift Spin ");
    pose_layers(&arm, (PoseLayer[]){layer(&arm, "Lift", 1, 1), layer(&arm, "Bend", 1, 0.5)}, 2);
    assert_vertex(arm, 0.707 + 0.1, 0.707 + 1);
    /* Between 0 and 270 degrees lies 315. */
    pose_layers(&arm, (PoseLayer[]){layer(&arm, "Lift", 0, 1), layer(&arm, "Spin", 0.75, 0.5)}, 2);
    assert_vertex(arm, 1.414 + 0.0707, -1.414 + 0.0707);
}

TEST(a_rig_keeps_only_the_bones_and_keys_that_its_clips_need)
{
    g_auto(Puppet) arm = make_arm("", "Rise ");
    const Rig *rig = file_at(arm.section->data, arm.skin.rig);
    assert_int_equal(rig->bones.count, 1);
    /* No rotation, the place at rest, and the two ends of a straight line. */
    assert_int_equal(rig->keys.count, 4);
    pose(&arm, "Rise", 0.5);
    assert_vertex(arm, 2, 10.1);
}

/* Assimp's own keys, between the two that lie around `time`. */
#define KEYS_AROUND(keys, count, time, key, share)                                                 \
    do {                                                                                           \
        for ((key) = (keys); (key) + 1 < (keys) + (count) && (key)[1].mTime <= (time);) {          \
            (key)++;                                                                               \
        }                                                                                          \
        (share) = (key) + 1 < (keys) + (count) && (time) > (key)->mTime                            \
                      ? (float)(((time) - (key)->mTime) / ((key)[1].mTime - (key)->mTime))         \
                      : 0;                                                                         \
    } while (0)

static struct aiVector3D vector_at(const struct aiVectorKey *keys, guint count, double time)
{
    const struct aiVectorKey *key = NULL;
    float share = 0;
    KEYS_AROUND(keys, count, time, key, share);
    struct aiVector3D a = key->mValue;
    struct aiVector3D b = key[share > 0].mValue;
    return (struct aiVector3D){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                               a.z + (b.z - a.z) * share};
}

static void move_node(struct aiNode *node, const struct aiNodeAnim *keys, double time)
{
    struct aiVector3D position;
    struct aiVector3D scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&node->mTransformation, &scale, &rotation, &position);
    if (keys->mNumPositionKeys > 0) {
        position = vector_at(keys->mPositionKeys, keys->mNumPositionKeys, time);
    }
    if (keys->mNumScalingKeys > 0) {
        scale = vector_at(keys->mScalingKeys, keys->mNumScalingKeys, time);
    }
    if (keys->mNumRotationKeys > 0) {
        const struct aiQuatKey *key = NULL;
        float share = 0;
        KEYS_AROUND(keys->mRotationKeys, keys->mNumRotationKeys, time, key, share);
        aiQuaternionInterpolate(&rotation, &key->mValue, &key[share > 0].mValue, share);
    }
    aiMatrix4FromScalingQuaternionPosition(&node->mTransformation, &scale, &rotation, &position);
}

static void add_vertices(const struct aiScene *scene, const struct aiNode *node, Pose root,
                         GArray *points)
{
    for (guint m = 0; m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[m]];
        g_autofree Pose *poses = pose_vertices(mesh, node, root);
        for (guint i = 0; i < mesh->mNumVertices; i++) {
            Triple point = pose_point(&poses[i], mesh->mVertices[i]);
            g_array_append_val(points, point);
        }
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        add_vertices(scene, node->mChildren[i], root, points);
    }
}

/* Plain skinning in doubles, with every weight and every key. */
static GArray *reference_pose(const struct aiScene *scene, gboolean fbx, gsize clip, double seconds)
{
    const struct aiAnimation *animation = scene->mAnimations[clip];
    for (guint i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        move_node((struct aiNode *)pose_find_bone(scene->mRootNode, keys->mNodeName.data), keys,
                  seconds * animation->mTicksPerSecond);
    }
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Triple));
    add_vertices(scene, scene->mRootNode,
                 fbx ? pose_of_fbx_root(scene)
                     : pose_from_matrix(&scene->mRootNode->mTransformation),
                 points);
    return points;
}

/* The farthest that a vertex gets from the reference, as a share of the model's size. */
static double worst_error(Puppet *puppet, const char *file, const char *name)
{
    const ModelClip *clip = puppet->model->skeleton.clips;
    while (strcmp(clip->name, name) != 0) {
        clip++;
    }
    const struct aiScene *scene = aiImportFile(file, aiProcess_JoinIdenticalVertices);
    double worst = 0;
    for (int step = 0; step < 3; step++) {
        const double seconds = clip->length * (0.07 + 0.41 * step);
        g_autoptr(GArray) reference =
            reference_pose(scene, g_str_has_suffix(file, ".fbx"),
                           (gsize)(clip - puppet->model->skeleton.clips), seconds);
        pose(puppet, name, seconds);
        for (guint i = 0; i < puppet->vertices->len; i++) {
            worst = fmax(worst, nearest(reference, g_array_index(puppet->vertices, Triple, i)));
        }
    }
    aiReleaseImport(scene);
    return worst / bounds_longest_side(model_bounds(puppet->model));
}

TEST(real_models_move_as_plain_skinning_has_them)
{
    static const struct {
        const char *path, *clip;
        int triangles;
    } samples[] = {
        {"Fox.glb", "Walk", 0},
        {"CesiumMan.glb", "Clip1", 500},
        {"kenney/character.glb", "walk", 0},
        {"kaykit/Knight.glb", "Running_A", 800},
        {"ufbx/kenney_character.fbx", "Take 001", 500},
    };
    const char *folder = test_path(test_assets(), "models");
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        const ModelSettings settings = {.scale = 1, .triangles = samples[i].triangles};
        g_autofree char *names = g_strconcat(samples[i].clip, " ", NULL);
        g_auto(Puppet) puppet =
            make_puppet(art_import_model(folder, samples[i].path, &settings), names);
        double error = worst_error(&puppet, test_path(folder, samples[i].path), samples[i].clip);
        print_message("%s: within %.2f%% of its size\n", samples[i].path, 100 * error);
        assert_true(error < 0.015);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_lose_their_prefixes_and_all_get_names),
        cmocka_unit_test(
            vertices_follow_their_bones_by_their_weights_whatever_pose_the_model_was_saved_in),
        cmocka_unit_test(children_and_normals_turn_with_their_parents_all_the_way_round),
        cmocka_unit_test(nodes_step_and_scale_even_if_they_share_a_name),
        cmocka_unit_test(a_fade_swings_limbs_the_short_way_and_keeps_their_length),
        cmocka_unit_test(a_rig_keeps_only_the_bones_and_keys_that_its_clips_need),
        cmocka_unit_test(real_models_move_as_plain_skinning_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
