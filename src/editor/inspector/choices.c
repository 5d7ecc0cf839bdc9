/* Controls that offer what can be chosen: a check box, one of a list, any of a list, a colour. */
#include <math.h>
#include <string.h>

#include "editor/inspector/row.h"
#include "editor/widgets.h"

static void show_switch(Row *row)
{
    g_object_set(row->control, "active", json_is_true(row->value) && !row->mixed, "inconsistent",
                 row->mixed != 0, NULL);
}

static void on_switched(GtkCheckButton *button, Row *row)
{
    row_set(row, json_boolean(gtk_check_button_get_active(button)));
}

GtkWidget *control_switch(Row *row)
{
    GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "halign", GTK_ALIGN_START, NULL);
    g_signal_connect(button, "toggled", G_CALLBACK(on_switched), row);
    row->show = show_switch;
    return button;
}

static gboolean is_choice(const json_t *value, const char *choice)
{
    return json_is_string(value) ? g_ascii_strcasecmp(json_string_value(value), choice) == 0
                                 : json_is_number(value) && g_ascii_isdigit(*choice) &&
                                       json_number_value(value) == g_ascii_strtod(choice, NULL);
}

/* A button with a label and an arrow, whose popover is made as it opens. */
static GtkWidget *opener(Row *row, GtkWidget *before, GtkMenuButtonCreatePopupFunc create)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    row->parts[0] = widgets_label(NULL, NULL);
    g_object_set(row->parts[0], "hexpand", TRUE, "max-width-chars", 1, NULL);
    if (before != NULL) {
        gtk_box_append(box, before);
    }
    gtk_box_append(box, row->parts[0]);
    GtkMenuButton *button = widgets_opener(GTK_WIDGET(box), TRUE);
    gtk_menu_button_set_create_popup_func(button, create, row, NULL);
    return GTK_WIDGET(button);
}

static GtkWidget *set_popover(GtkMenuButton *button, GtkWidget *child)
{
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", child, "has-arrow", FALSE, NULL);
    gtk_widget_add_css_class(popover, "picker");
    gtk_menu_button_set_popover(button, popover);
    return popover;
}

static void show_choice(Row *row)
{
    const char *const *choice = row->field->choices;
    while (*choice != NULL && !is_choice(row->value, *choice)) {
        choice++;
    }
    g_autofree char *title = form_title(*choice != NULL && !row->mixed ? *choice : "—");
    gtk_label_set_text(GTK_LABEL(row->parts[0]), title);
}

static void on_chosen(Row *row, GtkListBoxRow *item)
{
    const char *choice = row->field->choices[gtk_list_box_row_get_index(item)];
    gtk_menu_button_popdown(GTK_MENU_BUTTON(row->control));
    row_set(row, row->field->type == FIELD_INTEGER ? edit_number(g_ascii_strtod(choice, NULL))
                                                   : json_string(choice));
}

static void open_choice(GtkMenuButton *button, void *user)
{
    Row *row = user;
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "width-request",
                                    MIN(gtk_widget_get_width(row->control), 240) - 14, NULL);
    for (int i = 0; row->field->choices[i] != NULL; i++) {
        g_autofree char *title = form_title(row->field->choices[i]);
        gtk_list_box_append(list, widgets_label(title, NULL));
        if (is_choice(row->value, row->field->choices[i])) {
            gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, i));
        }
    }
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_chosen), row);
    set_popover(button, GTK_WIDGET(list));
}

GtkWidget *control_choice(Row *row)
{
    row->show = show_choice;
    return opener(row, NULL, open_choice);
}

static gboolean holds(const json_t *list, const char *choice)
{
    size_t i = 0;
    while (i < json_array_size(list) && !is_choice(json_array_get(list, i), choice)) {
        i++;
    }
    return i < json_array_size(list);
}

