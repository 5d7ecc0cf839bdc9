#include "editor/easel.h"

#include <SDL_scancode.h>
#include <string.h>

G_DECLARE_FINAL_TYPE(Easel, easel, TRIGON, EASEL, GtkWidget)

struct _Easel { // NOLINT(bugprone-reserved-identifier): GObject's own name for it
    GtkWidget widget;
    EaselPainter *painter;
    void *user;
};

G_DEFINE_TYPE(Easel, easel, GTK_TYPE_WIDGET)

static void paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const Easel *easel = TRIGON_EASEL(widget);
    int width = gtk_widget_get_width(widget);
    int height = gtk_widget_get_height(widget);
    if (width > 1 && height > 1) {
        easel->painter(easel->user, snapshot, width, height);
    }
}

static void easel_class_init(EaselClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = paint;
}

static void easel_init(Easel *easel)
{
    g_object_set(easel, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                 GTK_OVERFLOW_HIDDEN, NULL);
}

GtkWidget *easel_new(const char *name, const char *label, EaselPainter *painter, void *user)
{
    Easel *easel = g_object_new(easel_get_type(), "name", name, NULL);
    easel->painter = painter;
    easel->user = user;
    gtk_accessible_update_property(GTK_ACCESSIBLE(easel), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    return GTK_WIDGET(easel);
}

GdkTexture *easel_texture(const Frame *frame)
{
    gsize stride = (gsize)frame->width * sizeof *frame->pixels;
    g_autoptr(GBytes) bytes = g_bytes_new(frame->pixels, stride * (gsize)frame->height);
    return gdk_memory_texture_new(frame->width, frame->height, GDK_MEMORY_DEFAULT, bytes, stride);
}

void easel_pixels(GtkSnapshot *snapshot, const Frame *frame, graphene_rect_t rect)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame->width, frame->height);
    memcpy(cairo_image_surface_get_data(surface), frame->pixels,
           (gsize)frame->width * (gsize)frame->height * sizeof *frame->pixels);
    cairo_surface_mark_dirty(surface);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &rect);
    double scale = (double)rect.size.width / frame->width;
    cairo_translate(cairo, rect.origin.x, rect.origin.y);
    cairo_scale(cairo, scale, (double)rect.size.height / frame->height);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             scale < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

void easel_fill(GtkSnapshot *snapshot, graphene_rect_t rect, double radius, GdkRGBA color)
{
    if (radius == 0) {
        gtk_snapshot_append_color(snapshot, &color, &rect);
        return;
    }
    GskRoundedRect rounded;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&rounded, &rect, (float)radius));
    gtk_snapshot_append_color(snapshot, &color, &rect);
    gtk_snapshot_pop(snapshot);
}

void easel_outline(GtkSnapshot *snapshot, graphene_rect_t rect, float width, GdkRGBA color)
{
    GskRoundedRect border;
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&border, &rect, 0),
                               (const float[]){width, width, width, width},
                               (const GdkRGBA[]){color, color, color, color});
}

void easel_caption(GtkWidget *easel, GtkSnapshot *snapshot, const char *text, Pixel place,
                   double across)
{
    enum { SIDE = 9, TOP = 4 };
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(easel, text);
    pango_layout_set_width(layout, MAX(gtk_widget_get_width(easel) - 4 * SIDE, 1) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t plate =
        easel_rect(round(place.x - across * (width + 2 * SIDE)),
                   round(place.y - height / 2.0 - TOP), width + 2 * SIDE, height + 2 * TOP);
    easel_fill(snapshot, plate, 6, easel_color(0x101012, 0.72));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(plate.origin.x + SIDE, plate.origin.y + TOP));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 0.92F});
    gtk_snapshot_restore(snapshot);
}

int easel_scancode(guint keycode)
{
    /* X11 and Wayland both give Linux's number of the key, plus 8. SDL's are those of USB. */
    static const guint8 usb[] = {
        0,  41,  30,  31, 32,  33, 34, 35, 36, 37, 38,  39, 45,  46,  42, 43, /* Escape to Tab */
        20, 26,  8,   21, 23,  28, 24, 12, 18, 19, 47,  48, 40,  224,         /* Q to left Ctrl */
        4,  22,  7,   9,  10,  11, 13, 14, 15, 51, 52,  53, 225, 49,          /* A to backslash */
        29, 27,  6,   25, 5,   17, 16, 54, 55, 56, 229, 85, 226, 44,  57,     /* Z to Caps Lock */
        58, 59,  60,  61, 62,  63, 64, 65, 66, 67, 83,  71,     /* F1 to Scroll Lock */
        95, 96,  97,  86, 92,  93, 94, 87, 89, 90, 91,  98, 99, /* the keypad */
        0,  0,   100, 68, 69,  0,  0,  0,  0,  0,  0,   0,      /* F11 and F12 */
        88, 228, 84,  70, 230, 0,  74, 82, 75, 80, 79,  77, 81,  78,  73, 76, /* Enter to Delete */
    };
    return keycode - 8 < G_N_ELEMENTS(usb) ? usb[keycode - 8] : SDL_SCANCODE_UNKNOWN;
}

GtkWidget *easel_popover(const char *name, const char *icon, const char *tooltip,
                         GtkWidget *content)
{
    g_object_set(content, "margin-start", 6, "margin-end", 6, "margin-top", 6, "margin-bottom", 6,
                 NULL);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "name", name, "icon-name", icon, "has-frame", FALSE,
                        "focus-on-click", FALSE, "tooltip-text", tooltip, "popover",
                        g_object_new(GTK_TYPE_POPOVER, "child", content, "has-arrow", FALSE, NULL),
                        NULL);
}

GtkWidget *easel_help(const char *name, const char *tooltip, const char *const *pairs)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 5, "column-spacing", 12, NULL);
    for (int i = 0; pairs[i] != NULL; i++) {
        GtkWidget *label = gtk_label_new(pairs[i]);
        gtk_widget_set_halign(label, i % 2 == 0 ? GTK_ALIGN_END : GTK_ALIGN_START);
        if (i % 2 == 0) {
            gtk_widget_add_css_class(label, "key");
        }
        gtk_grid_attach(GTK_GRID(grid), label, i % 2, i / 2, 1, 1);
    }
    return easel_popover(name, "trigon-help-symbolic", tooltip, grid);
}
