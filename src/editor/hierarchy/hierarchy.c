/* The tree is shown as a flat list of the ids that are in sight, so only the rows on the screen
 * cost anything. */
#include "editor/hierarchy/hierarchy.h"

#include <stdlib.h>

#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

enum { INDENT = 14 };

typedef struct Hierarchy {
    Editor *editor;
    Edit *edit;
    GtkWidget *panel, *list, *empty;
    GtkEditable *search;
    GArray *ids;          /* EditId of each line */
    GtkStringList *lines; /* the same, in digits */
    GtkSelectionModel *selection;
    GHashTable *unfolded; /* ids */
    GHashTable *rows;     /* the widgets that show a line */
    gboolean showing, chosen_here;
    gint64 changed_frame; /* in which rows last came or went */
    GtkWidget *renaming;  /* the entry */
} Hierarchy;

/* The children of a row. */
typedef enum Part { PART_ARROW, PART_ICON, PART_NAME } Part;

static GtkWidget *part_of(GtkWidget *row, Part part)
{
    GtkWidget *child = gtk_widget_get_first_child(row);
    for (; part > 0; part--) {
        child = gtk_widget_get_next_sibling(child);
    }
    return child;
}

static gboolean is_searching(const Hierarchy *hierarchy)
{
    return *gtk_editable_get_text(hierarchy->search) != '\0';
}

static gboolean is_unfolded(const Hierarchy *hierarchy, const EditNode *node)
{
    return g_hash_table_contains(hierarchy->unfolded, GUINT_TO_POINTER(node->id));
}

static void show_row(void *widget, G_GNUC_UNUSED void *same, void *user)
{
    const Hierarchy *hierarchy = user;
    const EditNode *node = edit_node(hierarchy->edit, hierarchy_row_id(widget));
    if (node == NULL) {
        return;
    }
    int depth = -1;
    gboolean active = TRUE;
    for (const EditNode *above = node; above->parent != NULL; above = above->parent) {
        active &= !json_is_false(json_object_get(above->merged, "active"));
        depth++;
    }
    gboolean folds = node->children->len > 0 && !is_searching(hierarchy);
    GtkWidget *arrow = part_of(widget, PART_ARROW);
    gtk_widget_set_margin_start(arrow, is_searching(hierarchy) ? 0 : depth * INDENT);
    gtk_image_set_from_icon_name(GTK_IMAGE(arrow), !folds ? NULL
                                                   : is_unfolded(hierarchy, node)
                                                       ? "pan-down-symbolic"
                                                       : "pan-end-symbolic");
    gtk_image_set_from_icon_name(GTK_IMAGE(part_of(widget, PART_ICON)), widgets_object_icon(node));
    gtk_label_set_text(GTK_LABEL(part_of(widget, PART_NAME)), edit_name(node));
    gboolean is_lost = json_is_string(json_object_get(node->merged, "prefab")) &&
                       edit_prefab_of(hierarchy->edit, node->id) == NULL;
    widgets_set_class(widget, "error", is_lost);
    widgets_set_class(widget, "accent", !is_lost && edit_has_prefab(hierarchy->edit, node->id));
    widgets_set_class(widget, "inactive", !active);
}

/* An object is found by its name, or by the whole name of a component or tag. */
static gboolean is_found(const EditNode *node, const char *wanted)
{
    json_t *components = json_object_get(node->merged, "components");
    const json_t *tags = json_object_get(node->merged, "tags");
    gboolean found = widgets_matches(edit_name(node), wanted);
    for (void *member = json_object_iter(components); member != NULL;
         member = json_object_iter_next(components, member)) {
        found |= g_ascii_strcasecmp(json_object_iter_key(member), wanted) == 0;
    }
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        found |= tag != NULL && g_ascii_strcasecmp(tag, wanted) == 0;
    }
    return found;
}

static void list_below(const Hierarchy *hierarchy, const EditNode *parent, GArray *ids)
{
    const char *wanted = gtk_editable_get_text(hierarchy->search);
    for (guint i = 0; i < parent->children->len; i++) {
        const EditNode *node = parent->children->pdata[i];
        if (*wanted == '\0' || is_found(node, wanted)) {
            g_array_append_val(ids, node->id);
        }
        if (*wanted != '\0' || is_unfolded(hierarchy, node)) {
            list_below(hierarchy, node, ids);
        }
    }
}

