#include "editor/script/panel.h"

#include <stdlib.h>

#include "editor/outside.h"
#include "editor/question.h"
#include "editor/script/listing.h"
#include "editor/widgets.h"

typedef struct Scripts {
    Editor *editor;
    Edit *edit;
    GtkNotebook *tabs;
    GtkWidget *empty;
    Finder *finder;
    const Listing *closing; /* while the question is asked */
} Scripts;

static const Outside outside_editor = {
    .group = "script-editor",
    .title = "Script Editor",
    .noun = "script editor",
    .menu = "Edit > Script Editor",
    .purpose = "Where scripts are opened.",
    .inside = "In the Script panel",
    .outside = "In another editor",
    .program = "code",
    .arguments = "--goto {file}:{line}",
    .help = "The script comes last, or in place of {file}. {line} is its line, and {project} the "
            "project's folder.",
};

static Listing *listing_at(const Scripts *scripts, int index)
{
    return index >= 0 ? listing_of(gtk_notebook_get_nth_page(scripts->tabs, index)) : NULL;
}

static Listing *front(const Scripts *scripts)
{
    return listing_at(scripts, gtk_notebook_get_current_page(scripts->tabs));
}

static void remove_listing(const Scripts *scripts, const Listing *listing)
{
    gboolean had_focus = gtk_widget_has_focus(GTK_WIDGET(listing->view));
    finder_follow(scripts->finder, NULL);
    if (had_focus) {
        gtk_window_set_focus(GTK_WINDOW(scripts->editor), NULL);
    }
    gtk_widget_set_visible(GTK_WIDGET(scripts->tabs), gtk_notebook_get_n_pages(scripts->tabs) > 1);
    gtk_notebook_remove_page(scripts->tabs, gtk_notebook_page_num(scripts->tabs, listing->page));
    finder_follow(scripts->finder, front(scripts));
    if (had_focus && front(scripts) != NULL) {
        listing_go_to(front(scripts), 0);
    }
    edit_notify(scripts->edit, EDIT_FILES);
}

static void on_close_answer(void *user, int answer)
{
    Scripts *scripts = user;
    const Listing *listing = g_steal_pointer(&scripts->closing);
    if (answer == QUESTION_DISCARD) {
        edit_file_reload(scripts->edit, listing->file);
    } else if (answer == QUESTION_SAVE) {
        editor_save_file(scripts->editor, listing->file);
    }
    if (!listing->file->unsaved) {
        remove_listing(scripts, listing);
    }
}

static void close_listing(Scripts *scripts, const Listing *listing)
{
    if (listing->file->unsaved) {
        scripts->closing = listing;
        question_ask_to_save(listing->page, listing->file->path, on_close_answer, scripts);
    } else {
        remove_listing(scripts, listing);
    }
}

static void on_close_clicked(Scripts *scripts, GObject *button)
{
    close_listing(scripts, g_object_get_data(button, "listing"));
}

static Listing *listing_for(Scripts *scripts, EditFile *file)
{
    for (int i = 0; listing_at(scripts, i) != NULL; i++) {
        if (listing_at(scripts, i)->file == file) {
            return listing_at(scripts, i);
        }
    }
    Listing *listing = listing_new(scripts->editor, file);
    GtkWidget *close = widgets_icon_button("window-close-symbolic", "Close (Ctrl+W)",
                                           G_CALLBACK(on_close_clicked), scripts);
    g_object_set_data(G_OBJECT(close), "listing", listing);
    gtk_widget_set_focus_on_click(close, FALSE);
    gtk_widget_show(GTK_WIDGET(scripts->tabs));
    gtk_notebook_append_page(scripts->tabs, listing->page,
                             widgets_row(4, listing->title, close, NULL));
    gtk_notebook_set_tab_reorderable(scripts->tabs, listing->page, TRUE);
    return listing;
}

static void open_outside(const Scripts *scripts, const char *path, int line)
{
    g_autofree char *file = g_build_filename(scripts->edit->folder, path, NULL);
    g_autofree char *digits = g_strdup_printf("%d", MAX(line, 1));
    outside_run(scripts->editor, &outside_editor,
                (const char *const[]){"{file}", file, "{line}", digits, "{project}",
                                      scripts->edit->folder, NULL});
}

static void open_text(void *user, const char *path, int line)
{
    Scripts *scripts = user;
    if (outside_is_chosen(&outside_editor)) {
        open_outside(scripts, path, line);
        return;
    }
    EditFile *file = edit_text_file(scripts->edit, path);
    if (file->problem != NULL) {
        editor_toast(scripts->editor, "%s", file->problem);
        return;
    }
    const Listing *listing = listing_for(scripts, file);
    editor_show_panel(scripts->editor, "script");
    gtk_notebook_set_current_page(scripts->tabs,
                                  gtk_notebook_page_num(scripts->tabs, listing->page));
    listing_go_to(listing, line);
    edit_notify(scripts->edit, EDIT_FILES);
}

static void find(void *scripts)
{
    finder_open(((Scripts *)scripts)->finder, FALSE);
}

static void find_and_replace(void *scripts)
{
    finder_open(((Scripts *)scripts)->finder, TRUE);
}

static void find_next(void *scripts)
{
    finder_step(((Scripts *)scripts)->finder, TRUE);
}

static void find_previous(void *scripts)
{
    finder_step(((Scripts *)scripts)->finder, FALSE);
}

static void end_finding(void *scripts)
{
    finder_close(((Scripts *)scripts)->finder);
}

