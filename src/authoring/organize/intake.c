#include "authoring/organize/intake.h"

#include "authoring/organize/companions.h"
#include "authoring/organize/paths.h"
#include "project/document.h"
#include "project/error.h"
#include "project/files.h"
#include "project/meta.h"

typedef struct Intake {
    const char *project;
    IntakeClash clash;
    GHashTable *brought; /* the sources that came with a model */
    GStrvBuilder *added;
} Intake;

char *intake_destination(const char *folder, const char *source)
{
    g_autofree char *name = g_filename_display_basename(source);
    return g_strconcat(folder, "/", name, NULL);
}

/* Other engines have .meta files too, which are not JSON. */
static gboolean is_wanted(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    gboolean is_meta = g_str_has_suffix(name, META_SUFFIX);
    g_autoptr(Document) meta = is_meta ? document_load(folder, name, NULL) : NULL;
    return *name != '.' && (!is_meta || meta != NULL);
}

static gboolean is_same(const Intake *intake, const char *source, const char *path)
{
    g_autofree char *file = g_build_filename(intake->project, path, NULL);
    g_autofree char *here = files_digest(file);
    g_autofree char *there = here != NULL ? files_digest(source) : NULL;
    return here != NULL && g_strcmp0(here, there) == 0;
}

/* What the person chose may be a link, which stands for what it leads to. */
static gboolean copy_whole(const char *source, const char *part, GError **error)
{
    if (g_file_test(source, G_FILE_TEST_IS_DIR)) {
        g_autofree char *inside = g_build_filename(source, ".", NULL);
        return paths_copy(inside, part, is_wanted, error);
    }
    g_autoptr(GFile) from = g_file_new_for_path(source);
    g_autoptr(GFile) to = g_file_new_for_path(part);
    return g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

/* The outermost of a path and its folders that is not there yet, or NULL. */
static char *first_missing(const Intake *intake, const char *path)
{
    g_autofree char *file = g_build_filename(intake->project, path, NULL);
    if (g_file_test(file, G_FILE_TEST_EXISTS)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    char *outer = strcmp(folder, ".") != 0 ? first_missing(intake, folder) : NULL;
    return outer != NULL ? outer : g_strdup(path);
}

static gboolean copy(const Intake *intake, const char *source, const char *path, GError **error)
{
    if (is_same(intake, source, path)) {
        return TRUE;
    }
    g_autofree char *file = g_build_filename(intake->project, path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *missing = first_missing(intake, path);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *part = g_strconcat(folder, "/.", unique, NULL);
    gboolean copied = files_make_folder(folder, error) && copy_whole(source, part, error) &&
                      (!g_file_test(file, G_FILE_TEST_EXISTS) || paths_trash(file, error));
    g_autofree char *its_meta = g_strconcat(source, META_SUFFIX, NULL);
    g_autofree char *meta = g_strconcat(file, META_SUFFIX, NULL);
    if (copied && is_wanted(its_meta)) {
        paths_copy(its_meta, meta, NULL, NULL);
    }
    copied = copied && paths_move(part, file, error);
    files_remove_tree(part);
    if (copied && missing != NULL) {
        g_strv_builder_add(intake->added, missing);
    }
    return copied;
}

static char *companion_destination(const char *folder, const char *companion)
{
    g_autofree char *shown = g_filename_display_name(companion);
    return g_strconcat(folder, "/", shown + (g_str_has_prefix(shown, "../") ? strlen("../") : 0),
                       NULL);
}

/* A model whose files would clash with others gets a folder of its own. */
static char *bring_companions(const Intake *intake, const char *model, const char *folder,
                              GError **error)
{
    g_autofree char *home = g_path_get_dirname(model);
    g_autofree char *assets = g_build_filename(intake->project, PATHS_ROOT, NULL);
    g_autoptr(GPtrArray) companions =
        paths_is_within(model, assets) ? g_ptr_array_new() : companions_find(model);
    g_autofree char *own = intake_destination(folder, model);
    gboolean replaces =
        intake->clash == INTAKE_REPLACE && paths_is_taken(intake->project, own, NULL);
    gboolean clashes = FALSE;
    for (guint i = 0; i < companions->len && !replaces; i++) {
        g_autofree char *source = g_canonicalize_filename(companions->pdata[i], home);
        g_autofree char *path = companion_destination(folder, companions->pdata[i]);
        clashes |= paths_is_taken(intake->project, path, NULL) && !is_same(intake, source, path);
    }
    own[paths_stem_length(own)] = '\0';
    g_autofree char *place =
        clashes ? paths_find_free(intake->project, folder, paths_name(own)) : g_strdup(folder);
    for (guint i = 0; i < companions->len; i++) {
        char *source = g_canonicalize_filename(companions->pdata[i], home);
        g_autofree char *path = companion_destination(place, companions->pdata[i]);
        g_hash_table_add(intake->brought, source);
        if (!copy(intake, source, path, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&place);
}

static char *take(const Intake *intake, const char *source, const char *folder, GError **error)
{
    g_autofree char *target = g_build_filename(intake->project, folder, NULL);
    gboolean is_folder = g_file_test(source, G_FILE_TEST_IS_DIR);
    if (paths_is_within(target, source) || !g_file_test(source, G_FILE_TEST_EXISTS)) {
        error_set(error, is_folder ? "it cannot be copied into itself" : "it is not there");
        return NULL;
    }
    g_autofree char *place = !is_folder && assets_kind_of(source) == ASSET_MODEL
                                 ? bring_companions(intake, source, folder, error)
                                 : g_strdup(folder);
    if (place == NULL) {
        return NULL;
    }
    g_autofree char *named = intake_destination(place, source);
    g_autofree char *file = g_build_filename(intake->project, named, NULL);
    gboolean replaces =
        intake->clash == INTAKE_REPLACE && !is_folder && g_file_test(file, G_FILE_TEST_IS_REGULAR);
    g_autofree char *path =
        replaces ? g_strdup(named) : paths_find_free(intake->project, place, paths_name(named));
    return copy(intake, source, path, error) ? g_steal_pointer(&path) : NULL;
}

GStrv intake_copy(const char *project, const char *folder, const char *const *sources,
                  IntakeClash clash, GStrvBuilder *added, Report *report)
{
    g_autoptr(GHashTable) brought = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) arrived = g_strv_builder_new();
    const Intake intake = {project, clash, brought, added};
    /* Models go first, since they bring some of the rest. */
    for (int models = 1; models >= 0; models--) {
        for (const char *const *each = sources; *each != NULL; each++) {
            g_autofree char *source = g_canonicalize_filename(*each, NULL);
            g_autofree char *name = g_filename_display_basename(source);
            if ((assets_kind_of(name) == ASSET_MODEL) != models ||
                g_hash_table_contains(brought, source) || g_str_has_suffix(name, META_SUFFIX)) {
                continue;
            }
            g_autoptr(GError) error = NULL;
            g_autofree char *path = *name != '.' ? take(&intake, source, folder, &error) : NULL;
            if (path == NULL) {
                report_error(report, "%s was not imported: %s", name,
                             error != NULL ? error->message : "hidden files are passed over");
                continue;
            }
            g_strv_builder_add(arrived, path);
            if (assets_kind_of(path) < 0 && !paths_is_folder(project, path)) {
                report_warning(report,
                               "%s was copied, but is of no kind that Trigon reads; export it as "
                               "glTF, OBJ, FBX, PNG, JPEG, WAV, Ogg or the like",
                               path);
            }
        }
    }
    return g_strv_builder_end(arrived);
}