static EditId id_at(const GArray *ids, guint position)
{
    return g_array_index(ids, EditId, position);
}

static void show_lines(Hierarchy *hierarchy)
{
    list_below(hierarchy, hierarchy->edit->root, g_array_set_size(hierarchy->ids, 0));
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < hierarchy->ids->len; i++) {
        g_ptr_array_add(lines, g_strdup_printf("%u", id_at(hierarchy->ids, i)));
    }
    gboolean had_focus = gtk_widget_get_focus_child(hierarchy->list) != NULL;
    widgets_fill_list(hierarchy->lines, lines);
    if (had_focus && gtk_widget_get_focus_child(hierarchy->list) == NULL) {
        gtk_widget_grab_focus(hierarchy->list);
    }
}

static void show_selection(const Hierarchy *hierarchy)
{
    const GArray *selection = hierarchy->edit->selection;
    g_autoptr(GHashTable) selected = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < selection->len; i++) {
        g_hash_table_add(selected, GUINT_TO_POINTER(id_at(selection, i)));
    }
    g_autoptr(GtkBitset) wanted = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, hierarchy->ids->len);
    for (guint i = 0; i < hierarchy->ids->len; i++) {
        if (g_hash_table_contains(selected, GUINT_TO_POINTER(id_at(hierarchy->ids, i)))) {
            gtk_bitset_add(wanted, i);
        }
    }
    gtk_selection_model_set_selection(hierarchy->selection, wanted, all);
}

static void show(Hierarchy *hierarchy)
{
    const Edit *edit = hierarchy->edit;
    hierarchy->showing = TRUE;
    show_lines(hierarchy);
    show_selection(hierarchy);
    hierarchy->showing = FALSE;
    g_hash_table_foreach(hierarchy->rows, show_row, hierarchy);
    widgets_show_empty(hierarchy->empty,
                       hierarchy->ids->len > 0 ? NULL
                       : edit->scene == NULL   ? "There is no scene. Make one in the File menu."
                       : edit->scene->problem != NULL
                           ? "This file cannot be read; see the Inspector."
                       : is_searching(hierarchy) ? "No object matches."
                                                 : "Add an object with +, or drop a model here.");
}

static void scroll_to(const Hierarchy *hierarchy, EditId id)
{
    for (guint i = 0; i < hierarchy->ids->len; i++) {
        if (id_at(hierarchy->ids, i) == id) {
            gtk_widget_activate_action(hierarchy->list, "list.scroll-to-item", "u", i);
        }
    }
}

/* A new row has no height to scroll by until a frame has laid it out. */
static gboolean reveal_again(G_GNUC_UNUSED GtkWidget *list, GdkFrameClock *clock, void *user)
{
    const Hierarchy *hierarchy = user;
    gboolean laid_out = gdk_frame_clock_get_frame_counter(clock) > hierarchy->changed_frame + 1;
    if (laid_out) {
        scroll_to(hierarchy, edit_selected(hierarchy->edit));
    }
    return !laid_out;
}

static void on_change(void *user, unsigned changes)
{
    Hierarchy *hierarchy = user;
    const Edit *edit = hierarchy->edit;
    if (changes == EDIT_VALUES && edit_in_step(edit)) {
        return;
    }
    gboolean reveals = changes & EDIT_TREE || (changes & EDIT_SELECTION && !hierarchy->chosen_here);
    hierarchy->chosen_here = FALSE;
    for (guint i = 0; reveals && i < edit->selection->len; i++) {
        for (const EditNode *node = edit_node(edit, id_at(edit->selection, i))->parent;
             node != NULL; node = node->parent) {
            g_hash_table_add(hierarchy->unfolded, GUINT_TO_POINTER(node->id));
        }
    }
    if (changes & EDIT_SCENE && edit_shows_prefab(edit) && edit_next(edit->root) != NULL) {
        g_hash_table_add(hierarchy->unfolded, GUINT_TO_POINTER(edit_next(edit->root)->id));
    }
    show(hierarchy);
    if (reveals) {
        scroll_to(hierarchy, edit_selected(edit));
    }
    if (changes & EDIT_TREE && gtk_widget_get_mapped(hierarchy->list)) {
        hierarchy->changed_frame =
            gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(hierarchy->list));
        gtk_widget_add_tick_callback(hierarchy->list, reveal_again, hierarchy, NULL);
    }
}

