/* Moving, turning and scaling the selection by its handles. A drag is one step of the history. */
#include "editor/scene/view.h"
#include "format/ui.h"
#include "project/edit/history.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

static Pose parent_pose(const Preview *preview, int part)
{
    int parent = preview->parts[part].parent;
    return parent != PREVIEW_NONE ? preview->parts[parent].pose : pose_identity();
}

/* Its own scale is left out, which may be 0 or negative. */
static void take_axes(Gizmo *gizmo, const Preview *preview, int part)
{
    Pose pose = pose_compose(parent_pose(preview, part),
                             transform_rotation(preview->parts[part].transform.rotation));
    Triple ahead = triple_unit(pose.columns[2]);
    Triple right = triple_unit(triple_cross(pose.columns[1], ahead));
    if (triple_length(right) > 0) {
        gizmo->axes[0] = right;
        gizmo->axes[1] = triple_cross(ahead, right);
        gizmo->axes[2] = ahead;
    }
}

bool view_gizmo(const SceneView *view, Gizmo *gizmo)
{
    const Preview *preview = mirror_preview(view->mirror);
    if (view->tool == VIEW_HAND || view->tops->len == 0 || view_has_brush(view) ||
        pick_widget(&preview->parts[g_array_index(view->tops, int, 0)]) >= 0) {
        return false;
    }
    Bounds origins = bounds_empty();
    for (guint i = 0; i < view->tops->len; i++) {
        bounds_add(&origins, preview->parts[g_array_index(view->tops, int, i)].pose.columns[3]);
    }
    *gizmo = (Gizmo){
        .tool = (GizmoTool)view->tool,
        .origin = bounds_middle(origins),
        .axes = {triple(1, 0, 0), triple(0, 1, 0), triple(0, 0, 1)},
        /* An object can only be scaled along its own axes. */
        .local = view->switches[VIEW_LOCAL] || view->tool == GIZMO_SCALE,
    };
    if (gizmo->local) {
        take_axes(gizmo, preview, g_array_index(view->selected, int, view->selected->len - 1));
    }
    /* The middle of several objects need not lie on the grid, though each of them does. */
    gizmo->local |= view->tops->len > 1;
    return true;
}

/* The UI is placed by pixels, and is dragged by its body. */
static ViewGesture grab_widgets(SceneView *view, Pixel pointer)
{
    const Preview *preview = mirror_preview(view->mirror);
    Lens lens = view_lens(view);
    int hit = view->tops->len > 0 ? pick_part(preview, &lens, pointer, false) : PREVIEW_NONE;
    if (hit == PREVIEW_NONE || !view->chosen[hit] || pick_widget(&preview->parts[hit]) < 0) {
        return GESTURE_CLICK;
    }
    for (guint i = 0; i < view->tops->len; i++) {
        int part = g_array_index(view->tops, int, i);
        int kind = pick_widget(&preview->parts[part]);
        for (const Field *field = component_fields; kind >= 0 && field->name != NULL; field++) {
            if (field->offset == (size_t)kind * sizeof(void *)) {
                Dragged dragged = {.id = mirror_id(view->mirror, part), .widget = field->name};
                EditTarget target = EDIT_OBJECT(dragged.id);
                dragged.x = (int)json_number_value(
                    edit_get(view->edit, target, EDIT_PATH("components", field->name, "x")));
                dragged.y = (int)json_number_value(
                    edit_get(view->edit, target, EDIT_PATH("components", field->name, "y")));
                g_array_append_val(view->dragged, dragged);
            }
        }
    }
    edit_begin(view->edit, "Move");
    return GESTURE_WIDGET;
}

static void drag_widgets(SceneView *view, Pixel pointer)
{
    Lens lens = view_lens(view);
    double scale = lens_screen_scale(&lens);
    uint32_t width = (uint32_t)mirror_stock(view->editor)->project->settings->screen_width;
    double narrowness = lens.sharp ? 1 : width / (320.0 * ui_zoom(width));
    for (guint i = 0; i < view->dragged->len; i++) {
        const Dragged *dragged = &g_array_index(view->dragged, Dragged, i);
        const double places[2] = {dragged->x + (pointer.x - view->start.x) / scale * narrowness,
                                  dragged->y + (pointer.y - view->start.y) / scale};
        for (int axis = 0; axis < 2 && edit_node(view->edit, dragged->id) != NULL; axis++) {
            edit_set(view->edit, EDIT_OBJECT(dragged->id),
                     EDIT_PATH("components", dragged->widget, axis == 0 ? "x" : "y"),
                     json_integer(CLAMP(lround(places[axis]), -UI_REACH, UI_REACH)));
        }
    }
}

