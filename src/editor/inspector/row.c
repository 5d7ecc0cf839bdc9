#include "editor/inspector/row.h"

#include <string.h>

#include "editor/widgets.h"
#include "project/edit/history.h"

enum { LABEL_WIDTH = 104, WIDE_LABEL_WIDTH = 150 };

static RowControl *control_for(const Field *field)
{
    static RowControl *const controls[] = {
        [FIELD_BOOL] = control_switch,   [FIELD_INTEGER] = control_number,
        [FIELD_NUMBER] = control_number, [FIELD_VECTOR] = control_vector,
        [FIELD_COLOR] = control_color,   [FIELD_TEXT] = control_text,
        [FIELD_TEXTS] = control_text,    [FIELD_JSON] = control_text,
        [FIELD_CHOICE] = control_choice, [FIELD_CHOICES] = control_choices,
        [FIELD_ASSET] = control_asset,   [FIELD_ASSETS] = control_list,
        [FIELD_GROUP] = control_group,   [FIELD_OPTIONAL] = control_group,
        [FIELD_LIST] = control_list,
    };
    return field->type == FIELD_INTEGER && field->choices != NULL ? control_choice
                                                                  : controls[field->type];
}

GStrv row_path_with(EditPath path, const char *key)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (path != NULL) {
        g_strv_builder_addv(builder, (const char **)path);
    }
    if (key != NULL) {
        g_strv_builder_add(builder, key);
    }
    return g_strv_builder_end(builder);
}

static EditTarget target_of(const Row *row, guint target)
{
    return g_array_index(row->subject->targets, EditTarget, target);
}

json_t *row_value_of(const Row *row, guint target)
{
    const Subject *subject = row->subject;
    json_t *value = edit_get(subject->edit, target_of(row, target), (EditPath)row->path);
    return value != NULL ? value : row->initial;
}

/* 1 and 1.0 are the same to a person. */
static gboolean alike(const json_t *a, const json_t *b)
{
    if (json_is_array(a) && json_is_array(b)) {
        gboolean same = json_array_size(a) == json_array_size(b);
        for (size_t i = 0; i < json_array_size(a) && same; i++) {
            same = alike(json_array_get(a, i), json_array_get(b, i));
        }
        return same;
    }
    return json_is_number(a) && json_is_number(b) ? json_number_value(a) == json_number_value(b)
                                                  : a == b || json_equal(a, b);
}

static unsigned find_mixed(const Row *row, const json_t *first)
{
    unsigned all = row->field->type == FIELD_VECTOR ? 7 : 1;
    unsigned mixed = 0;
    for (guint i = 1; i < row->subject->targets->len && mixed != all; i++) {
        const json_t *other = row_value_of(row, i);
        for (unsigned axis = 0; axis < 3 && all > 1; axis++) {
            mixed |= (unsigned)!alike(json_array_get(first, axis), json_array_get(other, axis))
                     << axis;
        }
        mixed |= all == 1 && !alike(first, other);
    }
    return mixed;
}

/* As the build would judge it. */
static char *find_problem(const Row *row)
{
    if (row->inner != NULL || json_equal(row->value, row->initial)) {
        return NULL;
    }
    if (row->value == NULL) {
        return g_strdup("This must be set.");
    }
    Field fields[] = {*row->field, {0}};
    fields[0].name = "This";
    fields[0].offset = 0;
    g_autoptr(Document) document = document_new("", json_pack("{sO*}", "This", row->value));
    g_autoptr(Report) report = report_new(NULL, NULL);
    union {
        double vector[3];
        FieldList list;
    } member;
    return field_read(document, document->root, fields, &member, row->subject->edit->assets, report)
               ? NULL
               : g_strdup(strchr(report->errors->pdata[0], ' ') + 1);
}

