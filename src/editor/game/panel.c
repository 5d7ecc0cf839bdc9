#include "editor/game/panel.h"

#include "editor/game/view.h"
#include "editor/widgets.h"

static const char *const help[] = {
    "Arrow keys",
    "Direction buttons",
    "W A S D",
    "Left stick",
    "I J K L",
    "Right stick",
    "X or Space, C, Z, V",
    "Cross, circle, square, triangle",
    "Q, E, 1, 3",
    "L1, R1, L2, R2",
    "Enter, Backspace",
    "Start, select",
    "Mouse buttons",
    "Cross, circle, triangle",
    "Tab",
    "Let the mouse push the right stick",
    "P, N, Escape",
    "Pause, step, stop",
    "F3",
    "The profiler's overlay",
    NULL,
};

/* Returns the note to show with it, or NULL. */
static const char *draw_scene(GameView *view, Preview *preview, int width, int height)
{
    static const CameraSource usual = {.fov = 60, .near = 0.1, .far = 100};
    Pose pose = pose_identity();
    const CameraSource *camera = NULL;
    bool meshes = false;
    for (const PreviewPart *part = preview->parts; part < preview->parts + preview->count; part++) {
        meshes |= part->model != NULL;
        if (camera == NULL && !part->hidden && part->components[COMPONENT_CAMERA] != NULL) {
            camera = part->components[COMPONENT_CAMERA];
            pose = part->pose;
        }
    }
    Lens lens = lens_of_camera(&pose, camera != NULL ? camera : &usual, width, height);
    painter_draw(view->painter, preview, &lens, &view->frame);
    return camera == NULL && meshes ? "The scene has no Camera, so it is seen from the origin"
                                    : NULL;
}

static void paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    static const uint16_t black = 0;
    GameView *view = user;
    Preview *preview = mirror_preview(view->mirror);
    const char *note = NULL;
    if (view->game_thread == NULL && preview != NULL) {
        note = draw_scene(view, preview, width, height);
    } else {
        frame_show_screen(&view->frame, width, height,
                          view->screen.pixels != NULL ? &view->screen
                                                      : &(Screen){1, 1, (uint16_t *)&black});
    }
    if (view->phase == PHASE_BUILDING) {
        note = view->on_console ? "Building the disc…" : "Compiling…";
    } else if (view->phase == PHASE_RUNNING && !view->paused && !gtk_widget_is_focus(view->easel)) {
        note = "Click here to play with the keyboard";
    }
    g_autoptr(GdkTexture) texture = easel_texture(&view->frame);
    graphene_rect_t all = easel_rect(0, 0, width, height);
    gtk_snapshot_append_texture(snapshot, texture, &all);
    if (note != NULL) {
        easel_caption(view->easel, snapshot, note, (Pixel){width / 2.0, height - 22}, 0.5);
    }
}

static char *describe(const GameView *view)
{
    if (view->phase != PHASE_RUNNING) {
        return g_strdup(
            view->phase == PHASE_STOPPED ? "The scene through its camera. Ctrl+P plays it." : "");
    }
    const char *doing = view->paused ? "Paused" : view->on_console ? "On the console" : "Playing";
    const FrameStats *figures = &view->figures;
    return figures->frame == 0
               ? g_strdup_printf("%s  ·  Loading", doing)
               : g_strdup_printf("%s  ·  Frame %u  ·  %u triangles  ·  Lua heap %u KB%s", doing,
                                 figures->frame, figures->built.triangles_drawn,
                                 figures->built.lua_heap / 1024,
                                 view->mouse_looks ? "  ·  Mouse look" : "");
}

