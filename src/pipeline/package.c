/* Writes a build to Build/. Everything is first written beside its place, then renamed into it. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "disc/text.h"
#include "disc/write.h"
#include "format/track.h"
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
    return json_pack("{ss ss ss ss}", "stem", stem, "build", build->fingerprint, "music",
                     build->music_fingerprint, "files", g_checksum_get_string(stamp));
}

static gboolean agree(const json_t *record, const json_t *other, const char *key)
{
    return json_equal(json_object_get(record, key), json_object_get(other, key));
}

typedef struct Draft {
    const Build *build;
    GStrv paths;
    gboolean keeps_music; /* the files of music in the last disc_root are right as they are */
} Draft;

/* Returns its error. */
static void *write_root_and_iso(void *user)
{
    const Draft *draft = user;
    const Disc *disc = draft->build->disc;
    GError *error = NULL;
    if (disc_write_folder(disc, draft->paths[OUTPUT_ROOT], !draft->keeps_music, &error)) {
        disc_write_image(disc, DISC_ISO, draft->paths[OUTPUT_ISO], NULL, &error);
    }
    return error;
}

static gboolean write_disc(const Draft *draft, Report *report, GError **error)
{
    GThread *thread = g_thread_new("staging", write_root_and_iso, (void *)draft);
    gboolean written =
        disc_write_image(draft->build->disc, DISC_BIN, draft->paths[OUTPUT_BIN], report, error);
    g_autoptr(GError) other = g_thread_join(thread);
    return written && (other == NULL || error_set(error, "%s", other->message));
}

static gboolean write_outputs(const Draft *draft, Report *report, GError **error)
{
    const ProjectSettings *settings = draft->build->settings;
    GStrv paths = draft->paths;
    g_autofree char *cue = disc_cue_text(settings->name);
    g_autofree char *burning = disc_burning_text(settings->name, (Region)settings->region);
    return files_write_text(paths[OUTPUT_CUE], cue, FILES_GENERATED, error) &&
           files_write_text(paths[OUTPUT_BURNING], burning, FILES_GENERATED, error) &&
           write_disc(draft, report, error);
}

static gboolean move(const char *from, const char *to, GError **error)
{
    return g_rename(from, to) == 0 ||
           error_set(error, "%s: cannot replace it: %s", to, g_strerror(errno));
}

static gboolean move_outputs(const Draft *draft, GStrv outputs, GError **error)
{
    g_autofree char *music = g_build_filename(outputs[OUTPUT_ROOT], TRACK_FOLDER, NULL);
    if (draft->keeps_music && g_file_test(music, G_FILE_TEST_IS_DIR)) {
        g_autofree char *place = g_build_filename(draft->paths[OUTPUT_ROOT], TRACK_FOLDER, NULL);
        files_remove_tree(place);
        if (!move(music, place, error)) {
            return FALSE;
        }
    }
    files_remove_tree(outputs[OUTPUT_ROOT]);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!move(draft->paths[i], outputs[i], error)) {
            return FALSE;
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
    g_autofree char *workplace = g_build_filename(folder, DRAFT_NAME, NULL);
    files_remove_tree(workplace);
    g_autofree char *stem = disc_file_stem(build->settings->name);
    g_auto(GStrv) outputs = output_paths(folder, stem);
    g_autoptr(json_t) before = library_load_json(build->folder, RECORD_NAME);
    g_autoptr(json_t) now = make_record(build, stem, outputs);
    if (json_equal(before, now)) {
        return TRUE;
    }
    g_auto(GStrv) drafts = output_paths(workplace, stem);
    const Draft draft = {build, drafts, agree(before, now, "files") && agree(before, now, "music")};
    gboolean written = write_outputs(&draft, report, error) && move_outputs(&draft, outputs, error);
    files_remove_tree(workplace);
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
