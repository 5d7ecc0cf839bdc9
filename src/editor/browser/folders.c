/* The tree of folders, as a flat list of those whose parents are unfolded. */
#include "editor/browser/browser.h"
#include "editor/widgets.h"

enum { INDENT = 12 };

struct Folders {
    Browser *browser;
    GtkWidget *list;
    GtkStringList *paths;
    GtkSingleSelection *selection;
    GHashTable *rows;     /* the widgets that show a path now */
    GHashTable *unfolded; /* paths */
    GHashTable *parents;  /* the paths of those that hold a folder */
    char *revealed;
    gboolean showing;
};

static void show_row(void *row, G_GNUC_UNUSED void *same, void *user)
{
    const Folders *folders = user;
    const char *path = g_object_get_data(row, BROWSER_PATH);
    GtkWidget *arrow = gtk_widget_get_first_child(row);
    int depth = 0;
    for (const char *at = path; *at != '\0'; at++) {
        depth += *at == '/';
    }
    gtk_widget_set_margin_start(arrow, depth * INDENT);
    gtk_image_set_from_icon_name(
        GTK_IMAGE(arrow), !g_hash_table_contains(folders->parents, path)   ? NULL
                          : g_hash_table_contains(folders->unfolded, path) ? "pan-down-symbolic"
                                                                           : "pan-end-symbolic");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), paths_name(path));
}

/* Unfolds the way to a folder that has just come into view. */
static gboolean reveal(Folders *folders)
{
    const char *folder = folders->browser->folder;
    if (g_strcmp0(folders->revealed, folder) == 0) {
        return FALSE;
    }
    g_free(folders->revealed);
    folders->revealed = g_strdup(folder);
    for (const char *end = strchr(folder, '/'); end != NULL; end = strchr(end + 1, '/')) {
        g_hash_table_add(folders->unfolded, g_strndup(folder, (gsize)(end - folder)));
    }
    return TRUE;
}

void folders_show(Folders *folders)
{
    const GPtrArray *all = folders->browser->edit->assets->folders;
    gboolean is_new = reveal(folders);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    const char *folded = NULL;
    guint selected = GTK_INVALID_LIST_POSITION;
    g_hash_table_remove_all(folders->parents);
    for (guint i = 0; i < all->len; i++) {
        char *path = all->pdata[i];
        g_hash_table_add(folders->parents, g_path_get_dirname(path));
        if (folded == NULL || !paths_is_within(path, folded)) {
            selected = strcmp(path, folders->browser->folder) == 0 ? shown->len : selected;
            folded = g_hash_table_contains(folders->unfolded, path) ? NULL : path;
            g_ptr_array_add(shown, path);
        }
    }
    folders->showing = TRUE;
    widgets_fill_list(folders->paths, shown);
    gtk_single_selection_set_selected(folders->selection, selected);
    folders->showing = FALSE;
    g_hash_table_foreach(folders->rows, show_row, folders);
    if (is_new && selected != GTK_INVALID_LIST_POSITION) {
        gtk_widget_activate_action(folders->list, "list.scroll-to-item", "u", selected);
    }
}

static void on_selection(const Folders *folders)
{
    GtkStringObject *item = gtk_single_selection_get_selected_item(folders->selection);
    if (!folders->showing && !folders->browser->showing && item != NULL) {
        browser_go_to(folders->browser, gtk_string_object_get_string(item));
    }
}

static void set_unfolded(Folders *folders, const char *path, gboolean unfolded)
{
    (void)(unfolded ? g_hash_table_add(folders->unfolded, g_strdup(path))
                    : g_hash_table_remove(folders->unfolded, path));
    folders_show(folders);
}

static void toggle(Folders *folders, const char *path)
{
    set_unfolded(folders, path, !g_hash_table_contains(folders->unfolded, path));
}

static void on_activate(Folders *folders, guint position)
{
    toggle(folders, gtk_string_list_get_string(folders->paths, position));
}

static void on_arrow(Folders *folders, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x,
                     G_GNUC_UNUSED double y, GtkGesture *click)
{
    GtkWidget *arrow = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    toggle(folders, g_object_get_data(G_OBJECT(gtk_widget_get_parent(arrow)), BROWSER_PATH));
}

static gboolean on_key(Folders *folders, guint key)
{
    gboolean folds = key == GDK_KEY_Left || key == GDK_KEY_Right;
    if (folds) {
        set_unfolded(folders, folders->browser->folder, key == GDK_KEY_Right);
    }
    return folds;
}

static void set_up(Folders *folders, GtkListItem *item)
{
    GtkWidget *arrow = widgets_styled(gtk_image_new(), "dim-label");
    GtkWidget *icon = widgets_styled(gtk_image_new_from_icon_name("folder-symbolic"), "folder");
    widgets_on_press(arrow, G_CALLBACK(on_arrow), folders);
    gtk_list_item_set_child(item, widgets_row(4, arrow, icon, widgets_label(NULL, NULL), NULL));
}

static void bind_row(Folders *folders, GtkListItem *item)
{
    GtkWidget *row = gtk_list_item_get_child(item);
    const char *path = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_object_set_data_full(G_OBJECT(row), BROWSER_PATH, g_strdup(path), g_free);
    g_hash_table_add(folders->rows, row);
    show_row(row, NULL, folders);
}

static void unbind_row(const Folders *folders, GtkListItem *item)
{
    g_hash_table_remove(folders->rows, gtk_list_item_get_child(item));
}

static void folders_free(void *data)
{
    Folders *folders = data;
    g_hash_table_unref(folders->rows);
    g_hash_table_unref(folders->unfolded);
    g_hash_table_unref(folders->parents);
    g_free(folders->revealed);
    g_free(folders);
}

GtkWidget *folders_new(Browser *browser)
{
    Folders *folders = browser->folders = g_new(Folders, 1);
    *folders = (Folders){.browser = browser,
                         .paths = gtk_string_list_new(NULL),
                         .rows = g_hash_table_new(NULL, NULL),
                         .unfolded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .parents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_object_set_data_full(G_OBJECT(browser->editor), "folders", folders, folders_free);
    g_hash_table_add(folders->unfolded, g_strdup(PATHS_ROOT));
    folders->selection = gtk_single_selection_new(G_LIST_MODEL(folders->paths));
    gtk_single_selection_set_autoselect(folders->selection, FALSE);
    folders->list = gtk_list_view_new(
        GTK_SELECTION_MODEL(folders->selection),
        widgets_factory(G_CALLBACK(set_up), G_CALLBACK(bind_row), G_CALLBACK(unbind_row), folders));
    gtk_widget_set_name(folders->list, "folders");
    gtk_widget_add_css_class(folders->list, "hierarchy");
    g_signal_connect_swapped(folders->selection, "selection-changed", G_CALLBACK(on_selection),
                             folders);
    g_signal_connect_swapped(folders->list, "activate", G_CALLBACK(on_activate), folders);
    widgets_on_key(folders->list, GTK_PHASE_BUBBLE, G_CALLBACK(on_key), folders);
    GtkWidget *scroller = widgets_scroller(folders->list);
    gtk_widget_set_size_request(scroller, 90, -1);
    return scroller;
}