static void on_selection(Hierarchy *hierarchy)
{
    if (hierarchy->showing) {
        return;
    }
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(EditId));
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(EditId));
    for (guint i = 0; i < hierarchy->ids->len; i++) {
        EditId id = id_at(hierarchy->ids, i);
        if (gtk_selection_model_is_selected(hierarchy->selection, i)) {
            g_array_append_val(edit_is_selected(hierarchy->edit, id) ? kept : added, id);
        }
    }
    g_array_append_vals(kept, added->data, added->len);
    hierarchy->chosen_here = TRUE;
    edit_select(hierarchy->edit, (const EditId *)kept->data, kept->len);
}

static void set_unfolded(Hierarchy *hierarchy, EditId id, gboolean unfolded)
{
    (void)(unfolded ? g_hash_table_add(hierarchy->unfolded, GUINT_TO_POINTER(id))
                    : g_hash_table_remove(hierarchy->unfolded, GUINT_TO_POINTER(id)));
    show(hierarchy);
}

static void unfold(void *hierarchy)
{
    set_unfolded(hierarchy, edit_selected(((Hierarchy *)hierarchy)->edit), TRUE);
}

static void fold(void *hierarchy)
{
    set_unfolded(hierarchy, edit_selected(((Hierarchy *)hierarchy)->edit), FALSE);
}

static void end_renaming(Hierarchy *hierarchy, gboolean keep)
{
    GtkWidget *entry = g_steal_pointer(&hierarchy->renaming);
    if (entry == NULL) {
        return;
    }
    GtkWidget *row = gtk_widget_get_parent(entry);
    if (keep) {
        edit_rename(hierarchy->edit, hierarchy_row_id(row),
                    gtk_editable_get_text(GTK_EDITABLE(entry)));
    }
    if (gtk_widget_get_focus_child(entry) != NULL) {
        gtk_widget_grab_focus(gtk_widget_get_parent(row));
    }
    gtk_widget_hide(entry);
    gtk_widget_show(part_of(row, PART_NAME));
}

static void keep_name(Hierarchy *hierarchy)
{
    end_renaming(hierarchy, TRUE);
}

static void on_commit(void *hierarchy, G_GNUC_UNUSED unsigned changes)
{
    keep_name(hierarchy);
}

static gboolean on_rename_key(Hierarchy *hierarchy, guint key)
{
    if (key == GDK_KEY_Escape) {
        end_renaming(hierarchy, FALSE);
    }
    return key == GDK_KEY_Escape;
}

/* A row gets its entry when it is first renamed, and keeps it. */
static GtkWidget *entry_of(Hierarchy *hierarchy, GtkWidget *row)
{
    if (!GTK_IS_ENTRY(gtk_widget_get_last_child(row))) {
        GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, NULL);
        g_signal_connect_swapped(entry, "activate", G_CALLBACK(keep_name), hierarchy);
        widgets_on_leave(entry, G_CALLBACK(keep_name), hierarchy);
        widgets_on_key(entry, GTK_PHASE_BUBBLE, G_CALLBACK(on_rename_key), hierarchy);
        gtk_box_append(GTK_BOX(row), entry);
    }
    return gtk_widget_get_last_child(row);
}

static gboolean shows_id(void *row, G_GNUC_UNUSED void *same, void *id)
{
    return hierarchy_row_id(row) == GPOINTER_TO_UINT(id);
}

static void rename_selected(void *user)
{
    Hierarchy *hierarchy = user;
    EditId id = edit_selected(hierarchy->edit);
    keep_name(hierarchy);
    editor_show_panel(hierarchy->editor, "hierarchy");
    scroll_to(hierarchy, id);
    GtkWidget *row = g_hash_table_find(hierarchy->rows, shows_id, GUINT_TO_POINTER(id));
    if (row != NULL) {
        GtkWidget *entry = entry_of(hierarchy, row);
        gtk_editable_set_text(GTK_EDITABLE(entry), edit_name(edit_node(hierarchy->edit, id)));
        gtk_widget_hide(part_of(row, PART_NAME));
        gtk_widget_show(entry);
        gtk_widget_grab_focus(entry);
        hierarchy->renaming = entry;
    }
}

