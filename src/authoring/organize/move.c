#include "authoring/organize/move.h"

#include <glib/gstdio.h>

#include "authoring/organize/paths.h"
#include "authoring/organize/rewrite.h"
#include "project/edit/history.h"
#include "project/error.h"
#include "project/files.h"
#include "project/meta.h"

/* The file has a .meta at every moment, so that neither a crash nor a build that is under way can
 * cost it its GUID. */
static gboolean move_file(const char *project, const char *from, const char *to, GError **error)
{
    if (paths_is_taken(project, to, from)) {
        return error_set(error, "%s is there already", to);
    }
    g_autofree char *source = g_build_filename(project, from, NULL);
    g_autofree char *place = g_build_filename(project, to, NULL);
    g_autofree char *old_meta = g_strconcat(source, META_SUFFIX, NULL);
    g_autofree char *new_meta = g_strconcat(place, META_SUFFIX, NULL);
    g_autoptr(GBytes) meta = files_read(old_meta, NULL);
    if (meta != NULL && !files_write(new_meta, meta, FILES_GENERATED, error)) {
        return FALSE;
    }
    gboolean moved = paths_move(source, place, error);
    if (meta != NULL) {
        (void)g_remove(moved ? old_meta : new_meta);
    }
    return moved;
}

static GHashTable *new_moves(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Returns the moves that were made. */
static GHashTable *relocate(Edit *edit, GHashTable *moves, gboolean back)
{
    GHashTable *made = new_moves();
    GHashTableIter each;
    g_hash_table_iter_init(&each, moves);
    for (void *ends[2]; g_hash_table_iter_next(&each, &ends[back], &ends[!back]);) {
        g_autoptr(GError) error = NULL;
        if (move_file(edit->folder, ends[0], ends[1], &error)) {
            g_hash_table_insert(made, g_strdup(ends[0]), g_strdup(ends[1]));
        } else {
            edit_refuse(edit, "%s stays as it is: %s", paths_name(ends[0]), error->message);
        }
    }
    rewrite_references(edit, made);
    g_autofree char *selected =
        edit->selected_asset != NULL ? rewrite_path(made, edit->selected_asset) : NULL;
    if (selected != NULL) {
        edit_select_asset(edit, selected);
    }
    edit_refresh(edit);
    return made;
}

static void replay(Edit *edit, void *moves, gboolean undo)
{
    g_hash_table_unref(relocate(edit, moves, undo));
}

static gboolean perform(Edit *edit, GHashTable *moves, const char *label)
{
    g_autoptr(GHashTable) made = relocate(edit, moves, FALSE);
    if (g_hash_table_size(made) > 0) {
        edit_begin(edit, label);
        edit_record(edit, replay, g_hash_table_ref(made), (GDestroyNotify)g_hash_table_unref);
        edit_end(edit);
    }
    return g_hash_table_size(made) > 0;
}

char *move_rename(Edit *edit, const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    if (!paths_check_name(name, &error)) {
        edit_refuse(edit, "%s", error->message);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *to = g_strconcat(folder, "/", name, NULL);
    g_autoptr(GHashTable) moves = new_moves();
    g_hash_table_insert(moves, g_strdup(path), g_strdup(to));
    return strcmp(path, to) == 0 || perform(edit, moves, "Rename Asset") ? g_steal_pointer(&to)
                                                                         : NULL;
}

void move_into(Edit *edit, const char *const *paths, const char *folder)
{
    g_autoptr(GHashTable) moves = new_moves();
    for (const char *const *path = paths; *path != NULL; path++) {
        g_autofree char *to = g_strconcat(folder, "/", paths_name(*path), NULL);
        g_autofree char *above = g_path_get_dirname(*path);
        if (paths_is_within(folder, *path)) {
            edit_refuse(edit, "%s cannot be moved into itself", paths_name(*path));
        } else if (strcmp(to, *path) != 0 && !paths_is_within_any(above, paths)) {
            g_hash_table_insert(moves, g_strdup(*path), g_steal_pointer(&to));
        }
    }
    if (g_hash_table_size(moves) > 0) {
        perform(edit, moves, "Move Assets");
    }
}
