#include "pipeline/naming.h"

#include <string.h>

#include "engine/lua/binding.h"
#include "format/name.h"
#include "format/path.h"
#include "project/nearest.h"

/* A function whose first argument names an asset. */
typedef struct Naming {
    const char *callee;
    const char *noun;
    AssetKind kind;
    gboolean streaming;
    /* Such assets are found by path, and come with a scene whose scripts mention this word. Without
     * one, they are on the disc anyway, and found by their stems. */
    const char *word;
    gboolean may_lack; /* the function answers for a missing one itself */
} Naming;

static const Naming namings[] = {
    {"require", "script", ASSET_SCRIPT, .word = "require"},
    {"Audio.PlayOneShot", "resident sound", ASSET_SOUND, .word = "PlayOneShot"},
    {"Audio.PlayOneShotAt", "resident sound", ASSET_SOUND, .word = "PlayOneShotAt"},
    {"GameObject.Spawn", "prefab", ASSET_PREFAB, .word = "Spawn"},
    {"Music.Play", "streaming sound", ASSET_SOUND, .streaming = TRUE, .may_lack = TRUE},
    {"Scene.Load", "scene", ASSET_SCENE, .word = NULL},
};

static gboolean is_of(const Naming *naming, const Asset *asset)
{
    return asset->kind == naming->kind && project_is_track(asset) == naming->streaming;
}

/* The asset that `name` fits best. `rival` is another that it fits as well, or NULL. */
static const Asset *find(const Assets *assets, const Naming *naming, const char *name,
                         const Asset **rival)
{
    const Asset *best = NULL;
    PathMatch best_match = PATH_DIFFERS;
    *rival = NULL;
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        if (!is_of(naming, asset)) {
            continue;
        }
        PathMatch match = naming->word != NULL            ? path_match(asset->script_path, name)
                          : name_equal(asset->stem, name) ? PATH_SAME
                                                          : PATH_DIFFERS;
        if (match > best_match) {
            best = asset;
            best_match = match;
            *rival = NULL;
        } else if (match == best_match && best != NULL) {
            *rival = asset;
        }
    }
    return best;
}

static void include_named(SceneBuild *build, const Naming *naming, const char *name)
{
    const guint bit = 1U << (naming - namings);
    const guint sought = GPOINTER_TO_UINT(g_hash_table_lookup(build->sought, name));
    if (sought & bit) {
        return;
    }
    g_hash_table_insert(build->sought, (void *)name, GUINT_TO_POINTER(sought | bit));
    const Asset *rival = NULL;
    const Asset *named = find(build->project->assets, naming, name, &rival);
    if (named != NULL && rival == NULL) {
        scene_build_include(build, named);
    }
}

void naming_gather(SceneBuild *build)
{
    /* Sorted, so that the order of the scene's files does not depend on hashing. */
    g_autoptr(GList) strings =
        g_list_sort(g_hash_table_get_keys(build->names), (GCompareFunc)g_strcmp0);
    for (const Naming *naming = namings; naming < namings + G_N_ELEMENTS(namings); naming++) {
        gboolean mentioned =
            naming->word != NULL && g_hash_table_contains(build->strings, naming->word);
        for (const GList *string = strings; mentioned && string != NULL; string = string->next) {
            include_named(build, naming, string->data);
        }
        for (guint i = 0; mentioned && i < build->calls->len; i++) {
            const ScriptCall *call = build->calls->pdata[i];
            if (strcmp(call->callee, naming->callee) == 0) {
                include_named(build, naming, call->argument);
            }
        }
    }
}

