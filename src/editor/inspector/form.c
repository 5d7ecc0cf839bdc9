#include "editor/inspector/form.h"

#include <string.h>

#include "editor/inspector/row.h"
#include "editor/preferences.h"
#include "editor/widgets.h"
#include "project/edit/history.h"

/* With more targets, the form stands still during a drag, so as not to slow it. */
enum { MOST_FOLLOWED = 50 };

typedef struct Form {
    Subject *subject;
    const Field *fields;
    GStrv path, left_out;
    GPtrArray *rows;
    GtkBox *strangers; /* rows for the keys that no field knows; NULL if they are not shown */
    char *stranger_names;
} Form;

char *form_title(const char *name)
{
    static const char *const special[][2] = {
        {"fov", "Field of View"},
        {"fps", "Frame Rate"},
        {"id", "ID"},
        {"lods", "Detail Levels"},
        {"Camera2D", "Camera 2D"},
        {"streaming", "Streaming Music (CD-XA)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(special); i++) {
        if (strcmp(name, special[i][0]) == 0) {
            return g_strdup(special[i][1]);
        }
    }
    GString *title = g_string_new(NULL);
    for (const char *at = name; *at != '\0'; at++) {
        if (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1])) {
            g_string_append_c(title, ' ');
        }
        gboolean starts_word = at == name || at[-1] == '_';
        g_string_append_c(title, starts_word ? g_ascii_toupper(*at) : *at);
    }
    return g_strdelimit(g_string_free(title, FALSE), "_", ' ');
}

