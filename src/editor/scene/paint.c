/* The Scene view's picture, and the icons and notes over it. */
#include "editor/scene/view.h"
#include "editor/widgets.h"
#include "player/preview/sketch.h"
#include "project/edit/file.h"

/* With more selected, their colliders and reaches would only hide them. */
enum { MOST_DETAILED = 32, MOST_ICONS = 200, ICON_SIZE = 16 };

static void sketch_outlines(SceneView *view, const Lens *lens, const Preview *preview)
{
    bool detailed = view->selected->len <= MOST_DETAILED;
    for (int part = 0; part < preview->count; part++) {
        /* A tile map's colliders are parts of their own. */
        int listed = g_array_index(preview->object_parts, int, preview->parts[part].object);
        bool selected = detailed && view->chosen[listed] == CHOSEN_ITSELF;
        if (selected || (view->switches[VIEW_COLLIDERS] && !preview->parts[part].hidden)) {
            sketch_collider(&view->frame, lens, preview, part, selected ? 0.95 : 0.5);
        }
    }
    for (guint i = 0; i < view->selected->len && detailed; i++) {
        int part = g_array_index(view->selected, int, i);
        sketch_reach(&view->frame, lens, preview, part);
        if (pick_widget(&preview->parts[part]) >= 0) {
            sketch_screen(&view->frame, lens);
        }
    }
    if (view->landing_shown) {
        sketch_landing(&view->frame, lens, view->landing);
    }
    if (view->receiver != PREVIEW_NONE) {
        g_autofree guint8 *alone = g_malloc0((gsize)preview->count);
        alone[view->receiver] = 1;
        sketch_silhouette(&view->frame, lens, preview, alone);
    } else if (view->tops->len > 0) {
        sketch_silhouette(&view->frame, lens, preview, view->chosen);
    }
}

static void draw_picture(SceneView *view, const Lens *lens, Preview *preview)
{
    painter_draw(view->painter, preview, lens, &view->frame);
    if (view->switches[VIEW_GRID]) {
        sketch_grid(&view->frame, lens, &view->eye);
    }
    sketch_outlines(view, lens, preview);
    g_clear_object(&view->picture);
    view->picture = easel_texture(&view->frame);
}

static void paint_icon(const SceneView *view, GtkSnapshot *snapshot, PickMarker marker, Pixel place,
                       bool chosen)
{
    static const struct {
        const char *component;
        guint32 color;
    } looks[] = {
        [PICK_CAMERA] = {"Camera", 0xFFFFFF},     [PICK_LIGHT] = {"Light", 0xFFE173},
        [PICK_SOUND] = {"AudioSource", 0xB4C8FF}, [PICK_PARTICLES] = {"Particles", 0xFFB4DC},
        [PICK_COLLIDER] = {"Collider", 0x8CF5A5}, [PICK_POINT] = {"", 0xDDDDDD},
    };
    const double radius = PICK_MARKER_RADIUS;
    Pixel middle = {round(place.x), round(place.y)};
    easel_fill(snapshot, easel_rect(middle.x - radius, middle.y - radius, 2 * radius, 2 * radius),
               radius, chosen ? easel_color(SKETCH_SELECTED, 1) : easel_color(0x101012, 0.6));
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(view->easel)),
        widgets_component_icon(looks[marker].component), NULL, ICON_SIZE,
        gtk_widget_get_scale_factor(view->easel), GTK_TEXT_DIR_LTR, 0);
    GdkRGBA color = easel_color(chosen ? 0x101012 : looks[marker].color, 1);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)(middle.x - ICON_SIZE / 2.0),
                                                          (float)(middle.y - ICON_SIZE / 2.0)));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, ICON_SIZE,
                                             ICON_SIZE, (GdkRGBA[]){color, color, color, color}, 4);
    gtk_snapshot_restore(snapshot);
}

