/* Draws the gizmo. */
#include "editor/scene/view.h"
#include "player/preview/sketch.h"

#define ACTIVE_COLOR 0xFFD83D

static void set_color(cairo_t *cairo, guint32 color, double opacity)
{
    GdkRGBA rgba = easel_color(color, opacity);
    gdk_cairo_set_source_rgba(cairo, &rgba);
}

/* With a dark edge, so that it shows on any scene. */
static void stroke(cairo_t *cairo, guint32 color, double width, double fill_opacity)
{
    set_color(cairo, 0, 0.35);
    cairo_set_line_width(cairo, width + 2);
    cairo_stroke_preserve(cairo);
    set_color(cairo, color, fill_opacity);
    cairo_fill_preserve(cairo);
    set_color(cairo, color, 1);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void draw_tip(cairo_t *cairo, GizmoTool tool, const Pixel ends[2], guint32 color)
{
    cairo_save(cairo);
    cairo_translate(cairo, ends[1].x, ends[1].y);
    cairo_rotate(cairo, atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x));
    if (tool == GIZMO_MOVE) {
        cairo_move_to(cairo, 5, 0);
        cairo_line_to(cairo, -9, 5);
        cairo_line_to(cairo, -9, -5);
        cairo_close_path(cairo);
    } else {
        cairo_rectangle(cairo, -4.5, -4.5, 9, 9);
    }
    cairo_restore(cairo);
    stroke(cairo, color, 1, 1);
}

static void draw_figure(cairo_t *cairo, GizmoTool tool, const GizmoFigure *figure, guint32 color)
{
    const Pixel *points = figure->points;
    for (int i = 0; i < figure->count && figure->count > 1; i++) {
        cairo_line_to(cairo, points[i].x, points[i].y);
    }
    if (figure->count == 1) {
        cairo_arc(cairo, points[0].x, points[0].y, 6, 0, 2 * G_PI);
        stroke(cairo, color, 1.5, tool == GIZMO_SCALE ? 0.9 : 0.2);
    } else if (figure->count == 4) {
        cairo_close_path(cairo);
        stroke(cairo, color, 1.2, 0.4);
    } else {
        stroke(cairo, color, 2.5, 0);
    }
    if (figure->count == 2) {
        draw_tip(cairo, tool, points, color);
    }
}

void view_paint_handles(const SceneView *view, GtkSnapshot *snapshot, const Lens *lens)
{
    Gizmo gizmo;
    if (!view_gizmo(view, &gizmo)) {
        return;
    }
    bool dragging = view->gesture == GESTURE_HANDLE;
    if (dragging && gizmo.tool != GIZMO_MOVE) {
        gizmo.origin = view->drag.gizmo.origin;
    }
    if (lens_depth(lens, gizmo.origin) < lens->near) {
        return;
    }
    Pixel middle = lens_project(lens, gizmo.origin);
    const double reach = 2 * GIZMO_SIZE;
    graphene_rect_t all = easel_rect(0, 0, lens->width, lens->height);
    graphene_rect_t area =
        easel_rect(round(middle.x) - reach, round(middle.y) - reach, 2 * reach, 2 * reach);
    if (!graphene_rect_intersection(&area, &all, &area)) {
        return;
    }
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &area);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    GizmoHandle active = dragging ? view->drag.handle : view->hovered;
    for (GizmoHandle handle = GIZMO_NO_HANDLE; handle-- > 0;) {
        GizmoFigure figure = gizmo_figure(&gizmo, lens, handle);
        if (figure.count > 0) {
            draw_figure(cairo, gizmo.tool, &figure,
                        handle == active        ? ACTIVE_COLOR
                        : handle == GIZMO_WHOLE ? 0xF2F2F2
                                                : sketch_axis_colors[handle % 3]);
        }
    }
    cairo_destroy(cairo);
}