/* For a name that is no asset's of that kind. */
static char *advise(const Assets *assets, const Naming *naming, const char *name)
{
    Naming other_way = *naming;
    other_way.streaming = !naming->streaming;
    const Asset *sound = find(assets, &other_way, name, &(const Asset *){NULL});
    if (sound != NULL) {
        return g_strdup_printf("play %s with %s, or turn \"streaming\" %s in its .meta",
                               sound->path, naming->streaming ? "Audio.PlayOneShot" : "Music.Play",
                               naming->streaming ? "on" : "off");
    }
    Nearest nearest = {.typed = name};
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        if (is_of(naming, asset) && name_equal(asset->stem, name) &&
            strlen(asset->script_path) >= PATH_SIZE) {
            return g_strdup_printf("scripts find paths of up to %d bytes, so shorten %s",
                                   PATH_SIZE - 1, asset->path);
        }
        if (is_of(naming, asset)) {
            nearest_consider(&nearest, asset->stem);
        }
    }
    return nearest_advice(&nearest, "add it to Assets/, or mend the name");
}

static void check_call(const SceneBuild *build, const Asset *script, const ScriptCall *call,
                       const Naming *naming)
{
    const Assets *assets = build->project->assets;
    const Asset *rival = NULL;
    const Asset *named = find(assets, naming, call->argument, &rival);
    if (rival != NULL && naming->word != NULL) {
        report_error(
            build->report,
            "%s:%d: %s: \"%s\" may be %s or %s; write more of its path, such as its folder "
            "or extension",
            script->path, call->line, call->callee, call->argument, named->path, rival->path);
    }
    if (named != NULL) {
        return;
    }
    g_autofree char *advice = advise(assets, naming, call->argument);
    (naming->may_lack ? report_warning : report_error)(
        build->report, "%s:%d: %s: there is no %s named \"%s\"; %s", script->path, call->line,
        call->callee, naming->noun, call->argument, advice);
}

static const Naming *naming_of(const char *callee)
{
    for (size_t i = 0; i < G_N_ELEMENTS(namings); i++) {
        if (strcmp(callee, namings[i].callee) == 0) {
            return &namings[i];
        }
    }
    return NULL;
}

void naming_check(const SceneBuild *build, const Asset *asset, const Script *script)
{
    for (const ScriptCall *call = script->calls; call < script->calls + script->call_count;
         call++) {
        if (naming_of(call->callee) != NULL) {
            check_call(build, asset, call, naming_of(call->callee));
        }
    }
}

gboolean naming_takes(const char *callee, const Asset *asset)
{
    return naming_of(callee) != NULL && is_of(naming_of(callee), asset);
}

const Asset *naming_resolve(const Assets *assets, const char *callee, const char *name)
{
    const Naming *naming = naming_of(callee);
    return naming != NULL ? find(assets, naming, name, &(const Asset *){NULL}) : NULL;
}

gboolean naming_fits(const Asset *asset, const char *path, const char *name)
{
    for (const Naming *naming = namings; naming < namings + G_N_ELEMENTS(namings); naming++) {
        if (is_of(naming, asset)) {
            return path_match(naming->word != NULL ? path : strrchr(path, '/') + 1, name) !=
                   PATH_DIFFERS;
        }
    }
    return FALSE;
}

/* The line of what looks like this callback but is none, or 0 if the real one is there too. */
static int find_false_callback(const Script *script, const char *callback)
{
    int line = 0;
    for (size_t i = 0; i < script->definition_count; i++) {
        const ScriptDefinition *definition = &script->definitions[i];
        const gboolean exact = strcmp(definition->name, callback) == 0;
        if (exact && !definition->is_local) {
            return 0;
        }
        if (exact || (!definition->is_local && name_equal(definition->name, callback))) {
            line = definition->line;
        }
    }
    return line;
}

void naming_check_callbacks(const SceneBuild *build, const Asset *asset, const Script *script)
{
    for (const Binding *callback = binding_callbacks.functions; callback->name != NULL;
         callback++) {
        const int line = find_false_callback(script, callback->name);
        if (line != 0) {
            report_warning(build->report,
                           "%s:%d: the engine will not call this function; write `function %s`",
                           asset->path, line, callback->name);
        }
    }
}
