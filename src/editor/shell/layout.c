/* Where the panels stand: four docks of tabs, between a header and a status bar. */
#include <string.h>

#include "editor/browser/panel.h"
#include "editor/budgets/panel.h"
#include "editor/game/panel.h"
#include "editor/hierarchy/hierarchy.h"
#include "editor/inspector/inspector.h"
#include "editor/preferences.h"
#include "editor/scene/panel.h"
#include "editor/script/panel.h"
#include "editor/shell/shell.h"
#include "editor/widgets.h"

typedef enum Dock { DOCK_LEFT, DOCK_CENTRE, DOCK_BOTTOM, DOCK_RIGHT, DOCK_COUNT } Dock;

typedef struct Panel {
    const char *name, *title, *icon;
    const char *keys; /* that show it */
    Dock dock;
    GtkWidget *(*create)(Editor *editor);
} Panel;

/* In the order of their tabs. */
static const Panel panels[] = {
    {"hierarchy", "Hierarchy", "trigon-hierarchy-symbolic", "<Control>4", DOCK_LEFT, hierarchy_new},
    {"inspector", "Inspector", "trigon-inspector-symbolic", "<Control>5", DOCK_RIGHT,
     inspector_new},
    {"scene", "Scene", "trigon-scene-symbolic", "<Control>1", DOCK_CENTRE, scene_panel_new},
    {"game", "Game", "trigon-game-symbolic", "<Control>2", DOCK_CENTRE, game_panel_new},
    {"script", "Script", "trigon-script-symbolic", "<Control>3", DOCK_CENTRE, script_panel_new},
    {"project", "Project", "folder-symbolic", "<Control>6", DOCK_BOTTOM, browser_panel_new},
    {"console", "Console", "utilities-terminal-symbolic", "<Control>7", DOCK_BOTTOM, console_new},
    {"budgets", "Budgets", "trigon-budgets-symbolic", "<Control>8", DOCK_BOTTOM, budgets_panel_new},
};

/* The centre takes what the others leave. */
static const struct {
    const char *key;
    int size, least;
} docks[DOCK_COUNT] = {
    [DOCK_LEFT] = {"left", 240, 170},
    [DOCK_CENTRE] = {"centre", 0, 240},
    [DOCK_BOTTOM] = {"bottom", 210, 110},
    [DOCK_RIGHT] = {"right", 330, 290},
};

static int remembered(const char *key, int otherwise)
{
    int value = g_key_file_get_integer(preferences_get(), "window", key, NULL);
    return value > 0 ? value : otherwise;
}

GtkBox *editor_toolbar(Editor *editor)
{
    return editor->toolbar;
}

void editor_show_panel(Editor *editor, const char *name)
{
    GtkWidget *stack = g_hash_table_lookup(editor->panels, name);
    GtkNotebook *dock = GTK_NOTEBOOK(gtk_widget_get_ancestor(stack, GTK_TYPE_NOTEBOOK));
    gtk_notebook_set_current_page(dock, gtk_notebook_page_num(dock, stack));
}

void editor_cover_panel(Editor *editor, const char *name, GtkWidget *cover)
{
    GtkStack *stack = g_hash_table_lookup(editor->panels, name);
    GtkWidget *before = gtk_stack_get_child_by_name(stack, "cover");
    if (before != NULL) {
        gtk_stack_remove(stack, before);
    }
    if (cover != NULL) {
        gtk_stack_add_named(stack, cover, "cover");
    }
    gtk_stack_set_visible_child_name(stack, cover != NULL ? "cover" : "panel");
}

static void on_show_panel(GSimpleAction *action, G_GNUC_UNUSED GVariant *none, Editor *editor)
{
    const char *name = g_action_get_name(G_ACTION(action)) + strlen("show-");
    editor_show_panel(editor, name);
    gtk_window_set_focus(GTK_WINDOW(editor), NULL);
    gtk_widget_child_focus(g_hash_table_lookup(editor->panels, name), GTK_DIR_TAB_FORWARD);
}

static void add_show_actions(Editor *editor)
{
    static EditorAction actions[G_N_ELEMENTS(panels) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
        g_autofree char *name = g_strconcat("show-", panels[i].name, NULL);
        actions[i] = (EditorAction){g_intern_string(name), panels[i].title, panels[i].keys,
                                    MENU_VIEW_PANELS, NULL};
    }
    editor_add_actions(editor, "Panels", actions, NULL, NULL);
    for (const EditorAction *action = actions; action->name != NULL; action++) {
        g_signal_connect(g_action_map_lookup_action(G_ACTION_MAP(editor), action->name), "activate",
                         G_CALLBACK(on_show_panel), editor);
    }
}