static void on_line_typed(void *scripts, const char *digits)
{
    const Listing *listing = front(scripts);
    if (listing != NULL) {
        listing_go_to(listing, (int)CLAMP(strtol(digits, NULL, 10), 0, G_MAXINT));
    }
}

static void go_to_line(void *scripts)
{
    question_prompt(front(scripts)->page, GTK_WIDGET(front(scripts)->place), "Go to line", "", 0,
                    on_line_typed, scripts);
}

static void next_problem(void *scripts)
{
    marks_go_to_next(front(scripts));
}

static void comment_lines(void *scripts)
{
    lines_toggle_comment(front(scripts)->buffer);
}

static void duplicate_lines(void *scripts)
{
    lines_duplicate(front(scripts)->buffer);
}

static void close_front(void *scripts)
{
    close_listing(scripts, front(scripts));
}

static void choose_editor(void *scripts)
{
    outside_open_settings(((Scripts *)scripts)->editor, &outside_editor);
}

/* These need a listing. */
static const EditorAction actions[] = {
    {"find-text", "Find…", "<Control>f", MENU_SCRIPT, find},
    {"replace-text", "Replace…", "<Control>h", MENU_SCRIPT, find_and_replace},
    {"find-next", "Find Next", "F3", MENU_NONE, find_next},
    {"find-previous", "Find Previous", "<Shift>F3", MENU_NONE, find_previous},
    {"end-finding", "Close the Find Bar", "Escape", MENU_NONE, end_finding},
    {"go-to-line", "Go to Line…", "<Control>g", MENU_SCRIPT, go_to_line},
    {"next-problem", "Next Problem", "F8", MENU_SCRIPT, next_problem},
    {"comment-lines", "Comment or Uncomment", "<Control>slash", MENU_SCRIPT, comment_lines},
    {"duplicate-lines", "Duplicate Lines", "<Control>d", MENU_SCRIPT, duplicate_lines},
    {"close-script", "Close Script", "<Control>w", MENU_SCRIPT, close_front},
    {0},
};

/* Unsaved text, such as what recovery brings back, always has a tab. A file that is gone has none.
 */
static void on_change(void *user, unsigned changes)
{
    Scripts *scripts = user;
    if (changes & EDITOR_CLOSING) {
        g_signal_handlers_disconnect_by_data(scripts->tabs, scripts);
        finder_follow(scripts->finder, NULL);
        return;
    }
    for (guint i = 0; i < scripts->edit->files->len; i++) {
        EditFile *file = scripts->edit->files->pdata[i];
        if (file->root == NULL && file->unsaved) {
            listing_for(scripts, file);
        }
    }
    for (int i = gtk_notebook_get_n_pages(scripts->tabs); i-- > 0;) {
        const Listing *listing = listing_at(scripts, i);
        if (listing->file->problem != NULL && listing != scripts->closing) {
            remove_listing(scripts, listing);
        }
    }
    gboolean any = front(scripts) != NULL;
    gtk_widget_set_visible(GTK_WIDGET(scripts->tabs), any);
    gtk_widget_set_visible(scripts->empty, !any);
    for (const EditorAction *action = actions; action->name != NULL; action++) {
        editor_enable(scripts->editor, action->name, any);
    }
}

static void on_switched(const Scripts *scripts, GtkWidget *page)
{
    finder_follow(scripts->finder, listing_of(page));
}

static GtkWidget *make_tools(Editor *editor)
{
    GtkBox *tools = g_object_new(GTK_TYPE_BOX, "margin-end", 6, NULL);
    gtk_box_append(tools, editor_button(editor, "find-text", "edit-find-symbolic"));
    gtk_box_append(tools, g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                       "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, "menu-model",
                                       editor_menu(editor, MENU_SCRIPT), "tooltip-text",
                                       "More for this script", NULL));
    return GTK_WIDGET(tools);
}

GtkWidget *script_panel_new(Editor *editor)
{
    static const EditorAction settings[] = {
        {"script-editor", "Script Editor…", NULL, MENU_EDIT_SETTINGS, choose_editor},
        {0},
    };
    GtkBox *panel = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    Scripts *scripts = g_new(Scripts, 1);
    *scripts = (Scripts){.editor = editor,
                         .edit = editor_model(editor),
                         .tabs = g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", TRUE, "show-border",
                                              FALSE, "vexpand", TRUE, NULL),
                         .empty = widgets_empty(
                             "trigon-script-symbolic",
                             "Double-click a script in the Project panel, or make one with Assets "
                             "> New Script.")};
    g_object_set_data_full(G_OBJECT(editor), "scripts", scripts, g_free);
    editor_add_actions(editor, "Scripts", actions, scripts, GTK_WIDGET(panel));
    editor_add_actions(editor, "Scripts", settings, scripts, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(scripts->tabs), "scripts");
    gtk_notebook_set_action_widget(scripts->tabs, make_tools(editor), GTK_PACK_END);
    gtk_box_append(panel, scripts->empty);
    gtk_box_append(panel, GTK_WIDGET(scripts->tabs));
    scripts->finder = finder_new(panel);
    g_signal_connect_swapped(scripts->tabs, "switch-page", G_CALLBACK(on_switched), scripts);
    editor_set_text_opener(editor, open_text, scripts);
    editor_watch(editor, EDIT_FILES | EDITOR_CLOSING, on_change, scripts, GTK_WIDGET(panel));
    on_change(scripts, 0);
    return GTK_WIDGET(panel);
}
