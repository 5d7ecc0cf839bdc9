/* The axes in the Scene view's corner. A click on an end looks from there, and a drag orbits. */
#include <stdlib.h>

#include "editor/scene/view.h"
#include "player/preview/sketch.h"

enum { RADIUS = 40, ARM = 28, KNOB = 8, MARGIN = 6, ENDS = 6 };

typedef struct End {
    int axis, sign;
    Pixel place;
    double nearness;
} End;

static Pixel middle_of(const SceneView *view)
{
    return (Pixel){gtk_widget_get_width(view->easel) - RADIUS - MARGIN, RADIUS + MARGIN};
}

static int compare_ends(const void *a, const void *b)
{
    double difference = ((const End *)a)->nearness - ((const End *)b)->nearness;
    return (difference > 0) - (difference < 0);
}

/* The farthest first. Returns the nearest that is under the pointer, or -1. */
static int find_ends(const SceneView *view, Pixel pointer, End ends[ENDS])
{
    Pose pose = eye_pose(&view->eye);
    Pixel middle = middle_of(view);
    for (int i = 0; i < ENDS; i++) {
        int axis = i / 2;
        int sign = i % 2 == 0 ? 1 : -1;
        ends[i] = (End){axis,
                        sign,
                        {middle.x + sign * ARM * pose.columns[0].axis[axis],
                         middle.y - sign * ARM * pose.columns[1].axis[axis]},
                        sign * pose.columns[2].axis[axis]};
    }
    qsort(ends, ENDS, sizeof *ends, compare_ends);
    int found = ENDS - 1;
    while (found >= 0 &&
           hypot(ends[found].place.x - pointer.x, ends[found].place.y - pointer.y) > KNOB + 1) {
        found--;
    }
    return found;
}

bool view_is_on_compass(const SceneView *view, Pixel pointer)
{
    Pixel middle = middle_of(view);
    return !view->eye.flat && hypot(pointer.x - middle.x, pointer.y - middle.y) < RADIUS;
}

void view_look_along(SceneView *view, int axis, int sign)
{
    view_set_flat(view, false);
    /* A second time, it looks from the other end. */
    if (eye_pose(&view->eye).columns[2].axis[axis] * sign > 0.9999) {
        sign = -sign;
    }
    view->eye.yaw = axis == 0 ? 90 * sign : axis == 2 && sign < 0 ? 180 : 0;
    view->eye.pitch = axis == 1 ? -90 * sign : 0;
    view_redraw(view);
}

void view_click_compass(SceneView *view, Pixel pointer)
{
    End ends[ENDS];
    int found = find_ends(view, pointer, ends);
    if (found >= 0) {
        view_look_along(view, ends[found].axis, ends[found].sign);
    }
}

static void draw_end(const SceneView *view, cairo_t *cairo, const End *end, bool hovered)
{
    Pixel middle = middle_of(view);
    GdkRGBA color = easel_color(hovered ? 0xFFFFFF : sketch_axis_colors[end->axis],
                                end->sign > 0 || hovered ? 1 : 0.55);
    gdk_cairo_set_source_rgba(cairo, &color);
    if (end->sign > 0) {
        cairo_move_to(cairo, middle.x, middle.y);
        cairo_line_to(cairo, end->place.x, end->place.y);
        cairo_stroke(cairo);
    }
    cairo_arc(cairo, end->place.x, end->place.y, end->sign > 0 ? KNOB : KNOB - 2, 0, 2 * G_PI);
    cairo_fill(cairo);
    if (end->sign > 0) {
        const char letter[] = {(char)('X' + end->axis), '\0'};
        cairo_text_extents_t size;
        cairo_text_extents(cairo, letter, &size);
        cairo_move_to(cairo, end->place.x - size.width / 2 - size.x_bearing,
                      end->place.y + size.height / 2);
        cairo_set_source_rgb(cairo, 0.08, 0.08, 0.08);
        cairo_show_text(cairo, letter);
        cairo_new_path(cairo);
    }
}

void view_paint_compass(const SceneView *view, GtkSnapshot *snapshot)
{
    Pixel middle = middle_of(view);
    graphene_rect_t area = easel_rect(middle.x - RADIUS, middle.y - RADIUS, 2 * RADIUS, 2 * RADIUS);
    easel_fill(snapshot, area, RADIUS,
               easel_color(0x101012, view_is_on_compass(view, view->pointer) ? 0.55 : 0.3));
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &area);
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    End ends[ENDS];
    int hovered = find_ends(view, view->pointer, ends);
    for (int i = 0; i < ENDS; i++) {
        draw_end(view, cairo, &ends[i], i == hovered && view->gesture == GESTURE_NONE);
    }
    cairo_destroy(cairo);
}
