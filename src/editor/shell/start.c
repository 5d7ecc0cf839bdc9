#include "editor/shell/start.h"

#include <string.h>

#include "authoring/new_project.h"
#include "editor/preferences.h"
#include "editor/question.h"
#include "editor/shell/application.h"
#include "editor/widgets.h"
#include "project/files.h"
#include "project/template.h"

typedef struct Start {
    GtkWindow *window;
    GtkStack *pages;
    GtkListBox *recent, *templates;
    GtkEditable *name, *location;
    GtkLabel *verdict;
    GtkWidget *create;
} Start;

static void complain(GtkWindow *over, const char *what, const GError *error)
{
    g_autofree char *why = g_utf8_make_valid(error->message, -1);
    question_ask(GTK_WIDGET(over), what, why, (const char *const[]){"_Close", NULL}, NULL, NULL);
}

static void open_folder(void *over, const char *folder)
{
    g_autoptr(GError) error = NULL;
    if (application_open(folder, &error) == NULL) {
        complain(over, "Cannot open this project", error);
    }
}

void start_ask_to_open(GtkWindow *over)
{
    question_choose(GTK_WIDGET(over), "Open a Project’s Folder",
                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, FALSE, open_folder, over);
}

void start_ask_for_new(GtkWindow *page)
{
    const Start *start = g_object_get_data(G_OBJECT(page), "start");
    gtk_stack_set_visible_child_name(start->pages, "new");
    gtk_window_set_default_widget(page, start->create);
    gtk_widget_grab_focus(GTK_WIDGET(start->name));
}

static void show_recent(const Start *start)
{
    gtk_stack_set_visible_child_name(start->pages, "recent");
}

static void on_recent(const Start *start, GObject *row)
{
    g_autofree char *folder = g_strdup(g_object_get_data(row, "key"));
    open_folder(start->window, folder);
}

static void on_forget(GtkWidget *row)
{
    application_forget(g_object_get_data(G_OBJECT(row), "key"));
    gtk_list_box_remove(GTK_LIST_BOX(gtk_widget_get_parent(row)), row);
}

static AdwActionRow *add_row(GtkListBox *list, const char *key, const char *icon, const char *title,
                             const char *subtitle)
{
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle, -1);
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup,
                     "title-lines", 1, "subtitle-lines", 2, "activatable", TRUE, NULL);
    adw_action_row_add_prefix(row, gtk_image_new_from_icon_name(icon));
    g_object_set_data_full(G_OBJECT(row), "key", g_strdup(key), g_free);
    gtk_list_box_append(list, GTK_WIDGET(row));
    return row;
}

static GtkListBox *add_list(GtkBox *page, GtkSelectionMode mode)
{
    GtkWidget *list =
        g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", mode, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    gtk_box_append(page, widgets_scroller(list));
    return GTK_LIST_BOX(list);
}

static GtkBox *add_page(const Start *start, const char *name, const char *title)
{
    GtkWidget *page =
        widgets_styled(widgets_column(10, widgets_label(title, "title-3"), NULL), "page");
    gtk_stack_add_named(start->pages, page, name);
    return GTK_BOX(page);
}

static void add_recent_page(Start *start)
{
    start->recent = add_list(add_page(start, "recent", "Recent Projects"), GTK_SELECTION_NONE);
    gtk_list_box_set_placeholder(start->recent,
                                 widgets_empty("document-open-recent-symbolic",
                                               "The projects that you open will be listed here."));
    g_signal_connect_swapped(start->recent, "row-activated", G_CALLBACK(on_recent), start);
    g_auto(GStrv) folders = application_recent();
    for (char **folder = folders; *folder != NULL; folder++) {
        g_autoptr(Document) settings = settings_load_document(*folder, NULL);
        g_autofree char *base = g_path_get_basename(*folder);
        const char *name =
            settings != NULL ? json_string_value(json_object_get(settings->root, "name")) : NULL;
        g_autofree char *shown = widgets_short_path(*folder);
        AdwActionRow *row =
            add_row(start->recent, *folder,
                    settings != NULL ? "media-optical-symbolic" : "dialog-warning-symbolic",
                    name != NULL ? name : base, shown);
        adw_action_row_add_suffix(row, widgets_icon_button("window-close-symbolic",
                                                           "Remove from this list",
                                                           G_CALLBACK(on_forget), row));
    }
}

