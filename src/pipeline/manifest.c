#include "pipeline/manifest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/name.h"
#include "pipeline/save_settings.h"
#include "pipeline/ui/loading.h"
#include "project/nearest.h"

static gboolean is_good_name(const char *name)
{
    for (const char *byte = name; *byte != '\0'; byte++) {
        if (g_ascii_iscntrl(*byte)) {
            return FALSE;
        }
    }
    return *name != '\0' && strlen(name) <= LIMIT_NAME;
}

static void describe_scenes(Manifest *manifest, const Project *project, Report *report)
{
    if (project->scenes->len > LIMIT_SCENES) {
        report_error(report,
                     "Assets: there are %u scenes, over the limit of %d; join or remove some",
                     project->scenes->len, LIMIT_SCENES);
    }
    for (guint i = 0; i < MIN(project->scenes->len, LIMIT_SCENES); i++) {
        const Asset *scene = project->scenes->pdata[i];
        int32_t twin = manifest_find_scene(manifest, scene->stem);
        if (twin >= 0) {
            report_error(report, "%s:1: %s has the same name; rename one of them", scene->path,
                         ((const Asset *)project->scenes->pdata[twin])->path);
        } else if (!is_good_name(scene->stem)) {
            report_error(report, "%s:1: a scene's name is 1 to %d bytes of text; rename the file",
                         scene->path, LIMIT_NAME);
        }
        ManifestScene *entry = &manifest->scenes[manifest->scene_count++];
        g_strlcpy(entry->name, scene->stem, sizeof entry->name);
        g_snprintf(entry->file, sizeof entry->file, "%03u.BIN", i);
    }
}

static void choose_start(Manifest *manifest, const Project *project, Report *report)
{
    const char *typed = project->settings->start_scene;
    const Asset *scene = assets_resolve(project->assets, typed, 1 << ASSET_SCENE, NULL);
    int32_t start = manifest_find_scene(manifest, scene != NULL ? scene->stem : typed);
    manifest->start_scene = (uint32_t)start;
    if (start < 0 &&
        json_is_string(json_object_get(project->settings->document->root, "startScene"))) {
        Nearest nearest = {.typed = typed};
        for (uint32_t i = 0; i < manifest->scene_count; i++) {
            nearest_consider(&nearest, manifest->scenes[i].name);
        }
        g_autofree char *advice = nearest_advice(&nearest, "name a .scene file in Assets/");
        report_error(report, SETTINGS_PATH ":%d: startScene: there is no scene named \"%s\"; %s",
                     settings_line(project->settings, "startScene"), typed, advice);
    }
}

static void describe_action(InputSettings *input, const ActionSettings *source, Report *report)
{
    const char *problem = NULL;
    if (input->action_count == INPUT_MAX_ACTIONS) {
        report_error(report, SETTINGS_PATH ":%d: a project may have %d actions; remove some",
                     source->line, INPUT_MAX_ACTIONS);
        return;
    }
    for (unsigned i = 0; i < input->action_count; i++) {
        problem = name_equal(input->actions[i].name, source->name) ? "another action has this name"
                                                                   : problem;
    }
    problem = is_good_name(source->name) ? problem : "this name is empty or too long";
    if (problem != NULL) {
        report_error(report, SETTINGS_PATH ":%d: action \"%s\": %s; rename it", source->line,
                     source->name, problem);
    }
    InputAction *action = &input->actions[input->action_count++];
    *action = (InputAction){
        .buttons = (uint16_t)source->buttons,
        .left = (uint16_t)source->left,
        .right = (uint16_t)source->right,
        .down = (uint16_t)source->down,
        .up = (uint16_t)source->up,
        .stick = (uint16_t)source->stick,
    };
    g_strlcpy(action->name, source->name, sizeof action->name);
}