static void show_choices(Row *row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean all = TRUE;
    for (const char *const *choice = row->field->choices; *choice != NULL; choice++) {
        g_autofree char *title = form_title(*choice);
        if (holds(row->value, *choice)) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", title);
        } else {
            all = FALSE;
        }
    }
    gtk_label_set_text(GTK_LABEL(row->parts[0]), row->mixed      ? "—"
                                                 : all           ? "All"
                                                 : text->len > 0 ? text->str
                                                                 : "None");
}

static json_t *make_toggled(const Row *row, json_t *before, const void *button)
{
    const char *toggled = g_object_get_data((GObject *)button, "choice");
    json_t *after = json_array();
    for (const char *const *choice = row->field->choices; *choice != NULL; choice++) {
        if (*choice == toggled ? gtk_check_button_get_active((GtkCheckButton *)button)
                               : holds(before, *choice)) {
            json_array_append_new(after, json_string(*choice));
        }
    }
    return after;
}

static void on_toggled(GtkCheckButton *button, Row *row)
{
    row_change(row, make_toggled, button);
}

static void open_choices(GtkMenuButton *button, void *user)
{
    Row *row = user;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
    int rows = ((int)g_strv_length((char **)row->field->choices) + 1) / 2;
    for (int i = 0; row->field->choices[i] != NULL; i++) {
        const char *choice = row->field->choices[i];
        g_autofree char *title = form_title(choice);
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", title, "active",
                                        holds(row->value, choice), NULL);
        g_object_set_data(G_OBJECT(check), "choice", (void *)choice);
        g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), row);
        gtk_grid_attach(grid, check, i / rows, i % rows, 1, 1);
    }
    set_popover(button, GTK_WIDGET(grid));
}

GtkWidget *control_choices(Row *row)
{
    row->show = show_choices;
    return opener(row, NULL, open_choices);
}

static GdkRGBA color_of(const Row *row)
{
    float channels[3];
    for (size_t i = 0; i < 3; i++) {
        channels[i] = (float)fmin(fmax(json_number_value(json_array_get(row->value, i)), 0), 1);
    }
    return (GdkRGBA){channels[0], channels[1], channels[2], 1};
}

static void draw_swatch(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, G_GNUC_UNUSED int width,
                        G_GNUC_UNUSED int height, void *row)
{
    const GdkRGBA color = color_of(row);
    gdk_cairo_set_source_rgba(cairo, &color);
    cairo_paint(cairo);
}

static void show_color(Row *row)
{
    const GdkRGBA color = color_of(row);
    g_autofree char *text = g_strdup_printf("#%02lX%02lX%02lX", lroundf(color.red * 255),
                                            lroundf(color.green * 255), lroundf(color.blue * 255));
    gtk_label_set_text(GTK_LABEL(row->parts[0]), row->mixed ? "—" : text);
    gtk_widget_queue_draw(row->parts[1]);
}

static void on_color(GtkColorChooser *chooser, G_GNUC_UNUSED GParamSpec *property, Row *row)
{
    GdkRGBA color;
    gtk_color_chooser_get_rgba(chooser, &color);
    double channels[] = {color.red, color.green, color.blue};
    for (size_t i = 0; i < 3; i++) {
        channels[i] = round(channels[i] * 1000) / 1000;
    }
    row_set(row, edit_vector(channels));
}

static void open_color(GtkMenuButton *button, void *user)
{
    Row *row = user;
    const GdkRGBA color = color_of(row);
    GtkWidget *chooser = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", FALSE, "rgba",
                                      &color, "show-editor", TRUE, NULL);
    g_signal_connect(chooser, "notify::rgba", G_CALLBACK(on_color), row);
    g_signal_connect_swapped(set_popover(button, chooser), "closed", G_CALLBACK(row_end_gesture),
                             row);
    row_begin_gesture(row);
}

GtkWidget *control_color(Row *row)
{
    row->parts[1] = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 44, "content-height", 14,
                                 "valign", GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(row->parts[1], "swatch");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->parts[1]), draw_swatch, row, NULL);
    row->show = show_color;
    return opener(row, row->parts[1], open_color);
}
