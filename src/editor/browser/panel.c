#include "editor/browser/panel.h"

#include "editor/browser/browser.h"
#include "editor/widgets.h"

enum { FOLDERS_WIDTH = 170, MOST_CRUMBS = 4 };

gboolean browser_is_folder(const Browser *browser, const char *path)
{
    return g_hash_table_contains(browser->folder_paths, path);
}

static guint count_tiles(const Browser *browser)
{
    return g_list_model_get_n_items(G_LIST_MODEL(browser->paths));
}

GStrv browser_selected(const Browser *browser)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; i < count_tiles(browser); i++) {
        if (gtk_selection_model_is_selected(browser->selection, i)) {
            g_strv_builder_add(paths, gtk_string_list_get_string(browser->paths, i));
        }
    }
    return g_strv_builder_end(paths);
}

void browser_count_job(Browser *browser, int change)
{
    browser->jobs += (guint)change;
    g_object_set(browser->spinner, "visible", browser->jobs > 0, "spinning", browser->jobs > 0,
                 NULL);
}

void browser_remember(Browser *browser, const char *const *subject, const char *answer)
{
    GStrv old_subject = browser->subject;
    char *old_answer = browser->answer;
    browser->subject = g_strdupv((char **)subject);
    browser->answer = g_strdup(answer);
    g_strfreev(old_subject);
    g_free(old_answer);
}

static gboolean is_searching(const Browser *browser)
{
    return *gtk_editable_get_text(browser->search) != '\0';
}

static gboolean lies_in(const char *path, const char *folder)
{
    return paths_is_within(path, folder) && paths_name(path) == path + strlen(folder) + 1;
}

/* Each word must be in its name, or be its kind. */
static gboolean is_found(const Browser *browser, const char *path, char **words)
{
    int kind = assets_kind_of(path);
    gboolean found = TRUE;
    for (; *words != NULL && found; words++) {
        found = widgets_matches(paths_name(path), *words) ||
                (kind >= 0 && g_ascii_strcasecmp(*words, asset_types[kind].name) == 0) ||
                (g_ascii_strcasecmp(*words, "broken") == 0 &&
                 g_hash_table_contains(browser->broken, path));
    }
    return found;
}

static int compare_keys(const void *a, const void *b, void *keys)
{
    return strcmp(g_hash_table_lookup(keys, *(void *const *)a),
                  g_hash_table_lookup(keys, *(void *const *)b));
}

static GPtrArray *list_among(const Browser *browser, const GPtrArray *paths)
{
    g_auto(GStrv) words = g_strsplit(gtk_editable_get_text(browser->search), " ", -1);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GPtrArray *listed = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        char *path = paths->pdata[i];
        if (*words != NULL ? paths_name(path) != path && is_found(browser, path, words)
                           : lies_in(path, browser->folder)) {
            g_autofree char *folded = g_utf8_casefold(paths_name(path), -1);
            g_hash_table_insert(keys, path, g_utf8_collate_key_for_filename(folded, -1));
            g_ptr_array_add(listed, path);
        }
    }
    g_ptr_array_sort_with_data(listed, compare_keys, keys);
    return listed;
}

static void show_tiles(Browser *browser)
{
    g_autoptr(GPtrArray) paths = list_among(browser, browser->edit->assets->folders);
    g_ptr_array_extend_and_steal(paths, list_among(browser, browser->edit->assets->files));
    gboolean had_focus = gtk_widget_get_focus_child(browser->grid) != NULL;
    browser->showing = TRUE;
    widgets_fill_list(browser->paths, paths);
    browser->showing = FALSE;
    widgets_show_empty(browser->empty,
                       paths->len > 0 ? NULL
                       : is_searching(browser)
                           ? "No asset matches."
                           : "Drop models, pictures, sounds or fonts here, or use Import.");
    if (had_focus && gtk_widget_get_focus_child(browser->grid) == NULL) {
        gtk_widget_grab_focus(browser->grid);
    }
    tiles_show(browser);
}

