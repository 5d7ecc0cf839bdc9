/* Controls for numbers and vectors: type one, press Up or Down, or drag its label. */
#include <math.h>
#include <string.h>

#include "editor/inspector/row.h"
#include "editor/widgets.h"

/* What happens to one number of a row. */
typedef struct Change {
    size_t axis;
    double amount;
    gboolean relative;
} Change;

static gboolean is_vector(const Row *row)
{
    return row->field->type == FIELD_VECTOR;
}

static size_t count_parts(const Row *row)
{
    return is_vector(row) ? 3 : 1;
}

static char *text_of(const Row *row, size_t axis)
{
    const json_t *value = is_vector(row) ? json_array_get(row->value, axis) : row->value;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(
        row->mixed >> axis & 1 || !json_is_number(value)
            ? ""
            : g_ascii_formatd(digits, sizeof digits, "%.10g", json_number_value(value)));
}

static void show(Row *row)
{
    const Field *field = row->field;
    for (size_t axis = 0; axis < count_parts(row); axis++) {
        g_autofree char *text = text_of(row, axis);
        if (strcmp(text, gtk_editable_get_text(GTK_EDITABLE(row->parts[axis]))) != 0) {
            gtk_editable_set_text(GTK_EDITABLE(row->parts[axis]), text);
        }
    }
    if (field->type == FIELD_NUMBER && field->minimum >= 0 && field->maximum <= 4) {
        gtk_entry_set_progress_fraction(
            GTK_ENTRY(row->parts[0]),
            row->mixed ? 0 : json_number_value(row->value) / field->maximum);
    }
}

static json_t *make_changed(const Row *row, json_t *before, const void *user)
{
    const Change *change = user;
    const Field *field = row->field;
    double numbers[3] = {json_number_value(before)};
    for (size_t axis = 0; axis < 3 && is_vector(row); axis++) {
        numbers[axis] = json_number_value(
            json_array_get(json_array_size(before) == 3 ? before : row->initial, axis));
    }
    double number = change->relative ? round((numbers[change->axis] + change->amount) * 1e4) / 1e4
                                     : change->amount;
    number = field->type == FIELD_INTEGER ? round(number) : number;
    numbers[change->axis] = fmin(fmax(number, field->minimum), field->maximum);
    return is_vector(row) ? edit_vector(numbers) : edit_number(numbers[0]);
}

/* A decimal comma will do, and so will spaces around it. */
static gboolean parse(const char *typed, double *number)
{
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(typed), ",", '.'));
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

static void commit(Row *row)
{
    const Field *field = row->field;
    for (size_t axis = 0; axis < count_parts(row); axis++) {
        g_autofree char *shown = text_of(row, axis);
        g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->parts[axis])));
        Change change = {.axis = axis};
        if (strcmp(shown, typed) == 0) {
            continue;
        }
        if (!parse(typed, &change.amount)) {
            edit_refuse(row->subject->edit, "%s must be a number", row->title);
        } else {
            if (change.amount < field->minimum || change.amount > field->maximum) {
                edit_refuse(row->subject->edit, "%s goes from %g to %g", row->title, field->minimum,
                            field->maximum);
            }
            row_change(row, make_changed, &change);
        }
        row_update(row, ROW_ALWAYS);
    }
}

/* How much a key changes it. */
static double step_of(const Row *row)
{
    double range = row->field->maximum - row->field->minimum;
    if (row->field->type == FIELD_INTEGER || g_strcmp0(row->field->item_name, "whole") == 0) {
        return 1;
    }
    gboolean is_angle = strcmp(row->field->name, "rotation") == 0 ||
                        (row->field->help != NULL && g_str_has_prefix(row->field->help, "Degrees"));
    return is_angle ? 1 : range <= 4 ? 0.01 : 0.1;
}

static size_t axis_of(void *controller)
{
    return GPOINTER_TO_SIZE(g_object_get_data(controller, "axis"));
}

static gboolean on_key(Row *row, guint key, G_GNUC_UNUSED guint code, GdkModifierType modifiers,
                       void *controller)
{
    if (key != GDK_KEY_Up && key != GDK_KEY_Down) {
        return FALSE;
    }
    double steps = (key == GDK_KEY_Up ? 1 : -1) * (modifiers & GDK_SHIFT_MASK ? 10 : 1);
    commit(row);
    row_change(row, make_changed, &(Change){axis_of(controller), steps * step_of(row), TRUE});
    return TRUE;
}

static void on_drag_begin(GtkGesture *drag, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                          Row *row)
{
    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
    commit(row);
    g_object_set_data(G_OBJECT(drag), "steps", NULL);
    row_begin_gesture(row);
}

static void on_drag(GtkGesture *drag, double x, G_GNUC_UNUSED double y, Row *row)
{
    enum { PIXELS_A_STEP = 3 };
    int steps = (int)(x / PIXELS_A_STEP);
    int more = steps - GPOINTER_TO_INT(g_object_get_data(G_OBJECT(drag), "steps"));
    double size = step_of(row);
    gboolean fast = (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) &
                     GDK_SHIFT_MASK) != 0;
    g_object_set_data(G_OBJECT(drag), "steps", GINT_TO_POINTER(steps));
    if (more != 0) {
        row_change(row, make_changed,
                   &(Change){axis_of(drag), more * size * (fast ? 10 : 1), TRUE});
    }
}

static void wire(Row *row, size_t axis, GtkWidget *handle)
{
    GtkWidget *field = row->parts[axis];
    g_object_set(field, "width-chars", 2, "max-width-chars", 2, "hexpand", TRUE, "placeholder-text",
                 "—", NULL);
    row_edit_with(row, field, commit);
    GtkEventController *keys = widgets_on_key(field, GTK_PHASE_CAPTURE, G_CALLBACK(on_key), row);
    g_object_set_data(G_OBJECT(keys), "axis", GSIZE_TO_POINTER(axis));
    row->show = show;
    if (handle != NULL) {
        GtkGesture *drag = gtk_gesture_drag_new();
        g_object_set_data(G_OBJECT(drag), "axis", GSIZE_TO_POINTER(axis));
        g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), row);
        g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), row);
        g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(row_end_gesture), row);
        gtk_widget_add_controller(handle, GTK_EVENT_CONTROLLER(drag));
        gtk_widget_set_cursor_from_name(handle, "ew-resize");
    }
}

GtkWidget *control_number(Row *row)
{
    row->parts[0] = gtk_entry_new();
    wire(row, 0, row->label);
    return row->parts[0];
}

GtkWidget *control_vector(Row *row)
{
    static const char *const axes[][2] = {{"X", "x"}, {"Y", "y"}, {"Z", "z"}};
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 3, "homogeneous", TRUE, NULL);
    for (size_t axis = 0; axis < 3; axis++) {
        g_autofree char *name = g_strconcat(row->name, ".", axes[axis][1], NULL);
        GtkWidget *cell = g_object_new(GTK_TYPE_BOX, "css-name", "entry", NULL);
        GtkWidget *letter = gtk_label_new(axes[axis][0]);
        gtk_widget_add_css_class(cell, "axis");
        gtk_widget_add_css_class(letter, axes[axis][1]);
        row->parts[axis] = g_object_new(GTK_TYPE_TEXT, "name", name, NULL);
        wire(row, axis, letter);
        gtk_box_append(GTK_BOX(cell), letter);
        gtk_box_append(GTK_BOX(cell), row->parts[axis]);
        gtk_box_append(GTK_BOX(box), cell);
    }
    return box;
}