ViewGesture view_grab(SceneView *view, Pixel pointer)
{
    static const char *const labels[GIZMO_TOOL_COUNT] = {"Move", "Rotate", "Scale"};
    Gizmo gizmo;
    Lens lens = view_lens(view);
    GizmoHandle handle =
        view_gizmo(view, &gizmo) ? gizmo_handle_at(&gizmo, &lens, pointer) : GIZMO_NO_HANDLE;
    g_array_set_size(view->dragged, 0);
    if (handle == GIZMO_NO_HANDLE) {
        return grab_widgets(view, pointer);
    }
    const Preview *preview = mirror_preview(view->mirror);
    for (guint i = 0; i < view->tops->len; i++) {
        int part = g_array_index(view->tops, int, i);
        const Dragged dragged = {.id = mirror_id(view->mirror, part),
                                 .transform = preview->parts[part].transform,
                                 .parent = parent_pose(preview, part)};
        g_array_append_val(view->dragged, dragged);
    }
    view->drag = gizmo_grab(&gizmo, handle, pointer);
    view->drag_lift = gizmo.origin.y - view_selection_bounds(view).low.y;
    edit_begin(view->edit, labels[gizmo.tool]);
    return GESTURE_HANDLE;
}

/* Leaves alone what is the same, which may be a prefab's. */
static void write_transform(SceneView *view, EditId id, const Transform *transform)
{
    int part = mirror_part(view->mirror, id);
    if (part == PREVIEW_NONE || edit_node(view->edit, id) == NULL) {
        return;
    }
    const Transform *now = &mirror_preview(view->mirror)->parts[part].transform;
    static const char *const keys[] = {"position", "rotation", "scale"};
    const Triple before[] = {now->position, now->rotation, now->scale};
    const Triple after[] = {transform->position, transform->rotation, transform->scale};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (triple_distance(before[i], after[i]) > 1e-9) {
            edit_set_vector(view->edit, id, keys[i], after[i].axis);
        }
    }
}

double view_move_step(const SceneView *view, bool snaps)
{
    /* A sprite can only be drawn on whole pixels. */
    return snaps            ? view->steps[GIZMO_MOVE]
           : view->eye.flat ? 1.0 / mirror_stock(view->editor)->project->settings->pixels_per_metre
                            : 0;
}

void view_drag(SceneView *view, Pixel pointer, GdkModifierType keys)
{
    if (view->gesture == GESTURE_WIDGET) {
        drag_widgets(view, pointer);
        return;
    }
    const Preview *preview = mirror_preview(view->mirror);
    GizmoDrag *drag = &view->drag;
    Lens lens = view_lens(view);
    bool snaps = view->switches[VIEW_SNAP] != ((keys & GDK_CONTROL_MASK) != 0);
    double step = drag->gizmo.tool == GIZMO_MOVE ? view_move_step(view, snaps)
                  : snaps                        ? view->steps[drag->gizmo.tool]
                                                 : 0;
    if (preview != NULL && !lens.flat && keys & GDK_SHIFT_MASK && drag->gizmo.tool == GIZMO_MOVE &&
        drag->handle == GIZMO_WHOLE) {
        Triple landing = pick_landing(preview, &lens, pointer, view->chosen, view->eye.distance);
        landing =
            transform_along(gizmo_snap_level(landing, step), triple(0, 1, 0), view->drag_lift);
        drag->offset = triple_subtract(landing, drag->gizmo.origin);
    } else {
        gizmo_drag(drag, &lens, pointer, step);
    }
    for (guint i = 0; i < view->dragged->len; i++) {
        const Dragged *dragged = &g_array_index(view->dragged, Dragged, i);
        Transform transform = gizmo_apply(drag, &dragged->transform, &dragged->parent);
        write_transform(view, dragged->id, &transform);
    }
    mirror_follow(view->mirror);
}

void view_release(SceneView *view, bool keep)
{
    if (!keep) {
        edit_roll_back(view->edit);
    }
    edit_end(view->edit);
}

void view_align_selection(SceneView *view)
{
    const Preview *preview = mirror_preview(view->mirror);
    edit_begin(view->edit, "Align with View");
    for (guint i = 0; i < view->tops->len; i++) {
        int part = g_array_index(view->tops, int, i);
        Pose own = pose_compose(pose_inverse(parent_pose(preview, part)), eye_pose(&view->eye));
        own = transform_unscaled(own);
        const Transform transform = {own.columns[3], transform_angles(&own, triple(0, 0, 0)),
                                     preview->parts[part].transform.scale};
        write_transform(view, mirror_id(view->mirror, part), &transform);
    }
    edit_end(view->edit);
}
