/* An emulator of the person's own choosing. It is a setting of theirs and never of a project, so
 * that opening a project cannot start a program; and no shell is involved. */
#include "editor/game/view.h"
#include "editor/widgets.h"

#define GROUP "emulator"
#define DISC_WORD "{disc}"

static char *setting(const char *key)
{
    char *value = g_key_file_get_string(widgets_preferences(), GROUP, key, NULL);
    return value != NULL ? g_strstrip(value) : g_strdup("");
}

bool outside_is_chosen(void)
{
    return g_key_file_get_boolean(widgets_preferences(), GROUP, "outside", NULL);
}

/* NULL if the arguments have a quote that is not closed. */
static GPtrArray *command_for(const char *cue, GError **error)
{
    g_autofree char *arguments = setting("arguments");
    g_auto(GStrv) words = NULL;
    if (*arguments != '\0' && !g_shell_parse_argv(arguments, NULL, &words, error)) {
        return NULL;
    }
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, setting("program"));
    guint uses = 0;
    for (char **word = words; word != NULL && *word != NULL; word++) {
        GString *filled = g_string_new(*word);
        uses += g_string_replace(filled, DISC_WORD, cue, 0);
        g_ptr_array_add(command, g_string_free(filled, FALSE));
    }
    if (uses == 0) {
        g_ptr_array_add(command, g_strdup(cue));
    }
    g_ptr_array_add(command, NULL);
    return command;
}

static void on_exit_of_emulator(GObject *process, GAsyncResult *result, void *data)
{
    GWeakRef *weak = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GObject) editor = g_weak_ref_get(weak);
    if (!g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, &error) && editor != NULL &&
        gtk_widget_get_realized(GTK_WIDGET(editor))) {
        editor_log(TRIGON_EDITOR(editor), EDITOR_WARNING,
                   "The emulator failed: %s; check Play > Emulator", error->message);
    }
    g_weak_ref_clear(weak);
    g_free(weak);
}

void outside_run(Editor *editor, const char *cue)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) command = command_for(cue, &error);
    if (command != NULL && *(const char *)command->pdata[0] == '\0') {
        outside_open_settings(editor);
        return;
    }
    g_autoptr(GSubprocess) process = command != NULL
                                         ? g_subprocess_newv((const char *const *)command->pdata,
                                                             G_SUBPROCESS_FLAGS_NONE, &error)
                                         : NULL;
    if (process == NULL) {
        editor_log(editor, EDITOR_ERROR,
                   "The emulator cannot be started: %s; mend it in Play > Emulator",
                   error->message);
        editor_show_panel(editor, "console");
        return;
    }
    GWeakRef *weak = g_new(GWeakRef, 1);
    g_weak_ref_init(weak, editor);
    g_subprocess_wait_check_async(process, NULL, on_exit_of_emulator, weak);
}

static void on_typed(GtkEditable *entry, const char *key)
{
    g_key_file_set_string(widgets_preferences(), GROUP, key, gtk_editable_get_text(entry));
    widgets_save_preferences();
}

static void on_toggled(GtkCheckButton *outside)
{
    g_key_file_set_boolean(widgets_preferences(), GROUP, "outside",
                           gtk_check_button_get_active(outside));
    widgets_save_preferences();
}

static void on_chosen(void *entry, const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    gtk_editable_set_text(entry, shown);
}

static void browse(GtkWidget *entry)
{
    widgets_choose(entry, "Choose an Emulator", GTK_FILE_CHOOSER_ACTION_OPEN, FALSE, on_chosen,
                   entry);
}

static GtkWidget *add_entry(GtkGrid *grid, int row, const char *label, const char *key,
                            const char *example)
{
    g_autofree char *text = setting(key);
    g_autofree char *name = g_strconcat("emulator-", key, NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "text", text, "hexpand", TRUE,
                                    "placeholder-text", example, NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), (void *)key);
    gtk_grid_attach(
        grid,
        g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "mnemonic-widget", entry, NULL),
        0, row, 1, 1);
    gtk_grid_attach(grid, entry, 1, row, 1 + row, 1);
    return entry;
}

static GtkWidget *make_form(void)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8,
                                 "margin-start", 26, NULL);
    GtkWidget *program = add_entry(grid, 0, "Program", "program", "duckstation-qt");
    GtkWidget *choose = gtk_button_new_with_label("Browse…");
    g_signal_connect_swapped(choose, "clicked", G_CALLBACK(browse), program);
    gtk_grid_attach(grid, choose, 2, 0, 1, 1);
    add_entry(grid, 1, "Arguments", "arguments", "-batch -fastboot");
    gtk_grid_attach(grid,
                    widgets_paragraph("The disc's .cue comes last, or in place of " DISC_WORD
                                      ". Put quotes around a word with spaces.",
                                      "dim-label"),
                    1, 2, 2, 1);
    return GTK_WIDGET(grid);
}

void outside_open_settings(Editor *editor)
{
    GtkBox *page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 10));
    gtk_widget_add_css_class(GTK_WIDGET(page), "page");
    gtk_box_append(page, widgets_paragraph("Where Run on Console boots the disc. This is your own "
                                           "setting, for all projects.",
                                           NULL));
    GtkWidget *built_in =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "In the Game view, with the frame-time graph",
                     "active", TRUE, NULL);
    GtkWidget *outside = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "outside-emulator", "label",
                                      "In another emulator", "group", built_in, NULL);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(outside), outside_is_chosen());
    g_signal_connect(outside, "toggled", G_CALLBACK(on_toggled), NULL);
    GtkWidget *form = make_form();
    g_object_bind_property(outside, "active", form, "sensitive", G_BINDING_SYNC_CREATE);
    gtk_box_append(page, built_in);
    gtk_box_append(page, outside);
    gtk_box_append(page, form);
    GtkWindow *window = widgets_window(GTK_WIDGET(editor), "Emulator", GTK_WIDGET(page), 520, -1);
    gtk_window_set_modal(window, TRUE);
    gtk_window_present(window);
}
