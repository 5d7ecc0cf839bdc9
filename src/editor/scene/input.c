/* What the pointer and the keys do in the Scene view. */
#include <SDL_scancode.h>

#include "editor/scene/view.h"
#include "editor/widgets.h"
#include "project/edit/history.h"

/* Pixels that the pointer may slip within a click. */
enum { SLIP = 4 };

static const double degrees_per_pixel = 0.3;

static const struct {
    int key;
    Triple direction;
} fly_keys[] = {
    {SDL_SCANCODE_W, {.axis = {0, 0, -1}}}, {SDL_SCANCODE_S, {.axis = {0, 0, 1}}},
    {SDL_SCANCODE_A, {.axis = {-1, 0, 0}}}, {SDL_SCANCODE_D, {.axis = {1, 0, 0}}},
    {SDL_SCANCODE_Q, {.axis = {0, -1, 0}}}, {SDL_SCANCODE_E, {.axis = {0, 1, 0}}},
    {SDL_SCANCODE_LSHIFT, {.axis = {0}}},
};
enum { FAST_KEY = 1 << (G_N_ELEMENTS(fly_keys) - 1) };

static gboolean fly(G_GNUC_UNUSED GtkWidget *easel, GdkFrameClock *clock, void *user)
{
    SceneView *view = user;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = CLAMP((double)(now - view->flight_time) / G_USEC_PER_SEC, 0, 0.1);
    view->flight_time = now;
    /* As fast as suits what was last framed or zoomed to. */
    double speed = MAX(view->eye.distance, 2) * (view->fly_keys & FAST_KEY ? 2.5 : 0.8);
    for (size_t i = 0; i < G_N_ELEMENTS(fly_keys); i++) {
        if (view->fly_keys >> i & 1) {
            eye_move(&view->eye, triple_scale(fly_keys[i].direction, speed * seconds));
            view->slipped = true;
            view_redraw(view);
        }
    }
    return G_SOURCE_CONTINUE;
}

static void set_gesture(SceneView *view, ViewGesture gesture)
{
    static const char *const cursors[] = {
        [GESTURE_ORBIT] = "all-scroll", [GESTURE_PAN] = "grabbing", [GESTURE_FLY] = "crosshair"};
    if (view->eye.flat && gesture >= GESTURE_ORBIT) {
        gesture = GESTURE_PAN;
    }
    if (view->gesture == GESTURE_FLY) {
        gtk_widget_remove_tick_callback(view->easel, view->flight);
    }
    if (gesture == GESTURE_FLY) {
        view->fly_keys = 0;
        view->flight_time = g_get_monotonic_time();
        view->flight = gtk_widget_add_tick_callback(view->easel, fly, view, NULL);
    }
    view->gesture = gesture;
    gtk_widget_set_cursor_from_name(view->easel, cursors[gesture]);
    gtk_widget_queue_draw(view->easel);
}

static GdkModifierType keys_of(void *controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static ViewGesture choose_gesture(SceneView *view, guint button, GdkModifierType keys)
{
    if (button == GDK_BUTTON_SECONDARY) {
        return GESTURE_FLY;
    }
    if (button == GDK_BUTTON_MIDDLE) {
        return keys & GDK_SHIFT_MASK ? GESTURE_ORBIT : GESTURE_PAN;
    }
    if (view_is_on_compass(view, view->start)) {
        return GESTURE_COMPASS;
    }
    if (keys & GDK_ALT_MASK) {
        return GESTURE_ORBIT;
    }
    if (view_has_brush(view)) {
        edit_begin(view->edit, "Paint Tiles");
        view_stroke(view, view->start, view->start, keys);
        return GESTURE_BRUSH;
    }
    return view->tool == VIEW_HAND ? GESTURE_PAN : view_grab(view, view->start);
}

static void on_press(GtkGestureSingle *gesture, double x, double y, SceneView *view)
{
    /* A field that loses the focus puts what was typed into the model. */
    gtk_widget_grab_focus(view->easel);
    mirror_follow(view->mirror);
    view->start = view->pointer = (Pixel){x, y};
    view->slipped = false;
    set_gesture(view, choose_gesture(view, gtk_gesture_single_get_current_button(gesture),
                                     keys_of(gesture)));
}

static void move_eye(SceneView *view, double right, double down)
{
    double metres = view->eye.distance / view_lens(view).focal;
    if (view->gesture == GESTURE_PAN) {
        eye_move(&view->eye, triple(-right * metres, down * metres, 0));
    } else if (view->gesture == GESTURE_ORBIT) {
        eye_orbit(&view->eye, -right * degrees_per_pixel, -down * degrees_per_pixel);
    } else {
        eye_look(&view->eye, -right * degrees_per_pixel / 2, -down * degrees_per_pixel / 2);
    }
    view_redraw(view);
}

static void on_drag(GtkGesture *gesture, double right, double down, SceneView *view)
{
    Pixel before = view->pointer;
    view->pointer = (Pixel){view->start.x + right, view->start.y + down};
    view->slipped |= hypot(right, down) > SLIP;
    if (view->slipped && (view->gesture == GESTURE_CLICK || view->gesture == GESTURE_COMPASS)) {
        set_gesture(view, view->gesture == GESTURE_CLICK ? GESTURE_BOX : GESTURE_ORBIT);
    }
    if (view->gesture == GESTURE_BRUSH) {
        view_stroke(view, before, view->pointer, keys_of(gesture));
    } else if (view_is_editing(view) && view->slipped) {
        view_drag(view, view->pointer, keys_of(gesture));
    } else if (view->gesture >= GESTURE_ORBIT) {
        move_eye(view, view->pointer.x - before.x, view->pointer.y - before.y);
    }
    gtk_widget_queue_draw(view->easel);
}

/* What is created from it goes where it was opened. */
static void open_menu(SceneView *view)
{
    const Preview *preview = mirror_preview(view->mirror);
    if (preview == NULL) {
        return;
    }
    Lens lens = view_lens(view);
    int part = pick_part(preview, &lens, view->start, view->switches[VIEW_ICONS]);
    if (part != PREVIEW_NONE && !view->chosen[part]) {
        view_select_at(view, view->start, 0);
    }
    view_set_focus_point(view, pick_landing(preview, &lens, view->start, NULL, view->eye.distance));
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(editor_menu(view->editor, MENU_OBJECT_CREATE)));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(editor_menu(view->editor, MENU_EDIT_CLIPBOARD)));
    widgets_pop_menu(view->easel, G_MENU_MODEL(menu), view->start.x, view->start.y);
}