void game_view_refresh(GameView *view)
{
    bool active = view->phase != PHASE_STOPPED;
    bool running = view->phase == PHASE_RUNNING;
    g_autofree char *status = describe(view);
    gtk_label_set_text(view->status, status);
    const char *icon = active ? "media-playback-stop-symbolic" : "media-playback-start-symbolic";
    if (g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(view->play)), icon) != 0) {
        gtk_button_set_icon_name(GTK_BUTTON(view->play), icon);
    }
    widgets_set_class(view->play, "playing", active);
    widgets_set_class(view->pause, "playing", running && view->paused);
    editor_enable(view->editor, "play-from-start", !active);
    editor_enable(view->editor, "run-console", !active);
    editor_enable(view->editor, "pause", running);
    editor_enable(view->editor, "step", running);
    editor_enable(view->editor, "profiler-overlay", running);
    gtk_widget_set_visible(graph_widget(view->graph),
                           view->game_thread != NULL && view->on_console);

    g_autofree char *card = g_strconcat("Card: ", simulator_fault_name(view->fault), NULL);
    gtk_button_set_label(GTK_BUTTON(view->fault_button), card);
    gtk_widget_set_visible(view->fault_button,
                           view->fault.kind != CARD_FAULT_NONE && !(active && view->on_console));
    gtk_widget_queue_draw(view->easel);
}

static void on_mirrored(void *user, G_GNUC_UNUSED bool replaced)
{
    gtk_widget_queue_draw(((GameView *)user)->easel);
}

static void fill_toolbar(GameView *view)
{
    Editor *editor = view->editor;
    GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(buttons),
                               (const char *[]){"linked", "horizontal", "play-bar", NULL});
    view->play = editor_button(editor, "play", "media-playback-start-symbolic");
    view->pause = editor_button(editor, "pause", "media-playback-pause-symbolic");
    GtkWidget *const all[] = {view->play, view->pause,
                              editor_button(editor, "step", "trigon-step-symbolic")};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        gtk_widget_remove_css_class(all[i], "flat");
        gtk_box_append(buttons, all[i]);
    }
    gtk_box_append(editor_toolbar(editor), GTK_WIDGET(buttons));
    gtk_box_append(
        editor_toolbar(editor),
        editor_labelled_button(editor, "run-console", "trigon-console-symbolic", "Run on Console"));
}

static GtkWidget *make_bar(GameView *view)
{
    view->status = GTK_LABEL(widgets_label("", "numeric"));
    g_object_set(view->status, "name", "game-status", "hexpand", TRUE, "margin-start", 4, NULL);
    view->fault_button = g_object_new(GTK_TYPE_BUTTON, "name", "card-fault", "action-name",
                                      "win.save-simulator", "has-frame", FALSE, "tooltip-text",
                                      "The Save Data Simulator gives the card a fault", NULL);
    return widgets_bar(view->status, widgets_styled(view->fault_button, "warning"),
                       editor_button(view->editor, "save-simulator", "trigon-card-symbolic"),
                       editor_button(view->editor, "profiler-overlay", "trigon-graph-symbolic"),
                       easel_help("game-help", "The usual keys; controllers work too", help), NULL);
}

static void view_free(void *data)
{
    GameView *view = data;
    running_free(view->running);
    painter_free(view->painter);
    frame_clear(&view->frame);
    screen_clear(&view->screen);
    g_hash_table_unref(view->held);
    g_free(view->fingerprint);
    g_free(view);
}

GtkWidget *game_panel_new(Editor *editor)
{
    GameView *view = g_new(GameView, 1);
    *view = (GameView){
        .editor = editor,
        .easel = easel_new("game-view", "Game view", paint, view),
        .painter = painter_new(),
        .held = g_hash_table_new(NULL, NULL),
        .graph = graph_new(),
    };
    g_object_set_data_full(G_OBJECT(editor), "game-view", view, view_free);
    view->mirror = mirror_new(editor, view->easel, on_mirrored, view);
    mirror_set_options(view->mirror, (PreviewOptions){.baked = true, .as_played = true});
    view->running = running_new(view);
    game_view_add_controls(view);
    game_view_take_input(view);
    fill_toolbar(view);

    GtkWidget *panel = widgets_column(
        0, make_bar(view), widgets_row(0, view->easel, graph_widget(view->graph), NULL), NULL);
    game_view_refresh(view);
    return panel;
}
