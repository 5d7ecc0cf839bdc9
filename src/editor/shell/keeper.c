/* Sees that no work is lost: saving, files that changed outside, recovery, and closing. */
#include "editor/question.h"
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
    g_clear_handle_id(&editor->recovery_timer, g_source_remove);
    if (editor->recovery_settled && !edit_recovery_write(editor->edit, &error)) {
        editor_log(editor, EDITOR_WARNING, "Unsaved work would not survive a crash: %s",
                   error->message);
    }
    return G_SOURCE_REMOVE;
}

static void complain(Editor *editor, const GError *error)
{
    editor_toast(editor, "Not saved: %s", error->message);
    editor_log(editor, EDITOR_ERROR, "Not saved: %s", error->message);
}

gboolean editor_save_file(Editor *editor, EditFile *file)
{
    g_autoptr(GError) error = NULL;
    gboolean saved = edit_file_save(editor->edit, file, &error);
    if (!saved) {
        complain(editor, error);
    }
    return saved;
}

gboolean keeper_save(Editor *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    g_autoptr(GError) error = NULL;
    gboolean saved = edit_save_all(editor->edit, &error);
    if (!saved) {
        complain(editor, error);
    }
    write_recovery(editor);
    return saved;
}

void keeper_save_texts(Editor *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    for (guint i = 0; i < editor->edit->files->len; i++) {
        EditFile *file = editor->edit->files->pdata[i];
        if (file->root == NULL) {
            editor_save_file(editor, file);
        }
    }
    write_recovery(editor);
}

static void show_conflict(GtkWidget *bar, const Edit *edit, const EditFile *file)
{
    g_autofree char *place = g_build_filename(edit->folder, file->path, NULL);
    gboolean is_gone = !g_file_test(place, G_FILE_TEST_EXISTS);
    g_autofree char *text =
        g_strdup_printf("%s %s, and has unsaved changes here.", file->path,
                        is_gone ? "is gone from the disk" : "has been changed by another program");
    gtk_label_set_text(g_object_get_data(G_OBJECT(bar), "label"), text);
    gtk_button_set_label(g_object_get_data(G_OBJECT(bar), "theirs"),
                         is_gone ? "Discard Mine" : "Load Theirs");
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
        show_conflict(bar, editor->edit, file);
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

static void close_now(Editor *editor)
{
    if (editor->recovery_settled) {
        edit_recovery_discard(editor->edit);
    }
    shell_destroy(editor);
}

static void on_close_answer(void *editor, int answer)
{
    if (answer == QUESTION_DISCARD || (answer == QUESTION_SAVE && keeper_save(editor))) {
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
    g_autofree char *list = question_list((const char *const *)paths->pdata, paths->len);
    question_ask_to_save(GTK_WIDGET(editor), list, on_close_answer, editor);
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
    write_recovery(editor);
}

static gboolean offer_recovery(void *user)
{
    Editor *editor = user;
    g_auto(GStrv) paths = edit_recovery_list(editor->edit);
    editor->recovery_timer = 0;
    editor->recovery_settled = *paths == NULL;
    if (!editor->recovery_settled) {
        g_autofree char *list = question_list((const char *const *)paths, g_strv_length(paths));
        g_autofree char *detail =
            g_strconcat(list, "\n\nTrigon ended before these were saved.", NULL);
        question_ask(GTK_WIDGET(editor), "Recover unsaved work?", detail,
                     (const char *const[]){"", "!_Discard", "_Recover", NULL}, on_recovery_answer,
                     editor);
    }
    return G_SOURCE_REMOVE;
}

GtkWidget *keeper_new(Editor *editor)
{
    GtkWidget *label = widgets_label(NULL, NULL);
    GtkWidget *theirs =
        widgets_button("", "Take the file as it is on the disk", G_CALLBACK(load_theirs), editor);
    GtkWidget *bar = widgets_row(
        8, gtk_image_new_from_icon_name("dialog-warning-symbolic"), label, theirs,
        widgets_button("Keep Mine", "The next save writes the file", G_CALLBACK(keep_mine), editor),
        NULL);
    gtk_widget_hide(bar);
    gtk_widget_add_css_class(bar, "conflict-bar");
    gtk_widget_set_hexpand(label, TRUE);
    g_object_set_data(G_OBJECT(bar), "label", label);
    g_object_set_data(G_OBJECT(bar), "theirs", theirs);
    editor_watch(editor, EDIT_FILES | EDIT_HISTORY | EDITOR_CLOSING, on_change, bar, bar);
    g_signal_connect(editor, "close-request", G_CALLBACK(on_close_request), NULL);
    editor->recovery_timer = g_timeout_add(0, offer_recovery, editor);
    return bar;
}