static void on_crumb(Browser *browser, GObject *crumb)
{
    browser_go_to(browser, g_object_get_data(crumb, BROWSER_PATH));
}

static void show_crumbs(Browser *browser)
{
    widgets_clear(browser->crumbs);
    g_autofree char *path = g_strdup(browser->folder);
    for (int count = 1; count <= MOST_CRUMBS; count++) {
        GtkWidget *label = widgets_label(paths_name(path), count == 1 ? "section-title" : NULL);
        GtkWidget *crumb = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                        "focusable", FALSE, "tooltip-text", path, NULL);
        g_object_set_data_full(G_OBJECT(crumb), BROWSER_PATH, g_strdup(path), g_free);
        g_signal_connect_swapped(crumb, "clicked", G_CALLBACK(on_crumb), browser);
        gtk_box_prepend(browser->crumbs, crumb);
        if (strchr(path, '/') == NULL) {
            break;
        }
        *strrchr(path, '/') = '\0';
        gtk_box_prepend(browser->crumbs, widgets_label("/", "dim-label"));
    }
}

static void offer_commands(const Browser *browser)
{
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(browser->selection);
    guint64 count = gtk_bitset_get_size(selected);
    editor_enable(browser->editor, "open-asset", count == 1);
    editor_enable(browser->editor, "rename-asset", count == 1);
    editor_enable(browser->editor, "duplicate-assets", count > 0);
    editor_enable(browser->editor, "delete-assets", count > 0);
    editor_enable(browser->editor, "move-assets", count > 0);
}

static void show_selection(Browser *browser, const char *path)
{
    g_autoptr(GtkBitset) wanted = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, count_tiles(browser));
    for (guint i = 0; i < count_tiles(browser); i++) {
        if (g_strcmp0(path, gtk_string_list_get_string(browser->paths, i)) == 0) {
            gtk_bitset_add(wanted, i);
        }
    }
    browser->showing = TRUE;
    gtk_selection_model_set_selection(browser->selection, wanted, all);
    browser->showing = FALSE;
    if (!gtk_bitset_is_empty(wanted)) {
        gtk_widget_activate_action(browser->grid, "list.scroll-to-item", "u",
                                   gtk_bitset_get_minimum(wanted));
    }
    offer_commands(browser);
}

static void set_folder(Browser *browser, const char *folder)
{
    g_autofree char *before = browser->folder;
    browser->folder = g_strdup(folder);
    while (!browser_is_folder(browser, browser->folder) && strchr(browser->folder, '/') != NULL) {
        *strrchr(browser->folder, '/') = '\0';
    }
    if (g_strcmp0(before, browser->folder) != 0) {
        show_crumbs(browser);
    }
    show_tiles(browser);
    folders_show(browser->folders);
    offer_commands(browser);
}

void browser_go_to(Browser *browser, const char *folder)
{
    g_autofree char *kept = g_strdup(folder);
    gtk_editable_set_text(browser->search, "");
    set_folder(browser, kept);
    gtk_widget_activate_action(browser->grid, "list.scroll-to-item", "u", 0);
}

/* Goes to its folder too. `path` may be NULL. */
static void reveal(Browser *browser, const char *path)
{
    gboolean is_listed = path == NULL;
    for (guint i = 0; i < count_tiles(browser) && !is_listed; i++) {
        is_listed = strcmp(gtk_string_list_get_string(browser->paths, i), path) == 0;
    }
    if (!is_listed && g_str_has_prefix(path, PATHS_ROOT "/")) {
        g_autofree char *folder = g_path_get_dirname(path);
        browser_go_to(browser, folder);
    }
    show_selection(browser, path);
}

static void on_selection(Browser *browser)
{
    if (!browser->showing) {
        g_auto(GStrv) paths = browser_selected(browser);
        const char *shown = browser->edit->selected_asset;
        if (shown == NULL || !g_strv_contains((const char *const *)paths, shown)) {
            edit_select_asset(browser->edit, *paths);
        }
        offer_commands(browser);
    }
}

