#include "editor/picker.h"

#include "editor/widgets.h"

/* More rows than this are slow to make, and quicker to search than to scroll. */
enum { MOST_ROWS = 100 };

struct Picker {
    PickerFill *fill;
    PickerPicked *picked;
    void *user;
    GtkMenuButton *button;
    GtkEditable *search;
    GtkListBox *list;
    GtkWidget *more;
    guint count;
};

void picker_add(Picker *picker, const char *key, const char *icon, const char *title,
                const char *detail)
{
    const char *wanted = gtk_editable_get_text(picker->search);
    gboolean by_title = widgets_matches(title, wanted);
    if (!(by_title || widgets_matches(key, wanted)) || ++picker->count > MOST_ROWS) {
        return;
    }
    GtkWidget *words = widgets_column(0, widgets_label(title, NULL), NULL);
    if (detail != NULL && *detail != '\0') {
        g_autofree char *plain = widgets_plain_help(detail);
        GtkWidget *label = widgets_label(plain, "detail");
        gtk_label_set_max_width_chars(GTK_LABEL(label), 40);
        gtk_widget_set_tooltip_text(words, plain);
        gtk_box_append(GTK_BOX(words), label);
    }
    GtkWidget *box = widgets_row(8, gtk_image_new_from_icon_name(icon), words, NULL);
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data_full(G_OBJECT(row), "key", g_strdup(key), g_free);
    gtk_list_box_append(picker->list, GTK_WIDGET(row));
    /* Enter takes the first, unless a later one is called just that. */
    if (picker->count == 1 || g_ascii_strcasecmp(title, wanted) == 0) {
        gtk_list_box_select_row(picker->list, row);
    }
}

static void refill(Picker *picker)
{
    widgets_clear_list(picker->list);
    picker->count = 0;
    picker->fill(picker->user, picker);
    gtk_widget_set_visible(picker->more, picker->count > MOST_ROWS);
}

static void pick(const Picker *picker, GtkListBoxRow *row)
{
    if (row != NULL) {
        g_autofree char *key = g_strdup(g_object_get_data(G_OBJECT(row), "key"));
        gtk_menu_button_popdown(picker->button);
        picker->picked(picker->user, key);
    }
}

static void pick_selected(const Picker *picker)
{
    pick(picker, gtk_list_box_get_selected_row(picker->list));
}

static void make_popover(Picker *picker)
{
    picker->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", NULL);
    picker->list = GTK_LIST_BOX(gtk_list_box_new());
    picker->more = widgets_label("There are more; search to find them.", "detail");
    gtk_list_box_set_placeholder(picker->list,
                                 widgets_empty("system-search-symbolic", "Nothing to choose"));
    GtkWidget *scroller = widgets_scroller(GTK_WIDGET(picker->list));
    gtk_widget_set_size_request(scroller, 280, 280);
    g_object_set(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller)), "scroll-to-focus",
                 TRUE, NULL);
    GtkWidget *box = widgets_column(6, picker->search, scroller, picker->more, NULL);
    GtkWidget *popover =
        g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, "name", "picker", NULL);
    gtk_widget_add_css_class(popover, "picker");
    gtk_menu_button_set_popover(picker->button, popover);
    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(refill), picker);
    g_signal_connect_swapped(picker->search, "activate", G_CALLBACK(pick_selected), picker);
    g_signal_connect_swapped(picker->search, "stop-search", G_CALLBACK(gtk_menu_button_popdown),
                             picker->button);
    g_signal_connect_swapped(picker->list, "row-activated", G_CALLBACK(pick), picker);
}

static void on_open(G_GNUC_UNUSED GtkMenuButton *button, void *user)
{
    Picker *picker = user;
    if (picker->list == NULL) {
        make_popover(picker);
    }
    gtk_editable_set_text(picker->search, "");
    refill(picker);
}

GtkWidget *picker_new(GtkWidget *child, PickerFill *fill, PickerPicked *picked, void *user)
{
    Picker *picker = g_new(Picker, 1);
    *picker = (Picker){.fill = fill, .picked = picked, .user = user};
    picker->button = widgets_opener(child, FALSE);
    gtk_menu_button_set_create_popup_func(picker->button, on_open, picker, g_free);
    return GTK_WIDGET(picker->button);
}
