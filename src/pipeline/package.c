/* Writes a build to Build/. Everything is first written beside its place, then renamed into it. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "disc/text.h"
#include "disc/write.h"
#include "pipeline/pipeline.h"
#include "project/error.h"
#include "project/files.h"
#include "project/library.h"

#define RECORD_NAME "package.json"
#define DRAFT_NAME ".draft"

typedef enum Output {
    OUTPUT_ROOT,
    OUTPUT_ISO,
    OUTPUT_BIN,
    OUTPUT_CUE,
    OUTPUT_BURNING,
    OUTPUT_COUNT
} Output;

/* The paths of the outputs of a disc whose files are called `stem`. */
static GStrv output_paths(const char *folder, const char *stem)
{
    static const char *const endings[] = {"disc_root", ".iso", ".bin", ".cue", "BURNING.txt"};
    GStrv paths = g_new0(char *, OUTPUT_COUNT + 1);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        paths[i] = g_strconcat(folder, G_DIR_SEPARATOR_S, endings[i][0] == '.' ? stem : "",
                               endings[i], NULL);
    }
    return paths;
}

static void stamp_tree(GChecksum *stamp, const char *path)
{
    FileFacts facts = files_facts(path);
    g_checksum_update(stamp, (const guchar *)&facts, sizeof facts);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return;
    }
    g_autoptr(GPtrArray) names = files_list(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
        stamp_tree(stamp, child);
    }
}

/* Differs for another build, and once anything has touched the outputs. */
static json_t *make_record(const Build *build, const char *stem, GStrv outputs)
{
    g_autoptr(GChecksum) stamp = g_checksum_new(G_CHECKSUM_SHA1);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        stamp_tree(stamp, outputs[i]);
    }
    return json_pack("{ss ss ss}", "stem", stem, "build", build->fingerprint, "files",
                     g_checksum_get_string(stamp));
}

typedef struct Staging {
    const Disc *disc;
    const char *folder;
} Staging;

/* Returns its error. */
static void *write_root(void *user)
{
    const Staging *staging = user;
    GError *error = NULL;
    disc_write_folder(staging->disc, staging->folder, &error);
    return error;
}

/* The images take longer, so theirs is the progress that is shown. */
static gboolean write_disc(const Disc *disc, GStrv paths, Report *report, GError **error)
{
    GThread *thread = g_thread_new("staging", write_root, &(Staging){disc, paths[OUTPUT_ROOT]});
    gboolean written = disc_write_images(disc, paths[OUTPUT_BIN], paths[OUTPUT_ISO], report, error);
    g_autoptr(GError) staging_error = g_thread_join(thread);
    return written && (staging_error == NULL || error_set(error, "%s", staging_error->message));
}

static gboolean write_outputs(const Build *build, GStrv paths, Report *report, GError **error)
{
    const ProjectSettings *settings = build->settings;
    g_autofree char *cue = disc_cue_text(settings->name);
    g_autofree char *burning = disc_burning_text(settings->name, (Region)settings->region);
    return files_write_text(paths[OUTPUT_CUE], cue, FILES_GENERATED, error) &&
           files_write_text(paths[OUTPUT_BURNING], burning, FILES_GENERATED, error) &&
           write_disc(build->disc, paths, report, error);
}

static gboolean move_outputs(GStrv drafts, GStrv outputs, GError **error)
{
    files_remove_tree(outputs[OUTPUT_ROOT]);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (g_rename(drafts[i], outputs[i]) != 0) {
            return error_set(error, "%s: cannot replace it: %s", outputs[i], g_strerror(errno));
        }
    }
    return TRUE;
}

/* A game that has been renamed leaves no disc of its old name. */
static void remove_renamed(const char *folder, const json_t *before, const char *stem)
{
    const char *recorded = json_string_value(json_object_get(before, "stem"));
    g_autofree char *old_stem = recorded != NULL ? disc_file_stem(recorded) : NULL;
    if (old_stem != NULL && g_ascii_strcasecmp(old_stem, stem) != 0) {
        g_auto(GStrv) old = output_paths(folder, old_stem);
        for (int i = OUTPUT_ISO; i <= OUTPUT_CUE; i++) {
            (void)g_remove(old[i]);
        }
    }
}

static gboolean package(const Build *build, Report *report, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(build->cue);
    if (!files_refuse_link(folder, error)) {
        return FALSE;
    }
    /* A build that was killed has left one. */
    g_autofree char *draft = g_build_filename(folder, DRAFT_NAME, NULL);
    files_remove_tree(draft);
    g_autofree char *stem = disc_file_stem(build->settings->name);
    g_auto(GStrv) outputs = output_paths(folder, stem);
    g_autoptr(json_t) before = library_load_json(build->folder, RECORD_NAME);
    g_autoptr(json_t) now = make_record(build, stem, outputs);
    if (json_equal(before, now)) {
        return TRUE;
    }
    g_auto(GStrv) drafts = output_paths(draft, stem);
    gboolean written =
        write_outputs(build, drafts, report, error) && move_outputs(drafts, outputs, error);
    files_remove_tree(draft);
    if (written) {
        remove_renamed(folder, before, stem);
        g_autoptr(json_t) after = make_record(build, stem, outputs);
        library_save_json(build->folder, RECORD_NAME, after, NULL);
    }
    return written;
}

gboolean pipeline_package(const Build *build, Report *report)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LibraryLock) lock = library_lock(build->folder, &error);
    if (lock == NULL || !package(build, report, &error)) {
        report_error(report, "%s", error->message);
        return FALSE;
    }
    return TRUE;
}
