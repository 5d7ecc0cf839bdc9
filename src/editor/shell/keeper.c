/* Sees that no work is lost: saving, files that changed outside, recovery, and closing. */
#include "editor/shell/shell.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/edit/recovery.h"

/* Milliseconds from a change to its copy for recovery. */
enum { RECOVERY_DELAY = 1000 };

static EditFile *first_conflict(const Edit *edit)
{
    for (guint i = 0; i < edit->files->len; i++) {
        EditFile *file = edit->files->pdata[i];
        if (file->conflict) {
            return file;
        }
    }
    return NULL;
}

static gboolean write_recovery(void *user)
{
    Editor *editor = user;
    g_autoptr(GError) error = NULL;
    editor->recovery_timer = 0;
    if (editor->recovery_settled && !edit_recovery_write(editor->edit, &error)) {
        editor_log(editor, EDITOR_WARNING, "Unsaved work would not survive a crash: %s",
                   error->message);
    }
    return G_SOURCE_REMOVE;
}

gboolean keeper_save(Editor *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    g_autoptr(GError) error = NULL;
    gboolean saved = edit_save_all(editor->edit, &error);
    if (!saved) {
        editor_toast(editor, "Not saved: %s", error->message);
        editor_log(editor, EDITOR_ERROR, "Not saved: %s", error->message);
    }
    g_clear_handle_id(&editor->recovery_timer, g_source_remove);
    write_recovery(editor);
    return saved;
}

static void on_change(void *bar, unsigned changes)
{
    Editor *editor = TRIGON_EDITOR(gtk_widget_get_root(bar));
    if (changes & EDITOR_CLOSING) {
        g_clear_handle_id(&editor->recovery_timer, g_source_remove);
        return;
    }
    if (editor->recovery_timer == 0) {
        editor->recovery_timer = g_timeout_add(RECOVERY_DELAY, write_recovery, editor);
    }
    const EditFile *file = first_conflict(editor->edit);
    gtk_widget_set_visible(bar, file != NULL);
    if (file != NULL) {
        g_autofree char *text = g_strdup_printf(
            "%s has been changed by another program, and has unsaved changes here.", file->path);
        gtk_label_set_text(g_object_get_data(bar, "label"), text);
    }
}

static void keep_mine(Editor *editor)
{
    EditFile *file = first_conflict(editor->edit);
    if (file != NULL) {
        edit_file_keep(editor->edit, file);
    }
}

static void load_theirs(Editor *editor)
{
    EditFile *file = first_conflict(editor->edit);
    if (file != NULL) {
        edit_file_reload(editor->edit, file);
    }
}

/* A few paths, a line each. */
static char *list_paths(const char *const *paths, guint count, const char *ending)
{
    enum { MOST = 6 };
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MOST); i++) {
        g_string_append_printf(text, "%s\n", paths[i]);
    }
    if (count > MOST) {
        g_string_append_printf(text, "and %u more\n", count - MOST);
    }
    g_string_append_printf(text, "\n%s", ending);
    return g_string_free(text, FALSE);
}

static void close_now(Editor *editor)
{
    if (editor->recovery_settled) {
        edit_recovery_discard(editor->edit);
    }
    shell_destroy(editor);
}

static void on_close_answer(void *editor, int answer)
{
    enum { CANCEL, DISCARD, SAVE };
    if (answer == DISCARD || (answer == SAVE && keeper_save(editor))) {
        close_now(editor);
    }
}

static gboolean on_close_request(Editor *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < editor->edit->files->len; i++) {
        const EditFile *file = editor->edit->files->pdata[i];
        if (file->unsaved) {
            g_ptr_array_add(paths, file->path);
        }
    }
    if (paths->len == 0) {
        close_now(editor);
        return TRUE;
    }
    g_autofree char *detail = list_paths((const char *const *)paths->pdata, paths->len,
                                         "Changes that are not saved will be lost.");
    widgets_ask(GTK_WIDGET(editor), "Save changes before closing?", detail,
                (const char *const[]){"_Cancel", "!_Discard", "_Save", NULL}, on_close_answer,
                editor);
    return TRUE;
}

/* Only Discard throws the work away: Escape recovers it, which can be undone. */
static void on_recovery_answer(void *user, int answer)
{
    enum { DISCARD = 1 };
    Editor *editor = user;
    if (answer != DISCARD) {
        edit_recovery_restore(editor->edit);
    }
    editor->recovery_settled = TRUE;
    g_clear_handle_id(&editor->recovery_timer, g_source_remove);
    write_recovery(editor);
}

static gboolean offer_recovery(void *user)
{
    Editor *editor = user;
    g_auto(GStrv) paths = edit_recovery_list(editor->edit);
    editor->recovery_timer = 0;
    editor->recovery_settled = *paths == NULL;
    if (!editor->recovery_settled) {
        g_autofree char *detail = list_paths((const char *const *)paths, g_strv_length(paths),
                                             "Trigon ended before these were saved.");
        widgets_ask(GTK_WIDGET(editor), "Recover unsaved work?", detail,
                    (const char *const[]){"", "!_Discard", "_Recover", NULL}, on_recovery_answer,
                    editor);
    }
    return G_SOURCE_REMOVE;
}

static GtkWidget *choice(Editor *editor, const char *label, const char *tooltip, GCallback chosen)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, tooltip);
    g_signal_connect_swapped(button, "clicked", chosen, editor);
    return button;
}

GtkWidget *keeper_new(Editor *editor)
{
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, NULL);
    GtkWidget *label = widgets_label(NULL, NULL);
    gtk_widget_add_css_class(bar, "conflict-bar");
    gtk_widget_set_hexpand(label, TRUE);
    g_object_set_data(G_OBJECT(bar), "label", label);
    gtk_box_append(GTK_BOX(bar), gtk_image_new_from_icon_name("dialog-warning-symbolic"));
    gtk_box_append(GTK_BOX(bar), label);
    gtk_box_append(GTK_BOX(bar), choice(editor, "Load Theirs", "Take the file as it is on the disk",
                                        G_CALLBACK(load_theirs)));
    gtk_box_append(GTK_BOX(bar), choice(editor, "Keep Mine", "The next save replaces the file",
                                        G_CALLBACK(keep_mine)));
    editor_watch(editor, EDIT_FILES | EDIT_HISTORY | EDITOR_CLOSING, on_change, bar, bar);
    g_signal_connect(editor, "close-request", G_CALLBACK(on_close_request), NULL);
    editor->recovery_timer = g_timeout_add(0, offer_recovery, editor);
    return bar;
}
