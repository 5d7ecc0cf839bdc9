/* Starting, pausing and stopping. A game runs from a compiled disc and never touches the model, so
 * there is nothing to restore when it stops. */
#include "editor/game/view.h"
#include "editor/outside.h"
#include "project/edit/file.h"

static const Outside emulator = {
    .group = "emulator",
    .title = "Emulator",
    .noun = "emulator",
    .menu = "Play > Emulator",
    .purpose = "Where Run on Console boots the disc.",
    .inside = "In the Game view, with the frame-time graph",
    .outside = "In another emulator",
    .program = "duckstation-qt",
    .arguments = "-batch -fastboot",
    .help = "The disc's .cue comes last, or in place of {disc}.",
};

enum { STATUS_INTERVAL = G_USEC_PER_SEC / 5 };

static void set_phase(GameView *view, GamePhase phase)
{
    view->phase = phase;
    game_view_refresh(view);
}

static void end_run(GameView *view)
{
    g_clear_pointer(&view->game_thread, game_thread_free);
    screen_clear(&view->screen);
    running_show(view->running, NULL);
    set_phase(view, PHASE_STOPPED);
    if (view->simulator != NULL) {
        simulator_show(view->simulator, NULL);
    }
    if (view->came_from_scene && gtk_widget_get_mapped(view->easel)) {
        editor_show_panel(view->editor, "scene");
    }
}

/* The Console comes forward for a run's first line, and for each error. */
static void log_lines(GameView *view, const GArray *lines)
{
    static const EditorLevel levels[] = {[MONITOR_LOG] = EDITOR_LOG,
                                         [MONITOR_WARNING] = EDITOR_WARNING,
                                         [MONITOR_ERROR] = EDITOR_ERROR};
    for (guint i = 0; i < lines->len; i++) {
        const GameThreadLine *line = &g_array_index(lines, GameThreadLine, i);
        editor_log(view->editor, levels[line->kind], "%s", line->text);
        if (line->kind == MONITOR_ERROR || !view->has_logged) {
            view->has_logged = true;
            editor_show_panel(view->editor, "console");
        }
    }
}

static void take_news(void *user, GameThreadNews *news)
{
    GameView *view = user;
    log_lines(view, news->lines);
    if (news->ended) {
        end_run(view);
        return;
    }
    if (news->screen.pixels != NULL) {
        screen_copy(&view->screen, &news->screen);
        gtk_widget_queue_draw(view->easel);
    }
    if (news->figures->len > 0) {
        view->figures = g_array_index(news->figures, FrameStats, news->figures->len - 1);
        graph_add(view->graph, news->figures);
    }
    if (news->snapshot != NULL) {
        running_show(view->running, g_steal_pointer(&news->snapshot));
    }
    if (news->save != NULL && view->simulator != NULL) {
        simulator_show(view->simulator, news->save);
    }
    gint64 now = g_get_monotonic_time();
    if (news->paused != view->paused || news->mouse_looks != view->mouse_looks ||
        (news->figures->len > 0 && (news->paused || now >= view->status_due))) {
        view->paused = news->paused;
        view->mouse_looks = news->mouse_looks;
        view->status_due = now + STATUS_INTERVAL;
        game_view_refresh(view);
    }
}

/* The name of the scene in view; NULL for a prefab. */
static const char *scene_in_view(const Edit *edit)
{
    const Asset *asset = edit->scene != NULL ? assets_resolve(edit->assets, edit->scene->path,
                                                              1 << ASSET_SCENE, NULL)
                                             : NULL;
    return asset != NULL ? asset->stem : NULL;
}

static void begin_run(GameView *view, const Build *build)
{
    const Edit *edit = editor_model(view->editor);
    const GameThreadSetup setup = {
        .folder = edit->folder,
        .disc = view->on_console ? NULL : build->disc,
        .cue = view->on_console ? build->cue : NULL,
        .scene = view->from_start ? NULL : scene_in_view(edit),
        .fault = view->fault,
        .listener = take_news,
        .user = view,
    };
    g_free(view->fingerprint);
    view->fingerprint = g_strdup(build->fingerprint);
    view->paused = view->mouse_looks = view->has_logged = false;
    view->figures = (FrameStats){0};
    graph_clear(view->graph);
    editor_clear_log(view->editor);
    view->game_thread = game_thread_start(&setup);
    view->came_from_scene = !gtk_widget_get_mapped(view->easel);
    editor_show_panel(view->editor, "game");
    gtk_widget_grab_focus(view->easel);
    set_phase(view, PHASE_RUNNING);
    if (view->simulator != NULL) {
        simulator_show(view->simulator, NULL);
    }
}