static gboolean knows(const Field *fields, const char *key)
{
    for (const Field *field = fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_INLINE ? knows(field->fields, key)
                                        : strcmp(field->name, key) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static void remove_stranger(const Form *form, GObject *button)
{
    const Subject *subject = form->subject;
    g_auto(GStrv) path = row_path_with((EditPath)form->path, g_object_get_data(button, "key"));
    edit_begin(subject->edit, "Remove Field");
    for (guint i = 0; i < subject->targets->len; i++) {
        edit_set(subject->edit, g_array_index(subject->targets, EditTarget, i), (EditPath)path,
                 NULL);
    }
    edit_end(subject->edit);
}

static void add_stranger(Form *form, const char *key)
{
    g_autofree char *text = g_strdup_printf("“%s” is not known here", key);
    g_autofree char *name = g_strconcat("remove-", key, NULL);
    GtkWidget *label = widgets_label(text, "warning");
    g_object_set(label, "hexpand", TRUE, "tooltip-text",
                 "It has no effect, and stays in the file until you remove it.", NULL);
    GtkWidget *button =
        widgets_icon_button("user-trash-symbolic", "Remove it", G_CALLBACK(remove_stranger), form);
    gtk_widget_set_name(button, name);
    g_object_set_data_full(G_OBJECT(button), "key", g_strdup(key), g_free);
    gtk_box_append(form->strangers,
                   widgets_styled(widgets_row(4, label, button, NULL), "form-row"));
}

static void show_strangers(Form *form)
{
    const Subject *subject = form->subject;
    json_t *object = edit_get(subject->edit, g_array_index(subject->targets, EditTarget, 0),
                              (EditPath)form->path);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (void *member = json_object_iter(object); member != NULL;
         member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        if (!knows(form->fields, key) && !g_strv_contains((EditPath)form->left_out, key)) {
            g_strv_builder_add(builder, key);
        }
    }
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    g_autofree char *before = form->stranger_names;
    form->stranger_names = g_strjoinv("\n", keys);
    if (g_strcmp0(before, form->stranger_names) != 0) {
        widgets_clear(form->strangers);
        gtk_widget_set_visible(GTK_WIDGET(form->strangers), *keys != NULL);
        for (char **key = keys; *key != NULL; key++) {
            add_stranger(form, *key);
        }
    }
}

static void commit_rows(const GPtrArray *rows)
{
    for (guint i = 0; rows != NULL && i < rows->len; i++) {
        Row *row = rows->pdata[i];
        if (row->commit != NULL) {
            row->commit(row);
        }
        commit_rows(row->inner);
    }
}

static void update(void *user, unsigned changes)
{
    Form *form = user;
    const Subject *subject = form->subject;
    if (changes & EDITOR_COMMIT) {
        commit_rows(form->rows);
        return;
    }
    if (changes == EDIT_VALUES && subject->targets->len > MOST_FOLLOWED &&
        edit_in_step(subject->edit)) {
        return;
    }
    for (guint i = 0; i < form->rows->len; i++) {
        row_update(form->rows->pdata[i], changes & EDIT_ASSETS ? ROW_NEW_ASSETS : ROW_IF_CHANGED);
    }
    if (form->strangers != NULL) {
        show_strangers(form);
    }
}

static void form_free(void *data)
{
    Form *form = data;
    subject_release(form->subject);
    g_strfreev(form->path);
    g_strfreev(form->left_out);
    g_ptr_array_unref(form->rows);
    g_free(form->stranger_names);
    g_free(form);
}

GtkWidget *form_new(Editor *editor, const EditTarget *targets, guint count,
                    const FormOptions *options)
{
    Subject *subject = g_rc_box_new(Subject);
    *subject = (Subject){editor, editor_model(editor), g_array_new(FALSE, FALSE, sizeof *targets),
                         options->with_help};
    g_array_append_vals(subject->targets, targets, count);
    Form *form = g_new(Form, 1);
    *form = (Form){.subject = subject,
                   .fields = options->fields,
                   .path = row_path_with(options->path, NULL),
                   .left_out = row_path_with(options->left_out, NULL),
                   .rows = g_ptr_array_new()};
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_widget_add_css_class(box, "form");
    g_object_set_data_full(G_OBJECT(box), "form", form, form_free);
    rows_add(subject, options, GTK_BOX(box), form->rows);
    if (options->only == NULL) {
        form->strangers = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(form->strangers));
    }
    update(form, 0);
    editor_watch(editor, EDIT_VALUES | EDIT_ASSETS | EDITOR_COMMIT, update, form, box);
    return box;
}

static void show_folding(GtkWidget *button, gboolean folded)
{
    gtk_widget_set_visible(g_object_get_data(G_OBJECT(button), "body"), !folded);
    gtk_image_set_from_icon_name(g_object_get_data(G_OBJECT(button), "arrow"),
                                 folded ? "pan-end-symbolic" : "pan-down-symbolic");
}

static void fold(GtkWidget *button)
{
    gboolean folded = gtk_widget_get_visible(g_object_get_data(G_OBJECT(button), "body"));
    g_key_file_set_boolean(preferences_get(), "folded", gtk_widget_get_name(button), folded);
    show_folding(button, folded);
}

GtkWidget *form_section(const char *icon, const char *title, const char *help, GtkWidget *tool,
                        GtkWidget *body)
{
    GtkWidget *arrow = widgets_styled(gtk_image_new(), "dim-label");
    GtkWidget *words = widgets_row(6, arrow, gtk_image_new_from_icon_name(icon),
                                   widgets_label(title, "section-title"), NULL);
    g_autofree char *tooltip = help != NULL ? widgets_plain_help(help) : NULL;
    g_autofree char *name =
        g_strcanon(g_strconcat("fold-", title, NULL), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "child", words, "hexpand",
                                     TRUE, "tooltip-text", tooltip, "name", name, NULL);
    g_object_set_data(G_OBJECT(button), "body", body);
    g_object_set_data(G_OBJECT(button), "arrow", arrow);
    g_signal_connect(button, "clicked", G_CALLBACK(fold), NULL);
    show_folding(button, g_key_file_get_boolean(preferences_get(), "folded", name, NULL));

    GtkWidget *heading = widgets_styled(widgets_row(0, button, tool, NULL), "section-heading");
    return widgets_column(0, heading, body, NULL);
}