/* An error opens with its file's path, which may hold colons itself. */
static void note_errors(const Browser *browser, const Report *report)
{
    g_hash_table_remove_all(browser->broken);
    for (guint i = report->errors->len; i-- > 0;) {
        const char *message = report->errors->pdata[i];
        for (const char *end = strchr(message, ':'); end != NULL; end = strchr(end + 1, ':')) {
            g_autofree char *named = g_strndup(message, (gsize)(end - message));
            g_autofree char *path = paths_described(named);
            if (g_hash_table_contains(browser->edit->assets->by_path, path)) {
                g_hash_table_insert(browser->broken, g_steal_pointer(&path),
                                    g_utf8_make_valid(message, -1));
                break;
            }
        }
    }
}

static void on_change(void *user, unsigned changes)
{
    Browser *browser = user;
    const Edit *edit = browser->edit;
    if (changes & EDITOR_CLOSING) {
        browser->showing = TRUE;
        return;
    }
    if (changes & EDITOR_COMPILED) {
        note_errors(browser, editor_problems(browser->editor));
    }
    if (changes & EDIT_ASSETS) {
        g_hash_table_remove_all(browser->folder_paths);
        for (guint i = 0; i < edit->assets->folders->len; i++) {
            g_hash_table_add(browser->folder_paths, g_strdup(edit->assets->folders->pdata[i]));
        }
    }
    if (changes & EDIT_ASSETS || (changes & EDITOR_COMPILED && is_searching(browser))) {
        set_folder(browser, browser->folder != NULL ? browser->folder : PATHS_ROOT);
    } else if (changes & EDITOR_COMPILED) {
        tiles_show(browser);
    }
    if (changes & EDIT_SELECTION) {
        g_auto(GStrv) selected = browser_selected(browser);
        if (edit->selected_asset == NULL ||
            !g_strv_contains((const char *const *)selected, edit->selected_asset)) {
            reveal(browser, edit->selected_asset);
        }
    }
    thumbnails_want(browser->thumbnails);
}

static gboolean open_activated(void *editor)
{
    Browser *browser = g_object_get_data(editor, "browser");
    browser_open(browser, browser->activated);
    return G_SOURCE_REMOVE;
}

/* The tile takes the focus after this, which what is opened must take back. */
static void on_activate(Browser *browser, guint position)
{
    g_free(browser->activated);
    browser->activated = g_strdup(gtk_string_list_get_string(browser->paths, position));
    g_idle_add_full(G_PRIORITY_HIGH, open_activated, g_object_ref(browser->editor), g_object_unref);
}

static void on_press(Browser *browser, G_GNUC_UNUSED int presses, double x, double y,
                     GtkGestureSingle *click)
{
    gtk_widget_translate_coordinates(browser->grid, browser->panel, x, y, &x, &y);
    GtkWidget *tile = tiles_pick(browser, x, y);
    g_autofree char *path =
        g_strdup(tile != NULL ? g_object_get_data(G_OBJECT(tile), BROWSER_PATH) : NULL);
    gboolean for_menu = gtk_gesture_single_get_current_button(click) == GDK_BUTTON_SECONDARY;
    g_auto(GStrv) selected = browser_selected(browser);
    if (path == NULL || (for_menu && !g_strv_contains((const char *const *)selected, path))) {
        show_selection(browser, path);
        edit_select_asset(browser->edit, path);
    }
    if (for_menu) {
        browser_pop_menu(browser, x, y);
    }
}