static void start_search(void *user)
{
    const Hierarchy *hierarchy = user;
    gtk_widget_grab_focus(GTK_WIDGET(hierarchy->search));
}

static void end_search(Hierarchy *hierarchy)
{
    gtk_editable_set_text(hierarchy->search, "");
    on_change(hierarchy, EDIT_TREE);
}

static GdkContentProvider *on_drag(const Hierarchy *hierarchy, G_GNUC_UNUSED double x,
                                   G_GNUC_UNUSED double y, GtkDragSource *source)
{
    GtkWidget *row = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(part_of(row, PART_NAME));
    gtk_drag_source_set_icon(source, picture, -14, -10);
    return hierarchy->renaming == NULL
               ? gdk_content_provider_new_typed(DRAG_OBJECT, hierarchy_row_id(row))
               : NULL;
}

static void on_arrow(Hierarchy *hierarchy, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x,
                     G_GNUC_UNUSED double y, GtkGesture *click)
{
    GtkWidget *arrow = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    const EditNode *node =
        edit_node(hierarchy->edit, hierarchy_row_id(gtk_widget_get_parent(arrow)));
    if (node->children->len > 0) {
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        set_unfolded(hierarchy, node->id, !is_unfolded(hierarchy, node));
    }
}

static void set_up_row(Hierarchy *hierarchy, GtkListItem *item)
{
    GtkWidget *arrow = widgets_styled(gtk_image_new(), "dim-label");
    GtkWidget *row = widgets_row(4, arrow, gtk_image_new(), widgets_label(NULL, NULL), NULL);
    widgets_on_press(arrow, G_CALLBACK(on_arrow), hierarchy);
    widgets_on_drag(row, GDK_ACTION_MOVE, G_CALLBACK(on_drag), hierarchy);
    gtk_list_item_set_child(item, row);
}

static void bind_row(Hierarchy *hierarchy, GtkListItem *item)
{
    GtkWidget *row = gtk_list_item_get_child(item);
    const char *digits = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_object_set_data(G_OBJECT(row), "id", GSIZE_TO_POINTER(strtoul(digits, NULL, 10)));
    g_hash_table_add(hierarchy->rows, row);
    show_row(row, NULL, hierarchy);
}

static void unbind_row(Hierarchy *hierarchy, GtkListItem *item)
{
    GtkWidget *row = gtk_list_item_get_child(item);
    if (hierarchy->renaming != NULL && gtk_widget_get_parent(hierarchy->renaming) == row) {
        end_renaming(hierarchy, FALSE);
    }
    g_hash_table_remove(hierarchy->rows, row);
}

static void on_click(GtkGestureSingle *click, G_GNUC_UNUSED int presses, double x, double y,
                     const Hierarchy *hierarchy)
{
    GtkWidget *row = hierarchy_row_at(hierarchy->list, x, y);
    EditId id = hierarchy_row_id(row);
    gboolean for_menu = gtk_gesture_single_get_current_button(click) == GDK_BUTTON_SECONDARY;
    if (id == 0 || (for_menu && !edit_is_selected(hierarchy->edit, id))) {
        edit_select(hierarchy->edit, &id, 1);
    }
    if (for_menu) {
        gtk_widget_grab_focus(row != NULL ? gtk_widget_get_parent(row) : hierarchy->list);
        g_autoptr(GMenu) menu = g_menu_new();
        g_autoptr(GMenu) create = hierarchy_create_menu(id != 0);
        Editor *editor = hierarchy->editor;
        g_menu_append_submenu(menu, id != 0 ? "Create Child" : "Create", G_MENU_MODEL(create));
        g_menu_append_section(menu, NULL, G_MENU_MODEL(editor_menu(editor, MENU_EDIT_CLIPBOARD)));
        g_menu_append_section(menu, NULL, G_MENU_MODEL(editor_menu(editor, MENU_OBJECT_PREFAB)));
        gtk_widget_translate_coordinates(hierarchy->list, hierarchy->panel, x, y, &x, &y);
        widgets_pop_menu(hierarchy->panel, G_MENU_MODEL(menu), x, y);
    }
}

