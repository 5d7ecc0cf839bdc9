/* The profiler, on a game whose costs are known. */
#include <string.h>

#include "player/emulator/emulator.h"
#include "player/player.h"
#include "support/game.h"

enum { FRAMES = 40, SLOW_FRAME = 25, BUDGET = 1132242 };
enum { BACKGROUND = 0x4040FF, CPU_COLOR = 0x60E060, LATE_COLOR = 0xFF5050 };

static const char script[] =
    "local M, frame = {}, 0\n"
    "local function light(n) for i = 1, n do n = n + i end end\n"
    "function M.heavy(n) for i = 1, 3 * n do n = n + i end end\n"
    "M.spike = function() for i = 1, 50000 do M.i = i end end\n"
    "local later = coroutine.wrap(function() while true do\n"
    "  for _ = 1, 4 do string.rep('x', 300):upper() end coroutine.yield()\n"
    "end end)\n"
    "function Update()\n"
    "  frame = frame + 1 light(1000) M.heavy(1000) later()\n"
    "  if frame == 25 then M.spike() Log.Print('spike') end\n"
    "end\n";

static const char *project_of(const char *lua)
{
    const char *project = test_script_project(lua);
    test_write_json(project, "Assets/Main.scene",
                    "{'version': 1, 'background': [0.25, 0.25, 1], 'objects': [{'name': 'Main', "
                    "'components': {'Script': {'script': 'Assets/main.lua'}}}]}");
    return project;
}

static double cycles_of(const json_t *rows, const char *name)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (strcmp(json_string_value(json_object_get(row, "name")), name) == 0) {
            return json_number_value(json_object_get(row, "cycles"));
        }
    }
    return 0;
}

static void assert_within_share(double value, double expected, double tolerance)
{
    assert_in_range(value, expected * (1 - tolerance), expected * (1 + tolerance));
}

TEST(the_report_finds_the_costly_functions_and_the_worst_frame)
{
    const char *project = project_of(script);
    const TestGame *game = test_run(project, .frames = FRAMES, .extra = {"--profile"});
    assert_string_equal(game->log, "spike\n");
    assert_contains(game->errors, "Profile of 40 frames, 1 of them late");
    assert_contains(game->errors, "%  Assets/main.lua:3: M.heavy\n");
    assert_contains(game->errors, "%  Assets/main.lua:5:\n");
    assert_contains(game->errors, "led by Assets/main.lua:4: M.spike\n");

    const json_t *profile = json_object_get(game->stats, "profile");
    const json_t *functions = json_object_get(profile, "functions");
    assert_within_share(cycles_of(functions, "M.heavy"), 3 * cycles_of(functions, "light"), 0.25);
    assert_within_share(cycles_of(functions, "M.heavy") + cycles_of(functions, "light") +
                            cycles_of(functions, "M.spike") + cycles_of(functions, ""),
                        test_stat(game, "cycles.script"), 0.1);
    assert_true(cycles_of(json_object_get(profile, "calls"), "string.upper") > 0);
    const json_t *worst = json_array_get(json_object_get(profile, "worst_frames"), 0);
    assert_int_equal(json_integer_value(json_object_get(worst, "frame")), SLOW_FRAME);
    assert_true(json_is_true(json_object_get(worst, "late")));

    const TestGame *plain = test_run(project, .frames = FRAMES);
    assert_string_equal(plain->errors, "");
    assert_null(json_object_get(plain->stats, "profile"));
    assert_within_share(test_stat(game, "cycles.script"), test_stat(plain, "cycles.script"), 0.05);
    assert_memory_equal(game->pixels, plain->pixels, 320 * 240 * 3);
    /* Clearing the screen is all that there is to draw. */
    assert_in_range(test_stat(plain, "cycles.gpu"), 5000, 50000);
}

TEST(the_overlay_is_switched_by_an_option_and_by_scripts)
{
    const char *project =
        project_of("local frame = 0 function Update() frame = frame + 1\n"
                   "  if frame == 1 then Log.Print(tostring(Profiler.IsShown())) end\n"
                   "  if frame == 3 then Profiler.Show(not Profiler.IsShown()) end\n"
                   "  for _ = 1, frame == 5 and 100000 or 1 do end end");
    const TestGame *game = test_run(project, .frames = 8);
    assert_string_equal(game->log, "false\n");
    assert_pixel(game, 10, 12, 0);
    assert_true(test_count_pixels(game, CPU_COLOR) > 50);
    assert_int_equal(test_count_pixels(game, LATE_COLOR), 2 * 29);
    assert_pixel(test_play(project, .frames = 8), 10, 12, 0);

    assert_pixel(test_run(project, .frames = 2, .extra = {"--overlay"}), 10, 12, 0);
    game = test_both(project, .frames = 4, .extra = {"--overlay"});
    assert_string_equal(game->log, "true\n");
    assert_pixel(game, 10, 12, BACKGROUND);
}

static void keep_figures(void *frames, const FrameStats *figures)
{
    g_array_append_vals(frames, figures, 1);
}

TEST(a_listener_gets_each_frames_figures_and_can_switch_the_overlay)
{
    const char *project = project_of(script);
    test_build(project);
    g_autoptr(GError) error = NULL;
    Cards *cards = cards_open(NULL, NULL, &error);
    Machine *machine =
        emulator_new(&(CoreSetup){.cue = test_path(project, "Build/Test.cue")}, &error);
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(FrameStats));
    g_autoptr(Player) player =
        player_new(machine, cards, &(PlayerOptions){.frames = FRAMES, .headless = true},
                   &(PlayerListener){.frame = keep_figures, .user = frames}, &error);
    for (bool shown = false; !player_status(player)->over;) {
        assert_true(player_step(player, &error));
        if (!shown && frames->len > SLOW_FRAME) {
            assert_int_not_equal(player_screen(player)->pixels[12 * 320 + 10], 0);
            player_toggle_overlay(player);
            shown = true;
        }
    }
    assert_int_equal(player_screen(player)->pixels[12 * 320 + 10], 0);
    assert_true(player_finish(player, &error));
    cards_free(cards);

    assert_int_equal(frames->len, FRAMES);
    for (guint i = 0; i < FRAMES; i++) {
        const FrameStats *figures = &g_array_index(frames, FrameStats, i);
        assert_int_equal(figures->frame, i + 1);
        assert_int_equal(figures->built.budget, BUDGET);
        assert_int_equal(monitor_busy_cycles(&figures->built) > BUDGET, i + 1 == SLOW_FRAME);
        assert_true(figures->shown.gpu_cycles > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_finds_the_costly_functions_and_the_worst_frame),
        cmocka_unit_test(the_overlay_is_switched_by_an_option_and_by_scripts),
        cmocka_unit_test(a_listener_gets_each_frames_figures_and_can_switch_the_overlay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
