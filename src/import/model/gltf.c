#include "import/model/gltf.h"

#include <jansson.h>
#include <string.h>

#include "project/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { COMPONENT_FLOAT = 5126 };

typedef struct GlbHeader {
    char magic[4];
    guint32 version, file_size, json_size, json_type;
} GlbHeader;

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
    json_t *root = json_loadb(text, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &problem);
    if (root == NULL) {
        error_set(error, "%s:%d: the model is damaged or cut short (%s); export it again",
                  job->path, problem.line, problem.text);
    }
    return root;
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

gboolean gltf_check(ImportJob *job, GError **error)
{
    g_autoptr(json_t) root = parse(job, error);
    if (root == NULL) {
        return FALSE;
    }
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
