#include "editor/scene/panel.h"

#include <string.h>

#include "editor/scene/view.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/library.h"

#define EYES_FILE "views.json"

Lens view_lens(const SceneView *view)
{
    /* A small scene is compiled, and framed, before the window is laid out. */
    int width = gtk_widget_get_width(view->easel);
    int height = gtk_widget_get_height(view->easel);
    bool laid_out = width > 1 && height > 1;
    return eye_lens(&view->eye, laid_out ? width : 800, laid_out ? height : 450,
                    !view->switches[VIEW_CONSOLE]);
}

void view_set_focus_point(SceneView *view, Triple point)
{
    point = gizmo_snap_level(point, view->steps[GIZMO_MOVE]);
    point.z = view->eye.flat ? 0 : point.z;
    memcpy(editor_focus_point(view->editor), point.axis, sizeof point.axis);
}

void view_redraw(SceneView *view)
{
    Triple pivot = view->eye.pivot;
    if (triple_distance(pivot, view->followed_pivot) > 0) {
        view->followed_pivot = pivot;
        pivot.y = round(pivot.y / view->steps[GIZMO_MOVE]) * view->steps[GIZMO_MOVE];
        view_set_focus_point(view, pivot);
    }
    g_clear_object(&view->picture);
    gtk_widget_queue_draw(view->easel);
}

static void frame_bounds(SceneView *view, Bounds bounds)
{
    Lens lens = view_lens(view);
    if (bounds_is_empty(bounds)) {
        view->eye = EYE_AT_FIRST;
        view->eye.flat = lens.flat;
    } else {
        /* What has no size is shown with a metre or two around it. */
        double margin = bounds_longest_side(bounds) > 0 ? 0 : 1.5;
        bounds_add(&bounds, transform_along(bounds.high, triple(1, 1, 1), margin));
        bounds_add(&bounds, transform_along(bounds.low, triple(1, 1, 1), -margin));
        eye_frame(&view->eye, bounds, lens.sharp ? (double)lens.width / lens.height : 4.0 / 3);
    }
    view_redraw(view);
}

static void frame_all(void *user)
{
    SceneView *view = user;
    const Preview *preview = mirror_preview(view->mirror);
    Lens lens = view_lens(view);
    frame_bounds(view, preview != NULL ? pick_all_bounds(preview, &lens) : bounds_empty());
}

static void frame_selection(void *user)
{
    SceneView *view = user;
    if (view->tops->len > 0) {
        frame_bounds(view, view_selection_bounds(view));
    } else {
        frame_all(view);
    }
}

static void remember_eye(const SceneView *view)
{
    if (view->eye_scene != NULL) {
        const Eye *eye = &view->eye;
        g_autoptr(json_t) before = library_load_json(view->edit->folder, EYES_FILE);
        g_autoptr(json_t) eyes = json_copy(before);
        json_object_set_new(eyes, view->eye_scene->path,
                            json_pack("[ffffffb]", eye->pivot.x, eye->pivot.y, eye->pivot.z,
                                      eye->yaw, eye->pitch, eye->distance, eye->flat));
        library_save_json(view->edit->folder, EYES_FILE, eyes, before);
    }
}

/* Where it was left in this scene, or else where it sees all of it. */
static void place_eye(SceneView *view)
{
    remember_eye(view);
    view->eye_scene = view->edit->scene;
    g_autoptr(json_t) eyes = library_load_json(view->edit->folder, EYES_FILE);
    Eye *eye = &view->eye;
    int flat = 0;
    if (json_unpack(json_object_get(eyes, view->eye_scene->path), "[FFFFFFb]", &eye->pivot.x,
                    &eye->pivot.y, &eye->pivot.z, &eye->yaw, &eye->pitch, &eye->distance,
                    &flat) == 0) {
        view_set_flat(view, flat);
        eye_mend(eye);
    } else {
        *eye = EYE_AT_FIRST;
        view_set_flat(view, pick_is_flat(mirror_preview(view->mirror)));
        frame_all(view);
    }
}