static void paint_icons(const SceneView *view, GtkSnapshot *snapshot, const Lens *lens,
                        const Preview *preview)
{
    for (int part = 0, count = 0; part < preview->count; part++) {
        Pixel place;
        PickMarker marker = pick_marker(preview, part, lens, &place);
        if (marker == PICK_NO_MARKER) {
            continue;
        }
        if (count++ < MOST_ICONS) {
            paint_icon(view, snapshot, marker, place, view->chosen[part]);
        } else {
            GdkRGBA color = easel_color(view->chosen[part] ? SKETCH_SELECTED : 0xDDDDDD, 1);
            easel_fill(snapshot, easel_rect(round(place.x) - 2, round(place.y) - 2, 4, 4), 0,
                       color);
        }
    }
}

static void paint_box(const SceneView *view, GtkSnapshot *snapshot)
{
    graphene_rect_t rect =
        easel_rect(round(view->start.x), round(view->start.y),
                   round(view->pointer.x - view->start.x), round(view->pointer.y - view->start.y));
    graphene_rect_normalize(&rect);
    easel_fill(snapshot, rect, 0, easel_color(SKETCH_SELECTED, 0.15));
    easel_outline(snapshot, rect, 1, easel_color(SKETCH_SELECTED, 1));
}

static char *describe_drag(const GizmoDrag *drag)
{
    /* Adding 0 takes the sign off a zero. */
    Triple offset = triple_add(drag->offset, triple(0, 0, 0));
    switch (drag->gizmo.tool) {
    case GIZMO_MOVE:
        return g_strdup_printf("X %+.3f   Y %+.3f   Z %+.3f m", offset.x, offset.y, offset.z);
    case GIZMO_ROTATE:
        return g_strdup_printf("%+.1f°", drag->degrees + 0);
    default:
        return g_strdup_printf("X ×%.2f   Y ×%.2f   Z ×%.2f", drag->factors.x, drag->factors.y,
                               drag->factors.z);
    }
}

static char *choose_note(const SceneView *view, const Preview *preview)
{
    if (view->gesture == GESTURE_HANDLE) {
        return describe_drag(&view->drag);
    }
    return g_strdup(
        view->gesture == GESTURE_FLY ? "Fly with W A S D, Q and E; Shift is faster"
        : view_has_brush(view) ? "Paint above and right of the corner. Shift erases; Escape ends"
        : view->edit->scene->problem != NULL ? view->edit->scene->problem
        : preview->textures_dropped ? "The textures do not fit in VRAM, so they are not shown"
        : preview->count == 0
            ? "Drag a model here from the Project panel, or add a shape from the Object menu"
            : NULL);
}

void view_paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    SceneView *view = user;
    Preview *preview = mirror_preview(view->mirror);
    graphene_rect_t all = easel_rect(0, 0, width, height);
    if (preview == NULL) {
        easel_fill(snapshot, all, 0, easel_color(0x2A2D33, 1));
        easel_caption(view->easel, snapshot,
                      view->edit->scene == NULL ? "No scene is open"
                      : editor_imported(view->editor) == NULL &&
                              editor_problems(view->editor) != NULL
                          ? "The project cannot be read; see the Console"
                          : "Importing…",
                      (Pixel){width / 2.0, height / 2.0}, 0.5);
        return;
    }
    Lens lens = view_lens(view);
    if (view->picture == NULL || view->frame.width != width || view->frame.height != height) {
        draw_picture(view, &lens, preview);
    }
    gtk_snapshot_append_texture(snapshot, view->picture, &all);
    if (view->switches[VIEW_ICONS]) {
        paint_icons(view, snapshot, &lens, preview);
    }
    view_paint_handles(view, snapshot, &lens);
    view_paint_brush(view, snapshot, &lens);
    if (!lens.flat) {
        view_paint_compass(view, snapshot);
    }
    if (view->gesture == GESTURE_BOX) {
        paint_box(view, snapshot);
    }
    g_autofree char *note = choose_note(view, preview);
    if (note != NULL) {
        easel_caption(view->easel, snapshot, note, (Pixel){8, height - 20}, 0);
    }
}