static void show_origin(const Row *row)
{
    const Subject *subject = row->subject;
    gboolean overridden = FALSE;
    gboolean inherits = FALSE;
    for (guint i = 0; i < subject->targets->len && !overridden; i++) {
        EditId id = target_of(row, i).id;
        overridden = edit_is_override(subject->edit, id, (EditPath)row->path);
        inherits |= edit_has_prefab(subject->edit, id);
    }
    gboolean changed = row->initial != NULL && (row->mixed || !alike(row->value, row->initial));
    gboolean resets = overridden || (changed && !inherits);
    widgets_set_class(row->widget, "overridden", overridden);
    if (resets != gtk_widget_get_visible(row->reset) || !row->shown || inherits) {
        gtk_widget_set_visible(row->reset, resets && row->field->type != FIELD_GROUP);
        gtk_widget_set_tooltip_text(row->reset, overridden ? "Revert to the prefab’s value"
                                                           : "Reset to the default");
    }
}

void row_update(Row *row, RowUpdate how)
{
    const json_t *value = row_value_of(row, 0);
    unsigned mixed = find_mixed(row, value);
    gboolean again = how == ROW_ALWAYS || (how == ROW_NEW_ASSETS && row->field->assets != 0);
    if (again || !row->shown || mixed != row->mixed || !alike(value, row->value)) {
        json_decref(row->value);
        row->value = json_deep_copy(value);
        row->mixed = mixed;
        row->showing = TRUE;
        row->show(row);
        row->showing = FALSE;
        g_autofree char *problem = find_problem(row);
        if (problem != NULL || gtk_widget_has_css_class(row->control, "wrong")) {
            widgets_set_class(row->control, "wrong", problem != NULL);
            gtk_widget_set_tooltip_text(row->control, problem);
        }
    }
    if (row->reset != NULL) {
        show_origin(row);
    }
    row->shown = TRUE;
    for (guint i = 0; row->inner != NULL && i < row->inner->len; i++) {
        row_update(row->inner->pdata[i], how);
    }
}

void row_change(Row *row, RowMake *make, const void *user)
{
    const Subject *subject = row->subject;
    if (row->showing) {
        return;
    }
    g_autofree char *label = g_strconcat("Change ", row->title, NULL);
    edit_resume(subject->edit, label, row->gesture);
    for (guint i = 0; i < subject->targets->len; i++) {
        json_t *before = row_value_of(row, i);
        json_t *after = make(row, before, user);
        if (after == NULL || !alike(before, after)) {
            edit_set(subject->edit, target_of(row, i), (EditPath)row->path, after);
        } else {
            json_decref(after);
        }
    }
    edit_end(subject->edit);
    /* What was refused, or came to the same, must not stay in the control. */
    row->shown = FALSE;
    edit_notify(subject->edit, EDIT_VALUES);
}

static json_t *make_copy(G_GNUC_UNUSED const Row *row, G_GNUC_UNUSED json_t *before,
                         const void *value)
{
    return json_deep_copy(value);
}

void row_set(Row *row, json_t *value)
{
    row_change(row, make_copy, value);
    json_decref(value);
}

void row_begin_gesture(Row *row)
{
    static gsize last;
    row->gesture = ++last;
}

void row_end_gesture(Row *row)
{
    row->gesture = 0;
}

static void commit(Row *row)
{
    row->commit(row);
}

static gboolean take_back(Row *row, guint key)
{
    if (key == GDK_KEY_Escape) {
        row_update(row, ROW_ALWAYS);
    }
    return FALSE;
}

void row_edit_with(Row *row, GtkWidget *field, void (*commit_typed)(Row *row))
{
    row->commit = commit_typed;
    widgets_on_leave(field, G_CALLBACK(commit), row);
    widgets_on_key(field, GTK_PHASE_CAPTURE, G_CALLBACK(take_back), row);
    if (GTK_IS_EDITABLE(field)) {
        g_signal_connect_swapped(field, "activate", G_CALLBACK(commit), row);
    }
}

static void reset(Row *row)
{
    row_set(row, NULL);
}

static void subject_clear(void *data)
{
    const Subject *subject = data;
    g_array_unref(subject->targets);
}

void subject_release(void *subject)
{
    g_rc_box_release_full(subject, subject_clear);
}

static void row_free(void *data)
{
    Row *row = data;
    subject_release(row->subject);
    g_strfreev(row->path);
    g_free(row->name);
    g_free(row->title);
    json_decref(row->initial);
    json_decref(row->value);
    g_clear_pointer(&row->inner, g_ptr_array_unref);
    g_free(row);
}