static void on_release(GtkGesture *gesture, G_GNUC_UNUSED double right, G_GNUC_UNUSED double down,
                       SceneView *view)
{
    if (view_is_editing(view)) {
        view_release(view, true);
    }
    /* A handle is thin, and what is clicked through it should not be out of reach. */
    if (view->gesture == GESTURE_CLICK ||
        (view_is_editing(view) && view->gesture != GESTURE_BRUSH && !view->slipped)) {
        view_select_at(view, view->start, keys_of(gesture));
    } else if (view->gesture == GESTURE_BOX) {
        view_select_box(view, keys_of(gesture));
    } else if (view->gesture == GESTURE_COMPASS) {
        view_click_compass(view, view->start);
    } else if (!view->slipped && view->gesture != GESTURE_NONE &&
               gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) ==
                   GDK_BUTTON_SECONDARY) {
        open_menu(view);
    }
    set_gesture(view, GESTURE_NONE);
}

static void cancel(SceneView *view)
{
    if (view_is_editing(view)) {
        view_release(view, false);
    }
    set_gesture(view, GESTURE_NONE);
}

static void on_hover(SceneView *view, double x, double y)
{
    if (view->gesture != GESTURE_NONE) {
        return;
    }
    Gizmo gizmo;
    Lens lens = view_lens(view);
    Pixel before = view->pointer;
    view->pointer = (Pixel){x, y};
    GizmoHandle hovered =
        view_gizmo(view, &gizmo) ? gizmo_handle_at(&gizmo, &lens, view->pointer) : GIZMO_NO_HANDLE;
    if (hovered != view->hovered || view_has_brush(view) || view_is_on_compass(view, before) ||
        view_is_on_compass(view, view->pointer)) {
        view->hovered = hovered;
        gtk_widget_queue_draw(view->easel);
    }
}

static void on_leave(SceneView *view)
{
    on_hover(view, -GIZMO_SIZE, -GIZMO_SIZE);
}

static void zoom(SceneView *view, Pixel towards, double notches)
{
    Lens lens = view_lens(view);
    eye_zoom(&view->eye, &lens, towards, pow(1.18, notches));
    view_redraw(view);
}

static gboolean on_scroll(SceneView *view, G_GNUC_UNUSED double right, double down)
{
    /* Some touchpads count in pixels. */
    if (!view_is_editing(view)) {
        zoom(view, view->pointer, CLAMP(down, -2, 2));
    }
    return TRUE;
}

static void hold_key(SceneView *view, guint keycode, bool held)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fly_keys); i++) {
        if (fly_keys[i].key == easel_scancode(keycode)) {
            view->fly_keys = (view->fly_keys & ~(1U << i)) | (unsigned)held << i;
        }
    }
}

/* The view can be moved without a pointer. */
static gboolean steer(SceneView *view, guint key, GdkModifierType keys)
{
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    int out = (key == GDK_KEY_minus) - (key == GDK_KEY_plus || key == GDK_KEY_equal);
    if ((right == 0 && up == 0 && out == 0) || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK)) {
        return FALSE;
    }
    if (keys & GDK_SHIFT_MASK && !view->eye.flat) {
        eye_orbit(&view->eye, 5 * right, -5 * up);
    } else {
        eye_move(&view->eye, triple_scale(triple(right, up, 0), view->eye.distance / 25));
    }
    Lens lens = view_lens(view);
    zoom(view, (Pixel){lens.width / 2.0, lens.height / 2.0}, out);
    return TRUE;
}

/* While a button is down, no key reaches the window's actions. */
static gboolean on_key(SceneView *view, guint key, guint keycode, GdkModifierType keys)
{
    if (view->gesture == GESTURE_NONE && key == GDK_KEY_Escape && view_has_brush(view)) {
        view_take_brush(view, VIEW_NO_BRUSH);
        return TRUE;
    }
    if (view->gesture == GESTURE_NONE) {
        return steer(view, key, keys);
    }
    hold_key(view, keycode, true);
    if (key == GDK_KEY_Escape) {
        cancel(view);
    }
    return TRUE;
}

static void on_key_up(SceneView *view, G_GNUC_UNUSED guint key, guint keycode)
{
    hold_key(view, keycode, false);
}

static void on_closing(void *view, G_GNUC_UNUSED unsigned changes)
{
    cancel(view);
}

void view_take_input(SceneView *view)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), view);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), view);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel), view);
    gtk_widget_add_controller(view->easel, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_hover), view);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_hover), view);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), view);
    gtk_widget_add_controller(view->easel, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), view);
    gtk_widget_add_controller(view->easel, scroll);

    GtkEventController *keys =
        widgets_on_key(view->easel, GTK_PHASE_BUBBLE, G_CALLBACK(on_key), view);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_up), view);
    editor_watch(view->editor, EDITOR_CLOSING, on_closing, view, view->easel);
}
