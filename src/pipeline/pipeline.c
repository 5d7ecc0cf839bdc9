#include "pipeline/pipeline.h"

#include <string.h>

#include "disc/interleave.h"
#include "disc/text.h"
#include "pipeline/manifest.h"
#include "pipeline/pack.h"
#include "pipeline/scene_build.h"
#include "pipeline/ui/loading.h"
#include "project/files.h"
#include "project/library.h"
#include "project/resource.h"

#define EXECUTABLE "POLYGON.EXE"

/* A build on its way to a disc. */
typedef struct Staging {
    const Project *project;
    Report *report;
    Manifest *manifest;
    GPtrArray *scenes; /* SceneBuild */
    GArray *tracks;    /* InterleaveSource */
    json_t *assets;    /* the manifest's */
    Disc *disc;
    GChecksum *fingerprint;
} Staging;

static void note(const Staging *staging, const char *text)
{
    g_checksum_update(staging->fingerprint, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void note_bytes(const Staging *staging, GBytes *bytes)
{
    g_checksum_update(staging->fingerprint, g_bytes_get_data(bytes, NULL),
                      (gssize)g_bytes_get_size(bytes));
}

static void stage(const Staging *staging, const char *path, GBytes *bytes)
{
    note(staging, path);
    note_bytes(staging, bytes);
    disc_add_file(staging->disc, path, bytes);
}

static char *scene_file_path(const Staging *staging, guint scene, int kind)
{
    return g_strdup_printf(MANIFEST_FOLDER "/%c/%s", FILE_FOLDERS[kind],
                           staging->manifest->scenes[scene].file);
}

static void compile_scenes(const Staging *staging)
{
    g_autoptr(GraphicsCache) cache = graphics_cache_new();
    guint count = staging->manifest->scene_count;
    for (guint i = 0; i < count && !report_should_stop(staging->report); i++) {
        SceneBuild *scene = scene_build(staging->project, staging->project->scenes->pdata[i], cache,
                                        staging->report);
        g_ptr_array_add(staging->scenes, scene);
        for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
            g_autofree char *path = scene_file_path(staging, i, kind);
            for (guint j = 0; j < scene->held[kind]->len; j++) {
                manifest_note_asset(staging->assets, scene->held[kind]->pdata[j], path);
            }
        }
        report_progress(staging->report, "Compiling scenes", i + 1, count);
    }
}

static void plan_music(const Staging *staging)
{
    const Project *project = staging->project;
    g_autoptr(GPtrArray) assets = g_ptr_array_new();
    for (guint i = 0; i < project->assets->list->len; i++) {
        Asset *asset = project->assets->list->pdata[i];
        const InterleaveSource source = {asset->script_path,
                                         project_content(project, asset)->sound};
        if (project_is_track(asset) && source.sound != NULL) {
            g_array_append_val(staging->tracks, source);
            g_ptr_array_add(assets, asset);
            note(staging, g_array_index(project->artifacts, Artifact, i).digest);
        }
    }
    g_autofree Track *tracks = g_new0(Track, assets->len);
    if (!interleave_plan((const InterleaveSource *)staging->tracks->data, assets->len, tracks,
                         staging->report)) {
        return;
    }
    g_checksum_update(staging->fingerprint, (const guchar *)tracks,
                      (gssize)(assets->len * sizeof *tracks));
    for (guint i = 0; i < assets->len; i++) {
        g_autofree char *path = g_strdup_printf(TRACK_FOLDER "/" TRACK_FILE_NAME, tracks[i].file);
        manifest_note_asset(staging->assets, assets->pdata[i], path);
        staging->manifest->tracks[staging->manifest->track_count++] = tracks[i];
    }
}

static void set_licence(const Staging *staging)
{
    const ProjectSettings *settings = staging->project->settings;
    const Assets *assets = staging->project->assets;
    const char *path = settings->licence_file;
    if (*path == '\0') {
        return;
    }
    if (!g_ptr_array_find_with_equal_func(assets->files, path, g_str_equal, NULL)) {
        report_error(staging->report,
                     SETTINGS_PATH
                     ":%d: licenseFile: there is no file \"%s\"; give "
                     "its path from the project's folder, such as \"Assets/license.dat\"",
                     settings_line(settings, "licenseFile"), path);
        return;
    }
    g_autofree char *file = g_build_filename(assets->folder, path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) licence = files_read_up_to(file, 1, &error);
    g_prefix_error(&error, "%s: ", path);
    if (licence == NULL || !disc_set_licence(staging->disc, path, licence, &error)) {
        report_error(staging->report, "%s", error->message);
        return;
    }
    note_bytes(staging, licence);
}

static void stage_runtime(const Staging *staging)
{
    char *boot_text = disc_boot_text(EXECUTABLE);
    g_autoptr(GBytes) boot = g_bytes_new_take(boot_text, strlen(boot_text));
    g_autoptr(GBytes) executable = resource_read(EXECUTABLE);
    stage(staging, "SYSTEM.CNF", boot);
    stage(staging, EXECUTABLE, executable);
}

static void lay_out_disc(const Staging *staging)
{
    g_autoptr(GBytes) manifest =
        manifest_write(staging->manifest, staging->assets, staging->report);
    if (manifest == NULL) {
        return;
    }
    stage(staging, MANIFEST_FOLDER "/" MANIFEST_NAME, manifest);
    g_autoptr(GBytes) picture = loading_picture(staging->project);
    if (picture != NULL) {
        stage(staging, MANIFEST_FOLDER "/" LOADING_NAME, picture);
    }
    for (guint i = 0; i < staging->scenes->len; i++) {
        const SceneBuild *scene = staging->scenes->pdata[i];
        for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
            g_autofree char *path = scene_file_path(staging, i, kind);
            g_autoptr(GBytes) packed = pack_file(scene->files[kind], (FileKind)kind);
            scene->budgets->disc_bytes +=
                file_sectors((uint32_t)g_bytes_get_size(packed)) * FILE_SECTOR;
            stage(staging, path, packed);
        }
    }
    interleave_add(staging->disc, (const InterleaveSource *)staging->tracks->data,
                   staging->manifest->tracks, staging->tracks->len);
    g_autoptr(GError) error = NULL;
    if (!disc_finish(staging->disc, &error)) {
        report_error(staging->report, "%s", error->message);
    }
}

