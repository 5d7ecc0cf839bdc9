/* Writes a scene's file of objects. */
#include <math.h>
#include <string.h>

#include "format/limits.h"
#include "pipeline/blob.h"
#include "pipeline/components/maker.h"

#define LIST_MAKER(key, kind, source, table, maker, help_text) [kind] = (maker),
static Maker *const makers[COMPONENT_COUNT] = {ALL_COMPONENTS(LIST_MAKER)};

typedef struct Writer {
    SceneBuild *build;
    GByteArray *blob;
    GHashTable *written; /* from GBytes to their offset, since many objects are alike */
} Writer;

/* Frees `bytes`. */
static uint32_t add_once(const Writer *writer, const char *what, GByteArray *bytes)
{
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(bytes);
    uint32_t offset = GPOINTER_TO_UINT(g_hash_table_lookup(writer->written, key));
    if (offset == 0) {
        offset =
            blob_add(writer->blob, g_bytes_get_data(key, NULL), g_bytes_get_size(key), 1).offset;
        g_hash_table_insert(writer->written, g_bytes_ref(key), GUINT_TO_POINTER(offset));
        budget_share(&writer->build->budgets->budgets[BUDGET_SCENE_BUFFER], what,
                     g_bytes_get_size(key));
    }
    return offset;
}

/* One after the other, and an empty one last. */
static uint32_t add_texts(const Writer *writer, const char *const *texts, guint count)
{
    GByteArray *bytes = g_byte_array_new();
    for (guint i = 0; i < count; i++) {
        g_byte_array_append(bytes, (const guint8 *)texts[i],
                            *texts[i] != '\0' ? (guint)strlen(texts[i]) + 1 : 0);
    }
    return add_once(writer, "names and tags", g_byte_array_append(bytes, (const guint8 *)"", 1));
}

static FileTable add_components(const Writer *writer, guint index)
{
    const SceneItem *item = scene_build_item(writer->build, index);
    GByteArray *run = g_byte_array_new();
    uint32_t count = 0;
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        const void *source = item->source->components[kind];
        g_autoptr(GByteArray) record = g_byte_array_new();
        Making making = {writer->build, item, index, record, 0};
        if (source == NULL || !makers[kind](&making, source)) {
            continue;
        }
        blob_add(record, NULL, 0, 1);
        if (record->len > UINT16_MAX) {
            scene_build_complain(writer->build, item, *(const int *)source,
                                 "a component holds %u bytes, over the limit of %d; shorten it",
                                 record->len, UINT16_MAX);
            continue;
        }
        const SceneComponent header = {(uint16_t)kind, (uint16_t)record->len,
                                       (making.state_size + 3) / 4 * 4};
        blob_add(run, &header, 1, sizeof header);
        blob_add(run, record->data, record->len, 1);
        count++;
    }
    return (FileTable){add_once(writer, "components", run), count};
}

static SceneObject make_object(const Writer *writer, guint index)
{
    const SceneItem *item = scene_build_item(writer->build, index);
    const ObjectSource *source = item->source;
    SceneObject object = {
        .parent = item->parent,
        .flags = (uint16_t)((source->active ? 0 : SCENE_OBJECT_INACTIVE) |
                            (item->pinned ? SCENE_OBJECT_STATIC : 0) |
                            (source->ignores_pause ? SCENE_OBJECT_IGNORES_PAUSE : 0)),
    };
    object.name = add_texts(writer, &source->name, 1);
    object.tags = add_texts(writer, source->tags.items, source->tags.count);
    object.components = add_components(writer, index);
    scene_build_transform(source, object.position, object.rotation, object.scale);
    return object;
}

void scene_build_transform(const ObjectSource *source, int32_t position[3], int32_t rotation[3],
                           int32_t scale[3])
{
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = making_fixed(source->position[axis]);
        rotation[axis] = making_fixed(source->rotation[axis]);
        scale[axis] = (int32_t)lround(source->scale[axis] * WIDE_ONE);
    }
}

GByteArray *scene_build_objects(SceneBuild *build)
{
    g_autoptr(GHashTable) written =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    const Writer writer = {build, blob_new(sizeof(SceneFile)), written};
    SceneFile file = {.background = making_color(build->source->background)};
    guint count = build->items->len;
    g_autofree SceneObject *objects = g_new(SceneObject, count);
    for (guint i = 0; i < count; i++) {
        objects[i] = make_object(&writer, i);
        file.placed += !scene_build_item(build, i)->spawned;
    }
    for (guint i = 0; i < build->prefabs->len; i++) {
        ScenePrefab *prefab = &g_array_index(build->prefabs, ScenePrefab, i);
        prefab->path =
            blob_add_text(writer.blob, scene_build_item(build, prefab->first)->file->script_path);
    }
    file.objects = blob_add(writer.blob, objects, count, sizeof *objects);
    file.prefabs =
        blob_add(writer.blob, build->prefabs->data, build->prefabs->len, sizeof(ScenePrefab));
    memcpy(writer.blob->data, &file, sizeof file);

    Budget *budget = &build->budgets->budgets[BUDGET_SCENE_BUFFER];
    budget_share(budget, "objects", count * sizeof *objects);
    budget->used = writer.blob->len;
    budget->limit = LIMIT_SCENE_BUFFER;
    return writer.blob;
}

void scene_build_seal_objects(SceneBuild *build, GByteArray *blob)
{
    SceneFile file;
    memcpy(&file, blob->data, sizeof file);
    for (int section = 0; section < SECTION_COUNT; section++) {
        file.state_sizes[section] = (build->state_sizes[section] + 3) / 4 * 4;
    }
    build->files[FILE_OBJECTS] = blob_finish(blob, FILE_OBJECTS, &file, sizeof file);
}
