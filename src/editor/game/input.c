/* Passes the Game view's keys and pointer to the game, as the events that its mapping knows. */
#include "editor/game/view.h"
#include "editor/widgets.h"

static void send_key(const GameView *view, int scancode, bool down, bool repeat)
{
    const SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                     .state = down,
                                     .repeat = repeat,
                                     .keysym.scancode = (SDL_Scancode)scancode}};
    if (view->game_thread != NULL) {
        game_thread_send(view->game_thread, &event);
    }
}

/* The window keeps its shortcuts. */
static gboolean on_key(GameView *view, guint key, guint keycode, GdkModifierType keys)
{
    if (view->game_thread == NULL || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
        (key >= GDK_KEY_F1 && key <= GDK_KEY_F12) || key == GDK_KEY_ISO_Left_Tab) {
        return FALSE;
    }
    int scancode = easel_scancode(keycode);
    send_key(view, scancode, true, !g_hash_table_add(view->held, GINT_TO_POINTER(scancode)));
    return TRUE;
}

static void on_key_up(GameView *view, G_GNUC_UNUSED guint key, guint keycode)
{
    int scancode = easel_scancode(keycode);
    if (g_hash_table_remove(view->held, GINT_TO_POINTER(scancode))) {
        send_key(view, scancode, false, false);
    }
}

/* Keys that come up elsewhere are never heard of. */
static void on_focus_changed(GameView *view)
{
    GHashTableIter held;
    g_hash_table_iter_init(&held, view->held);
    for (void *scancode; g_hash_table_iter_next(&held, &scancode, NULL);) {
        send_key(view, GPOINTER_TO_INT(scancode), false, false);
        g_hash_table_iter_remove(&held);
    }
    gtk_widget_queue_draw(view->easel);
}

static gboolean on_pointer(GameView *view, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    bool down = type == GDK_BUTTON_PRESS;
    SDL_Event passed = {0};
    if (down && !gtk_widget_is_focus(view->easel)) {
        /* That click is not for the game. */
        gtk_widget_grab_focus(view->easel);
    } else if (down || type == GDK_BUTTON_RELEASE) {
        passed.button =
            (SDL_MouseButtonEvent){.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                   .button = (Uint8)gdk_button_event_get_button(event),
                                   .state = down};
    } else if (type == GDK_MOTION_NOTIFY) {
        Pixel before = view->pointer;
        gdk_event_get_position(event, &view->pointer.x, &view->pointer.y);
        passed.motion = (SDL_MouseMotionEvent){.type = SDL_MOUSEMOTION,
                                               .xrel = (int)view->pointer.x - (int)before.x,
                                               .yrel = (int)view->pointer.y - (int)before.y};
    }
    if (passed.type != 0 && view->game_thread != NULL) {
        game_thread_send(view->game_thread, &passed);
    }
    return FALSE;
}

void game_view_take_input(GameView *view)
{
    GtkEventController *keys =
        widgets_on_key(view->easel, GTK_PHASE_BUBBLE, G_CALLBACK(on_key), view);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_up), view);

    GtkEventController *pointer = gtk_event_controller_legacy_new();
    g_signal_connect_swapped(pointer, "event", G_CALLBACK(on_pointer), view);
    gtk_widget_add_controller(view->easel, pointer);

    g_signal_connect_swapped(view->easel, "notify::has-focus", G_CALLBACK(on_focus_changed), view);
}
