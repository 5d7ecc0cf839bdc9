/* The running game's objects, which cover the Hierarchy and the Inspector while the Game view is in
 * front. With any other view in front, the scene can be edited as ever. */
#include <stdlib.h>
#include <string.h>

#include "editor/game/view.h"
#include "editor/inspector/form.h"
#include "editor/widgets.h"
#include "project/edit/tree.h"

struct Running {
    GameView *view;
    Snapshot *snapshot;
    GHashTable *objects; /* the snapshot's, by id */
    int32_t watched;

    GtkWidget *hierarchy, *inspector;
    bool hierarchy_covered, inspector_covered, inspector_yields, updating;
    GtkLabel *heading;
    GtkEditable *search;
    /* Each row's string is its object's id, and all else that it is drawn from. */
    GtkStringList *rows;
    GtkSingleSelection *selection;

    GtkBox *page;
    GString *layout;   /* what the page was made for */
    GPtrArray *values; /* its labels that change */
};

static int32_t id_of(void *row)
{
    return row != NULL ? (int32_t)strtol(gtk_string_object_get_string(row), NULL, 10) : 0;
}

static const SnapshotObject *find_object(const Running *running, int32_t id)
{
    return g_hash_table_lookup(running->objects, GINT_TO_POINTER(id));
}

static bool has_component(const SnapshotObject *object, const Field *field)
{
    return object->components >> field->offset / sizeof(void *) & 1;
}

static const char *icon_of(const SnapshotObject *object)
{
    g_autoptr(json_t) components = json_object();
    for (const Field *field = component_fields; field->name != NULL; field++) {
        if (has_component(object, field)) {
            json_object_set_new(components, field->name, json_object());
        }
    }
    g_autoptr(json_t) merged = json_pack("{sO}", "components", components);
    return widgets_object_icon(&(EditNode){.merged = merged});
}

static void bind_row(const Running *running, GtkListItem *item)
{
    const SnapshotObject *object = find_object(running, id_of(gtk_list_item_get_item(item)));
    if (object == NULL) {
        return;
    }
    bool searching = *gtk_editable_get_text(running->search) != '\0';
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "opacity", object->hidden ? 0.45 : 1.0,
                               "margin-start", searching ? 0 : 16 * object->depth, NULL);
    gtk_box_append(row, gtk_image_new_from_icon_name(icon_of(object)));
    gtk_box_append(row, widgets_label(object->name, object->failed    ? "error"
                                                    : object->spawned ? "accent"
                                                                      : NULL));
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void show_rows(Running *running)
{
    const GArray *objects = running->snapshot != NULL ? running->snapshot->objects : NULL;
    const char *search = gtk_editable_get_text(running->search);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    guint selected = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; objects != NULL && i < objects->len; i++) {
        const SnapshotObject *object = &g_array_index(objects, SnapshotObject, i);
        if (*search == '\0' || widgets_matches(object->name, search)) {
            selected = object->id == running->watched ? wanted->len : selected;
            g_ptr_array_add(wanted,
                            g_strdup_printf("%d %d %d %d %x %s", object->id,
                                            *search == '\0' ? object->depth : 0, object->hidden,
                                            object->failed, object->components, object->name));
        }
    }
    running->updating = true;
    widgets_fill_list(running->rows, wanted);
    gtk_single_selection_set_selected(running->selection, selected);
    running->updating = false;
}

static GtkGrid *add_section(const Running *running, const char *icon, const char *title)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4,
                                 "column-homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(grid), "running-values");
    gtk_box_append(running->page, form_section(icon, title, NULL, NULL, GTK_WIDGET(grid)));
    return grid;
}

static void add_value(const Running *running, GtkGrid *grid, int row, const char *name, int count)
{
    GtkWidget *label = widgets_label(name, "dim-label");
    g_object_set(label, "tooltip-text", name, "max-width-chars", 1, NULL);
    gtk_grid_attach(grid, label, 0, row, count == 1 ? 2 : 1, 1);
    for (int i = 0; i < count; i++) {
        GtkWidget *value = count == 1 ? widgets_paragraph("", "value") : widgets_label("", "value");
        g_autofree char *own = g_strdup_printf("running-%s-%d", name, i);
        g_object_set(value, "name", own, "max-width-chars", 1, NULL);
        g_ptr_array_add(running->values, value);
        gtk_grid_attach(grid, value, count == 1 ? 2 : 1 + i, row, count == 1 ? 3 : 1, 1);
    }
}