/* The new project's folder; or NULL, with what is wrong. */
static char *chosen_folder(const Start *start, const char **problem)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(start->name)));
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(start->location)));
    gboolean at_home = strcmp(typed, "~") == 0 || g_str_has_prefix(typed, "~/");
    g_autofree char *folder =
        g_build_filename(at_home ? g_get_home_dir() : "", typed + at_home, name, NULL);
    g_autoptr(GPtrArray) inside = files_list(folder);
    *problem = *name == '\0' ? "Give the game a name."
               : *name == '.' || strpbrk(name, "/\\")
                   ? "A name cannot hold a slash, or open with a dot."
               : *typed == '\0' || !g_path_is_absolute(folder) ? "Choose a folder to make it in."
               : inside->len > 0 ? "There is a folder of that name there already."
                                 : NULL;
    return *problem == NULL ? g_steal_pointer(&folder) : NULL;
}

static void judge(const Start *start)
{
    const char *problem = NULL;
    g_autofree char *folder = chosen_folder(start, &problem);
    g_autofree char *shown = folder != NULL ? widgets_short_path(folder) : NULL;
    g_autofree char *text = g_strconcat("It will be in ", shown, NULL);
    gtk_label_set_text(start->verdict, folder != NULL ? text : problem);
    gtk_widget_set_css_classes(GTK_WIDGET(start->verdict),
                               (const char *[]){folder != NULL ? "dim-label" : "warning", NULL});
    gtk_widget_set_sensitive(start->create, folder != NULL);
}

static void create(const Start *start)
{
    const char *problem = NULL;
    g_autofree char *folder = chosen_folder(start, &problem);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(start->templates);
    const char *name = row != NULL ? g_object_get_data(G_OBJECT(row), "key") : TEMPLATE_DEFAULT;
    g_autoptr(GError) error = NULL;
    if (folder == NULL) {
        judge(start);
    } else if (new_project(name, folder, &error)) {
        g_key_file_set_string(preferences_get(), "start", "location",
                              gtk_editable_get_text(start->location));
        open_folder(start->window, folder);
    } else {
        complain(start->window, "Cannot make the project", error);
    }
}

static void set_location(void *user, const char *folder)
{
    g_autofree char *shown = g_filename_display_name(folder);
    gtk_editable_set_text(((const Start *)user)->location, shown);
}

static void browse(Start *start)
{
    question_choose(GTK_WIDGET(start->window), "Where to Make the Project",
                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, FALSE, set_location, start);
}

static GtkEditable *add_entry(GtkGrid *grid, int row, const char *title, const char *name,
                              const char *text)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "name", name, "hexpand", TRUE,
                                    "activates-default", TRUE, NULL);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "use-underline", TRUE, "xalign",
                                    0.0, "mnemonic-widget", entry, NULL);
    gtk_grid_attach(grid, label, 0, row, 1, 1);
    gtk_grid_attach(grid, entry, 1, row, row == 0 ? 2 : 1, 1);
    return GTK_EDITABLE(entry);
}

static GtkListBoxRow *add_template(const Start *start, const char *name)
{
    g_autofree char *title = g_strdelimit(g_strdup(name), "-_", ' ');
    g_autofree char *summary = template_summary(name);
    char *letter = title + strspn(title, G_CSET_DIGITS);
    *letter = g_ascii_toupper(*letter);
    return GTK_LIST_BOX_ROW(
        add_row(start->templates, name, "trigon-scene-symbolic", title, summary));
}