static void frame_selection(const Hierarchy *hierarchy)
{
    editor_show_panel(hierarchy->editor, "scene");
    gtk_widget_activate_action(hierarchy->list, "win.frame-selection", NULL);
}

static GtkWidget *make_list(Hierarchy *hierarchy)
{
    hierarchy->lines = gtk_string_list_new(NULL);
    hierarchy->selection =
        GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(hierarchy->lines)));
    g_signal_connect_swapped(hierarchy->selection, "selection-changed", G_CALLBACK(on_selection),
                             hierarchy);
    GtkListItemFactory *factory = widgets_factory(G_CALLBACK(set_up_row), G_CALLBACK(bind_row),
                                                  G_CALLBACK(unbind_row), hierarchy);
    GtkWidget *list = hierarchy->list = gtk_list_view_new(hierarchy->selection, factory);
    gtk_widget_add_css_class(list, "hierarchy");
    gtk_widget_set_name(list, "objects");
    g_signal_connect_swapped(list, "activate", G_CALLBACK(frame_selection), hierarchy);
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                     GTK_PHASE_CAPTURE, NULL);
    /* Not on the press: the menu would take the release, and the row would stay pressed. */
    g_signal_connect(click, "released", G_CALLBACK(on_click), hierarchy);
    gtk_widget_add_controller(list, GTK_EVENT_CONTROLLER(click));
    hierarchy_accept_drops(hierarchy->editor, list);

    hierarchy->empty = widgets_empty("trigon-hierarchy-symbolic", "");
    return widgets_list_area(list, hierarchy->empty);
}

static GtkWidget *make_bar(Hierarchy *hierarchy)
{
    g_autoptr(GMenu) menu = hierarchy_create_menu(FALSE);
    hierarchy->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", "hexpand",
                                     TRUE, "name", "find-object", "width-chars", 4, "tooltip-text",
                                     "By name, component or tag", NULL);
    g_signal_connect_swapped(hierarchy->search, "changed", G_CALLBACK(show), hierarchy);
    g_signal_connect_swapped(hierarchy->search, "stop-search", G_CALLBACK(end_search), hierarchy);
    return widgets_bar(widgets_plus("create-object", "Create an object", menu), hierarchy->search,
                       NULL);
}

static void hierarchy_free(void *data)
{
    Hierarchy *hierarchy = data;
    g_array_unref(hierarchy->ids);
    g_hash_table_unref(hierarchy->unfolded);
    g_hash_table_unref(hierarchy->rows);
    g_free(hierarchy);
}

GtkWidget *hierarchy_new(Editor *editor)
{
    static const EditorAction actions[] = {
        {"rename", "Rename", "F2", MENU_EDIT_CLIPBOARD, rename_selected},
        {"find-object", "Find Object", "<Control>f", MENU_EDIT_SELECTION, start_search},
        {0},
    };
    static const EditorAction list_actions[] = {
        {"unfold-object", "Unfold", "Right", MENU_NONE, unfold},
        {"fold-object", "Fold", "Left", MENU_NONE, fold},
        {0},
    };
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    Hierarchy *hierarchy = g_new(Hierarchy, 1);
    *hierarchy = (Hierarchy){.editor = editor,
                             .edit = editor_model(editor),
                             .panel = panel,
                             .ids = g_array_new(FALSE, FALSE, sizeof(EditId)),
                             .unfolded = g_hash_table_new(NULL, NULL),
                             .rows = g_hash_table_new(NULL, NULL)};
    g_object_set_data_full(G_OBJECT(editor), "hierarchy", hierarchy, hierarchy_free);
    gtk_box_append(GTK_BOX(panel), hierarchy_scene_chooser(editor));
    gtk_box_append(GTK_BOX(panel), make_bar(hierarchy));
    gtk_box_append(GTK_BOX(panel), make_list(hierarchy));
    hierarchy_add_commands(editor);
    editor_add_actions(editor, "Objects", actions, hierarchy, NULL);
    editor_add_actions(editor, "Objects", list_actions, hierarchy, hierarchy->list);
    editor_watch(editor, EDIT_SCENE | EDIT_TREE | EDIT_VALUES | EDIT_SELECTION | EDIT_ASSETS,
                 on_change, hierarchy, panel);
    editor_watch(editor, EDITOR_COMMIT, on_commit, hierarchy, panel);
    show(hierarchy);
    return panel;
}