gboolean pipeline_finish(Build *build, Report *report)
{
    const Project *project = build->project;
    const ProjectSettings *settings = build->settings;
    g_autofree Manifest *manifest = g_new0(Manifest, 1);
    g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func((GDestroyNotify)scene_build_free);
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(InterleaveSource));
    g_autoptr(json_t) assets = json_object();
    g_autoptr(GChecksum) fingerprint = g_checksum_new(G_CHECKSUM_SHA1);
    build->disc = disc_new(settings->name, (Region)settings->region);
    const Staging staging = {project, report, manifest,    scenes,
                             tracks,  assets, build->disc, fingerprint};

    manifest_describe(manifest, project, report);
    compile_scenes(&staging);
    plan_music(&staging);
    stage_runtime(&staging);
    /* Only those two have been noted yet. Another runtime may want its music laid out otherwise. */
    g_autoptr(GChecksum) music = g_checksum_copy(fingerprint);
    build->music_fingerprint = g_strdup(g_checksum_get_string(music));
    set_licence(&staging);
    if (!report_failed(report)) {
        lay_out_disc(&staging);
    }
    /* The region shows in this text. */
    g_autofree char *burning = disc_burning_text(settings->name, (Region)settings->region);
    note(&staging, burning);
    note(&staging, settings->name);
    build->fingerprint = g_strdup(g_checksum_get_string(fingerprint));

    for (guint i = 0; i < scenes->len; i++) {
        g_ptr_array_add(build->budgets,
                        g_steal_pointer(&((SceneBuild *)scenes->pdata[i])->budgets));
    }
    build->assets = project->artifacts->len;
    for (guint i = 0; i < build->assets; i++) {
        build->imported += (guint)g_array_index(project->artifacts, Artifact, i).fresh;
    }
    build->has_disc = !report_failed(report);
    return build->has_disc;
}

Build *pipeline_load(const char *folder, GHashTable *drafts, Report *report)
{
    g_autoptr(GError) error = NULL;
    GBytes *draft = drafts != NULL ? g_hash_table_lookup(drafts, SETTINGS_PATH) : NULL;
    g_autoptr(Document) document = draft != NULL ? document_parse(SETTINGS_PATH, draft, &error)
                                                 : settings_load_document(folder, &error);
    g_autoptr(LibraryLock) lock = document != NULL ? library_lock(folder, &error) : NULL;
    if (lock == NULL) {
        report_error(report, "%s", error->message);
        return NULL;
    }
    Assets *assets = assets_scan(folder, report);
    assets->drafts = drafts != NULL ? g_hash_table_ref(drafts) : NULL;
    Build *build = g_atomic_rc_box_new0(Build);
    build->folder = g_strdup(folder);
    build->settings = settings_read(g_steal_pointer(&document), assets, report);
    build->budgets = g_ptr_array_new_with_free_func((GDestroyNotify)budgets_free);
    g_autofree char *stem = disc_file_stem(build->settings->name);
    g_autofree char *cue = g_strconcat(stem, ".cue", NULL);
    build->cue = g_build_filename(folder, "Build", cue, NULL);
    build->project = project_load(build->settings, assets, report);
    return build;
}

static void drop_project(Project *project)
{
    Assets *assets = project->assets;
    project_free(project);
    assets_free(assets);
}

Build *pipeline_compile(const char *folder, Report *report)
{
    g_autoptr(Build) build = pipeline_load(folder, NULL, report);
    if (build == NULL || !pipeline_finish(build, report)) {
        return NULL;
    }
    g_clear_pointer(&build->project, drop_project);
    return g_steal_pointer(&build);
}

static void build_clear(void *data)
{
    Build *build = data;
    g_clear_pointer(&build->project, drop_project);
    g_free(build->folder);
    settings_free(build->settings);
    g_clear_pointer(&build->disc, disc_unref);
    g_ptr_array_unref(build->budgets);
    g_free(build->cue);
    g_free(build->fingerprint);
    g_free(build->music_fingerprint);
}

Build *build_ref(Build *build)
{
    return g_atomic_rc_box_acquire(build);
}

void build_unref(Build *build)
{
    g_atomic_rc_box_release_full(build, build_clear);
}
