#include "pipeline/pipeline.h"
#include "player/frontend/game_thread.h"
#include "project/card_entries.h"
#include "project/card_file.h"
#include "support/game.h"

typedef struct Watch {
    GameThread *game_thread;
    GString *lines;
    Snapshot *snapshot;
    GameThreadSave *save;
    PlayerStatus status;
    FrameStats figures;
    bool paused, ended, shown;
} Watch;

static Watch watch;

static void take_news(G_GNUC_UNUSED void *user, GameThreadNews *news)
{
    for (guint i = 0; i < news->lines->len; i++) {
        const GameThreadLine *line = &g_array_index(news->lines, GameThreadLine, i);
        g_string_append_printf(watch.lines, "%d %s\n", line->kind, line->text);
    }
    if (news->snapshot != NULL) {
        g_clear_pointer(&watch.snapshot, snapshot_free);
        g_free(watch.save);
        watch.snapshot = g_steal_pointer(&news->snapshot);
        watch.save = g_steal_pointer(&news->save);
    }
    if (news->figures->len > 0) {
        watch.figures = g_array_index(news->figures, FrameStats, news->figures->len - 1);
    }
    watch.status = news->status;
    watch.paused = news->paused;
    watch.ended = news->ended;
    watch.shown |= news->screen.height == 240;
}

#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition)) {                                                                         \
        assert_false(watch.ended);                                                                 \
        g_main_context_iteration(NULL, TRUE);                                                      \
    }

static bool logged(const char *text)
{
    return strstr(watch.lines->str, text) != NULL;
}

static Build *compile(const char *project)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    Build *build = pipeline_compile(project, report);
    assert_non_null(build);
    return build;
}

static void start(GameThreadSetup setup)
{
    setup.listener = take_news;
    watch = (Watch){.lines = g_string_new(NULL)};
    watch.game_thread = game_thread_start(&setup);
}

static void play(const char *project, CardFaultKind fault)
{
    g_autoptr(Build) build = compile(project);
    start((GameThreadSetup){.folder = project, .disc = build->disc, .fault.kind = fault});
}

static void finish(void)
{
    game_thread_free(watch.game_thread);
    g_string_free(watch.lines, TRUE);
    g_clear_pointer(&watch.snapshot, snapshot_free);
    g_free(watch.save);
}

static void tap(SDL_Scancode key)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}};
    game_thread_send(watch.game_thread, &event);
    event.key = (SDL_KeyboardEvent){.type = SDL_KEYUP, .keysym.scancode = key};
    game_thread_send(watch.game_thread, &event);
}

static const char *variable(const char *name)
{
    for (guint i = 0; watch.snapshot != NULL && i < watch.snapshot->variables->len; i++) {
        const SnapshotVariable *own =
            &g_array_index(watch.snapshot->variables, SnapshotVariable, i);
        if (strcmp(own->name, name) == 0) {
            return own->value;
        }
    }
    return "";
}

#define COUNTER                                                                                    \
    "local count, bag = 0, {1.5, 'two', deep = {{}}}\n"                                            \
    "function Update(id)\n"                                                                        \
    "  count = count + #bag - 1\n"                                                                 \
    "  Transform.SetPosition(id, count, 0, 0)\n"                                                   \
    "  if Input.GetButtonDown(Input.CROSS) then %s end\n"                                          \
    "end\n"

TEST(it_pauses_steps_reloads_and_shows_its_objects)
{
    const char *project =
        test_script_project(test_keep(g_strdup_printf(COUNTER, "Log.Print('a')")));
    play(project, CARD_FAULT_NONE);
    WAIT_UNTIL(watch.snapshot != NULL && watch.status.frame > 0);
    tap(SDL_SCANCODE_X);
    WAIT_UNTIL(logged("0 a\n"));

    game_thread_command(watch.game_thread, TARGET_PAUSE);
    WAIT_UNTIL(watch.paused);
    game_thread_watch(watch.game_thread,
                      g_array_index(watch.snapshot->objects, SnapshotObject, 0).id);
    WAIT_UNTIL(*variable("count") != '\0');
    assert_string_equal(watch.snapshot->script, "Assets/main.lua");
    assert_string_equal(variable("bag"), "{1.5, \"two\", deep = {{}}}");
    double count = g_strtod(variable("count"), NULL);
    assert_float_equal(g_array_index(watch.snapshot->objects, SnapshotObject, 0).position[0], count,
                       0);
    game_thread_command(watch.game_thread, TARGET_STEP);
    WAIT_UNTIL(g_strtod(variable("count"), NULL) != count);
    assert_float_equal(g_strtod(variable("count"), NULL), count + 1, 0);

    test_write(project, "Assets/main.lua", test_keep(g_strdup_printf(COUNTER, "error('b')")));
    g_autoptr(Build) newer = compile(project);
    game_thread_reload(watch.game_thread, newer->disc);
    game_thread_command(watch.game_thread, TARGET_PAUSE);
    WAIT_UNTIL(g_strtod(variable("count"), NULL) > count + 3);
    tap(SDL_SCANCODE_SPACE);
    WAIT_UNTIL(logged("2 Assets/main.lua:5: b"));
    tap(SDL_SCANCODE_ESCAPE);
    WAIT_UNTIL(watch.ended);
    assert_true(watch.shown);
    finish();
}

