#include "authoring/organize/removal.h"

#include "authoring/organize/paths.h"
#include "project/edit/history.h"
#include "project/files.h"
#include "project/library.h"
#include "project/meta.h"

#define SHELVES "deleted"

struct Removal {
    char *project, *shelf;
    GPtrArray *paths;
    gboolean to_trash;
    guint removed; /* how many of the paths are on the shelf */
};

Removal *removal_new(const char *project, const char *const *paths, gboolean to_trash)
{
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat(SHELVES "/", unique, NULL);
    Removal *removal = g_new(Removal, 1);
    *removal = (Removal){g_strdup(project), library_path(project, name),
                         g_ptr_array_new_with_free_func(g_free), to_trash, 0};
    for (const char *const *path = paths; *path != NULL; path++) {
        g_autofree char *above = g_path_get_dirname(*path);
        g_autofree char *meta = g_strconcat(*path, META_SUFFIX, NULL);
        const char *const both[] = {*path, meta};
        for (int i = 0; i < 2 && !paths_is_within_any(above, paths); i++) {
            g_autofree char *file = g_build_filename(project, both[i], NULL);
            if (g_file_test(file, G_FILE_TEST_EXISTS)) {
                g_ptr_array_add(removal->paths, g_strdup(both[i]));
            }
        }
    }
    return removal;
}

static char *place_of(const Removal *removal, const char *folder, guint index)
{
    return g_build_filename(folder, removal->paths->pdata[index], NULL);
}

void removal_free(Removal *removal)
{
    files_remove_tree(removal->shelf);
    g_ptr_array_unref(removal->paths);
    g_free(removal->shelf);
    g_free(removal->project);
    g_free(removal);
}

void removal_sweep(const char *project)
{
    g_autofree char *shelves = library_path(project, SHELVES);
    files_remove_tree(shelves);
}

gboolean removal_run(Removal *removal, GError **error)
{
    for (; removal->removed < removal->paths->len; removal->removed++) {
        g_autofree char *file = place_of(removal, removal->project, removal->removed);
        g_autofree char *copy = place_of(removal, removal->shelf, removal->removed);
        g_autofree char *folder = g_path_get_dirname(copy);
        files_remove_tree(copy);
        if (!(removal->to_trash
                  ? files_make_folder(folder, error) && paths_copy(file, copy, NULL, error) &&
                        paths_trash(file, error)
                  : paths_move(file, copy, error))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Backwards, so that a .meta is there before its file. */
gboolean removal_restore(Removal *removal, GError **error)
{
    for (; removal->removed > 0; removal->removed--) {
        g_autofree char *file = place_of(removal, removal->project, removal->removed - 1);
        g_autofree char *copy = place_of(removal, removal->shelf, removal->removed - 1);
        g_autofree char *described = paths_described(file);
        /* A scan that was under way as the file went may have written it a new .meta. */
        if (!g_file_test(described, G_FILE_TEST_EXISTS)) {
            files_remove_tree(file);
        }
        if (!paths_move(copy, file, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void replay(Edit *edit, void *removal, gboolean undo)
{
    g_autoptr(GError) error = NULL;
    if (!(undo ? removal_restore : removal_run)(removal, &error)) {
        edit_refuse(edit, "%s", error->message);
    }
    edit_refresh(edit);
}

void removal_record(Edit *edit, Removal *removal)
{
    if (removal->removed == 0) {
        removal_free(removal);
        return;
    }
    g_ptr_array_set_size(removal->paths, (int)removal->removed);
    edit_begin(edit, "Delete Assets");
    edit_record(edit, replay, removal, (GDestroyNotify)removal_free);
    edit_end(edit);
    edit_refresh(edit);
}
