#include "support/arm.h"

#include "common/gltf_arrays.h"

#define HALF 0.70710678F /* the sine and cosine of half a right angle */
#define SIX(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

/* Numbered as the JSON below refers to them. */
static const GltfArray ARRAYS[] = {
    [0] = {"VEC3", 6,
           GLTF_FLOATS(0, -.1F, 0, 0, .1F, 0, 1, -.1F, 0, 1, .1F, 0, 2, -.1F, 0, 2, .1F, 0)},
    [1] = {"SCALAR", 12, GLTF_SHORTS(0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5)},
    [2] = {"VEC4", 6, GLTF_SHORTS(SIX(0, 1, 0, 0))},
    [3] = {"VEC4", 6,
           GLTF_FLOATS(1, 0, 0, 0, 1, 0, 0, 0, .5F, .5F, 0, 0, .5F, .5F, 0, 0, 0, 1, 0, 0, 0, 1, 0,
                       0)},
    [4] = {"MAT4", 2,
           GLTF_FLOATS([0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1,
                       [28] = -1, [31] = 1)},
    [5] = {"VEC3", 6,
           GLTF_FLOATS(-.2F, -.2F, 0, .2F, -.2F, 0, -.2F, .2F, 0, -.2F, .2F, 0, .2F, -.2F, 0, .2F,
                       .2F, 0)},
    [6] = {"SCALAR", 2, GLTF_FLOATS(0, 1)},
    [7] = {"SCALAR", 3, GLTF_FLOATS(0, .5F, 1)},
    [8] = {"SCALAR", 4, GLTF_FLOATS(0, .25F, .625F, 1)},
    [9] = {"VEC4", 2, GLTF_FLOATS(0, 0, 0, 1, 0, 0, HALF, HALF)},
    [10] = {"VEC4", 2, GLTF_FLOATS(0, 0, 0, 1, HALF, 0, 0, HALF)},
    [11] = {"VEC4", 4,
            GLTF_FLOATS(0, 0, 0, 1, 0, 0, HALF, HALF, 0, 0, .92388F, -.38268F, 0, 0, 0, 1)},
    [12] = {"VEC3", 2, GLTF_FLOATS(0, 0, 0, 0, 20, 0)},
    [13] = {"VEC3", 3, GLTF_FLOATS(1.25F, 0, 0, 1.25F, 1, 0, 1.25F, 1, 0)},
    [14] = {"VEC3", 2, GLTF_FLOATS(0, 0, 0, 2, 3, 1)},
    [15] = {"VEC3", 2, GLTF_FLOATS(1, 1, 1, 10, 10, 10)},
    [16] = {"SCALAR", 2, GLTF_FLOATS(0, .5F)},
};

enum { SHOULDER = 1, ELBOW, HAND };

static const struct {
    const char *name;
    int node;
    const char *path, *interpolation;
    int times, values;
} CLIPS[] = {
    {"Armature|Bend", ELBOW, "rotation", "LINEAR", 6, 9},
    {"Lift", SHOULDER, "rotation", "LINEAR", 6, 9},
    {"Twist", SHOULDER, "rotation", "LINEAR", 6, 10},
    {"Spin", SHOULDER, "rotation", "LINEAR", 8, 11},
    {"Rise", SHOULDER, "translation", "LINEAR", 6, 12},
    {"Hop", HAND, "translation", "STEP", 7, 13},
    {"Grow", HAND, "scale", "LINEAR", 6, 14},
    {"Burst", HAND, "scale", "LINEAR", 6, 15},
    {"", SHOULDER, "rotation", "LINEAR", 6, 9},
    {"Flick", SHOULDER, "rotation", "LINEAR", 16, 9},
};

void arm_write(const char *folder, const char *path, const char *elbow)
{
    g_autofree char *arrays = gltf_arrays_describe(ARRAYS, G_N_ELEMENTS(ARRAYS));
    g_autoptr(GString) clips = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CLIPS); i++) {
        g_string_append_printf(
            clips,
            "%s{'name': '%s', 'samplers': [{'input': %d, 'output': %d, 'interpolation': '%s'}],"
            " 'channels': [{'sampler': 0, 'target': {'node': %d, 'path': '%s'}}]}",
            i > 0 ? "," : "", CLIPS[i].name, CLIPS[i].times, CLIPS[i].values,
            CLIPS[i].interpolation, CLIPS[i].node, CLIPS[i].path);
    }
    test_write_json(folder, path,
                    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1]}],\n"
                    "'nodes': [{'mesh': 0, 'skin': 0}, {'name': 'Shoulder', 'children': [2]},\n"
                    "  {'name': 'Elbow', 'translation': [1, 0, 0], 'children': [3]%s},\n"
                    "  {'name': 'Elbow', 'translation': [1.25, 0, 0], 'mesh': 1}],\n"
                    "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}],\n"
                    "'meshes': [{'primitives': [{'material': 0, 'indices': 1,\n"
                    "    'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]},\n"
                    "  {'primitives': [{'material': 1, 'attributes': {'POSITION': 5}}]}],\n"
                    "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}},\n"
                    "  {'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}],\n"
                    "%s,\n'animations': [%s]}\n",
                    elbow, arrays, clips->str);
}
