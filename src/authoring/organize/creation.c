#include "authoring/organize/creation.h"

#include "authoring/organize/paths.h"
#include "authoring/organize/removal.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/files.h"
#include "project/meta.h"

typedef struct Creation {
    Edit *edit;
    GStrv paths;
    gboolean to_trash;
    char *stamp;      /* of the files as they were made */
    Removal *removal; /* while they are away */
} Creation;

/* A .meta does not count, since any scan may write one. */
static void add_stamp(GString *stamp, const char *file)
{
    gboolean is_folder = paths_is_folder(file, "");
    g_autoptr(GPtrArray) names = files_list(file);
    FileFacts facts = is_folder ? (FileFacts){0} : files_facts(file);
    g_string_append_printf(stamp, "%s %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT "\n", file,
                           facts.size, facts.modified);
    for (guint i = 0; i < names->len && is_folder; i++) {
        g_autofree char *inner = g_build_filename(file, names->pdata[i], NULL);
        if (!g_str_has_suffix(inner, META_SUFFIX)) {
            add_stamp(stamp, inner);
        }
    }
}

static char *take_stamp(const Creation *creation)
{
    GString *stamp = g_string_new(NULL);
    for (char **path = creation->paths; *path != NULL; path++) {
        g_autofree char *file = g_build_filename(creation->edit->folder, *path, NULL);
        add_stamp(stamp, file);
    }
    return g_string_free(stamp, FALSE);
}

static gboolean includes(const Creation *creation, const char *path)
{
    g_autofree char *asset = paths_described(path);
    return paths_is_within_any(asset, (const char *const *)creation->paths);
}

static gboolean is_untouched(const Creation *creation)
{
    g_autofree char *stamp = take_stamp(creation);
    gboolean untouched = strcmp(stamp, creation->stamp) == 0;
    for (guint i = 0; i < creation->edit->files->len; i++) {
        const EditFile *file = creation->edit->files->pdata[i];
        untouched &= !(file->unsaved && includes(creation, file->path));
    }
    return untouched;
}

static void take_away(Edit *edit, Creation *creation)
{
    if (creation->removal != NULL || !is_untouched(creation)) {
        edit_refuse(edit, "%s has been changed since, so Undo leaves it",
                    paths_name(*creation->paths));
        return;
    }
    g_autoptr(GError) error = NULL;
    creation->removal =
        removal_new(edit->folder, (const char *const *)creation->paths, creation->to_trash);
    if (!removal_run(creation->removal, &error)) {
        edit_refuse(edit, "%s", error->message);
    }
    if (edit->selected_asset != NULL && includes(creation, edit->selected_asset)) {
        edit_select_asset(edit, NULL);
    }
}

static void bring_back(Edit *edit, Creation *creation)
{
    g_autoptr(GError) error = NULL;
    if (!removal_restore(creation->removal, &error)) {
        edit_refuse(edit, "%s", error->message);
        return;
    }
    g_clear_pointer(&creation->removal, removal_free);
    g_free(creation->stamp);
    creation->stamp = take_stamp(creation);
}

static void replay(Edit *edit, void *data, gboolean undo)
{
    Creation *creation = data;
    if (undo) {
        take_away(edit, creation);
    } else if (creation->removal != NULL) {
        bring_back(edit, creation);
    }
    edit_refresh(edit);
}

/* What can no longer be redone is forgotten, or a new file at its path would come as a Reload. */
static void creation_free(void *data)
{
    Creation *creation = data;
    for (guint i = 0; i < creation->edit->files->len && creation->removal != NULL; i++) {
        const EditFile *file = creation->edit->files->pdata[i];
        if (file->disk == NULL && !file->unsaved && includes(creation, file->path)) {
            json_object_clear(file->root);
        }
    }
    g_clear_pointer(&creation->removal, removal_free);
    g_strfreev(creation->paths);
    g_free(creation->stamp);
    g_free(creation);
}

static void record(Edit *edit, const char *label, const char *const *paths, gboolean to_trash)
{
    if (*paths != NULL) {
        Creation *creation = g_new(Creation, 1);
        *creation = (Creation){edit, g_strdupv((char **)paths), to_trash, NULL, NULL};
        creation->stamp = take_stamp(creation);
        edit_begin(edit, label);
        edit_record(edit, replay, creation, creation_free);
        edit_end(edit);
    }
}

char *creation_add_folder(Edit *edit, const char *folder, const char *name)
{
    g_autofree char *path = paths_find_free(edit->folder, folder, name);
    g_autofree char *place = g_build_filename(edit->folder, path, NULL);
    g_autoptr(GError) error = NULL;
    if (!paths_check_name(name, &error) || !files_make_folder(place, &error)) {
        edit_refuse(edit, "%s", error->message);
        return NULL;
    }
    record(edit, "Create Folder", (const char *const[]){path, NULL}, FALSE);
    edit_refresh(edit);
    return g_steal_pointer(&path);
}

char *creation_add_asset_for(Edit *edit, const char *folder, const char *name, AssetKind kind)
{
    g_autofree char *stem = g_strdup(name);
    if (assets_kind_of(stem) == (int)kind) {
        stem[paths_stem_length(stem)] = '\0';
    }
    edit_begin(edit, "Create Asset");
    char *path = edit_create_asset(edit, folder, stem, kind);
    record(edit, NULL, (const char *const[]){path, NULL}, FALSE);
    edit_end(edit);
    return path;
}

char *creation_add_asset(Edit *edit, const char *folder, const char *name, AssetKind kind)
{
    g_autoptr(GError) error = NULL;
    if (!paths_check_name(name, &error)) {
        edit_refuse(edit, "%s", error->message);
        return NULL;
    }
    return creation_add_asset_for(edit, folder, name, kind);
}

gboolean creation_make_prefab(Edit *edit, EditId id, const char *folder)
{
    edit_begin(edit, "Make Prefab");
    gboolean made = edit_make_prefab(edit, id, folder);
    if (made) {
        const char *guid = json_string_value(json_object_get(edit_node(edit, id)->own, "prefab"));
        record(edit, NULL, (const char *const[]){assets_find(edit->assets, guid)->path, NULL},
               FALSE);
    }
    edit_end(edit);
    return made;
}

void creation_record_import(Edit *edit, const char *const *paths)
{
    record(edit, "Import", paths, TRUE);
}
