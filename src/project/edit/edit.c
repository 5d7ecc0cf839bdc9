#include "project/edit/edit.h"

#include <string.h>

#include "format/name.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/recovery.h"
#include "project/edit/tree.h"
#include "project/error.h"
#include "project/library.h"
#include "project/settings.h"

/* What is wrong with the assets, or with Library/, is for the compile to report. */
Assets *edit_scan(const char *folder)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    library_vet(folder, NULL);
    return assets_scan(folder, report);
}

static EditFile *first_scene(Edit *edit)
{
    const char *start = json_string_value(json_object_get(edit->settings->root, "startScene"));
    const Asset *found =
        start != NULL ? assets_resolve(edit->assets, start, 1 << ASSET_SCENE, NULL) : NULL;
    const Asset *any = NULL;
    for (guint i = 0; i < edit->assets->list->len && found == NULL; i++) {
        const Asset *asset = edit->assets->list->pdata[i];
        if (asset->kind == ASSET_SCENE) {
            any = any != NULL ? any : asset;
            found = start != NULL && name_equal(asset->stem, start) ? asset : NULL;
        }
    }
    found = found != NULL ? found : any;
    return found != NULL ? edit_file(edit, found->path) : NULL;
}

/* Any other fault of project.json is for the person to mend in the editor. */
static gboolean refuse_newer(const char *folder, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(Document) settings = document_load(folder, SETTINGS_PATH, &problem);
    return settings != NULL || !g_error_matches(problem, TRIGON_ERROR, ERROR_NEWER_FILE) ||
           error_set(error, "%s", problem->message);
}

Edit *edit_open(const char *folder, GError **error)
{
    if (!settings_check_folder(folder, error) || !refuse_newer(folder, error) ||
        !library_vet(folder, error)) {
        return NULL;
    }
    Edit *edit = g_new0(Edit, 1);
    edit->folder = g_canonicalize_filename(folder, NULL);
    edit->claim = -1;
    edit->assets = edit_scan(edit->folder);
    edit->files = g_ptr_array_new_with_free_func((GDestroyNotify)edit_file_free);
    edit->selection = g_array_new(FALSE, FALSE, sizeof(EditId));
    edit->history = edit_history_new();
    edit->tree = edit_tree_new();
    edit->settings = edit_file(edit, SETTINGS_PATH);
    edit->scene = first_scene(edit);
    edit_tree_rebuild(edit);
    edit->changes = 0;
    return edit;
}

void edit_free(Edit *edit)
{
    edit_recovery_release(edit);
    edit_history_free(edit->history);
    edit_tree_free(edit->tree);
    g_ptr_array_unref(edit->files);
    g_array_unref(edit->selection);
    assets_free(edit->assets);
    g_free(edit->selected_asset);
    g_free(edit->refusal);
    g_free(edit->folder);
    g_free(edit);
}

/* A selected asset stays selected when it is moved. */
static void follow_selected_asset(Edit *edit, const Assets *before)
{
    const Asset *old = g_hash_table_lookup(before->by_path, edit->selected_asset);
    if (old != NULL && !g_hash_table_contains(edit->assets->by_path, old->path)) {
        const Asset *now = g_hash_table_lookup(edit->assets->by_guid, old->guid);
        edit_select_asset(edit, now != NULL ? now->path : NULL);
    }
}

static void take_assets(Edit *edit, Assets *assets)
{
    g_autoptr(Assets) before = edit->assets;
    edit->assets = assets;
    edit->scans++;
    if (edit->selected_asset != NULL) {
        follow_selected_asset(edit, before);
    }
    for (EditNode *node = edit_next(edit->root); node != NULL; node = edit_next(node)) {
        edit_tree_revise(edit, node);
    }
    edit_notify(edit, EDIT_ASSETS);
}

void edit_rescan(Edit *edit)
{
    take_assets(edit, edit_scan(edit->folder));
}

void edit_refresh(Edit *edit)
{
    edit_refresh_from(edit, NULL);
}

void edit_refresh_from(Edit *edit, Assets *scanned)
{
    if (edit_in_step(edit)) {
        g_clear_pointer(&scanned, assets_free);
        edit_history_refresh_later(edit->history);
        return;
    }
    take_assets(edit, scanned != NULL ? scanned : edit_scan(edit->folder));
    for (guint i = 0; i < edit->files->len; i++) {
        edit_file_follow_disk(edit, edit->files->pdata[i]);
    }
    if (edit->scene == NULL || (edit->scene->disk == NULL && !edit->scene->unsaved)) {
        edit_show(edit, first_scene(edit));
    }
    edit_tree_rebuild(edit);
}

void edit_show(Edit *edit, EditFile *scene)
{
    if (scene != edit->scene) {
        edit->scene = scene;
        edit_tree_rebuild(edit);
        edit_notify(edit, EDIT_SCENE);
    }
}

void edit_notify(Edit *edit, unsigned changes)
{
    edit->changes |= changes;
    if (edit->wake != NULL) {
        edit->wake(edit->user);
    }
}

gboolean edit_refuse(Edit *edit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(edit->refusal);
    edit->refusal = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    edit_notify(edit, EDIT_REFUSAL);
    return FALSE;
}

void edit_select(Edit *edit, const EditId *ids, guint count)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(EditId));
    for (guint i = 0; i < count; i++) {
        if (ids[i] != 0 && edit_node(edit, ids[i]) != NULL) {
            g_array_append_val(chosen, ids[i]);
        }
    }
    g_autoptr(GArray) before = edit->selection;
    edit->selection = chosen;
    if (edit->selected_asset != NULL || chosen->len != before->len ||
        (chosen->len > 0 && memcmp(chosen->data, before->data, chosen->len * sizeof *ids) != 0)) {
        g_clear_pointer(&edit->selected_asset, g_free);
        edit_notify(edit, EDIT_SELECTION);
    }
}

static guint find_selected(const Edit *edit, EditId id)
{
    guint i = 0;
    while (i < edit->selection->len && g_array_index(edit->selection, EditId, i) != id) {
        i++;
    }
    return i;
}

void edit_select_toggle(Edit *edit, EditId id)
{
    g_autoptr(GArray) ids = g_array_copy(edit->selection);
    if (edit_is_selected(edit, id)) {
        g_array_remove_index(ids, find_selected(edit, id));
    } else {
        g_array_append_val(ids, id);
    }
    edit_select(edit, (const EditId *)ids->data, ids->len);
}

void edit_select_asset(Edit *edit, const char *path)
{
    if (g_strcmp0(path, edit->selected_asset) != 0) {
        g_free(edit->selected_asset);
        edit->selected_asset = g_strdup(path);
        g_array_set_size(edit->selection, 0);
        edit_notify(edit, EDIT_SELECTION);
    }
}

gboolean edit_is_selected(const Edit *edit, EditId id)
{
    return find_selected(edit, id) < edit->selection->len;
}

EditId edit_selected(const Edit *edit)
{
    guint count = edit->selection->len;
    return count > 0 ? g_array_index(edit->selection, EditId, count - 1) : 0;
}
