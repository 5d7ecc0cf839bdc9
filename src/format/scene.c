#include "format/scene.h"

#include "format/limits.h"
#include "format/sound.h"

const uint16_t scene_component_sizes[COMPONENT_COUNT] = {
    [COMPONENT_CAMERA] = sizeof(SceneCamera),       [COMPONENT_LIGHT] = sizeof(SceneLight),
    [COMPONENT_RENDERER] = sizeof(SceneRenderer),   [COMPONENT_SCRIPT] = sizeof(SceneScript),
    [COMPONENT_AUDIO_SOURCE] = sizeof(SoundSource),
};

static bool object_valid(const SceneFile *file, const SceneObject *object, uint32_t index)
{
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (object->components[kind] != SCENE_NONE &&
            object->components[kind] >= file->components[kind].count) {
            return false;
        }
    }
    return file_holds_text(&file->header, object->name) &&
           (object->parent == SCENE_NONE || object->parent < index);
}

bool scene_file_valid(const SceneFile *file)
{
    if (file->header.size < sizeof *file || file->header.size > LIMIT_SCENE_BUFFER ||
        !file_holds(&file->header, file->objects, sizeof(SceneObject))) {
        return false;
    }
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (!file_holds(&file->header, file->components[kind], scene_component_sizes[kind])) {
            return false;
        }
    }
    const SceneObject *objects = file_at(file, file->objects.offset);
    for (uint32_t i = 0; i < file->objects.count; i++) {
        if (!object_valid(file, &objects[i], i)) {
            return false;
        }
    }
    return true;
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
