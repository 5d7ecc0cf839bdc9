/* Gathers what a scene's scripts name, checks those names, and writes its file of scripts. */
#include <string.h>

#include "format/crc32.h"
#include "format/name.h"
#include "format/path.h"
#include "format/scene.h"
#include "pipeline/blob.h"
#include "pipeline/scene_build.h"
#include "project/nearest.h"

/* A function whose first argument names an asset. */
typedef struct Naming {
    const char *callee;
    const char *noun;
    AssetKind kind;
    gboolean streaming;
    /* The file that such assets go into, if any script in the scene mentions `word`. They are found
     * by path. Those with no such file are on the disc anyway, and found by their stems. */
    const char *word;
    FileKind file;
    gboolean may_lack; /* the function answers for a missing one itself */
} Naming;

static const Naming namings[] = {
    {"require", "script", ASSET_SCRIPT, .word = "require", .file = FILE_SCRIPTS},
    {"Audio.PlayOneShot", "resident sound", ASSET_SOUND, .word = "PlayOneShot",
     .file = FILE_SOUNDS},
    {"Audio.PlayOneShotAt", "resident sound", ASSET_SOUND, .word = "PlayOneShotAt",
     .file = FILE_SOUNDS},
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
        PathMatch match = naming->word != NULL            ? path_match(asset->path, name)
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

static void check_call(const SceneBuild *build, const Asset *script, const ScriptCall *call,
                       const Naming *naming)
{
    const Assets *assets = build->project->assets;
    const Asset *rival = NULL;
    const Asset *named = find(assets, naming, call->argument, &rival);
    if (rival != NULL && naming->word != NULL) {
        report_error(build->report, "%s:%d: %s: \"%s\" may be %s or %s; add its folder to the name",
                     script->path, call->line, call->callee, call->argument, named->path,
                     rival->path);
    }
    if (named != NULL) {
        return;
    }
    Nearest nearest = {.typed = call->argument};
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        if (is_of(naming, asset)) {
            nearest_consider(&nearest, asset->stem);
        }
    }
    g_autofree char *advice = nearest_advice(&nearest, "add it to Assets/, or mend the name");
    (naming->may_lack ? report_warning : report_error)(
        build->report, "%s:%d: %s: there is no %s named \"%s\"; %s", script->path, call->line,
        call->callee, naming->noun, call->argument, advice);
}

/* NULL if it is broken. */
static const Script *held_script(const SceneBuild *build, guint index)
{
    return project_content(build->project, build->held[FILE_SCRIPTS]->pdata[index])->script;
}

static gboolean is_mentioned(const SceneBuild *build, const char *word)
{
    for (guint i = 0; i < build->held[FILE_SCRIPTS]->len; i++) {
        const Script *script = held_script(build, i);
        for (size_t j = 0; script != NULL && j < script->string_count; j++) {
            if (strcmp(script->strings[j], word) == 0) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* A literal may reach the function by way of a variable or a table, so every one counts. The list
 * of scripts grows on the way. */
static void gather(SceneBuild *build, const Naming *naming)
{
    for (guint i = 0; i < build->held[FILE_SCRIPTS]->len; i++) {
        const Script *script = held_script(build, i);
        for (size_t j = 0; script != NULL && j < script->string_count; j++) {
            const Asset *rival = NULL;
            const Asset *named = find(build->project->assets, naming, script->strings[j], &rival);
            if (named != NULL && rival == NULL) {
                scene_build_hold(build, naming->file, named);
            }
        }
    }
}

static void hold_preloads(SceneBuild *build)
{
    const Asset *const *preload = build->source->preload.items;
    for (guint i = 0; i < build->source->preload.count; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(namings) && preload[i] != NULL; j++) {
            if (namings[j].word != NULL && is_of(&namings[j], preload[i])) {
                scene_build_hold(build, namings[j].file, preload[i]);
            }
        }
    }
    if (build->project->settings->save.migration != NULL) {
        scene_build_hold(build, FILE_SCRIPTS, build->project->settings->save.migration);
    }
}

static void check_calls(const SceneBuild *build, const Asset *asset, const Script *script)
{
    for (size_t i = 0; i < script->call_count; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(namings); j++) {
            if (strcmp(script->calls[i].callee, namings[j].callee) == 0) {
                check_call(build, asset, &script->calls[i], &namings[j]);
            }
        }
    }
}

void scene_build_scripts(SceneBuild *build)
{
    hold_preloads(build);
    for (size_t i = 0; i < G_N_ELEMENTS(namings); i++) {
        if (namings[i].word != NULL && is_mentioned(build, namings[i].word)) {
            gather(build, &namings[i]);
        }
    }

    const GPtrArray *held = build->held[FILE_SCRIPTS];
    GByteArray *blob = blob_new(sizeof(ScriptFile));
    g_autofree ScriptEntry *entries = g_new0(ScriptEntry, held->len);
    for (guint i = 0; i < held->len; i++) {
        const Asset *asset = held->pdata[i];
        const Script *script = held_script(build, i);
        if (script != NULL) {
            gsize size = 0;
            const void *bytecode = g_bytes_get_data(script->bytecode, &size);
            entries[i].path = blob_add_text(blob, asset->path);
            entries[i].bytecode = blob_add(blob, bytecode, size, 1);
            entries[i].checksum = crc32_update(0, bytecode, size);
            budget_share(&build->budgets->budgets[BUDGET_RAM], asset->path, size);
            check_calls(build, asset, script);
        }
    }
    const ScriptFile file = {.scripts = blob_add(blob, entries, held->len, sizeof *entries)};
    build->files[FILE_SCRIPTS] = blob_finish(blob, FILE_SCRIPTS, &file, sizeof file);
}
