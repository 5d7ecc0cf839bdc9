/* The window of Project Settings: a page for each group of project.json, after one for the rest. */
#include "editor/inspector/form.h"
#include "editor/shell/shell.h"
#include "editor/widgets.h"
#include "project/edit/file.h"

static void add_page(Editor *editor, GtkStack *pages, const char *name, const char *help,
                     FormOptions options)
{
    options.with_help = TRUE;
    g_autofree char *title = form_title(name);
    GtkWidget *page =
        widgets_column(4, widgets_label(title, "title-3"), widgets_paragraph(help, "dim-label"),
                       form_new(editor, &EDIT_FILE(editor->edit->settings), 1, &options), NULL);
    gtk_stack_add_titled(pages, widgets_scroller(widgets_styled(page, "settings-page")), name,
                         title);
}

static gboolean on_close(Editor *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    gtk_window_set_focus(editor->settings, NULL);
    editor->settings = NULL;
    return FALSE;
}

static void make_window(Editor *editor)
{
    GtkStack *pages = g_object_new(GTK_TYPE_STACK, "hexpand", TRUE, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "version");
    for (const Field *field = settings_fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_GROUP) {
            g_strv_builder_add(builder, field->name);
        }
    }
    g_auto(GStrv) elsewhere = g_strv_builder_end(builder);
    add_page(editor, pages, "game", "Its name, its first scene, and the console that it is for.",
             (FormOptions){.fields = settings_fields, .left_out = (EditPath)elsewhere});
    for (const Field *field = settings_fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_GROUP) {
            add_page(editor, pages, field->name, field->help,
                     (FormOptions){.fields = field->fields, .path = EDIT_PATH(field->name)});
        }
    }
    GtkWidget *side =
        g_object_new(GTK_TYPE_STACK_SIDEBAR, "stack", pages, "width-request", 150, NULL);
    editor->settings = widgets_window(GTK_WIDGET(editor), "Project Settings",
                                      widgets_row(0, side, pages, NULL), 760, 580);
    g_signal_connect_swapped(editor->settings, "close-request", G_CALLBACK(on_close), editor);
    gtk_widget_insert_action_group(GTK_WIDGET(editor->settings), "win", G_ACTION_GROUP(editor));
    widgets_pass_keys(GTK_WIDGET(editor->settings));
}

void settings_window_show(Editor *editor)
{
    if (editor->edit->settings->problem != NULL) {
        editor_open(editor, SETTINGS_PATH, 0);
        return;
    }
    if (editor->settings == NULL) {
        make_window(editor);
    }
    gtk_window_present(editor->settings);
}
