/* The Console: what is wrong with the project now, and under that, what the game has logged. */
#include <stdlib.h>
#include <string.h>

#include "editor/shell/shell.h"
#include "editor/widgets.h"

enum { LEVEL_COUNT = EDITOR_ERROR + 1, MOST_LINES = 5000, MOST_ERRORS = 100 };

static const struct {
    const char *icon, *style, *plural;
} levels[LEVEL_COUNT] = {
    [EDITOR_LOG] = {"trigon-info-symbolic", "dim-label", "messages"},
    [EDITOR_WARNING] = {"dialog-warning-symbolic", "warning", "warnings"},
    [EDITOR_ERROR] = {"dialog-error-symbolic", "error", "errors"},
};

/* Each line is a string that opens with the digit of its level. */
struct Console {
    Editor *editor;
    GtkStringList *lines;
    guint problems;     /* how many of them, at the top, are the compile's */
    GPtrArray *arrived; /* since the last frame */
    GPtrArray *errors;
    guint counts[LEVEL_COUNT];
    GtkToggleButton *toggles[LEVEL_COUNT];
    GtkEditable *search;
    GtkFilter *filter;
    GtkSelectionModel *shown;
    GtkWidget *list, *empty;
    GtkAdjustment *scroll;
    gboolean following; /* the end stays in view as lines come */
    guint adding;
};

static const char *line_of(void *item)
{
    return gtk_string_object_get_string(item);
}

static void splice(Console *console, guint position, guint removed, GPtrArray *added)
{
    for (guint i = 0; i < removed; i++) {
        console->counts[*gtk_string_list_get_string(console->lines, position + i) - '0']--;
    }
    for (guint i = 0; added != NULL && i < added->len; i++) {
        console->counts[*(const char *)added->pdata[i] - '0']++;
    }
    if (added != NULL) {
        g_ptr_array_add(added, NULL);
    }
    gtk_string_list_splice(console->lines, position, removed,
                           added != NULL ? (const char *const *)added->pdata : NULL);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        g_autofree char *count = g_strdup_printf("%u", console->counts[level]);
        g_object_set(gtk_button_get_child(GTK_BUTTON(console->toggles[level])), "label", count,
                     NULL);
    }
    gtk_widget_set_visible(console->empty,
                           g_list_model_get_n_items(G_LIST_MODEL(console->lines)) == 0);
}

static guint count_logged(const Console *console)
{
    return g_list_model_get_n_items(G_LIST_MODEL(console->lines)) - console->problems;
}

static void add_line(GPtrArray *lines, EditorLevel level, const char *text)
{
    g_autofree char *valid = g_strchomp(g_utf8_make_valid(text, -1));
    g_ptr_array_add(lines, g_strdup_printf("%d%s", (int)level, valid));
}

static gboolean add_arrived(void *user)
{
    Console *console = user;
    console->adding = 0;
    splice(console, console->problems + count_logged(console), 0, console->arrived);
    g_ptr_array_set_size(console->arrived, 0);
    if (count_logged(console) > MOST_LINES) {
        splice(console, console->problems, count_logged(console) - MOST_LINES, NULL);
    }
    return G_SOURCE_REMOVE;
}

void editor_log(Editor *editor, EditorLevel level, const char *format, ...)
{
    if (editor->closing) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Console *console = editor->console;
    add_line(console->arrived, level, text);
    if (level == EDITOR_ERROR && console->errors->len < MOST_ERRORS &&
        !g_ptr_array_find_with_equal_func(console->errors, text, g_str_equal, NULL)) {
        g_ptr_array_add(console->errors, g_strdup(text));
        edit_notify(editor->edit, EDITOR_LOGGED);
    }
    if (console->adding == 0) {
        console->adding = g_idle_add_full(G_PRIORITY_HIGH_IDLE, add_arrived, console, NULL);
    }
}

void editor_clear_log(Editor *editor)
{
    Console *console = editor->console;
    g_ptr_array_set_size(console->arrived, 0);
    splice(console, console->problems, count_logged(console), NULL);
    console->following = TRUE;
    g_ptr_array_set_size(console->errors, 0);
    edit_notify(editor->edit, EDITOR_LOGGED);
}

const GPtrArray *editor_logged_errors(Editor *editor)
{
    return editor->console->errors;
}

static gboolean shows_already(const Console *console, const GPtrArray *problems)
{
    gboolean same = problems->len == console->problems;
    for (guint i = 0; i < problems->len && same; i++) {
        same = strcmp(problems->pdata[i], gtk_string_list_get_string(console->lines, i)) == 0;
    }
    return same;
}

static void on_change(void *user, unsigned changes)
{
    Console *console = user;
    if (changes & EDITOR_CLOSING) {
        g_clear_handle_id(&console->adding, g_source_remove);
        return;
    }
    const Report *report = editor_problems(console->editor);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < report->errors->len; i++) {
        add_line(problems, EDITOR_ERROR, report->errors->pdata[i]);
    }
    for (guint i = 0; i < report->warnings->len; i++) {
        add_line(problems, EDITOR_WARNING, report->warnings->pdata[i]);
    }
    if (!shows_already(console, problems)) {
        guint before = console->problems;
        console->problems = problems->len;
        console->following &= problems->len == 0;
        splice(console, 0, before, problems);
        if (console->problems > 0) {
            gtk_widget_activate_action(console->list, "list.scroll-to-item", "u", 0);
        }
    }
}

