#include "editor/outside.h"

#include <string.h>

#include "editor/preferences.h"
#include "editor/question.h"
#include "editor/widgets.h"

static char *setting(const Outside *outside, const char *key)
{
    char *value = g_key_file_get_string(preferences_get(), outside->group, key, NULL);
    return value != NULL ? g_strstrip(value) : g_strdup("");
}

gboolean outside_is_chosen(const Outside *outside)
{
    return g_key_file_get_boolean(preferences_get(), outside->group, "outside", NULL);
}

/* In one pass, so that a path which holds one of the words stays as it is. */
static char *fill(const char *argument, const char *const *words)
{
    GString *filled = g_string_new(NULL);
    while (*argument != '\0') {
        const char *const *word = words;
        while (*word != NULL && !g_str_has_prefix(argument, *word)) {
            word += 2;
        }
        g_string_append_len(filled, *word != NULL ? word[1] : argument, *word != NULL ? -1 : 1);
        argument += *word != NULL ? strlen(*word) : 1;
    }
    return g_string_free(filled, FALSE);
}

static GSubprocess *start(const Outside *outside, const char *const *words, GError **error)
{
    g_autofree char *typed = setting(outside, "arguments");
    g_auto(GStrv) arguments = NULL;
    if (*typed != '\0' && !g_shell_parse_argv(typed, NULL, &arguments, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, setting(outside, "program"));
    for (char **argument = arguments; argument != NULL && *argument != NULL; argument++) {
        g_ptr_array_add(command, fill(*argument, words));
    }
    if (strstr(typed, words[0]) == NULL) {
        g_ptr_array_add(command, g_strdup(words[1]));
    }
    g_ptr_array_add(command, NULL);
    return g_subprocess_newv((const char *const *)command->pdata, G_SUBPROCESS_FLAGS_NONE, error);
}

static void on_ended(GObject *process, GAsyncResult *result, void *data)
{
    g_autofree GWeakRef *weak = data;
    const Outside *outside = g_object_get_data(process, "outside");
    g_autoptr(GError) error = NULL;
    g_autoptr(GObject) editor = g_weak_ref_get(weak);
    if (!g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, &error) && editor != NULL &&
        gtk_widget_get_realized(GTK_WIDGET(editor))) {
        editor_log(TRIGON_EDITOR(editor), EDITOR_WARNING, "The %s failed: %s; check %s",
                   outside->noun, error->message, outside->menu);
    }
    g_weak_ref_clear(weak);
}

void outside_run(Editor *editor, const Outside *outside, const char *const *words)
{
    g_autofree char *program = setting(outside, "program");
    if (*program == '\0') {
        outside_open_settings(editor, outside);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process = start(outside, words, &error);
    if (process == NULL) {
        editor_log(editor, EDITOR_ERROR, "The %s cannot be started: %s; mend it in %s",
                   outside->noun, error->message, outside->menu);
        editor_show_panel(editor, "console");
        return;
    }
    GWeakRef *weak = g_new(GWeakRef, 1);
    g_weak_ref_init(weak, editor);
    g_object_set_data(G_OBJECT(process), "outside", (void *)outside);
    g_subprocess_wait_check_async(process, NULL, on_ended, weak);
}

static void on_typed(GtkWidget *entry, const Outside *outside)
{
    g_key_file_set_string(preferences_get(), outside->group,
                          strrchr(gtk_widget_get_name(entry), '-') + 1,
                          gtk_editable_get_text(GTK_EDITABLE(entry)));
    preferences_save();
}

static void on_toggled(GtkCheckButton *choice, const Outside *outside)
{
    g_key_file_set_boolean(preferences_get(), outside->group, "outside",
                           gtk_check_button_get_active(choice));
    preferences_save();
}

static void on_chosen(void *entry, const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    gtk_editable_set_text(entry, shown);
}

static void browse(GtkWidget *entry)
{
    question_choose(entry, "Choose a Program", GTK_FILE_CHOOSER_ACTION_OPEN, FALSE, on_chosen,
                    entry);
}

static GtkWidget *add_entry(const Outside *outside, GtkGrid *grid, int row, const char *label,
                            const char *example)
{
    g_autofree char *key = g_ascii_strdown(label, -1);
    g_autofree char *text = setting(outside, key);
    g_autofree char *name = g_strconcat(outside->group, "-", key, NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "text", text, "hexpand", TRUE,
                                    "placeholder-text", example, NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), (void *)outside);
    gtk_grid_attach(
        grid,
        g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "mnemonic-widget", entry, NULL),
        0, row, 1, 1);
    gtk_grid_attach(grid, entry, 1, row, 1 + row, 1);
    return entry;
}

static GtkWidget *make_form(const Outside *outside)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8,
                                 "margin-start", 26, NULL);
    GtkWidget *program = add_entry(outside, grid, 0, "Program", outside->program);
    gtk_grid_attach(grid, widgets_button("Browse…", NULL, G_CALLBACK(browse), program), 2, 0, 1, 1);
    add_entry(outside, grid, 1, "Arguments", outside->arguments);
    g_autofree char *help =
        g_strconcat(outside->help, " Put quotes around a word with spaces.", NULL);
    GtkWidget *paragraph = widgets_paragraph(help, "dim-label");
    g_object_set(paragraph, "width-chars", 50, "max-width-chars", 50, NULL);
    gtk_grid_attach(grid, paragraph, 1, 2, 2, 1);
    return GTK_WIDGET(grid);
}

void outside_open_settings(Editor *editor, const Outside *outside)
{
    g_autofree char *purpose =
        g_strconcat(outside->purpose, " This is your own setting, for all projects.", NULL);
    g_autofree char *name = g_strconcat("outside-", outside->group, NULL);
    GtkWidget *built_in =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", outside->inside, "active", TRUE, NULL);
    GtkWidget *choice = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, "label", outside->outside,
                                     "group", built_in, NULL);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(choice), outside_is_chosen(outside));
    g_signal_connect(choice, "toggled", G_CALLBACK(on_toggled), (void *)outside);
    GtkWidget *form = make_form(outside);
    g_object_bind_property(choice, "active", form, "sensitive", G_BINDING_SYNC_CREATE);
    GtkWidget *page =
        widgets_column(10, widgets_paragraph(purpose, NULL), built_in, choice, form, NULL);
    GtkWindow *window =
        widgets_window(GTK_WIDGET(editor), outside->title, widgets_styled(page, "page"), 520, -1);
    g_object_set(window, "modal", TRUE, "resizable", FALSE, NULL);
    gtk_window_present(window);
}