static void describe_save(SaveSettings *save, const Project *project, Report *report)
{
    const ProjectSettings *settings = project->settings;
    const Asset *icon = settings->save.icon;
    const Asset *migration = settings->save.migration;
    g_autofree char *icon_file =
        icon != NULL ? g_build_filename(project->assets->folder, icon->path, NULL) : NULL;
    const SaveSource source = {
        .project_name = settings->name,
        .region = (Region)settings->region,
        .id = settings->save.id,
        .title = settings->save.title,
        .icon = icon_file,
        .game_version = (guint32)settings->save.version,
        .migration = migration != NULL ? strchr(migration->script_path, '/') + 1 : NULL,
    };
    g_autoptr(GError) error = NULL;
    if (!save_settings_compile(&source, save, &error)) {
        report_error(report, SETTINGS_PATH ":%d: %s", settings_line(settings, "save"),
                     error->message);
    }
}

void manifest_describe(Manifest *manifest, const Project *project, Report *report)
{
    const ProjectSettings *settings = project->settings;
    ManifestGame *game = &manifest->game;
    manifest->version = MANIFEST_VERSION;
    game->screen_width = (uint32_t)settings->screen_width;
    game->frame_vblanks = (uint32_t)(60 / settings->frame_rate);
    game->lua_heap = (uint32_t)settings->budgets.lua_heap / 8 * 8;
    game->packet_buffer = (uint32_t)settings->budgets.packets / 8 * 8;
    game->pal = settings->region == REGION_PAL;
    game->restart_music = settings->music.restart_after_load;
    game->input.dead_zone = (uint16_t)lround(settings->input.dead_zone * INPUT_ONE);
    game->input.analog = settings->input.analog;
    for (guint i = 0; i < settings->input.actions.count; i++) {
        describe_action(&game->input, (const ActionSettings *)settings->input.actions.items + i,
                        report);
    }
    describe_save(&game->save, project, report);
    loading_describe(&game->loading, project, report);
    describe_scenes(manifest, project, report);
    choose_start(manifest, project, report);
}

void manifest_note_asset(json_t *assets, const Asset *asset, const char *file)
{
    if (json_object_get(assets, asset->guid) == NULL) {
        json_object_set_new(assets, asset->guid, json_array());
    }
    json_array_append_new(json_object_get(assets, asset->guid), json_string(file));
}

static json_t *object_of(const JsonKey *keys, const guint8 *owner);

static json_t *hex_of(const guint8 *bytes, gsize size)
{
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    g_autoptr(GString) digits = g_string_new(NULL);
    for (gsize i = 0; i < size; i++) {
        g_string_append_printf(digits, "%02x", bytes[i]);
    }
    return json_string(digits->str);
}

static json_t *value_of(const JsonKey *key, const guint8 *owner)
{
    const guint8 *value = owner + key->offset;
    guint32 number = 0;
    switch (key->type) {
    case JSON_KEY_NUMBER:
        memcpy(&number, value, key->size);
        return json_integer(number);
    case JSON_KEY_BOOL:
        return json_boolean(*value);
    case JSON_KEY_TEXT:
        return json_string((const char *)value);
    case JSON_KEY_BYTES:
        return hex_of(value, key->size);
    case JSON_KEY_OBJECT:
        return object_of(key->keys, value);
    default:
        memcpy(&number, owner + key->count_offset, sizeof number);
        json_t *list = json_array();
        for (guint32 i = 0; i < number; i++) {
            json_array_append_new(list, object_of(key->keys, value + i * key->item_size));
        }
        return list;
    }
}

static json_t *object_of(const JsonKey *keys, const guint8 *owner)
{
    json_t *object = json_object();
    for (const JsonKey *key = keys; key->type != JSON_KEY_END; key++) {
        json_object_set_new(object, key->name, value_of(key, owner));
    }
    return object;
}

GBytes *manifest_write(const Manifest *manifest, const json_t *assets, Report *report)
{
    g_autoptr(json_t) root = object_of(manifest_keys, (const guint8 *)manifest);
    size_t opening = json_dumpb(root, NULL, 0, JSON_COMPACT) + strlen("\"assets\":");
    if (opening > LIMIT_MANIFEST_BUFFER) {
        report_error(report,
                     SETTINGS_PATH ":1: the list of scenes, tracks and actions takes %zu bytes, "
                                   "over the limit of %d; shorten their names",
                     opening, LIMIT_MANIFEST_BUFFER);
        return NULL;
    }
    json_object_set(root, "assets", (json_t *)assets);
    char *text = json_dumps(root, JSON_COMPACT);
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}