/* The first of the project's files that the text names, the longest if several start there. */
static char *find_place(const Edit *edit, const char *text, int *line)
{
    const char *start = strstr(text, "Assets/");
    gsize length = 0;
    if (g_str_has_prefix(text, SETTINGS_PATH)) {
        start = text;
        length = strlen(SETTINGS_PATH);
    }
    for (guint i = 0; start != NULL && i < edit->assets->files->len; i++) {
        const char *path = edit->assets->files->pdata[i];
        length = g_str_has_prefix(start, path) ? MAX(length, strlen(path)) : length;
    }
    if (length == 0) {
        return NULL;
    }
    length += g_str_has_prefix(start + length, ".meta") ? strlen(".meta") : 0;
    *line = start[length] == ':' ? (int)strtol(start + length + 1, NULL, 10) : 0;
    return g_strndup(start, length);
}

static void on_activate(Console *console, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(console->shown), position);
    int line = 0;
    g_autofree char *path = find_place(console->editor->edit, line_of(item) + 1, &line);
    if (path != NULL) {
        editor_open(console->editor, path, line);
    }
}

static void copy_selected(void *user)
{
    const Console *console = user;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(console->shown)); i++) {
        if (gtk_selection_model_is_selected(console->shown, i)) {
            g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(console->shown), i);
            g_string_append_printf(text, "%s\n", line_of(item) + 1);
        }
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(console->list), text->str);
}

static gboolean passes(void *item, void *user)
{
    const Console *console = user;
    const char *wanted = gtk_editable_get_text(console->search);
    return gtk_toggle_button_get_active(console->toggles[*line_of(item) - '0']) &&
           widgets_matches(line_of(item) + 1, wanted);
}

static void refilter(const Console *console)
{
    gtk_filter_changed(console->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void set_up_row(G_GNUC_UNUSED void *user, GtkListItem *item)
{
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL);
    GtkWidget *label = widgets_paragraph(NULL, NULL);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_list_item_set_child(item, widgets_row(8, icon, label, NULL));
}

static void bind_row(G_GNUC_UNUSED void *user, GtkListItem *item)
{
    const char *line = line_of(gtk_list_item_get_item(item));
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), levels[*line - '0'].icon);
    gtk_widget_set_css_classes(icon, (const char *[]){levels[*line - '0'].style, NULL});
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(icon)), line + 1);
}

static double end_of(GtkAdjustment *scroll)
{
    return gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll);
}

static void on_scrolled(Console *console)
{
    console->following = gtk_adjustment_get_value(console->scroll) >= end_of(console->scroll) - 1;
}

static void on_grown(const Console *console)
{
    if (console->following) {
        gtk_adjustment_set_value(console->scroll, end_of(console->scroll));
    }
}

static void clear(void *user)
{
    editor_clear_log(((const Console *)user)->editor);
}

static GtkWidget *make_bar(Console *console)
{
    console->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Filter", "hexpand",
                                   TRUE, "halign", GTK_ALIGN_START, NULL);
    g_signal_connect_swapped(console->search, "changed", G_CALLBACK(refilter), console);
    GtkBox *bar =
        GTK_BOX(widgets_bar(editor_button(console->editor, "clear-console", "user-trash-symbolic"),
                            console->search, NULL));
    for (int level = 0; level < LEVEL_COUNT; level++) {
        g_autofree char *tooltip = g_strconcat("Show ", levels[level].plural, NULL);
        console->toggles[level] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "active", TRUE, "has-frame",
                                               FALSE, "tooltip-text", tooltip, "child",
                                               g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name",
                                                            levels[level].icon, "label", "0", NULL),
                                               NULL);
        g_signal_connect_swapped(console->toggles[level], "toggled", G_CALLBACK(refilter), console);
        gtk_box_append(bar, GTK_WIDGET(console->toggles[level]));
    }
    return GTK_WIDGET(bar);
}

static void console_free(void *data)
{
    g_ptr_array_unref(((Console *)data)->arrived);
    g_ptr_array_unref(((Console *)data)->errors);
    g_free(data);
}

GtkWidget *console_new(Editor *editor)
{
    static const EditorAction actions[] = {
        {"clear-console", "Clear the Log", "<Control>l", MENU_NONE, clear},
        {"copy-console", "Copy Lines", "<Control>c", MENU_NONE, copy_selected},
        {0},
    };
    Console *console = editor->console = g_new0(Console, 1);
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_object_set_data_full(G_OBJECT(editor), "console", console, console_free);
    console->editor = editor;
    console->following = TRUE;
    console->arrived = g_ptr_array_new_with_free_func(g_free);
    console->errors = g_ptr_array_new_with_free_func(g_free);
    editor_add_actions(editor, "Console", actions, console, panel);
    gtk_box_append(GTK_BOX(panel), make_bar(console));

    console->lines = gtk_string_list_new(NULL);
    console->filter = GTK_FILTER(gtk_custom_filter_new(passes, console, NULL));
    console->shown = GTK_SELECTION_MODEL(gtk_multi_selection_new(
        G_LIST_MODEL(gtk_filter_list_model_new(G_LIST_MODEL(console->lines), console->filter))));
    console->list = gtk_list_view_new(
        console->shown, widgets_factory(G_CALLBACK(set_up_row), G_CALLBACK(bind_row), NULL, NULL));
    gtk_widget_add_css_class(console->list, "console");
    g_signal_connect_swapped(console->list, "activate", G_CALLBACK(on_activate), console);

    console->empty = widgets_empty("utilities-terminal-symbolic",
                                   "Problems and Log.Print lines come here. Double-click one to go "
                                   "to its object or line.");
    gtk_box_append(GTK_BOX(panel), widgets_list_area(console->list, console->empty));
    console->scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(console->list));
    g_signal_connect_swapped(console->scroll, "value-changed", G_CALLBACK(on_scrolled), console);
    g_signal_connect_swapped(console->scroll, "changed", G_CALLBACK(on_grown), console);
    editor_watch(editor, EDITOR_COMPILED | EDITOR_CLOSING, on_change, console, panel);
    return panel;
}
