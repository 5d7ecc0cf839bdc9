/* Finds all that a scene holds: its objects, their scripts, what those name, and so on round. */
#include "format/limits.h"
#include "pipeline/naming.h"
#include "pipeline/properties.h"

/* `kind` has the file, the number of copies and the parent of the items to add. */
static void add_items(SceneBuild *build, const ObjectSource *sources, guint count, SceneItem kind,
                      int depth)
{
    for (const ObjectSource *source = sources; source < sources + count; source++) {
        SceneItem item = kind;
        item.source = source;
        if (depth == LIMIT_HIERARCHY_DEPTH || build->items->len == SCENE_NONE) {
            scene_build_complain(build, &item, source->line,
                                 "a scene may have %d objects, in %d levels; join some into "
                                 "models, or split the scene",
                                 SCENE_NONE, LIMIT_HIERARCHY_DEPTH);
            return;
        }
        int32_t transform[3][3];
        scene_build_transform(source, transform[0], transform[1], transform[2]);
        placement_make(&item.placement, transform[0], transform[1], transform[2]);
        item.hidden = !source->active;
        if (item.parent != SCENE_NONE) {
            placement_attach(&item.placement, &scene_build_item(build, item.parent)->placement);
            item.hidden |= scene_build_item(build, item.parent)->hidden;
        }
        if (source->prefab != NULL) {
            scene_build_hold(build, FILE_OBJECTS, source->prefab);
        }
        SceneItem below = kind;
        below.parent = (uint16_t)build->items->len;
        g_array_append_val(build->items, item);
        g_hash_table_add(build->object_names, (void *)source->name);
        for (guint i = below.parent; source->is_static && !item.spawned && i != SCENE_NONE;
             i = scene_build_item(build, i)->parent) {
            scene_build_item(build, i)->pinned = TRUE;
        }
        add_items(build, source->children.items, source->children.count, below, depth + 1);
    }
}

static void add_prefab(SceneBuild *build, const Asset *asset)
{
    const PrefabSource *source = project_content(build->project, asset)->prefab;
    if (source == NULL) {
        return;
    }
    for (guint i = 0; i < build->prefabs->len; i++) {
        if (scene_build_item(build, g_array_index(build->prefabs, ScenePrefab, i).first)->file ==
            asset) {
            return;
        }
    }
    guint first = build->items->len;
    scene_build_hold(build, FILE_OBJECTS, asset);
    const SceneItem kind = {
        .file = asset, .parent = SCENE_NONE, .copies = (guint)source->pool, .spawned = TRUE};
    add_items(build, &source->root, 1, kind, 0);
    if (build->items->len > first) {
        const ScenePrefab prefab = {0, (uint16_t)first, (uint16_t)(build->items->len - first),
                                    scene_build_item(build, first)->copies};
        g_array_append_val(build->prefabs, prefab);
    }
}

static void add_script(SceneBuild *build, const Asset *asset)
{
    const Script *script = project_content(build->project, asset)->script;
    guint known = build->held[FILE_SCRIPTS]->len;
    if (scene_build_hold(build, FILE_SCRIPTS, asset) < known || script == NULL) {
        return;
    }
    for (size_t i = 0; i < script->string_count; i++) {
        g_hash_table_add(build->strings, (void *)script->strings[i]);
    }
    for (size_t i = 0; script->names[i] != NULL; i++) {
        g_hash_table_add(build->names, (void *)script->names[i]);
    }
    for (size_t i = 0; i < script->call_count; i++) {
        g_ptr_array_add(build->calls, &script->calls[i]);
    }
}

void scene_build_include(SceneBuild *build, const Asset *asset)
{
    if (asset->kind == ASSET_PREFAB) {
        add_prefab(build, asset);
    } else if (asset->kind == ASSET_SOUND && !project_is_track(asset)) {
        scene_build_hold(build, FILE_SOUNDS, asset);
    } else if (asset->kind == ASSET_SCRIPT) {
        add_script(build, asset);
    }
}

/* Takes the scripts of the items from `first` on, which may add more items. */
static void take_scripts(SceneBuild *build, guint first)
{
    for (guint i = first; i < build->items->len; i++) {
        const ScriptSource *script =
            scene_build_item(build, i)->source->components[COMPONENT_SCRIPT];
        if (script != NULL && script->script != NULL) {
            scene_build_include(build, script->script);
            GBytes *properties = properties_compile(build, i);
            scene_build_item(build, i)->properties = properties;
        }
    }
}

static guint count_strings(const SceneBuild *build)
{
    return g_hash_table_size(build->strings) + g_hash_table_size(build->names) + build->calls->len;
}

void scene_build_gather(SceneBuild *build)
{
    const SceneSource *source = build->source;
    add_items(build, source->objects.items, source->objects.count,
              (SceneItem){.file = build->asset, .parent = SCENE_NONE, .copies = 1}, 0);
    const Asset *const *preload = source->preload.items;
    for (guint i = 0; i < source->preload.count; i++) {
        if (preload[i] != NULL) {
            scene_build_include(build, preload[i]);
        }
    }
    if (build->project->settings->save.migration != NULL) {
        scene_build_include(build, build->project->settings->save.migration);
    }
    guint items = 0;
    guint strings = 0;
    do {
        take_scripts(build, items);
        items = build->items->len;
        strings = count_strings(build);
        naming_gather(build);
    } while (items < build->items->len || strings < count_strings(build));
    properties_check_mentions(build);
}
