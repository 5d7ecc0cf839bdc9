/* What comes into the panel: files from a chooser or another program, assets that are dragged to a
 * folder, and objects, which become prefabs. */
#include "authoring/organize/creation.h"
#include "authoring/organize/intake.h"
#include "authoring/organize/move.h"
#include "editor/browser/browser.h"
#include "editor/question.h"
#include "editor/widgets.h"
#include "editor/work.h"

#define MARK "drop-into"

typedef struct Import {
    Browser *browser;
    char *project, *folder;
    GStrv sources, arrived, added;
    IntakeClash clash;
    Report *report;
} Import;

static void run_import(void *data)
{
    Import *import = data;
    g_autoptr(GStrvBuilder) added = g_strv_builder_new();
    import->arrived =
        intake_copy(import->project, import->folder, (const char *const *)import->sources,
                    import->clash, added, import->report);
    import->added = g_strv_builder_end(added);
}

static void tell(Editor *editor, EditorLevel level, const GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++) {
        editor_log(editor, level, "%s", (const char *)messages->pdata[i]);
        editor_toast(editor, "%s", (const char *)messages->pdata[i]);
    }
}

static void end_import(void *data, gboolean wanted)
{
    g_autofree Import *import = data;
    if (wanted) {
        Browser *browser = import->browser;
        browser_count_job(browser, -1);
        tell(browser->editor, EDITOR_WARNING, import->report->warnings);
        tell(browser->editor, EDITOR_ERROR, import->report->errors);
        /* A model that was replaced must keep the textures that came with it. */
        if (import->clash != INTAKE_REPLACE) {
            creation_record_import(browser->edit, (const char *const *)import->added);
        }
        edit_refresh(browser->edit);
        if (*import->arrived != NULL) {
            edit_select_asset(browser->edit, *import->arrived);
            editor_show_panel(browser->editor, "project");
        }
    }
    report_free(import->report);
    g_strfreev(import->sources);
    g_strfreev(import->arrived);
    g_strfreev(import->added);
    g_free(import->project);
    g_free(import->folder);
}

static void start(Browser *browser, const char *const *sources, const char *folder,
                  IntakeClash clash)
{
    Import *import = g_new(Import, 1);
    *import = (Import){.browser = browser,
                       .project = g_strdup(browser->edit->folder),
                       .folder = g_strdup(folder),
                       .sources = g_strdupv((char **)sources),
                       .clash = clash,
                       .report = report_new(NULL, NULL)};
    browser_count_job(browser, 1);
    work_start(browser->panel, run_import, end_import, import);
}

void browser_duplicate(Browser *browser, const char *const *paths)
{
    g_autofree char *folder = g_path_get_dirname(*paths);
    g_auto(GStrv) files = g_new0(char *, g_strv_length((char **)paths) + 1);
    for (guint i = 0; paths[i] != NULL; i++) {
        files[i] = g_build_filename(browser->edit->folder, paths[i], NULL);
    }
    start(browser, (const char *const *)files, folder, INTAKE_KEEP_BOTH);
}

static void on_clash_answer(void *user, int answer)
{
    enum { CANCEL, REPLACE };
    Browser *browser = user;
    if (answer != CANCEL) {
        start(browser, (const char *const *)browser->subject, browser->answer,
              answer == REPLACE ? INTAKE_REPLACE : INTAKE_KEEP_BOTH);
    }
}

/* Imports the files in Browser.chosen. */
static void import_chosen(Browser *browser, const char *folder)
{
    g_ptr_array_add(browser->chosen, NULL);
    const char *const *sources = (const char *const *)browser->chosen->pdata;
    g_autofree char *question = NULL;
    for (guint i = 0; sources[i] != NULL && question == NULL; i++) {
        g_autofree char *path = intake_destination(folder, sources[i]);
        if (g_ptr_array_find_with_equal_func(browser->edit->assets->files, path, g_str_equal,
                                             NULL)) {
            question = g_strdup_printf("“%s” is in this folder already", paths_name(path));
        }
    }
    if (question != NULL) {
        browser_remember(browser, sources, folder);
        question_ask(browser->panel, question,
                     "A file that is replaced goes to the trash, and Undo does not bring it back. "
                     "The new one takes over its import settings, and all that uses it.",
                     (const char *const[]){"_Cancel", "!_Replace", "_Keep Both", NULL},
                     on_clash_answer, browser);
    } else {
        start(browser, sources, folder, INTAKE_KEEP_BOTH);
    }
    g_ptr_array_set_size(browser->chosen, 0);
}