static void add_templates(const Start *start)
{
    gtk_list_box_select_row(start->templates, add_template(start, TEMPLATE_DEFAULT));
    g_auto(GStrv) names = template_names();
    for (char **name = names; *name != NULL; name++) {
        if (strcmp(*name, TEMPLATE_DEFAULT) != 0) {
            add_template(start, *name);
        }
    }
}

static void add_new_page(Start *start)
{
    GtkBox *page = add_page(start, "new", "New Project");
    start->templates = add_list(page, GTK_SELECTION_BROWSE);
    add_templates(start);

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 8, NULL);
    g_autofree char *location = g_key_file_get_string(preferences_get(), "start", "location", NULL);
    start->name = add_entry(grid, 0, "Na_me", "project-name", "My Game");
    start->location =
        add_entry(grid, 1, "_Location", "project-location", location != NULL ? location : "~");
    GtkWidget *choose =
        widgets_icon_button("folder-open-symbolic", "Choose a folder", G_CALLBACK(browse), start);
    gtk_grid_attach(grid, choose, 2, 1, 1, 1);
    start->verdict = GTK_LABEL(widgets_label(NULL, NULL));
    gtk_label_set_ellipsize(start->verdict, PANGO_ELLIPSIZE_MIDDLE);
    gtk_grid_attach(grid, GTK_WIDGET(start->verdict), 1, 2, 2, 1);
    gtk_box_append(page, GTK_WIDGET(grid));

    start->create = widgets_styled(widgets_button("_Create", NULL, G_CALLBACK(create), start),
                                   "suggested-action");
    GtkWidget *buttons = widgets_row(
        8, widgets_button("_Back", NULL, G_CALLBACK(show_recent), start), start->create, NULL);
    gtk_widget_set_halign(buttons, GTK_ALIGN_END);
    gtk_box_append(page, buttons);
    g_signal_connect_swapped(start->name, "changed", G_CALLBACK(judge), start);
    g_signal_connect_swapped(start->location, "changed", G_CALLBACK(judge), start);
    judge(start);
}

static GtkWidget *make_side(const Start *start)
{
    GtkWidget *motto =
        g_object_new(GTK_TYPE_LABEL, "label", "Games for the\noriginal PlayStation", "justify",
                     GTK_JUSTIFY_CENTER, "vexpand", TRUE, "yalign", 0.0, NULL);
    GtkWidget *make =
        widgets_button("_New Project", NULL, G_CALLBACK(start_ask_for_new), start->window);
    gtk_widget_set_name(make, "new-project");
    GtkWidget *side = widgets_column(
        8, g_object_new(GTK_TYPE_IMAGE, "icon-name", "trigon", "pixel-size", 112, NULL),
        widgets_styled(gtk_label_new("Trigon"), "title-1"), widgets_styled(motto, "dim-label"),
        widgets_styled(make, "suggested-action"),
        widgets_button("_Open…", NULL, G_CALLBACK(start_ask_to_open), start->window), NULL);
    g_object_set(side, "width-request", 250, "hexpand", FALSE, NULL);
    return g_object_new(GTK_TYPE_WINDOW_HANDLE, "child", widgets_styled(side, "start-side"), NULL);
}

GtkWindow *start_new(void)
{
    Start *start = g_new0(Start, 1);
    start->window = g_object_new(ADW_TYPE_WINDOW, "title", "Trigon", "default-width", 860,
                                 "default-height", 660, NULL);
    g_object_set_data_full(G_OBJECT(start->window), "start", start, g_free);
    start->pages = g_object_new(GTK_TYPE_STACK, "hexpand", TRUE, "vexpand", TRUE, NULL);
    add_recent_page(start);
    add_new_page(start);

    GtkWidget *header =
        g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", gtk_label_new(NULL), NULL);
    GtkWidget *column = widgets_column(0, widgets_styled(header, "flat"), start->pages, NULL);
    adw_window_set_content(ADW_WINDOW(start->window),
                           widgets_row(0, make_side(start), column, NULL));
    return start->window;
}