static void make_page(const Running *running, const SnapshotObject *object, const GArray *variables)
{
    g_autofree char *state = g_strdup_printf(
        "%s, with the id %d. %s", object->spawned ? "Spawned" : "Placed in the scene", object->id,
        object->failed    ? "Its script has stopped with an error."
        : !object->active ? "It is inactive."
        : object->hidden  ? "It is under an inactive object."
                          : "");
    gtk_grid_attach(add_section(running, icon_of(object), object->name),
                    widgets_paragraph(state, object->failed ? "error" : "dim-label"), 0, 0, 1, 1);
    static const char *const vectors[] = {"Position", "Rotation", "Scale"};
    GtkGrid *grid = add_section(running, "trigon-move-symbolic", "Transform");
    for (int i = 0; i < 3; i++) {
        add_value(running, grid, i, vectors[i], 3);
    }
    if (variables->len > 0) {
        grid = add_section(running, widgets_component_icon("Script"), running->snapshot->script);
    }
    for (guint i = 0; i < variables->len; i++) {
        add_value(running, grid, (int)i, g_array_index(variables, SnapshotVariable, i).name, 1);
    }
    grid = object->components != 0 ? add_section(running, "trigon-component-symbolic", "Components")
                                   : NULL;
    for (const Field *field = component_fields; field->name != NULL; field++) {
        if (has_component(object, field)) {
            gtk_grid_attach_next_to(grid, widgets_label(field->name, NULL), NULL, GTK_POS_BOTTOM, 1,
                                    1);
        }
    }
}

static void fill_page(const Running *running, const SnapshotObject *object, const GArray *variables)
{
    const double *const vectors[] = {object->position, object->rotation, object->scale};
    for (guint i = 0; i < running->values->len; i++) {
        g_autofree char *text =
            i < 9 ? g_strdup_printf("%.*f", i / 3 == 1 ? 1 : 3, vectors[i / 3][i % 3])
                  : g_strdup(g_array_index(variables, SnapshotVariable, i - 9).value);
        if (!g_str_equal(text, gtk_label_get_text(running->values->pdata[i]))) {
            gtk_label_set_text(running->values->pdata[i], text);
        }
    }
}

static void show_page(Running *running)
{
    const Snapshot *snapshot = running->snapshot;
    const SnapshotObject *object = find_object(running, snapshot->watched);
    g_autoptr(GString) layout = g_string_new(snapshot->watched != 0 ? "gone" : "none");
    if (object != NULL) {
        g_string_printf(layout, "%d %d %d %d %s", object->id, object->active, object->hidden,
                        object->failed, object->name);
    }
    for (guint i = 0; i < snapshot->variables->len; i++) {
        g_string_append_printf(layout, " %s",
                               g_array_index(snapshot->variables, SnapshotVariable, i).name);
    }
    if (!g_string_equal(layout, running->layout)) {
        g_string_assign(running->layout, layout->str);
        g_ptr_array_set_size(running->values, 0);
        widgets_clear(running->page);
        if (object != NULL) {
            make_page(running, object, snapshot->variables);
        } else {
            gtk_box_append(running->page,
                           widgets_empty("trigon-game-symbolic",
                                         snapshot->watched != 0
                                             ? "That object is gone."
                                             : "Select a running object to watch its transform and "
                                               "its script's variables."));
        }
    }
    if (object != NULL) {
        fill_page(running, object, snapshot->variables);
    }
}

static void cover(const Running *running, const char *panel, GtkWidget *widget, bool *covered,
                  bool wanted)
{
    if (*covered != wanted) {
        *covered = wanted;
        editor_cover_panel(running->view->editor, panel, wanted ? widget : NULL);
    }
}

static void update_covers(Running *running)
{
    bool wanted = running->snapshot != NULL && running->view->game_thread != NULL &&
                  gtk_widget_get_mapped(running->view->easel);
    cover(running, "hierarchy", running->hierarchy, &running->hierarchy_covered, wanted);
    cover(running, "inspector", running->inspector, &running->inspector_covered,
          wanted && !running->inspector_yields);
}

static void watch(Running *running, int32_t id)
{
    running->watched = id;
    running->inspector_yields = false;
    if (running->view->game_thread != NULL) {
        game_thread_watch(running->view->game_thread, id);
    }
    update_covers(running);
}

static void on_selected(Running *running)
{
    if (!running->updating) {
        watch(running, id_of(gtk_single_selection_get_selected_item(running->selection)));
    }
}