static gboolean after_choosing(void *editor)
{
    Browser *browser = g_object_get_data(editor, "browser");
    import_chosen(browser, browser->folder);
    return G_SOURCE_REMOVE;
}

static void on_chosen(void *user, const char *path)
{
    const Browser *browser = user;
    if (browser->chosen->len == 0) {
        g_idle_add_full(G_PRIORITY_HIGH, after_choosing, g_object_ref(browser->editor),
                        g_object_unref);
    }
    g_ptr_array_add(browser->chosen, g_strdup(path));
}

void browser_choose_imports(Browser *browser)
{
    question_choose(browser->panel, "Import Files", GTK_FILE_CHOOSER_ACTION_OPEN, TRUE, on_chosen,
                    browser);
}

/* The folder's tile, row or crumb under the pointer, or NULL. */
static GtkWidget *folder_at(const Browser *browser, GtkDropTarget *target, double x, double y)
{
    gtk_widget_translate_coordinates(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target)),
                                     browser->panel, x, y, &x, &y);
    GtkWidget *widget = gtk_widget_get_mapped(browser->panel) ? tiles_pick(browser, x, y) : NULL;
    return widget != NULL &&
                   browser_is_folder(browser, g_object_get_data(G_OBJECT(widget), BROWSER_PATH))
               ? widget
               : NULL;
}

static void take_mark(void *widget)
{
    gtk_widget_remove_css_class(widget, MARK);
    g_object_unref(widget);
}

static void unmark(GObject *target)
{
    g_object_set_data(target, MARK, NULL);
}

static GdkDragAction on_motion(GtkDropTarget *target, double x, double y, const Browser *browser)
{
    GtkWidget *folder = folder_at(browser, target, x, y);
    unmark(G_OBJECT(target));
    if (folder != NULL) {
        gtk_widget_add_css_class(folder, MARK);
        g_object_set_data_full(G_OBJECT(target), MARK, g_object_ref(folder), take_mark);
    }
    GdkDragAction possible = gtk_drop_target_get_actions(target) &
                             gdk_drop_get_actions(gtk_drop_target_get_current_drop(target));
    return possible & GDK_ACTION_COPY ? GDK_ACTION_COPY : possible;
}

static void drop_files(Browser *browser, const GSList *files, const char *folder)
{
    for (; files != NULL; files = files->next) {
        if (g_file_peek_path(files->data) != NULL) {
            g_ptr_array_add(browser->chosen, g_file_get_path(files->data));
        } else {
            edit_refuse(browser->edit, "Only files on this computer can be imported");
        }
    }
    import_chosen(browser, folder);
}

static gboolean on_drop(Browser *browser, const GValue *value, double x, double y,
                        GtkDropTarget *target)
{
    GtkWidget *widget = folder_at(browser, target, x, y);
    g_autofree char *folder = g_strdup(
        widget != NULL ? g_object_get_data(G_OBJECT(widget), BROWSER_PATH) : browser->folder);
    unmark(G_OBJECT(target));
    if (G_VALUE_HOLDS(value, DRAG_OBJECT)) {
        creation_make_prefab(browser->edit, g_value_get_uint(value), folder);
    } else if (G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST)) {
        drop_files(browser, g_value_get_boxed(value), folder);
    } else if (widget != NULL && !g_strv_contains(g_value_get_boxed(value), folder)) {
        edit_select_asset(browser->edit, NULL);
        move_into(browser->edit, g_value_get_boxed(value), folder);
    }
    return TRUE;
}

static void accept_on(Browser *browser, void *widget, GType type, GType other)
{
    GtkDropTarget *target = widgets_on_drop(widget, type, other, G_CALLBACK(on_drop), browser);
    g_signal_connect(target, "motion", G_CALLBACK(on_motion), browser);
    g_signal_connect(target, "leave", G_CALLBACK(unmark), NULL);
}

/* Files may be dropped anywhere on the window, and are only ever copied. */
void browser_accept_drops(Browser *browser)
{
    accept_on(browser, browser->panel, DRAG_ASSETS, DRAG_OBJECT);
    accept_on(browser, browser->editor, GDK_TYPE_FILE_LIST, 0);
}
