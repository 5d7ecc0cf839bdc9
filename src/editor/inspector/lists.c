/* Controls that hold other rows: lists, and groups that may be optional. What they hold stands
 * under the row's own line, in parts[1]. */
#include <string.h>

#include "editor/inspector/row.h"
#include "editor/widgets.h"

static GtkBox *add_body(Row *row)
{
    row->parts[1] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    row->inner = g_ptr_array_new();
    gtk_box_append(GTK_BOX(row->widget), row->parts[1]);
    return GTK_BOX(row->parts[1]);
}

static void show_group(Row *row)
{
    if (row->field->type == FIELD_OPTIONAL) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->control), json_is_object(row->value));
        gtk_widget_set_visible(row->parts[1], json_is_object(row->value));
    }
}

static void on_group_switched(GtkCheckButton *button, Row *row)
{
    row_set(row, gtk_check_button_get_active(button) ? json_object() : json_null());
}

GtkWidget *control_group(Row *row)
{
    row->show = show_group;
    GtkBox *body = add_body(row);
    gtk_widget_add_css_class(GTK_WIDGET(body), "form-card");
    rows_add(row->subject,
             &(FormOptions){.fields = row->field->fields, .path = (EditPath)row->path}, body,
             row->inner);
    if (row->field->type == FIELD_GROUP) {
        return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    }
    GtkWidget *button = gtk_check_button_new();
    g_signal_connect(button, "toggled", G_CALLBACK(on_group_switched), row);
    return button;
}

/* An item starts with what it must have, so that it is not an error from the first. */
static json_t *new_item(const Row *row, size_t index)
{
    if (row->field->type == FIELD_ASSETS) {
        return json_null();
    }
    json_t *item = json_object();
    for (const Field *field = row->field->fields; field->type != FIELD_END; field++) {
        if (field->initial == NULL && strcmp(field->name, "name") == 0) {
            json_object_set_new(item, "name",
                                json_sprintf("%s%zu", row->field->item_name, index + 1));
        }
    }
    return item;
}

static json_t *make_longer(const Row *row, json_t *before, G_GNUC_UNUSED const void *user)
{
    json_t *after = json_is_array(before) ? json_deep_copy(before) : json_array();
    json_array_append_new(after, new_item(row, json_array_size(after)));
    return after;
}

static void add_item(Row *row)
{
    row_change(row, make_longer, NULL);
}

/* The button says which item, and whether it moves up or goes. */
static json_t *make_rearranged(G_GNUC_UNUSED const Row *row, json_t *before, const void *button)
{
    size_t index = GPOINTER_TO_SIZE(g_object_get_data((GObject *)button, "index"));
    json_t *after = json_deep_copy(before);
    g_autoptr(json_t) item = json_incref(json_array_get(after, index));
    json_array_remove(after, index);
    if (g_object_get_data((GObject *)button, "raises") != NULL) {
        json_array_insert(after, index - 1, item);
    }
    return after;
}

static void rearrange(Row *row, GtkWidget *button)
{
    row_change(row, make_rearranged, button);
}

static GtkWidget *item_button(Row *row, size_t index, gboolean raises)
{
    GtkWidget *button =
        widgets_icon_button(raises ? "go-up-symbolic" : "list-remove-symbolic",
                            raises ? "Move up" : "Remove", G_CALLBACK(rearrange), row);
    g_autofree char *name =
        g_strdup_printf("%s-%s.%zu", raises ? "raise" : "remove", row->name, index);
    g_object_set(button, "name", name, "visible", !raises || index > 0, NULL);
    g_object_set_data(G_OBJECT(button), "index", GSIZE_TO_POINTER(index));
    g_object_set_data(G_OBJECT(button), "raises", GINT_TO_POINTER(raises));
    return button;
}

static GtkWidget *make_item(Row *row, size_t index)
{
    g_autofree char *key = g_strdup_printf("%zu", index);
    g_auto(GStrv) path = row_path_with((EditPath)row->path, key);
    if (row->field->type == FIELD_ASSETS) {
        Field *field = g_new(Field, 1);
        *field =
            (Field){.name = row->field->name, .type = FIELD_ASSET, .assets = row->field->assets};
        Row *inner = row_new(row->subject, field, (EditPath)path, NULL);
        g_object_set_data_full(G_OBJECT(inner->widget), "field", field, g_free);
        g_ptr_array_add(row->inner, inner);
        return widgets_row(0, inner->widget, item_button(row, index, FALSE), NULL);
    }
    g_autofree char *kind = form_title(row->field->item_name);
    g_autofree char *title = g_strdup_printf("%s %zu", kind, index + 1);
    GtkWidget *label = widgets_label(title, "section-title");
    gtk_widget_set_hexpand(label, TRUE);
    GtkWidget *line =
        widgets_row(0, label, item_button(row, index, TRUE), item_button(row, index, FALSE), NULL);
    GtkWidget *card = widgets_styled(widgets_column(3, line, NULL), "form-card");
    rows_add(row->subject, &(FormOptions){.fields = row->field->fields, .path = (EditPath)path},
             GTK_BOX(card), row->inner);
    return card;
}

/* Items are shown only where every target has as many. */
static void show_list(Row *row)
{
    size_t count = json_array_size(row->value);
    gboolean even = TRUE;
    for (guint i = 1; i < row->subject->targets->len; i++) {
        even &= json_array_size(row_value_of(row, i)) == count;
    }
    g_autofree char *text = g_strdup_printf("%zu item%s", count, count == 1 ? "" : "s");
    gtk_label_set_text(GTK_LABEL(row->parts[0]), !even ? "—" : count > 0 ? text : "None");
    count = even ? count : 0;
    gtk_widget_set_visible(row->parts[1], count > 0);
    if (count != GPOINTER_TO_SIZE(g_object_get_data(G_OBJECT(row->parts[1]), "count"))) {
        g_object_set_data(G_OBJECT(row->parts[1]), "count", GSIZE_TO_POINTER(count));
        g_ptr_array_set_size(row->inner, 0);
        widgets_clear(GTK_BOX(row->parts[1]));
        for (size_t i = 0; i < count; i++) {
            gtk_box_append(GTK_BOX(row->parts[1]), make_item(row, i));
        }
    }
}

GtkWidget *control_list(Row *row)
{
    row->show = show_list;
    add_body(row);
    row->parts[0] = widgets_label(NULL, "dim-label");
    gtk_widget_set_hexpand(row->parts[0], TRUE);
    GtkWidget *add = widgets_icon_button("list-add-symbolic", "Add one", G_CALLBACK(add_item), row);
    g_autofree char *name = g_strconcat("add-", row->name, NULL);
    gtk_widget_set_name(add, name);
    return widgets_row(0, row->parts[0], add, NULL);
}