static void on_mirrored(void *user, bool replaced)
{
    SceneView *view = user;
    if (replaced) {
        view->receiver = PREVIEW_NONE;
        view_note_selection(view);
        if (mirror_preview(view->mirror) != NULL && view->eye_scene != view->edit->scene) {
            place_eye(view);
        }
    }
    view_redraw(view);
}

static void look_from_top(void *view)
{
    view_look_along(view, 1, 1);
}

static void look_from_front(void *view)
{
    view_look_along(view, 2, 1);
}

static void look_from_side(void *view)
{
    view_look_along(view, 0, 1);
}

static void look_as_selection(void *user)
{
    SceneView *view = user;
    int part = mirror_part(view->mirror, edit_selected(view->edit));
    if (part != PREVIEW_NONE) {
        eye_take_pose(&view->eye, &mirror_preview(view->mirror)->parts[part].pose);
        view_redraw(view);
    }
}

static void align_selection(void *view)
{
    view_align_selection(view);
}

static const EditorAction actions[] = {
    {"frame-selection", "Frame Selection", "f", MENU_VIEW_SCENE, frame_selection},
    {"frame-all", "Frame All", "<Shift>f", MENU_VIEW_SCENE, frame_all},
    {"look-as-selection", "Look as the Object Does", NULL, MENU_VIEW_SCENE, look_as_selection},
    {"look-from-top", "Look from the Top", "7|KP_7", MENU_NONE, look_from_top},
    {"look-from-front", "Look from the Front", "1|KP_1", MENU_NONE, look_from_front},
    {"look-from-side", "Look from the Side", "3|KP_3", MENU_NONE, look_from_side},
    {"align-selection", "Align with View", "<Control><Alt>f", MENU_OBJECT_PREFAB, align_selection},
    {0},
};

static void on_change(void *user, unsigned changes)
{
    SceneView *view = user;
    if (changes & EDITOR_CLOSING) {
        remember_eye(view);
        return;
    }
    editor_enable(view->editor, "look-as-selection", view->edit->selection->len > 0);
    editor_enable(view->editor, "align-selection", view->edit->selection->len > 0);
    view_note_selection(view);
    view_redraw(view);
}

static void view_free(void *data)
{
    SceneView *view = data;
    painter_free(view->painter);
    frame_clear(&view->frame);
    g_clear_object(&view->picture);
    g_array_unref(view->selected);
    g_array_unref(view->tops);
    g_array_unref(view->dragged);
    g_free(view->chosen);
    g_free(view);
}

GtkWidget *scene_panel_new(Editor *editor)
{
    SceneView *view = g_new(SceneView, 1);
    *view = (SceneView){
        .editor = editor,
        .edit = editor_model(editor),
        .easel = easel_new("scene-view", "Scene view", view_paint, view),
        .eye = EYE_AT_FIRST,
        .painter = painter_new(),
        .selected = g_array_new(FALSE, FALSE, sizeof(int)),
        .tops = g_array_new(FALSE, FALSE, sizeof(int)),
        .brush = VIEW_NO_BRUSH,
        .hovered = GIZMO_NO_HANDLE,
        .dragged = g_array_new(FALSE, FALSE, sizeof(Dragged)),
        .receiver = PREVIEW_NONE,
    };
    g_object_set_data_full(G_OBJECT(editor), "scene-view", view, view_free);
    view->mirror = mirror_new(editor, view->easel, on_mirrored, view);
    editor_add_actions(editor, "Scene View", actions, view, NULL);
    editor_watch(editor, EDIT_SELECTION | EDIT_SCENE | EDITOR_COMPILED | EDITOR_CLOSING, on_change,
                 view, view->easel);
    view_take_input(view);
    view_take_drops(view);

    GtkOverlay *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", view->easel, NULL);
    gtk_overlay_add_overlay(overlay, view_palette(view));
    GtkWidget *panel = widgets_column(0, view_bar(view), overlay, NULL);
    on_change(view, EDIT_SELECTION);
    return panel;
}

bool scene_panel_lens(Editor *editor, Lens *lens)
{
    const SceneView *view = g_object_get_data(G_OBJECT(editor), "scene-view");
    *lens = view_lens(view);
    return mirror_preview(view->mirror) != NULL && gtk_widget_get_width(view->easel) > 0;
}
