/* The window on a private X server, worked by real key events. */
#include <stdlib.h>
#include <string.h>

#include "common/screen.h"
#include "support/child.h"
#include "support/game.h"
#include "support/square.h"

static const char script[] = "local frame = 0\n"
                             "function Update()\n"
                             "  frame = frame + 1\n"
                             "  if frame == 3 then Log.Print('ready') end\n"
                             "  if Input.GetButtonDown(Input.CROSS) then\n"
                             "    Log.Print('cross in ' .. frame)\n"
                             "  end\n"
                             "  if Input.GetButtonUp(Input.CROSS) then Log.Print('let go') end\n"
                             "end\n";

static void press(const char *key)
{
    assert_int_equal(test_command("xdotool", "key", key, NULL)->status, 0);
}

/* Waits for a title that matches, and returns the frame that it names. */
static long await_title(const char *pattern)
{
    const TestCommand *found = test_command("timeout", "30", "xdotool", "search", "--sync",
                                            "--name", pattern, "getwindowname", NULL);
    assert_int_equal(found->status, 0);
    return strtol(strrchr(found->out, ' '), NULL, 10);
}

static TestChild *open_window(const char *command, const char *project)
{
    TestChild *child = test_child_start((const char *[]){
        TRIGON_COMMAND, command, project, "--record", test_path(project, "input.txt"), NULL});
    test_child_expect(child, "ready\n");
    /* Nothing else would give it the keyboard, with no window manager. */
    test_command("xdotool", "search", "--name", "Test", "windowfocus", "--sync", NULL);
    return child;
}

static TestGame photograph(void)
{
    const char *folder = test_folder();
    test_command("ffmpeg", "-f", "x11grab", "-draw_mouse", "0", "-video_size", "1200x720", "-i",
                 g_getenv("DISPLAY"), "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24",
                 test_path(folder, "screen.rgb"), NULL);
    GBytes *pixels = test_keep(test_read(folder, "screen.rgb"));
    return (TestGame){
        .width = 1200, .height = 720, .pixels = (guint8 *)g_bytes_get_data(pixels, NULL)};
}

static void pause_step_and_replay(const char *command)
{
    const char *project = test_square_project(script);
    g_autoptr(TestChild) child = open_window(command, project);
    press("p");
    long frame = await_title("paused at frame");
    for (int i = 0; i < 2; i++) {
        g_autofree char *next = g_strdup_printf("paused at frame %ld$", ++frame);
        press("n");
        await_title(next);
    }
    press("x");
    press("p");
    test_child_expect(child, "let go\n");
    press("Escape");
    assert_int_equal(test_child_wait(child), 0);
    long pressed = strtol(strstr(child->output->str, "cross in ") + strlen("cross in "), NULL, 10);
    assert_in_range(pressed, frame + 1, frame + 3);

    const TestCommand *replay = test_command(TRIGON_COMMAND, command, project, "--headless",
                                             "--input", test_path(project, "input.txt"), NULL);
    assert_true(g_str_has_suffix(child->output->str, replay->out));
    assert_contains(replay->out, "let go\n");
}

TEST(play_pauses_steps_and_records_the_keys)
{
    pause_step_and_replay("play");
}

TEST(run_pauses_steps_and_records_the_keys)
{
    pause_step_and_replay("run");
}

TEST(a_wide_window_shows_the_picture_at_4_to_3_with_hard_edges)
{
    const char *project = test_square_project(script);
    const TestGame *small = test_play(project, 0);
    g_autoptr(TestChild) child = open_window("play", project);
    test_command("xdotool", "search", "--name", "Test", "windowmove", "%@", "0", "0", "windowsize",
                 "--sync", "%@", "1200", "720", NULL);
    press("p");
    await_title("paused");
    TestGame shown = photograph();
    press("Escape");
    assert_int_equal(test_child_wait(child), 0);
    assert_pixel(&shown, 600, 360, 0xFF0000);
    for (int x = 0; x < 960; x++) {
        assert_pixel(&shown, 120 + x, 360, test_pixel(small, x / 3, 120));
    }
}

TEST(a_key_shows_and_hides_the_profiler)
{
    const char *project = test_script_project(
        "local was function Update() local shown = Profiler.IsShown()\n"
        "  if shown ~= was then Log.Print(shown and 'shown' or was and 'hidden' or 'ready') end\n"
        "  was = shown end");
    g_autoptr(TestChild) child = open_window("run", project);
    press("F3");
    test_child_expect(child, "shown\n");
    press("F3");
    test_child_expect(child, "hidden\n");
    press("Escape");
    assert_int_equal(test_child_wait(child), 0);
}

TEST(late_frames_are_mentioned_when_the_window_closes)
{
    const char *project = test_script_project("function Update() for _ = 1, 100000 do end end");
    assert_contains(test_command(TRIGON_COMMAND, "run", project, "--frames=5", NULL)->err,
                    "of 5 frames were late");
}

TEST(without_a_display_the_command_says_what_to_do)
{
    const TestCommand *result =
        test_command("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", "-u",
                     "SDL_VIDEODRIVER", TRIGON_COMMAND, "play", test_script_project(""), NULL);
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "there is no display to open a window on; add --headless");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_pauses_steps_and_records_the_keys),
        cmocka_unit_test(run_pauses_steps_and_records_the_keys),
        cmocka_unit_test(a_wide_window_shows_the_picture_at_4_to_3_with_hard_edges),
        cmocka_unit_test(a_key_shows_and_hides_the_profiler),
        cmocka_unit_test(late_frames_are_mentioned_when_the_window_closes),
        cmocka_unit_test(without_a_display_the_command_says_what_to_do),
    };
    test_screen();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
