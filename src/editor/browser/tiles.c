/* The tiles of the grid: a thumbnail or an icon, a name, and a mark on what is broken. */
#include "editor/browser/browser.h"
#include "editor/widgets.h"

enum { ICON_SIZE = 32 };

static const char *path_of(void *tile)
{
    return g_object_get_data(tile, BROWSER_PATH);
}

static void show_tile(void *tile, G_GNUC_UNUSED void *same, void *user)
{
    const Browser *browser = user;
    const char *path = path_of(tile);
    GtkImage *image = g_object_get_data(tile, "image");
    const char *error = g_hash_table_lookup(browser->broken, path);
    gboolean is_folder = browser_is_folder(browser, path);
    GdkTexture *texture = thumbnails_get(browser->thumbnails, path);
    const char *icon = is_folder ? "folder-symbolic" : widgets_file_icon(path);
    if (texture != NULL && gtk_image_get_paintable(image) != GDK_PAINTABLE(texture)) {
        gtk_image_set_from_paintable(image, GDK_PAINTABLE(texture));
    } else if (texture == NULL && g_strcmp0(gtk_image_get_icon_name(image), icon) != 0) {
        gtk_image_set_from_icon_name(image, icon);
    }
    gtk_image_set_pixel_size(image, texture != NULL ? BROWSER_THUMBNAIL : ICON_SIZE);
    int kind = assets_kind_of(path);
    const char *style = is_folder ? "folder" : kind >= 0 ? asset_types[kind].name : "file";
    if (!gtk_widget_has_css_class(GTK_WIDGET(image), style)) {
        gtk_widget_set_css_classes(GTK_WIDGET(image), (const char *[]){style, NULL});
    }
    gtk_widget_set_visible(g_object_get_data(tile, "badge"), error != NULL);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(tile)), paths_name(path));
    widgets_set_class(gtk_widget_get_last_child(tile), "error", error != NULL);
}

void tiles_show(const Browser *browser)
{
    g_hash_table_foreach(browser->tiles, show_tile, (void *)browser);
}

static gboolean shows_path(void *tile, G_GNUC_UNUSED void *same, void *path)
{
    return strcmp(path_of(tile), path) == 0;
}

GtkWidget *tiles_find(const Browser *browser, const char *path)
{
    return g_hash_table_find(browser->tiles, shows_path, (void *)path);
}

GtkWidget *tiles_pick(const Browser *browser, double x, double y)
{
    GtkWidget *widget = gtk_widget_pick(browser->panel, x, y, GTK_PICK_DEFAULT);
    while (widget != NULL && path_of(widget) == NULL) {
        widget = gtk_widget_get_parent(widget);
    }
    return widget;
}

/* A tile that is selected brings the others along. */
static GdkContentProvider *on_drag(const Browser *browser, G_GNUC_UNUSED double x,
                                   G_GNUC_UNUSED double y, GtkDragSource *source)
{
    GtkWidget *tile = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
    g_auto(GStrv) selected = browser_selected(browser);
    const char *const alone[] = {path_of(tile), NULL};
    const char *const *all = (const char *const *)selected;
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(tile);
    g_autoptr(GdkPaintable) picture = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, picture, -4, -4);
    return gdk_content_provider_new_typed(DRAG_ASSETS, g_strv_contains(all, *alone) ? all : alone);
}

static gboolean on_tooltip(GtkWidget *tile, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                           G_GNUC_UNUSED gboolean by_keys, GtkTooltip *tooltip,
                           const Browser *browser)
{
    const char *error = g_hash_table_lookup(browser->broken, path_of(tile));
    gtk_tooltip_set_text(tooltip, error != NULL ? error : path_of(tile));
    return TRUE;
}

static void set_up(Browser *browser, GtkListItem *item)
{
    GtkWidget *tile = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   2, "has-tooltip", TRUE, NULL);
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "width-request", BROWSER_THUMBNAIL,
                                    "height-request", BROWSER_THUMBNAIL, NULL);
    GtkWidget *badge =
        g_object_new(GTK_TYPE_IMAGE, "icon-name", "dialog-error-symbolic", "name", "broken",
                     "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    GtkWidget *overlay =
        g_object_new(GTK_TYPE_OVERLAY, "child", image, "halign", GTK_ALIGN_CENTER, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), badge);
    gtk_box_append(GTK_BOX(tile), overlay);
    gtk_box_append(GTK_BOX(tile), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                               "max-width-chars", 1, NULL));
    g_object_set_data(G_OBJECT(tile), "image", image);
    g_object_set_data(G_OBJECT(tile), "badge", badge);
    g_signal_connect(tile, "query-tooltip", G_CALLBACK(on_tooltip), browser);
    widgets_on_drag(tile, GDK_ACTION_COPY, G_CALLBACK(on_drag), browser);
    gtk_list_item_set_child(item, tile);
}

static void bind_tile(Browser *browser, GtkListItem *item)
{
    GtkWidget *tile = gtk_list_item_get_child(item);
    g_object_set_data_full(G_OBJECT(tile), BROWSER_PATH,
                           g_strdup(gtk_string_object_get_string(gtk_list_item_get_item(item))),
                           g_free);
    g_hash_table_add(browser->tiles, tile);
    show_tile(tile, NULL, browser);
    thumbnails_want(browser->thumbnails);
}

static void unbind_tile(const Browser *browser, GtkListItem *item)
{
    g_hash_table_remove(browser->tiles, gtk_list_item_get_child(item));
}

GtkListItemFactory *tiles_factory(Browser *browser)
{
    return widgets_factory(G_CALLBACK(set_up), G_CALLBACK(bind_tile), G_CALLBACK(unbind_tile),
                           browser);
}
