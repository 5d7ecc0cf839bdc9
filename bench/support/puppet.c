#include "support/puppet.h"

#include <math.h>

#include "common/gltf_arrays.h"

typedef struct PuppetTube {
    double x, y;   /* where it starts */
    double length; /* up, or down if below 0 */
    double radius;
    int sides, bands, bones;
    int parent; /* a bone of an earlier tube, or -1 */
} PuppetTube;

static const PuppetTube puppet_tubes[] = {
    {0, 0.8, 1.0, 0.2, 10, 8, 4, -1},     {-0.12, 0.85, -0.85, 0.1, 5, 7, 3, 0},
    {0.12, 0.85, -0.85, 0.1, 5, 7, 3, 0}, {-0.28, 1.45, -0.7, 0.08, 5, 7, 3, 2},
    {0.28, 1.45, -0.7, 0.08, 5, 7, 3, 2},
};

enum { PUPPET_BONES = 16, PUPPET_KEYS = 31 };

enum {
    PUPPET_POSITIONS,
    PUPPET_NORMALS,
    PUPPET_UVS,
    PUPPET_WEIGHTS,
    PUPPET_JOINTS,
    PUPPET_INDICES,
    PUPPET_BINDS,
    PUPPET_TIMES,
    PUPPET_ARRAYS,
};

typedef struct Puppet {
    json_t *buffers, *views, *accessors, *nodes, *joints;
    GArray *arrays[PUPPET_ARRAYS]; /* of double */
} Puppet;

#define PUPPET_ADD(array, ...)                                                                     \
    g_array_append_vals(array, (const double[]){__VA_ARGS__},                                      \
                        sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* Frees `numbers`, and returns the accessor's index. */
static int puppet_add_accessor(Puppet *puppet, GArray *numbers, const char *type, guint width,
                               int component)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (guint i = 0; i < numbers->len; i++) {
        const float real = (float)g_array_index(numbers, double, i);
        if (component == GLTF_FLOAT) {
            g_byte_array_append(bytes, (const void *)&real, sizeof real);
        } else {
            g_byte_array_append(bytes, (const void *)&(guint16){(guint16)real}, sizeof(guint16));
        }
    }
    g_autofree char *encoded = g_base64_encode(bytes->data, bytes->len);
    const int index = (int)json_array_size(puppet->accessors);
    json_array_append_new(puppet->buffers,
                          json_pack("{s:i, s:s+}", "byteLength", bytes->len, "uri",
                                    "data:application/octet-stream;base64,", encoded));
    json_array_append_new(puppet->views,
                          json_pack("{s:i, s:i}", "buffer", index, "byteLength", bytes->len));
    json_array_append_new(puppet->accessors,
                          json_pack("{s:i, s:s, s:i, s:i}", "bufferView", index, "type", type,
                                    "count", numbers->len / width, "componentType", component));
    g_array_unref(numbers);
    return index;
}

/* `along` is from 0 to 1, and `around` in turns. */
static void puppet_add_vertex(Puppet *puppet, const PuppetTube *tube, double along, double around,
                              double radius)
{
    const int first = (int)json_array_size(puppet->joints);
    const double x = sin(2 * G_PI * around);
    const double z = cos(2 * G_PI * around) * copysign(1, tube->length);
    const double rise = (2 * along - 1) * copysign(0.5, tube->length);
    const double side = radius > 0 ? sqrt(1 - rise * rise) : 0;
    const int joint = (int)CLAMP(round(along * tube->bones), 1, tube->bones - 1);
    const double beyond = CLAMP((along * tube->bones - joint) / 0.7 + 0.5, 0, 1);
    GArray **arrays = puppet->arrays;
    PUPPET_ADD(arrays[PUPPET_POSITIONS], tube->x + radius * x, tube->y + along * tube->length,
               radius * z);
    PUPPET_ADD(arrays[PUPPET_NORMALS], side * x, radius > 0 ? rise : 2 * rise, side * z);
    PUPPET_ADD(arrays[PUPPET_UVS], 0.5 + 0.45 * x, 0.05 + 0.9 * along);
    PUPPET_ADD(arrays[PUPPET_WEIGHTS], 1 - beyond, beyond, 0, 0);
    PUPPET_ADD(arrays[PUPPET_JOINTS], first + joint - 1, first + joint, 0, 0);
}

static void puppet_add_skin(Puppet *puppet, const PuppetTube *tube)
{
    const int sides = tube->sides;
    const int ends = (int)puppet->arrays[PUPPET_POSITIONS]->len / 3;
    GArray *indices = puppet->arrays[PUPPET_INDICES];
    puppet_add_vertex(puppet, tube, 0, 0, 0);
    puppet_add_vertex(puppet, tube, 1, 0, 0);
    for (int ring = 0; ring <= tube->bands; ring++) {
        const double along = 0.03 + 0.94 * ring / tube->bands;
        for (int i = 0; i < sides; i++) {
            const int here = ends + 2 + ring * sides + i;
            const int next = here - i + (i + 1) % sides;
            puppet_add_vertex(puppet, tube, along, (i + ring / 2.0) / sides,
                              tube->radius * (0.85 + 0.15 * sin(11 * along)));
            if (ring == 0) {
                PUPPET_ADD(indices, ends, next, here);
            }
            if (ring == tube->bands) {
                PUPPET_ADD(indices, ends + 1, here, next);
            } else {
                PUPPET_ADD(indices, here, next, here + sides, next, next + sides, here + sides);
            }
        }
    }
}