static GtkWidget *make_grid(Browser *browser)
{
    browser->paths = gtk_string_list_new(NULL);
    browser->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(browser->paths)));
    browser->grid = gtk_grid_view_new(browser->selection, tiles_factory(browser));
    g_object_set(browser->grid, "name", "assets", "max-columns", 16, NULL);
    gtk_widget_add_css_class(browser->grid, "assets");
    g_signal_connect_swapped(browser->selection, "selection-changed", G_CALLBACK(on_selection),
                             browser);
    g_signal_connect_swapped(browser->grid, "activate", G_CALLBACK(on_activate), browser);
    gtk_gesture_single_set_button(widgets_on_press(browser->grid, G_CALLBACK(on_press), browser),
                                  0);
    browser->empty = widgets_empty("folder-symbolic", "");
    return widgets_list_area(browser->grid, browser->empty);
}

static void end_search(Browser *browser)
{
    gtk_editable_set_text(browser->search, "");
    reveal(browser, browser->edit->selected_asset);
    gtk_widget_grab_focus(browser->grid);
}

static void enter_results(Browser *browser)
{
    if (count_tiles(browser) > 0) {
        gtk_selection_model_select_item(browser->selection, 0, TRUE);
        gtk_widget_grab_focus(browser->grid);
    }
}

static void on_search(Browser *browser)
{
    show_tiles(browser);
    offer_commands(browser);
}

static GtkWidget *make_bar(Browser *browser)
{
    browser->create = widgets_plus("create-asset", "Create an asset",
                                   editor_menu(browser->editor, MENU_ASSETS_CREATE));
    gtk_menu_button_set_direction(GTK_MENU_BUTTON(browser->create), GTK_ARROW_UP);
    browser->crumbs = g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL);
    browser->spinner = g_object_new(GTK_TYPE_SPINNER, "visible", FALSE, NULL);
    browser->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", "name", "find-asset",
                     "width-chars", 6, "max-width-chars", 24, "tooltip-text",
                     "In all folders: by name, by a kind such as “sound”, or for “broken”", NULL);
    g_signal_connect_swapped(browser->search, "changed", G_CALLBACK(on_search), browser);
    g_signal_connect_swapped(browser->search, "activate", G_CALLBACK(enter_results), browser);
    g_signal_connect_swapped(browser->search, "stop-search", G_CALLBACK(end_search), browser);
    return widgets_bar(
        browser->create,
        editor_labelled_button(browser->editor, "import", "trigon-import-symbolic", "Import"),
        gtk_separator_new(GTK_ORIENTATION_VERTICAL), browser->crumbs, browser->spinner,
        browser->search, NULL);
}

static void browser_free(void *data)
{
    Browser *browser = data;
    thumbnails_free(browser->thumbnails);
    g_hash_table_unref(browser->folder_paths);
    g_hash_table_unref(browser->tiles);
    g_hash_table_unref(browser->broken);
    g_ptr_array_unref(browser->chosen);
    browser_remember(browser, NULL, NULL);
    g_free(browser->activated);
    g_free(browser->folder);
    g_free(browser);
}

GtkWidget *browser_panel_new(Editor *editor)
{
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){
        .editor = editor,
        .edit = editor_model(editor),
        .panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
        .folder_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .tiles = g_hash_table_new(NULL, NULL),
        .broken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .chosen = g_ptr_array_new_with_free_func(g_free),
    };
    g_object_set_data_full(G_OBJECT(editor), "browser", browser, browser_free);
    browser_add_commands(browser);
    GtkWidget *right = widgets_column(0, make_bar(browser), make_grid(browser), NULL);
    gtk_box_append(GTK_BOX(browser->panel),
                   widgets_split(GTK_ORIENTATION_HORIZONTAL, folders_new(browser), right, FALSE,
                                 FOLDERS_WIDTH));
    browser->thumbnails = thumbnails_new(browser);
    browser_accept_drops(browser);
    editor_watch(editor,
                 EDIT_ASSETS | EDIT_SELECTION | EDITOR_IMPORTED | EDITOR_COMPILED | EDITOR_CLOSING,
                 on_change, browser, browser->panel);
    on_change(browser, EDIT_ASSETS);
    return browser->panel;
}
