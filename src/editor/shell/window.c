#include <string.h>

#include "authoring/organize/paths.h"
#include "editor/shell/shell.h"
#include "editor/work.h"
#include "player/play/watcher.h"
#include "project/edit/file.h"
#include "project/edit/recovery.h"
#include "project/edit/tree.h"
#include "project/library.h"
#include "project/meta.h"

#define LAST_SCENE_FILE "last-scene.json"

G_DEFINE_FINAL_TYPE(Editor, editor, ADW_TYPE_APPLICATION_WINDOW)

typedef struct Watch {
    unsigned mask;
    EditorWatcher *watcher;
    void *user;
    GWeakRef owner;
} Watch;

Edit *editor_model(Editor *editor)
{
    return editor->edit;
}

double *editor_focus_point(Editor *editor)
{
    return editor->focus_point;
}

static void watch_free(void *data)
{
    g_weak_ref_clear(&((Watch *)data)->owner);
    g_free(data);
}

void editor_watch(Editor *editor, unsigned mask, EditorWatcher *watcher, void *user,
                  GtkWidget *owner)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){.mask = mask, .watcher = watcher, .user = user};
    g_weak_ref_init(&watch->owner, owner);
    g_ptr_array_add(editor->watchers, watch);
}

void shell_tell(Editor *editor, unsigned changes)
{
    /* Watchers come, and their owners go, while others are being told. */
    for (guint i = 0, count = editor->watchers->len; i < count; i++) {
        Watch *watch = editor->watchers->pdata[i];
        g_autoptr(GObject) owner = watch->mask & changes ? g_weak_ref_get(&watch->owner) : NULL;
        if (owner != NULL) {
            watch->watcher(watch->user, changes);
        }
    }
}

static gboolean tell_changes(void *user)
{
    Editor *editor = user;
    unsigned changes = editor->edit->changes;
    editor->edit->changes = 0;
    editor->telling = 0;
    shell_tell(editor, changes);
    for (guint i = editor->watchers->len; i-- > 0;) {
        g_autoptr(GObject) owner = g_weak_ref_get(&((Watch *)editor->watchers->pdata[i])->owner);
        if (owner == NULL) {
            g_ptr_array_remove_index(editor->watchers, i);
        }
    }
    return G_SOURCE_REMOVE;
}

/* Ahead of the next event too, so that no panel acts on what it has not been told. */
static void wake(void *user)
{
    Editor *editor = user;
    if (editor->telling == 0 && !editor->closing) {
        editor->telling = g_idle_add_full(G_PRIORITY_HIGH, tell_changes, editor, NULL);
    }
}

/* With thousands of assets a scan takes long enough to be felt, and every save brings one. */
typedef struct Scan {
    Editor *editor;
    char *folder;
    guint scans, changes; /* the model's and the editor's, when it began */
    Assets *assets;
} Scan;

static void run_scan(void *data)
{
    Scan *scan = data;
    scan->assets = edit_scan(scan->folder);
}

static void start_scan(Editor *editor);

static void end_scan(void *data, gboolean wanted)
{
    g_autofree Scan *scan = data;
    Editor *editor = scan->editor;
    g_free(scan->folder);
    if (wanted && scan->scans == editor->edit->scans && scan->changes == editor->disk_changes) {
        editor->disk_changes = 0;
        edit_refresh_from(editor->edit, scan->assets);
        return;
    }
    assets_free(scan->assets);
    if (wanted) {
        start_scan(editor);
    }
}

static void start_scan(Editor *editor)
{
    Scan *scan = g_new(Scan, 1);
    *scan = (Scan){editor, g_strdup(editor->edit->folder), editor->edit->scans,
                   editor->disk_changes, NULL};
    work_start(GTK_WIDGET(editor), run_scan, end_scan, scan);
}

static gboolean refresh(void *user)
{
    Editor *editor = user;
    if (!editor->closing && editor->disk_changes++ == 0) {
        start_scan(editor);
    }
    return G_SOURCE_REMOVE;
}

static void on_disk_changed(void *editor)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, refresh, g_object_ref(editor), g_object_unref);
}

static void on_style_changed(const Editor *editor)
{
    edit_notify(editor->edit, EDITOR_STYLE);
}

static void show_title(Editor *editor)
{
    const Edit *edit = editor->edit;
    const char *name = json_string_value(json_object_get(edit->settings->root, "name"));
    g_autofree char *folder = g_filename_display_basename(edit->folder);
    g_autofree char *scene = edit->scene != NULL ? g_path_get_basename(edit->scene->path) : NULL;
    g_autofree char *title = g_strdup_printf(
        "%s%s%s%s – Trigon", edit_count_unsaved(edit) > 0 ? "• " : "", scene != NULL ? scene : "",
        scene != NULL ? " – " : "", name != NULL ? name : folder);
    gtk_window_set_title(GTK_WINDOW(editor), title);
}

static void on_change(void *user, unsigned changes)
{
    Editor *editor = user;
    if (changes & EDIT_REFUSAL) {
        editor_toast(editor, "%s", editor->edit->refusal);
    }
    show_title(editor);
}

