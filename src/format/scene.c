#include "format/scene.h"

#include <string.h>

#include "format/limits.h"

static void add_totals(const SceneFile *file, uint32_t first, uint32_t count, uint32_t copies,
                       SceneTotals *totals)
{
    const SceneObject *objects = file_at(file, file->objects.offset);
    for (const SceneObject *object = objects + first; object < objects + first + count; object++) {
        const SceneComponent *component = file_at(file, object->components.offset);
        for (uint32_t i = 0; i < object->components.count; i++) {
            totals->components += copies;
            totals->state_size += (uint64_t)component->state_size * copies;
            component = scene_next_component(component);
        }
        totals->objects += copies;
    }
}

SceneTotals scene_file_totals(const SceneFile *file)
{
    SceneTotals totals = {0};
    for (int section = 0; section < SECTION_COUNT; section++) {
        totals.state_size += file->state_sizes[section] / 4 * 4;
    }
    add_totals(file, 0, file->placed, 1, &totals);
    const ScenePrefab *prefabs = file_at(file, file->prefabs.offset);
    for (uint32_t i = 0; i < file->prefabs.count; i++) {
        add_totals(file, prefabs[i].first, prefabs[i].count, prefabs[i].pool, &totals);
    }
    return totals;
}

static bool components_valid(const SceneFile *file, FileTable components)
{
    uint32_t offset = components.offset;
    for (uint32_t i = 0; i < components.count; i++) {
        if (!file_holds(&file->header, (FileTable){offset, 1}, sizeof(SceneComponent))) {
            return false;
        }
        const SceneComponent *component = file_at(file, offset);
        offset += (uint32_t)sizeof *component + component->size;
        if (component->kind >= COMPONENT_COUNT ||
            (component->size | component->state_size) % 4 != 0 ||
            component->state_size > LIMIT_GAME_MEMORY || offset > file->header.size) {
            return false;
        }
    }
    return true;
}

static bool tags_valid(const SceneFile *file, uint32_t offset)
{
    while (file_holds_text(&file->header, offset)) {
        size_t length = strlen(file_at(file, offset));
        if (length == 0) {
            return true;
        }
        offset += (uint32_t)length + 1;
    }
    return false;
}

/* The objects must be there, and have their parents among themselves. */
static bool objects_valid(const SceneFile *file, uint32_t first, uint32_t count)
{
    if (first > file->objects.count || count > file->objects.count - first) {
        return false;
    }
    const SceneObject *objects = file_at(file, file->objects.offset);
    for (uint32_t i = first; i < first + count; i++) {
        const SceneObject *object = &objects[i];
        if ((object->parent != SCENE_NONE && (object->parent < first || object->parent >= i)) ||
            !file_holds_text(&file->header, object->name) || !tags_valid(file, object->tags) ||
            !components_valid(file, object->components)) {
            return false;
        }
    }
    return true;
}

bool scene_file_valid(const SceneFile *file)
{
    if (file->header.size < sizeof *file || file->header.size > LIMIT_SCENE_BUFFER ||
        !file_holds(&file->header, file->objects, sizeof(SceneObject)) ||
        !file_holds(&file->header, file->prefabs, sizeof(ScenePrefab)) ||
        !objects_valid(file, 0, file->placed)) {
        return false;
    }
    const ScenePrefab *prefabs = file_at(file, file->prefabs.offset);
    for (uint32_t i = 0; i < file->prefabs.count; i++) {
        if (!file_holds_text(&file->header, prefabs[i].path) || prefabs[i].pool > LIMIT_POOL ||
            prefabs[i].count == 0 || !objects_valid(file, prefabs[i].first, prefabs[i].count)) {
            return false;
        }
    }
    return true;
}

bool scene_sections_valid(const FileHeader *meshes)
{
    bool valid = meshes->size % 4 == 0 && meshes->size >= SECTION_COUNT * sizeof(FileTable);
    for (int section = 0; section < SECTION_COUNT && valid; section++) {
        valid = file_holds(meshes, scene_sections(meshes)[section], 1);
    }
    return valid;
}

bool script_file_valid(const ScriptFile *file)
{
    if (file->header.size < sizeof *file ||
        !file_holds(&file->header, file->scripts, sizeof(ScriptEntry))) {
        return false;
    }
    const ScriptEntry *scripts = file_at(file, file->scripts.offset);
    for (uint32_t i = 0; i < file->scripts.count; i++) {
        if (!file_holds_text(&file->header, scripts[i].path) ||
            !file_holds(&file->header, scripts[i].bytecode, 1)) {
            return false;
        }
    }
    return true;
}
