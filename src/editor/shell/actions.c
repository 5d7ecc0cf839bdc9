/* Actions, and the menus, keys and list of shortcuts that are made from their tables. */
#include <string.h>

#include "editor/shell/shell.h"
#include "editor/widgets.h"

static const struct {
    const char *title;
    EditorMenu first, last;
} menus[] = {
    {"_File", MENU_FILE_PROJECT, MENU_FILE_CLOSE},
    {"_Edit", MENU_EDIT_HISTORY, MENU_EDIT_SETTINGS},
    {"_Object", MENU_OBJECT_CREATE, MENU_OBJECT_PREFAB},
    {"_Assets", MENU_ASSETS_CREATE, MENU_ASSETS_FILES},
    {"_View", MENU_VIEW_PANELS, MENU_VIEW_STYLE},
    {"_Play", MENU_PLAY_MODE, MENU_PLAY_CONSOLE},
    {"_Help", MENU_HELP, MENU_HELP},
};

GMenu *editor_menu(Editor *editor, EditorMenu section)
{
    return editor->menus[section];
}

GtkWidget *actions_menu_bar(Editor *editor)
{
    g_autoptr(GMenu) bar = g_menu_new();
    for (size_t i = 0; i < G_N_ELEMENTS(menus); i++) {
        g_autoptr(GMenu) menu = g_menu_new();
        for (EditorMenu section = menus[i].first; section <= menus[i].last; section++) {
            g_menu_append_section(menu, NULL, G_MENU_MODEL(editor->menus[section]));
        }
        g_menu_append_submenu(bar, menus[i].title, G_MENU_MODEL(menu));
    }
    GtkWidget *widget = gtk_popover_menu_bar_new_from_model(G_MENU_MODEL(bar));
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    return widget;
}

static char *first_keys(const EditorAction *action)
{
    return action->keys != NULL ? g_strndup(action->keys, strcspn(action->keys, "|")) : NULL;
}

static void on_activate(GSimpleAction *action, G_GNUC_UNUSED GVariant *none, void *user)
{
    ((const EditorAction *)g_object_get_data(G_OBJECT(action), "entry"))->run(user);
}

void editor_add_actions(Editor *editor, const char *group, const EditorAction *actions, void *user,
                        GtkWidget *scope)
{
    /* Keys come here last, so a text field keeps those that it has a use for. */
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_widget_add_controller(scope != NULL ? scope : GTK_WIDGET(editor), keys);
    for (const EditorAction *entry = actions; entry->name != NULL; entry++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(entry->name, NULL);
        g_object_set_data(G_OBJECT(action), "entry", (void *)entry);
        if (entry->run != NULL) {
            g_signal_connect(action, "activate", G_CALLBACK(on_activate), user);
        }
        g_action_map_add_action(G_ACTION_MAP(editor), G_ACTION(action));
        g_array_append_vals(editor->actions, &(ShellAction){group, entry}, 1);

        g_autofree char *name = g_strconcat("win.", entry->name, NULL);
        g_autoptr(GMenuItem) item = g_menu_item_new(entry->label, name);
        if (entry->keys != NULL) {
            g_autofree char *shown = first_keys(entry);
            g_menu_item_set_attribute(item, "accel", "s", shown);
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(entry->keys),
                                 gtk_named_action_new(name)));
        }
        g_menu_append_item(editor->menus[entry->menu], item);
    }
}

void editor_enable(Editor *editor, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(editor), name)), enabled);
}

/* The label without the dots that promise a dialog. */
static char *plain_label(const EditorAction *action)
{
    const char *dots = strstr(action->label, "…");
    return dots != NULL ? g_strndup(action->label, (gsize)(dots - action->label))
                        : g_strdup(action->label);
}

static char *keys_label(const EditorAction *action)
{
    g_autofree char *keys = first_keys(action);
    guint key = 0;
    GdkModifierType modifiers = 0;
    return keys != NULL && gtk_accelerator_parse(keys, &key, &modifiers)
               ? gtk_accelerator_get_label(key, modifiers)
               : NULL;
}

GtkWidget *editor_button(Editor *editor, const char *name, const char *icon)
{
    const EditorAction *entry = g_object_get_data(
        G_OBJECT(g_action_map_lookup_action(G_ACTION_MAP(editor), name)), "entry");
    g_autofree char *label = plain_label(entry);
    g_autofree char *keys = keys_label(entry);
    g_autofree char *tooltip = keys != NULL ? g_strdup_printf("%s (%s)", label, keys) : NULL;
    g_autofree char *action = g_strconcat("win.", name, NULL);
    GtkWidget *button = widgets_icon_button(icon, tooltip != NULL ? tooltip : label, NULL, NULL);
    g_object_set(button, "action-name", action, "name", name, "focus-on-click", FALSE, NULL);
    return button;
}

GtkWidget *editor_labelled_button(Editor *editor, const char *name, const char *icon,
                                  const char *label)
{
    GtkWidget *button = editor_button(editor, name, icon);
    gtk_button_set_child(GTK_BUTTON(button), g_object_new(ADW_TYPE_BUTTON_CONTENT, "label", label,
                                                          "icon-name", icon, NULL));
    return button;
}

static GtkBox *add_group(GtkWidget *columns[], int heights[], int count, const char *title)
{
    int shortest = 0;
    for (int i = 1; i < count; i++) {
        shortest = heights[i] < heights[shortest] ? i : shortest;
    }
    GtkWidget *group = widgets_column(3, widgets_label(title, "heading"), NULL);
    gtk_box_append(GTK_BOX(columns[shortest]), group);
    g_object_set_data(G_OBJECT(group), "height", &heights[shortest]);
    heights[shortest] += 2;
    return GTK_BOX(group);
}

void actions_show_shortcuts(Editor *editor)
{
    enum { COLUMNS = 3 };
    GtkWidget *page = g_object_new(GTK_TYPE_BOX, "spacing", 32, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(page, "page");
    GtkWidget *columns[COLUMNS];
    int heights[COLUMNS] = {0};
    for (int i = 0; i < COLUMNS; i++) {
        columns[i] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 16);
        gtk_box_append(GTK_BOX(page), columns[i]);
    }
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < editor->actions->len; i++) {
        const ShellAction *entry = &g_array_index(editor->actions, ShellAction, i);
        g_autofree char *keys = keys_label(entry->action);
        g_autofree char *label = plain_label(entry->action);
        if (keys == NULL) {
            continue;
        }
        if (!g_hash_table_contains(groups, entry->group)) {
            g_hash_table_insert(groups, (void *)entry->group,
                                add_group(columns, heights, COLUMNS, entry->group));
        }
        GtkBox *group = g_hash_table_lookup(groups, entry->group);
        GtkCenterBox *row = GTK_CENTER_BOX(gtk_center_box_new());
        gtk_center_box_set_start_widget(row, widgets_label(label, NULL));
        gtk_center_box_set_end_widget(row, widgets_styled(gtk_label_new(keys), "key"));
        gtk_box_append(group, GTK_WIDGET(row));
        ++*(int *)g_object_get_data(G_OBJECT(group), "height");
    }
    gtk_window_present(widgets_window(GTK_WIDGET(editor), "Keyboard Shortcuts",
                                      widgets_scroller(page), 1020, 700));
}
