#include "editor/budgets/panel.h"

#include "authoring/facts.h"
#include "authoring/gauge.h"
#include "authoring/organize/paths.h"
#include "editor/inspector/form.h"
#include "editor/picker.h"
#include "editor/widgets.h"
#include "project/edit/file.h"

#define SETTING_PREFIX "budgets."

enum { MOST_SHARES = 40 };

static const double NEARLY_FULL = 0.9;

typedef struct Budgets {
    Editor *editor;
    GtkWidget *panel, *columns, *empty, *map;
    GtkListBox *gauges, *shares;
    GtkWidget *rows[GAUGE_COUNT];
    GtkLabel *heading, *scene_name;
    char *scene;  /* the path of the one that is shown */
    char *listed; /* what the rows of the shares say */
} Budgets;

/* The longest path that the name opens with: a picture inside a model goes on with its own name. */
static const Asset *asset_named(const Assets *assets, const char *name)
{
    g_autofree char *path = g_strdup(name);
    const Asset *asset = NULL;
    for (gsize length = strlen(path); length > 0 && asset == NULL; length--) {
        path[length] = '\0';
        asset = g_str_has_prefix(path, PATHS_ROOT "/") ? g_hash_table_lookup(assets->by_path, path)
                                                       : NULL;
    }
    return asset;
}

void budgets_go_to(Editor *editor, const char *name)
{
    const Asset *asset = asset_named(editor_model(editor)->assets, name);
    if (asset != NULL) {
        edit_select_asset(editor_model(editor), asset->path);
    } else if (g_str_has_prefix(name, SETTING_PREFIX)) {
        editor_open(editor, SETTINGS_PATH, 0);
    }
}

/* An icon if it is given one, a name, a bar and a figure. */
static GtkWidget *new_row(const char *icon, const char *name, int figure_width)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkWidget *label = widgets_label(name, NULL);
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "hexpand",
                                  icon == NULL, NULL);
    GtkWidget *figure = widgets_label(NULL, "numeric");
    g_object_set(label, "hexpand", icon != NULL, "width-chars", 10, "max-width-chars", 10, NULL);
    g_object_set(figure, "xalign", 1.0, "width-chars", figure_width, "max-width-chars",
                 figure_width, NULL);
    if (icon != NULL) {
        gtk_box_append(box, gtk_image_new_from_icon_name(icon));
    }
    gtk_box_append(box, label);
    gtk_box_append(box, bar);
    gtk_box_append(box, figure);
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
}

static void show_row(GtkWidget *row, double fraction, const char *figure)
{
    GtkWidget *label = gtk_widget_get_last_child(gtk_widget_get_first_child(row));
    GtkWidget *bar = gtk_widget_get_prev_sibling(label);
    gtk_label_set_text(GTK_LABEL(label), figure);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), CLAMP(fraction, 0, 1));
    gtk_widget_set_opacity(bar, fraction >= 0);
}

static double fraction_of(const Budget *budget)
{
    return budget->limit > 0 ? (double)budget->used / (double)budget->limit : -1;
}

static void add_share(const Budgets *budgets, const BudgetShare *share, guint64 largest)
{
    const Asset *asset = asset_named(editor_model(budgets->editor)->assets, share->name);
    gboolean is_setting = g_str_has_prefix(share->name, SETTING_PREFIX);
    g_autofree char *name = g_utf8_make_valid(share->name, -1);
    g_autofree char *size = facts_size(share->bytes);
    g_autofree char *title = asset != NULL
                                 ? g_strdup(name + (paths_name(asset->path) - asset->path))
                                 : form_title(name + (is_setting ? strlen(SETTING_PREFIX) : 0));
    GtkWidget *row = new_row(asset != NULL ? widgets_asset_icon(asset->kind)
                             : is_setting  ? "emblem-system-symbolic"
                                           : "trigon-component-symbolic",
                             title, 7);
    show_row(row, (double)share->bytes / (double)MAX(largest, 1), size);
    g_object_set(row, "tooltip-text", name, "activatable", asset != NULL || is_setting, NULL);
    gtk_list_box_append(budgets->shares, row);
}

/* The rows stay while they say the same, and with them the focus. */
static void show_shares(Budgets *budgets, const GArray *shares)
{
    const BudgetShare *first = (const BudgetShare *)shares->data;
    guint count = MIN(shares->len, MOST_SHARES);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(text, "%s %" G_GUINT64_FORMAT "\n", first[i].name, first[i].bytes);
    }
    g_autofree char *before = budgets->listed;
    budgets->listed = g_string_free(text, FALSE);
    if (g_strcmp0(before, budgets->listed) == 0) {
        return;
    }
    widgets_clear_list(budgets->shares);
    for (guint i = 0; i < count; i++) {
        add_share(budgets, &first[i], first->bytes);
    }
}

static const SceneBudgets *find_scene(const Budgets *budgets, const Build *build)
{
    const SceneBudgets *found = NULL;
    for (guint i = 0; build != NULL && i < build->budgets->len; i++) {
        const SceneBudgets *scene = build->budgets->pdata[i];
        found = found == NULL || g_strcmp0(scene->path, budgets->scene) == 0 ? scene : found;
    }
    return found;
}

