#include "import/model/gltf.h"

#include <math.h>
#include <string.h>

#include "project/document.h"
#include "project/error.h"
#include "project/files.h"

enum { COMPONENT_FLOAT = 5126 };

typedef struct GlbHeader {
    char magic[4];
    guint32 version, file_size, json_size, json_type;
} GlbHeader;

/* To JSON, 1.0 is 1, but Assimp takes it for no index or count. Returns a new reference. */
static json_t *with_integers(json_t *value)
{
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) <= G_MAXUINT32) {
        return json_integer((json_int_t)number);
    }
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        json_object_iter_set_new(value, member, with_integers(json_object_iter_value(member)));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    }
    return json_incref(value);
}

static json_t *parse(const ImportJob *job, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(job->source, &size);
    GlbHeader header = {0};
    memcpy(&header, text, MIN(size, sizeof header));
    if (memcmp(header.magic, "glTF", 4) == 0) {
        if (size < sizeof header || size < GUINT32_FROM_LE(header.file_size) ||
            size - sizeof header < GUINT32_FROM_LE(header.json_size)) {
            error_set(error, "%s: the model is cut short; copy or export it again", job->path);
            return NULL;
        }
        text += sizeof header;
        size = GUINT32_FROM_LE(header.json_size);
    }
    json_error_t problem;
    gsize mark = files_mark_length(text, size);
    /* Read as reals, no number is too large. */
    g_autoptr(json_t) root =
        json_loadb(text + mark, size - mark,
                   JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    if (root == NULL) {
        error_set(error, "%s:%d: the model is damaged or cut short (%s); export it again",
                  job->path, problem.line, problem.text);
    }
    return with_integers(root);
}

static gboolean extension_supported(const char *name)
{
    static const char *const known[] = {"KHR_texture_transform", "KHR_lights_punctual",
                                        "KHR_draco_mesh_compression", NULL};
    return name == NULL || g_str_has_prefix(name, "KHR_materials_") || g_strv_contains(known, name);
}

/* The name of an attribute that Assimp would take for floats though it holds integers, or NULL. */
static const char *integer_attribute(const json_t *root, const json_t *primitive)
{
    const char *name = NULL;
    const json_t *index = NULL;
    json_object_foreach(json_object_get(primitive, "attributes"), name, index)
    {
        const json_t *accessor =
            json_array_get(json_object_get(root, "accessors"), (size_t)json_integer_value(index));
        gboolean used = g_str_has_prefix(name, "TEXCOORD_") || strcmp(name, "POSITION") == 0 ||
                        strcmp(name, "NORMAL") == 0;
        if (used && accessor != NULL &&
            json_integer_value(json_object_get(accessor, "componentType")) != COMPONENT_FLOAT) {
            return name;
        }
    }
    return NULL;
}

static gboolean check_meshes(const ImportJob *job, const json_t *root, GError **error)
{
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++) {
            const char *name = integer_attribute(root, json_array_get(primitives, p));
            if (name != NULL) {
                return error_set(error,
                                 "%s: its %s is stored as integers; export the model "
                                 "without quantization",
                                 job->path, name);
            }
        }
    }
    return TRUE;
}

static gboolean check_buffers(ImportJob *job, const json_t *root, GError **error)
{
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const json_t *buffer = json_array_get(buffers, i);
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        const char *path = NULL;
        g_autoptr(GBytes) bytes = uri != NULL && !g_str_has_prefix(uri, "data:")
                                      ? import_job_read(job, uri, &path)
                                      : NULL;
        if (bytes != NULL && (json_int_t)g_bytes_get_size(bytes) <
                                 json_integer_value(json_object_get(buffer, "byteLength"))) {
            return error_set(error, "%s: its buffer %s is cut short; copy or export it again",
                             job->path, path);
        }
    }
    return TRUE;
}

static gboolean check(ImportJob *job, const json_t *root, GError **error)
{
    const char *version =
        json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
    if (version == NULL || version[0] != '2') {
        return error_set(error, "%s: this is not glTF 2.0; export the model in that version",
                         job->path);
    }
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!extension_supported(name)) {
            return error_set(error,
                             "%s: it requires the extension %s, which Trigon cannot read; "
                             "export the model without it",
                             job->path, name);
        }
    }
    return check_meshes(job, root, error) && check_buffers(job, root, error);
}

/* Assimp tells the nodes of channels and bones apart by name alone. */
static void name_nodes(const json_t *nodes)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        const char *name = json_string_value(json_object_get(node, "name"));
        if (name == NULL || name[0] == '\0' || !g_hash_table_add(taken, g_strdup(name))) {
            json_object_set_new(node, "name",
                                json_sprintf("%s (node %zu)", name != NULL ? name : "unnamed", i));
        }
    }
}

char *gltf_channel_key(gsize animation, const char *node, const char *path)
{
    return g_strdup_printf("%zu %s %s", animation, path, node);
}

static void find_steps(json_t *root, gsize index, GHashTable *stepped)
{
    const json_t *animation = json_array_get(json_object_get(root, "animations"), index);
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        int sampler = 0;
        int node = 0;
        const char *path = NULL;
        const char *kind = NULL;
        const char *name = NULL;
        if (json_unpack(json_array_get(channels, i), "{si s{si ss}}", "sampler", &sampler, "target",
                        "node", &node, "path", &path) == 0 &&
            json_unpack(json_array_get(json_object_get(animation, "samplers"), (size_t)sampler),
                        "{ss}", "interpolation", &kind) == 0 &&
            json_unpack(json_array_get(json_object_get(root, "nodes"), (size_t)node), "{ss}",
                        "name", &name) == 0 &&
            strcmp(kind, "STEP") == 0) {
            g_hash_table_add(stepped, gltf_channel_key(index, name, path));
        }
    }
}

/* `source`, which has been parsed, with `root` for its JSON. */
static GBytes *rewrite(GBytes *source, const json_t *root)
{
    gsize size = 0;
    const char *old = g_bytes_get_data(source, &size);
    gsize length = json_dumpb(root, NULL, 0, JSON_COMPACT);
    GString *text = g_string_set_size(g_string_new(NULL), length);
    json_dumpb(root, text->str, length, JSON_COMPACT);
    GlbHeader header = {0};
    memcpy(&header, old, MIN(size, sizeof header));
    if (memcmp(header.magic, "glTF", 4) == 0) {
        gsize rest = sizeof header + GUINT32_FROM_LE(header.json_size);
        g_string_append_len(text, "   ", (gssize)(-length % 4));
        header.json_size = GUINT32_TO_LE((guint32)text->len);
        g_string_append_len(text, old + rest, (gssize)(size - rest));
        header.file_size = GUINT32_TO_LE((guint32)(sizeof header + text->len));
        g_string_prepend_len(text, (const char *)&header, sizeof header);
    }
    return g_string_free_to_bytes(text);
}

GBytes *gltf_prepare(ImportJob *job, GHashTable *stepped, GError **error)
{
    g_autoptr(json_t) root = parse(job, error);
    if (root == NULL || !check(job, root, error)) {
        return NULL;
    }
    gsize animations = json_array_size(json_object_get(root, "animations"));
    if (animations > 0) {
        name_nodes(json_object_get(root, "nodes"));
    }
    for (gsize i = 0; i < animations; i++) {
        find_steps(root, i, stepped);
    }
    return rewrite(job->source, root);
}