void editor_toast(Editor *editor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    if (editor->toast != NULL) {
        adw_toast_dismiss(editor->toast);
    }
    g_clear_weak_pointer(&editor->toast);
    g_set_weak_pointer(&editor->toast, adw_toast_new(markup));
    adw_toast_set_timeout(editor->toast, 4);
    adw_toast_overlay_add_toast(editor->toasts, editor->toast);
}

void editor_set_text_opener(Editor *editor, EditorOpener *opener, void *user)
{
    editor->open_text = opener;
    editor->open_text_user = user;
}

void editor_show_folder(Editor *editor, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_build_filename(editor->edit->folder, path, NULL);
    g_autofree char *uri = g_file_get_uri(folder);
    if (g_file_query_exists(folder, NULL)) {
        gtk_show_uri(GTK_WINDOW(editor), uri, GDK_CURRENT_TIME);
    } else {
        editor_toast(editor, "There is no %s folder yet", path);
    }
}

static void open_scene(Editor *editor, EditFile *file, int line)
{
    Edit *edit = editor->edit;
    edit_show(edit, file);
    if (line > 0) {
        EditId id = edit_node_at_line(edit, line);
        edit_select(edit, &id, 1);
    }
    editor_show_panel(editor, "scene");
}

void editor_open(Editor *editor, const char *path, int line)
{
    Edit *edit = editor->edit;
    int kind = assets_kind_of(path);
    gboolean is_meta = g_str_has_suffix(path, META_SUFFIX);
    gboolean is_settings = strcmp(path, SETTINGS_PATH) == 0;
    gboolean is_scene = kind == ASSET_SCENE || kind == ASSET_PREFAB;
    EditFile *file =
        is_scene || is_meta || is_settings || kind == ASSET_MATERIAL ? edit_file(edit, path) : NULL;
    if (file != NULL && file->newer) {
        edit_refuse(edit, "%s", file->problem);
    } else if (kind == ASSET_SCRIPT || (file != NULL && file->problem != NULL)) {
        editor->open_text(editor->open_text_user, path, line);
    } else if (is_scene) {
        open_scene(editor, file, line);
    } else if (is_settings) {
        settings_window_show(editor);
    } else {
        g_autofree char *asset = paths_described(path);
        edit_select_asset(edit, asset);
    }
}

static void show_last_scene(Edit *edit)
{
    g_autoptr(json_t) last = library_load_json(edit->folder, LAST_SCENE_FILE);
    const char *guid = json_string_value(json_object_get(last, "guid"));
    const Asset *scene =
        guid != NULL ? assets_resolve(edit->assets, guid, 1 << ASSET_SCENE, NULL) : NULL;
    if (scene != NULL) {
        edit_show(edit, edit_file(edit, scene->path));
        edit->changes = 0;
    }
}

static void remember_scene(const Edit *edit)
{
    if (edit->scene != NULL && !edit_shows_prefab(edit)) {
        g_autoptr(json_t) last = json_pack("{ss}", "guid", edit->scene->guid);
        library_save_json(edit->folder, LAST_SCENE_FILE, last, NULL);
    }
}

Editor *shell_new(Edit *edit)
{
    show_last_scene(edit);
    Editor *editor = g_object_new(editor_get_type(), NULL);
    editor->edit = edit;
    edit->wake = wake;
    edit->user = editor;
    editor->compiler = compiler_new(editor);
    editor->disk = watcher_new(edit->folder, on_disk_changed, editor);
    commands_add(editor);
    layout_fill(editor);
    editor_watch(editor, EDIT_REFUSAL | EDIT_FILES | EDIT_SCENE | EDIT_HISTORY, on_change, editor,
                 GTK_WIDGET(editor));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(on_style_changed), editor, G_CONNECT_SWAPPED);
    show_title(editor);
    return editor;
}

void shell_destroy(Editor *editor)
{
    layout_remember(editor);
    remember_scene(editor->edit);
    gtk_window_set_focus(GTK_WINDOW(editor), NULL);
    editor->closing = TRUE;
    shell_tell(editor, EDITOR_CLOSING);
    g_clear_handle_id(&editor->telling, g_source_remove);
    edit_recovery_release(editor->edit);
    g_clear_pointer(&editor->disk, watcher_free);
    g_clear_weak_pointer(&editor->toast);
    if (editor->settings != NULL) {
        gtk_window_destroy(editor->settings);
    }
    gtk_window_destroy(GTK_WINDOW(editor));
}

static void finalize(GObject *object)
{
    Editor *editor = TRIGON_EDITOR(object);
    compiler_free(editor->compiler);
    for (int i = 0; i < MENU_COUNT; i++) {
        g_object_unref(editor->menus[i]);
    }
    g_array_unref(editor->actions);
    g_hash_table_unref(editor->panels);
    g_ptr_array_unref(editor->watchers);
    edit_free(editor->edit);
    G_OBJECT_CLASS(editor_parent_class)->finalize(object);
}

static void editor_class_init(EditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void editor_init(Editor *editor)
{
    editor->watchers = g_ptr_array_new_with_free_func(watch_free);
    editor->actions = g_array_new(FALSE, FALSE, sizeof(ShellAction));
    editor->panels = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < MENU_COUNT; i++) {
        editor->menus[i] = g_menu_new();
    }
    gtk_widget_add_css_class(GTK_WIDGET(editor), "trigon");
}