static void add_tab(Editor *editor, GtkWidget *dock, const Panel *panel)
{
    GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE,
                                    "name", panel->name, NULL);
    g_hash_table_insert(editor->panels, (void *)panel->name, stack);
    GtkWidget *tab = widgets_row(6, gtk_image_new_from_icon_name(panel->icon),
                                 gtk_label_new(panel->title), NULL);
    g_autofree char *name = g_strconcat(panel->name, "-tab", NULL);
    gtk_widget_set_name(tab, name);
    gtk_notebook_append_page(GTK_NOTEBOOK(dock), stack, tab);
}

static GtkWidget *make_docks(Editor *editor)
{
    GtkWidget *made[DOCK_COUNT];
    int sizes[DOCK_COUNT];
    for (Dock dock = 0; dock < DOCK_COUNT; dock++) {
        made[dock] = g_object_new(GTK_TYPE_NOTEBOOK, "show-border", FALSE, NULL);
        gtk_widget_add_css_class(made[dock], "dock");
        gtk_widget_set_size_request(made[dock], docks[dock].least, docks[DOCK_BOTTOM].least);
        g_object_set_data(G_OBJECT(editor), docks[dock].key, made[dock]);
        sizes[dock] = remembered(docks[dock].key, docks[dock].size);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
        add_tab(editor, made[panels[i].dock], &panels[i]);
    }
    GtkWidget *top = widgets_split(GTK_ORIENTATION_HORIZONTAL, made[DOCK_LEFT], made[DOCK_CENTRE],
                                   FALSE, sizes[DOCK_LEFT]);
    GtkWidget *middle =
        widgets_split(GTK_ORIENTATION_VERTICAL, top, made[DOCK_BOTTOM], TRUE, sizes[DOCK_BOTTOM]);
    return widgets_split(GTK_ORIENTATION_HORIZONTAL, middle, made[DOCK_RIGHT], TRUE,
                         sizes[DOCK_RIGHT]);
}

static GtkWidget *make_header(Editor *editor)
{
    AdwHeaderBar *header = ADW_HEADER_BAR(adw_header_bar_new());
    editor->toolbar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    adw_header_bar_pack_start(header, actions_menu_bar(editor));
    adw_header_bar_set_title_widget(header, GTK_WIDGET(editor->toolbar));
    GtkWidget *build = editor_labelled_button(editor, "build", "media-optical-symbolic", "Build");
    gtk_widget_remove_css_class(build, "flat");
    gtk_widget_add_css_class(build, "suggested-action");
    adw_header_bar_pack_end(header, build);
    adw_header_bar_pack_end(header, editor_button(editor, "settings", "emblem-system-symbolic"));
    adw_header_bar_pack_end(header, editor_button(editor, "save", "trigon-save-symbolic"));
    adw_header_bar_pack_end(header, editor_button(editor, "redo", "edit-redo-symbolic"));
    adw_header_bar_pack_end(header, editor_button(editor, "undo", "edit-undo-symbolic"));
    return GTK_WIDGET(header);
}

void layout_fill(Editor *editor)
{
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {0, 0, G_MAXINT, G_MAXINT};
    if (monitor != NULL) {
        gdk_monitor_get_geometry(monitor, &screen);
    }
    int width = MIN(remembered("width", 1600), screen.width);
    int height = MIN(remembered("height", 940), screen.height);
    gtk_window_set_default_size(GTK_WINDOW(editor), width, height);
    if (g_key_file_get_boolean(preferences_get(), "window", "maximized", NULL)) {
        gtk_window_maximize(GTK_WINDOW(editor));
    }

    editor->toasts =
        g_object_new(ADW_TYPE_TOAST_OVERLAY, "vexpand", TRUE, "child", make_docks(editor), NULL);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(editor),
                                       widgets_column(0, make_header(editor), keeper_new(editor),
                                                      editor->toasts,
                                                      compiler_status_bar(editor->compiler), NULL));

    add_show_actions(editor);
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
        gtk_stack_add_named(g_hash_table_lookup(editor->panels, panels[i].name),
                            panels[i].create(editor), "panel");
    }
    /* Otherwise the first button would have the focus, and Enter would press it. */
    gtk_widget_grab_focus(
        gtk_widget_get_ancestor(g_hash_table_lookup(editor->panels, "scene"), GTK_TYPE_NOTEBOOK));
}

void layout_remember(Editor *editor)
{
    GKeyFile *preferences = preferences_get();
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(GTK_WINDOW(editor), &width, &height);
    g_key_file_set_integer(preferences, "window", "width", width);
    g_key_file_set_integer(preferences, "window", "height", height);
    g_key_file_set_boolean(preferences, "window", "maximized",
                           gtk_window_is_maximized(GTK_WINDOW(editor)));
    for (Dock dock = 0; dock < DOCK_COUNT; dock++) {
        GtkWidget *widget = g_object_get_data(G_OBJECT(editor), docks[dock].key);
        g_key_file_set_integer(preferences, "window", docks[dock].key,
                               dock == DOCK_BOTTOM ? gtk_widget_get_height(widget)
                                                   : gtk_widget_get_width(widget));
    }
    preferences_save();
}