static void show(Budgets *budgets)
{
    if (!gtk_widget_get_mapped(budgets->panel)) {
        return;
    }
    Build *build = editor_compiled(budgets->editor);
    const SceneBudgets *scene = find_scene(budgets, build);
    gtk_widget_set_visible(budgets->columns, scene != NULL);
    gtk_widget_set_visible(budgets->empty, scene == NULL);
    if (scene == NULL) {
        return;
    }
    gtk_label_set_text(budgets->scene_name, scene->name);
    budgets_map_show(budgets->map, build, scene);
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        g_auto(Gauge) gauge = gauge_read(build, scene, kind);
        GtkWidget *row = budgets->rows[kind];
        double fraction = fraction_of(&gauge.budget);
        show_row(row, fraction, gauge.figure);
        widgets_set_class(row, "over", fraction > 1);
        widgets_set_class(row, "nearly", fraction > NEARLY_FULL && fraction <= 1);
        if (gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(row))) {
            gtk_label_set_text(budgets->heading, gauge_types[kind].shares);
            show_shares(budgets, gauge.budget.shares);
        }
    }
}

static void on_picked(void *user, const char *path)
{
    Budgets *budgets = user;
    g_free(budgets->scene);
    budgets->scene = g_strdup(path);
    show(budgets);
}

/* Each with the budget that it fills most. */
static void list_scenes(void *user, Picker *picker)
{
    const Build *build = editor_compiled(((const Budgets *)user)->editor);
    for (guint i = 0; build != NULL && i < build->budgets->len; i++) {
        const SceneBudgets *scene = build->budgets->pdata[i];
        BudgetKind fullest = 0;
        for (BudgetKind kind = 0; kind < BUDGET_COUNT; kind++) {
            if (fraction_of(&scene->budgets[kind]) > fraction_of(&scene->budgets[fullest])) {
                fullest = kind;
            }
        }
        g_autofree char *detail =
            g_strdup_printf("%.0f%% of %s", 100 * MAX(fraction_of(&scene->budgets[fullest]), 0),
                            budget_types[fullest].name);
        picker_add(picker, scene->path, widgets_asset_icon(ASSET_SCENE), scene->name, detail);
    }
}

/* While a prefab is in view, the last scene stays. */
static void on_change(void *user, unsigned changes)
{
    Budgets *budgets = user;
    const EditFile *file = editor_model(budgets->editor)->scene;
    if (changes & EDIT_SCENE && file != NULL && assets_kind_of(file->path) == ASSET_SCENE) {
        on_picked(budgets, file->path);
    } else {
        show(budgets);
    }
}

static void on_share(const Budgets *budgets, GtkWidget *row)
{
    budgets_go_to(budgets->editor, gtk_widget_get_tooltip_text(row));
}

static GtkListBox *new_list(const char *name, GtkSelectionMode mode)
{
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "name", name, "selection-mode", mode, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(list), "budget-list");
    return list;
}

static GtkWidget *make_gauges(Budgets *budgets)
{
    budgets->gauges = new_list("gauges", GTK_SELECTION_BROWSE);
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        budgets->rows[kind] = new_row(NULL, gauge_types[kind].name, 19);
        gtk_widget_set_tooltip_text(budgets->rows[kind], gauge_types[kind].help);
        gtk_list_box_append(budgets->gauges, budgets->rows[kind]);
    }
    gtk_list_box_select_row(budgets->gauges, GTK_LIST_BOX_ROW(budgets->rows[GAUGE_RAM]));
    g_signal_connect_swapped(budgets->gauges, "row-selected", G_CALLBACK(show), budgets);
    return widgets_scroller(GTK_WIDGET(budgets->gauges));
}

static GtkWidget *make_shares(Budgets *budgets)
{
    budgets->heading = GTK_LABEL(widgets_label(NULL, "section-title"));
    budgets->scene_name = GTK_LABEL(widgets_label(NULL, NULL));
    budgets->shares = new_list("shares", GTK_SELECTION_NONE);
    g_object_set(budgets->heading, "hexpand", TRUE, "margin-start", 4, NULL);
    gtk_label_set_max_width_chars(budgets->scene_name, 14);
    gtk_list_box_set_placeholder(budgets->shares, widgets_label("Nothing", "empty-panel"));
    g_signal_connect_swapped(budgets->shares, "row-activated", G_CALLBACK(on_share), budgets);
    GtkWidget *picker =
        picker_new(GTK_WIDGET(budgets->scene_name), list_scenes, on_picked, budgets);
    g_object_set(picker, "name", "budget-scene", "hexpand", FALSE, "tooltip-text",
                 "The scene whose budgets are shown", NULL);
    return widgets_styled(widgets_column(0, widgets_bar(budgets->heading, picker, NULL),
                                         widgets_scroller(GTK_WIDGET(budgets->shares)), NULL),
                          "budget-shares");
}

static void panel_free(void *data)
{
    Budgets *budgets = data;
    g_free(budgets->scene);
    g_free(budgets->listed);
    g_free(budgets);
}

GtkWidget *budgets_panel_new(Editor *editor)
{
    Budgets *budgets = g_new(Budgets, 1);
    *budgets = (Budgets){
        .editor = editor,
        .panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
        .empty = widgets_empty("trigon-budgets-symbolic", "No scene has been compiled yet."),
        .map = budgets_map_new(editor)};
    g_object_set_data_full(G_OBJECT(editor), "budgets", budgets, panel_free);
    GtkWidget *row = widgets_row(0, make_gauges(budgets), make_shares(budgets), budgets->map, NULL);
    gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
    /* In a narrow window it scrolls, rather than keep the window wide. */
    budgets->columns = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", row, "vexpand", TRUE,
                                    "vscrollbar-policy", GTK_POLICY_NEVER, "visible", FALSE, NULL);
    gtk_box_append(GTK_BOX(budgets->panel), budgets->columns);
    gtk_box_append(GTK_BOX(budgets->panel), budgets->empty);
    g_signal_connect_data(budgets->panel, "map", G_CALLBACK(show), budgets, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    editor_watch(editor, EDITOR_COMPILED | EDIT_SCENE, on_change, budgets, budgets->panel);
    on_change(budgets, EDIT_SCENE);
    return budgets->panel;
}
