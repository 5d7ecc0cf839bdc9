#include "project/scene.h"

#include "format/limits.h"
#include "format/reverb.h"

#define COMPONENT_FIELD(key, kind, source, table, maker, help_text)                                \
    {.name = (key),                                                                                \
     .type = FIELD_OPTIONAL,                                                                       \
     .offset = (kind) * sizeof(void *),                                                            \
     .initial = "null",                                                                            \
     .help = (help_text),                                                                          \
     FIELD_OF(source, table)},

const Field component_fields[] = {ALL_COMPONENTS(COMPONENT_FIELD){0}};

const Field object_fields[] = {
    {FIELD("name", FIELD_TEXT, ObjectSource, name, "\"Object\"", "What scripts find it by.")},
    {FIELD("prefab", FIELD_ASSET, ObjectSource, prefab, "null",
           "Makes it a copy of a prefab. What else the object says overrides the prefab, field by "
           "field; a child overrides the prefab's child of that name."),
     .assets = 1 << ASSET_PREFAB},
    {FIELD("tags", FIELD_TEXTS, ObjectSource, tags, "[]",
           "Words that scripts can find it and tell it by.")},
    {FIELD("position", FIELD_VECTOR, ObjectSource, position, "[0, 0, 0]",
           "Metres from its parent."),
     FIELD_RANGE(-LIMIT_POSITION, LIMIT_POSITION)},
    {FIELD("rotation", FIELD_VECTOR, ObjectSource, rotation, "[0, 0, 0]",
           "Degrees, applied about Z, then X, then Y."),
     FIELD_RANGE(-LIMIT_ROTATION, LIMIT_ROTATION)},
    {FIELD("scale", FIELD_VECTOR, ObjectSource, scale, "[1, 1, 1]", "A negative scale mirrors."),
     FIELD_RANGE(-LIMIT_SCALE, LIMIT_SCALE)},
    {FIELD("active", FIELD_BOOL, ObjectSource, active, "true",
           "An inactive object and its children wait for `GameObject.SetActive`.")},
    {FIELD("static", FIELD_BOOL, ObjectSource, is_static, "false",
           "Promises that neither it nor its parents ever move, and holds scripts to that.")},
    {FIELD("ignoresPause", FIELD_BOOL, ObjectSource, ignores_pause, "false",
           "It and its children go on while the game is paused.")},
    {FIELD("components", FIELD_GROUP, ObjectSource, components, "{}", "What it has, by name."),
     .fields = component_fields},
    {FIELD("children", FIELD_LIST, ObjectSource, children, "[]", "Objects that move with it."),
     FIELD_OF(ObjectSource, object_fields), .item_name = "object"},
    {0},
};

const Field scene_fields[] = {
    {FIELD("version", FIELD_INTEGER, SceneSource, version, "1", "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("background", FIELD_COLOR, SceneSource, background, "[0, 0, 0]",
           "The colour behind everything."),
     FIELD_RANGE(0, 1)},
    {FIELD("reverb", FIELD_CHOICE, SceneSource, reverb, "\"none\"",
           "The room that sounds are heard in. It takes sound RAM."),
     .choices = reverb_names},
    {FIELD("reverbVolume", FIELD_NUMBER, SceneSource, reverb_volume, "0.5",
           "The reverb's loudness."),
     FIELD_RANGE(0, 1)},
    {FIELD("preload", FIELD_ASSETS, SceneSource, preload, "[]",
           "What scripts ask for by names that they put together while they run."),
     .assets = 1 << ASSET_SCRIPT | 1 << ASSET_SOUND | 1 << ASSET_PREFAB},
    {FIELD("objects", FIELD_LIST, SceneSource, objects, "[]", "The objects that have no parent."),
     FIELD_OF(ObjectSource, object_fields), .item_name = "object"},
    {0},
};

const Field prefab_fields[] = {
    {FIELD("version", FIELD_INTEGER, PrefabSource, version, "1", "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("pool", FIELD_INTEGER, PrefabSource, pool, "32",
           "How many spawned copies can exist at once. Each takes RAM in every scene that spawns "
           "it."),
     FIELD_RANGE(1, LIMIT_POOL)},
    {FIELD(NULL, FIELD_INLINE, PrefabSource, root, "{}",
           "The rest of the file is an object, whose name is by default the file's."),
     .fields = object_fields},
    {0},
};

const Field material_fields[] = {
    {FIELD("version", FIELD_INTEGER, MaterialSource, version, "1", "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("texture", FIELD_ASSET, MaterialSource, texture, "null", "Laid on by the model's UVs."),
     .assets = 1 << ASSET_PICTURE},
    {FIELD("tint", FIELD_COLOR, MaterialSource, style.tint, "[1, 1, 1]",
           "Multiplies the texture and the vertex colours."),
     FIELD_RANGE(0, 1)},
    {FIELD("unlit", FIELD_BOOL, MaterialSource, style.unlit, "false",
           "Ignores the scene's lights.")},
    {FIELD("twoSided", FIELD_BOOL, MaterialSource, style.two_sided, "false",
           "Draws faces from behind too.")},
    {FIELD("blend", FIELD_CHOICE, MaterialSource, style.blend, "\"opaque\"",
           "How it meets what is behind: covering it, half and half, added, taken away, or a "
           "quarter added."),
     FIELD_AMONG(BLEND_NAMES)},
    {0},
};