/* A bone's node has the bone's own number. */
static void puppet_add_bones(Puppet *puppet, const PuppetTube *tube)
{
    for (int i = 0; i < tube->bones; i++) {
        const int bone = (int)json_array_size(puppet->joints);
        const int parent = i > 0 ? bone - 1 : tube->parent;
        const double y = tube->y + tube->length * i / tube->bones;
        PUPPET_ADD(puppet->arrays[PUPPET_BINDS], 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -tube->x, -y,
                   0, 1);
        double above[2] = {0, 0};
        if (parent >= 0) {
            above[0] = g_array_index(puppet->arrays[PUPPET_BINDS], double, 16 * parent + 12);
            above[1] = g_array_index(puppet->arrays[PUPPET_BINDS], double, 16 * parent + 13);
            json_array_append_new(
                json_object_get(json_array_get(puppet->nodes, (size_t)parent), "children"),
                json_integer(bone));
        }
        json_array_append_new(puppet->nodes,
                              json_pack("{s:o, s:[f, f, f], s:[]}", "name",
                                        json_sprintf("Bone%d", bone), "translation",
                                        tube->x + above[0], y + above[1], 0.0, "children"));
        json_array_append_new(puppet->joints, json_integer(bone));
    }
}

/* Every bone swings, once in a second. */
static json_t *puppet_clip(Puppet *puppet, const char *name, double swing)
{
    json_t *samplers = json_array();
    json_t *channels = json_array();
    for (int bone = 0; bone < PUPPET_BONES; bone++) {
        GArray *keys = g_array_new(FALSE, FALSE, sizeof(double));
        for (int key = 0; key < PUPPET_KEYS; key++) {
            double half = swing * (bone < puppet_tubes->bones ? 0.1 : 0.5) *
                          sin(2 * G_PI * key / (PUPPET_KEYS - 1) + bone);
            PUPPET_ADD(keys, sin(half), 0, 0, cos(half));
        }
        json_array_append_new(samplers,
                              json_pack("{s:i, s:i}", "input", PUPPET_TIMES, "output",
                                        puppet_add_accessor(puppet, keys, "VEC4", 4, GLTF_FLOAT)));
        json_array_append_new(channels, json_pack("{s:i, s:{s:i, s:s}}", "sampler", bone, "target",
                                                  "node", bone, "path", "rotation"));
    }
    return json_pack("{s:s, s:o, s:o}", "name", name, "samplers", samplers, "channels", channels);
}

json_t *puppet_make(const char *texture)
{
    static const struct {
        const char *type;
        guint width;
        int component;
    } kinds[PUPPET_ARRAYS] = {
        {"VEC3", 3, GLTF_FLOAT},  {"VEC3", 3, GLTF_FLOAT},   {"VEC2", 2, GLTF_FLOAT},
        {"VEC4", 4, GLTF_FLOAT},  {"VEC4", 4, GLTF_SHORT},   {"SCALAR", 1, GLTF_SHORT},
        {"MAT4", 16, GLTF_FLOAT}, {"SCALAR", 1, GLTF_FLOAT},
    };
    Puppet puppet = {json_array(), json_array(), json_array(), json_array(), json_array(), {0}};
    for (int i = 0; i < PUPPET_ARRAYS; i++) {
        puppet.arrays[i] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(puppet_tubes); i++) {
        puppet_add_skin(&puppet, &puppet_tubes[i]);
        puppet_add_bones(&puppet, &puppet_tubes[i]);
    }
    for (int key = 0; key < PUPPET_KEYS; key++) {
        PUPPET_ADD(puppet.arrays[PUPPET_TIMES], key / (PUPPET_KEYS - 1.0));
    }
    for (int i = 0; i < PUPPET_ARRAYS; i++) {
        puppet_add_accessor(&puppet, puppet.arrays[i], kinds[i].type, kinds[i].width,
                            kinds[i].component);
    }
    json_array_append_new(puppet.nodes, json_pack("{s:i, s:i}", "mesh", 0, "skin", 0));
    json_t *walk = puppet_clip(&puppet, "Walk", 0.5);
    json_t *run = puppet_clip(&puppet, "Run", 0.9);
    json_t *primitive = json_pack(
        "{s:i, s:i, s:{s:i, s:i, s:i, s:i, s:i}}", "material", 0, "indices", PUPPET_INDICES,
        "attributes", "POSITION", PUPPET_POSITIONS, "NORMAL", PUPPET_NORMALS, "TEXCOORD_0",
        PUPPET_UVS, "WEIGHTS_0", PUPPET_WEIGHTS, "JOINTS_0", PUPPET_JOINTS);
    return json_pack("{s:{s:s}, s:[{s:[i, i]}], s:i, s:o, s:[{s:o, s:i}], s:[{s:[o]}],"
                     " s:[{s:{s:{s:i}}}], s:[{s:i}], s:[{s:s}], s:[o, o], s:o, s:o, s:o}",
                     "asset", "version", "2.0", "scenes", "nodes", 0, PUPPET_BONES, "scene", 0,
                     "nodes", puppet.nodes, "skins", "joints", puppet.joints, "inverseBindMatrices",
                     PUPPET_BINDS, "meshes", "primitives", primitive, "materials",
                     "pbrMetallicRoughness", "baseColorTexture", "index", 0, "textures", "source",
                     0, "images", "uri", texture, "animations", walk, run, "buffers",
                     puppet.buffers, "bufferViews", puppet.views, "accessors", puppet.accessors);
}
