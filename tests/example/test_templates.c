/* The 3D templates and the example, as `trigon new` makes them: each builds without a warning, and
 * plays. */
#include <glib/gstdio.h>
#include <string.h>

#include "support/game.h"

static const char *from_template(const char *name)
{
    const char *project = test_path(test_folder(), "Game");
    const TestCommand *made =
        test_command(TRIGON_COMMAND, "new", project, "--template", name, NULL);
    assert_int_equal(made->status, 0);
    const TestCommand *built = test_build(project);
    assert_int_equal(built->status, 0);
    assert_null(strstr(built->err, "warning"));
    return project;
}

static gboolean look_alike(const TestGame *a, const TestGame *b, int top, int bottom)
{
    size_t row = (size_t)a->width * 3;
    size_t start = (size_t)top * row;
    return memcmp(a->pixels + start, b->pixels + start, (size_t)(bottom - top) * row) == 0;
}

/* The request stands at the foot of the screen, and the shoulder buttons leave the view alone. */
static void assert_asks_for_analog_mode(const char *project)
{
    const TestGame *analog = test_play(project, .frames = 10);
    const TestGame *digital =
        test_play(project, .frames = 10, .input = "0 pad1 connect digital\n1 pad1 press l1\n");
    const TestGame *turned = test_play(project, .frames = 10, .input = "1 pad1 right 1 0\n");
    assert_false(look_alike(analog, digital, 200, 240));
    assert_true(look_alike(analog, digital, 0, 200));
    assert_false(look_alike(analog, turned, 0, 200));
}

TEST(empty_shows_its_background)
{
    const TestGame *game = test_both(from_template("empty"), 0);
    assert_int_equal(test_count_pixels(game, 0x73a6e6), game->width * game->height);
}

TEST(third_person_runs_up_the_ramp_for_two_fish)
{
    const char *project = from_template("third-person");
    const TestGame *game = test_both(project, .frames = 70, .input = "1 pad1 left 0 1\n");
    assert_string_equal(game->log, "Found fish 1\nFound fish 2\n");
    assert_true(test_stat(game, "frames_late") == 0);
    assert_asks_for_analog_mode(project);
}

TEST(first_person_walks_and_pops_a_balloon)
{
    const char *project = from_template("first-person");
    const TestGame *game =
        test_both(project, .frames = 40, .input = "1 pad1 left 0 1\n25 pad1 press r1\n");
    assert_string_equal(game->log, "4 balloons left\n");
    assert_true(test_stat(game, "frames_late") == 0);
    assert_asks_for_analog_mode(project);
}

TEST(the_example_can_be_copied_as_a_game_of_ones_own)
{
    const char *project = from_template("island");
    assert_contains(test_play(project, 0)->log, "Puffin Point");
    g_autoptr(GBytes) settings = test_read(project, "project.json");
    assert_null(strstr(g_bytes_get_data(settings, NULL), "PUFFINPOINT"));
    assert_contains(g_bytes_get_data(settings, NULL), "save_icon.png");
}

TEST(a_project_that_cannot_be_written_leaves_nothing_in_the_way_of_the_next_try)
{
    const char *project = test_folder();
    test_write(project, "Assets/Sounds", "a file, where a folder is needed");
    assert_int_equal(
        test_command(TRIGON_COMMAND, "new", project, "--template", "island", NULL)->status, 1);
    assert_int_equal(g_remove(test_path(project, "Assets/Sounds")), 0);
    assert_int_equal(
        test_command(TRIGON_COMMAND, "new", project, "--template", "island", NULL)->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_shows_its_background),
        cmocka_unit_test(third_person_runs_up_the_ramp_for_two_fish),
        cmocka_unit_test(first_person_walks_and_pops_a_balloon),
        cmocka_unit_test(the_example_can_be_copied_as_a_game_of_ones_own),
        cmocka_unit_test(
            a_project_that_cannot_be_written_leaves_nothing_in_the_way_of_the_next_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