TEST(a_fault_can_be_changed_while_it_plays_and_only_the_real_card_is_kept)
{
    const char *project = test_script_project(
        "function Update()\n"
        "  if Input.GetButtonDown(Input.CROSS) then\n"
        "    SaveData.Write('level', '3')\n"
        "    Log.Print(SaveData.Flush() and 'saved' or select(2, SaveData.GetLastError()))\n"
        "  end\n"
        "end\n");
    play(project, CARD_FAULT_MISSING);
    WAIT_UNTIL(watch.save != NULL);
    assert_false(watch.save->present);
    tap(SDL_SCANCODE_X);
    WAIT_UNTIL(logged("no_card") && watch.save->entries.count == 1);
    game_thread_set_fault(watch.game_thread, (CardFault){CARD_FAULT_FULL, 0});
    tap(SDL_SCANCODE_X);
    WAIT_UNTIL(logged("full"));
    game_thread_set_fault(watch.game_thread, (CardFault){CARD_FAULT_NONE, 0});
    tap(SDL_SCANCODE_X);
    WAIT_UNTIL(logged("saved"));
    finish();

    g_autofree CardImage *card = card_file_read(test_path(project, "Saves/card1.mcr"), NULL);
    CardEntries entries;
    assert_true(card != NULL && card_entries_read(card, 1, &entries, NULL));
    assert_string_equal(entries.document.entries[0].value, "3");
}

TEST(a_controller_that_is_plugged_in_plays_it)
{
    play(test_script_project("function Update()\n"
                             "  if Input.GetButtonDown(Input.START) then Log.Print('start') end\n"
                             "end\n"),
         CARD_FAULT_NONE);
    WAIT_UNTIL(watch.status.frame > 0);
    int device =
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    SDL_Joystick *controller = SDL_JoystickOpen(device);
    /* A real one may have pad 1. */
    while (device == 0 && !logged("start")) {
        SDL_JoystickSetVirtualButton(controller, SDL_CONTROLLER_BUTTON_START,
                                     watch.status.frame / 4 % 2);
        g_main_context_iteration(NULL, TRUE);
    }
    assert_non_null(controller);
    SDL_JoystickClose(controller);
    finish();
}

static int loudest(const char *project)
{
    g_autoptr(GBytes) heard = test_read(project, "heard.raw");
    gsize size = 0;
    const int16_t *samples = g_bytes_get_data(heard, &size);
    int most = 0;
    for (gsize i = 0; i < size / sizeof *samples; i++) {
        most = MAX(most, samples[i]);
    }
    return most;
}

TEST(its_sound_reaches_the_sound_device)
{
    const char *project = test_project(
        "{'components': {'AudioSource': {'clip': 'tone.wav', 'loop': true, 'playOnStart': true}}}");
    test_command("ffmpeg", "-f", "lavfi", "-i", "sine=d=0.2", test_path(project, "tone.wav"), NULL);
    test_write_bytes(project, "Assets/tone.wav", test_keep(test_read(project, "tone.wav")));
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    test_write(project, "heard.raw", "");
    g_setenv("SDL_DISKAUDIOFILE", test_path(project, "heard.raw"), TRUE);
    play(project, CARD_FAULT_NONE);
    WAIT_UNTIL(loudest(project) > 1000);
    finish();
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
}

TEST(the_console_runs_again_and_again_and_times_its_frames)
{
    const char *project = test_script_project("function Start() Log.Print('hello') end");
    test_build(project);
    for (int i = 0; i < 2; i++) {
        start((GameThreadSetup){.folder = project, .cue = test_path(project, "Build/Test.cue")});
        WAIT_UNTIL(logged("0 hello\n") && watch.figures.frame > 0);
        assert_in_range(monitor_busy_cycles(&watch.figures.built), 1, watch.figures.built.budget);
        finish();
    }
    start((GameThreadSetup){.folder = project, .cue = test_path(project, "Build/Gone.cue")});
    WAIT_UNTIL(watch.ended);
    assert_contains(watch.lines->str, "Gone.cue");
    finish();
}

int main(void)
{
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_setenv("XDG_CONFIG_HOME", test_folder(), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pauses_steps_reloads_and_shows_its_objects),
        cmocka_unit_test(a_fault_can_be_changed_while_it_plays_and_only_the_real_card_is_kept),
        cmocka_unit_test(a_controller_that_is_plugged_in_plays_it),
        cmocka_unit_test(its_sound_reaches_the_sound_device),
        cmocka_unit_test(the_console_runs_again_and_again_and_times_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