static char *describe(const Row *row)
{
    const Field *field = row->field;
    g_autofree char *help = widgets_plain_help(field->help != NULL ? field->help : "");
    gboolean has_range = field->choices == NULL && field->minimum < field->maximum &&
                         field->maximum < G_MAXINT && field->type != FIELD_COLOR;
    return has_range ? g_strdup_printf("%s\n%s\nFrom %g to %g.", row->title, help, field->minimum,
                                       field->maximum)
                     : g_strstrip(g_strdup_printf("%s\n%s", row->title, help));
}

/* The label and the reset button share a cell, so that the controls line up. */
static GtkWidget *make_label(Row *row)
{
    g_autofree char *tooltip = describe(row);
    row->label = widgets_label(row->title, "field-name");
    g_object_set(row->label, "hexpand", TRUE, "max-width-chars", 1, "tooltip-text", tooltip, NULL);
    /* A check box has room to spare for a long title. */
    if (row->field->type == FIELD_BOOL) {
        g_object_set(row->label, "max-width-chars", 28, NULL);
    }
    row->reset = widgets_icon_button("edit-undo-symbolic", "Reset", G_CALLBACK(reset), row);
    g_autofree char *name = g_strconcat("reset-", row->name, NULL);
    gtk_widget_set_name(row->reset, name);
    gtk_widget_add_css_class(row->reset, "reset");
    GtkBox *cell = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, "valign", GTK_ALIGN_START,
                                "height-request", 24, "width-request",
                                row->subject->with_help ? WIDE_LABEL_WIDTH : LABEL_WIDTH, NULL);
    gtk_box_append(cell, row->label);
    gtk_box_append(cell, row->reset);
    return GTK_WIDGET(cell);
}

Row *row_new(Subject *subject, const Field *field, EditPath path, const char *title)
{
    Row *row = g_new(Row, 1);
    *row = (Row){
        .subject = g_rc_box_acquire(subject),
        .field = field,
        .path = row_path_with(path, NULL),
        .name = g_strjoinv(".", (char **)path + (strcmp(*path, "components") == 0)),
        .title = g_strdup(title != NULL ? title : "Item"),
        .widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2),
        .initial =
            field->initial != NULL ? json_loads(field->initial, JSON_DECODE_ANY, NULL) : NULL,
    };
    g_object_set_data_full(G_OBJECT(row->widget), "row", row, row_free);
    gtk_widget_add_css_class(row->widget, "form-row");
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_box_append(GTK_BOX(row->widget), GTK_WIDGET(line));
    if (title != NULL) {
        gtk_box_append(line, make_label(row));
    }
    guint depth = g_strv_length(row->path);
    gboolean in_list = depth > 1 && g_ascii_isdigit(*row->path[depth - 2]);
    if (title != NULL && subject->with_help && field->help != NULL && !in_list) {
        g_autofree char *help = widgets_plain_help(field->help);
        GtkWidget *paragraph = widgets_paragraph(help, "detail");
        gtk_widget_set_margin_start(paragraph, WIDE_LABEL_WIDTH + 4);
        gtk_widget_set_margin_bottom(paragraph, 6);
        gtk_box_append(GTK_BOX(row->widget), paragraph);
    }
    row->control = control_for(field)(row);
    g_object_set(row->control, "hexpand", TRUE, "name", row->name, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   row->title, -1);
    gtk_box_append(line, row->control);
    return row;
}

static gboolean is_listed(const char *const *names, const char *name)
{
    return names != NULL && g_strv_contains(names, name);
}

void rows_add(Subject *subject, const FormOptions *options, GtkBox *box, GPtrArray *rows)
{
    for (const Field *field = options->fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_INLINE) {
            FormOptions within = *options;
            within.fields = field->fields;
            rows_add(subject, &within, box, rows);
        } else if (!is_listed(options->left_out, field->name) &&
                   (options->only == NULL || is_listed(options->only, field->name))) {
            g_auto(GStrv) path = row_path_with(options->path, field->name);
            g_autofree char *title = form_title(field->name);
            Row *row = row_new(subject, field, (EditPath)path, title);
            gtk_box_append(box, row->widget);
            g_ptr_array_add(rows, row);
        }
    }
}