/* Only the newest wish counts, and that may have been to stop. */
static void on_built(void *user, Build *build)
{
    GameView *view = user;
    if (--view->builds > 0 || view->phase != PHASE_BUILDING) {
        return;
    }
    if (build != NULL && !(view->on_console && outside_is_chosen(&emulator))) {
        begin_run(view, build);
        return;
    }
    set_phase(view, PHASE_STOPPED);
    if (build != NULL) {
        outside_run(view->editor, &emulator, (const char *const[]){"{disc}", build->cue, NULL});
    }
}

static void start(GameView *view, bool on_console, bool from_start)
{
    view->on_console = on_console;
    view->from_start = from_start;
    view->builds++;
    set_phase(view, PHASE_BUILDING);
    (on_console ? editor_package : editor_compile)(view->editor, on_built, view);
}

static void play_or_stop(void *user)
{
    GameView *view = user;
    if (view->phase == PHASE_STOPPED) {
        start(view, false, false);
    } else if (view->game_thread != NULL) {
        game_thread_command(view->game_thread, TARGET_QUIT);
        set_phase(view, PHASE_STOPPING);
    } else {
        set_phase(view, PHASE_STOPPED);
    }
}

static void play_from_start(void *view)
{
    start(view, false, true);
}

static void run_on_console(void *view)
{
    start(view, true, true);
}

static void toggle_pause(void *view)
{
    game_thread_command(((GameView *)view)->game_thread, TARGET_PAUSE);
}

static void step(void *view)
{
    game_thread_command(((GameView *)view)->game_thread, TARGET_STEP);
}

static void toggle_overlay(void *view)
{
    game_thread_command(((GameView *)view)->game_thread, TARGET_OVERLAY);
}

static void choose_emulator(void *view)
{
    outside_open_settings(((GameView *)view)->editor, &emulator);
}

static const EditorAction actions[] = {
    {"play", "Play or Stop", "<Control>p|F5", MENU_PLAY_MODE, play_or_stop},
    {"play-from-start", "Play from the Start Scene", "<Shift>F5", MENU_PLAY_MODE, play_from_start},
    {"pause", "Pause", "<Control><Shift>p|F6", MENU_PLAY_MODE, toggle_pause},
    {"step", "Step", "<Control><Alt>p|F7", MENU_PLAY_MODE, step},
    {"profiler-overlay", "Profiler Overlay", "F3", MENU_PLAY_MODE, toggle_overlay},
    {"run-console", "Run on Console", "<Control>r", MENU_PLAY_CONSOLE, run_on_console},
    {"emulator-settings", "Emulator…", NULL, MENU_PLAY_CONSOLE, choose_emulator},
    {"save-simulator", "Save Data Simulator…", NULL, MENU_VIEW_TOOLS, simulator_open},
    {0},
};

static void reload(GameView *view)
{
    const Build *build = editor_compiled(view->editor);
    if (report_failed(editor_problems(view->editor))) {
        if (!view->reload_failed) {
            editor_log(view->editor, EDITOR_WARNING,
                       "Not reloaded; the last good version plays on");
        }
    } else if (!g_str_equal(build->fingerprint, view->fingerprint)) {
        g_free(view->fingerprint);
        view->fingerprint = g_strdup(build->fingerprint);
        game_thread_reload(view->game_thread, build->disc);
        editor_log(view->editor, EDITOR_LOG, "Reloaded");
    }
}

static void on_change(void *user, unsigned changes)
{
    GameView *view = user;
    if (changes & EDITOR_CLOSING) {
        g_clear_pointer(&view->game_thread, game_thread_free);
        return;
    }
    if (view->phase == PHASE_RUNNING && !view->on_console) {
        reload(view);
    }
    view->reload_failed = report_failed(editor_problems(view->editor));
}

void game_view_add_controls(GameView *view)
{
    editor_add_actions(view->editor, "Play", actions, view, NULL);
    editor_watch(view->editor, EDITOR_COMPILED | EDITOR_CLOSING, on_change, view, view->easel);
}