/* The object that was selected for editing is watched from the start. */
static void watch_selection(Running *running)
{
    const Edit *edit = editor_model(running->view->editor);
    const EditNode *node = edit_selected(edit) != 0 ? edit_node(edit, edit_selected(edit)) : NULL;
    const GArray *objects = running->snapshot->objects;
    int32_t id = 0;
    for (guint i = objects->len; node != NULL && i-- > 0;) {
        const SnapshotObject *object = &g_array_index(objects, SnapshotObject, i);
        id = g_str_equal(object->name, edit_name(node)) ? object->id : id;
    }
    watch(running, id);
}

void running_show(Running *running, Snapshot *snapshot)
{
    g_autoptr(Snapshot) before = running->snapshot;
    running->snapshot = snapshot;
    g_hash_table_remove_all(running->objects);
    if (snapshot != NULL) {
        for (guint i = 0; i < snapshot->objects->len; i++) {
            SnapshotObject *object = &g_array_index(snapshot->objects, SnapshotObject, i);
            g_hash_table_insert(running->objects, GINT_TO_POINTER(object->id), object);
        }
        /* Ids mean nothing in another scene. */
        if (before == NULL || !g_str_equal(before->scene, snapshot->scene)) {
            watch_selection(running);
        }
        g_autofree char *heading =
            g_strdup_printf("Running: %s, %u object%s", snapshot->scene, snapshot->objects->len,
                            snapshot->objects->len == 1 ? "" : "s");
        gtk_label_set_text(running->heading, heading);
        show_page(running);
    }
    show_rows(running);
    update_covers(running);
}

/* An asset that is selected meanwhile needs the Inspector. */
static void on_edit_selection(void *user, G_GNUC_UNUSED unsigned changes)
{
    Running *running = user;
    running->inspector_yields = editor_model(running->view->editor)->selected_asset != NULL;
    update_covers(running);
}

static GtkWidget *make_cover(const char *name, GtkWidget *banner, GtkWidget *content)
{
    GtkWidget *column = widgets_column(0, widgets_styled(banner, "running-banner"), content, NULL);
    gtk_widget_set_name(column, name);
    return g_object_ref_sink(column);
}

static GtkWidget *make_hierarchy(Running *running)
{
    running->rows = gtk_string_list_new(NULL);
    running->selection =
        g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    gtk_single_selection_set_model(running->selection, G_LIST_MODEL(running->rows));
    g_object_unref(running->rows);
    g_signal_connect_swapped(running->selection, "selection-changed", G_CALLBACK(on_selected),
                             running);
    GtkListItemFactory *factory = widgets_factory(NULL, G_CALLBACK(bind_row), NULL, running);
    GtkWidget *list = gtk_list_view_new(GTK_SELECTION_MODEL(running->selection), factory);
    gtk_widget_add_css_class(list, "running-list");

    running->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", "hexpand", TRUE, NULL);
    g_signal_connect_swapped(running->search, "changed", G_CALLBACK(show_rows), running);
    running->heading = GTK_LABEL(widgets_label("", NULL));
    return make_cover(
        "running-objects", GTK_WIDGET(running->heading),
        widgets_column(0, widgets_bar(running->search, NULL), widgets_scroller(list), NULL));
}

Running *running_new(GameView *view)
{
    Running *running = g_new0(Running, 1);
    running->view = view;
    running->objects = g_hash_table_new(NULL, NULL);
    running->layout = g_string_new(NULL);
    running->values = g_ptr_array_new();
    running->hierarchy = make_hierarchy(running);
    running->page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    running->inspector = make_cover(
        "running-object", widgets_label("To edit while it plays, go to the Scene view", NULL),
        widgets_scroller(GTK_WIDGET(running->page)));
    g_signal_connect_data(view->easel, "map", G_CALLBACK(update_covers), running, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_data(view->easel, "unmap", G_CALLBACK(update_covers), running, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    editor_watch(view->editor, EDIT_SELECTION, on_edit_selection, running, view->easel);
    return running;
}

void running_free(Running *running)
{
    running->updating = true;
    g_object_unref(running->hierarchy);
    g_object_unref(running->inspector);
    g_clear_pointer(&running->snapshot, snapshot_free);
    g_hash_table_unref(running->objects);
    g_string_free(running->layout, TRUE);
    g_ptr_array_unref(running->values);
    g_free(running);
}
