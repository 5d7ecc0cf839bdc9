/* The 2d template, played from its start to its flag. */
#include "support/game.h"

TEST(the_level_can_be_finished_and_started_again_at_60_frames_a_second)
{
    /* The frames at which cross goes down and comes up. */
    static const int presses[][2] = {{147, 177}, {212, 242}, {254, 284}, {300, 330},
                                     {409, 439}, {466, 496}, {554, 584}, {770, 772}};
    const char *project = test_folder();
    assert_int_equal(test_command(TRIGON_COMMAND, "new", project, "--template", "2d", NULL)->status,
                     0);
    assert_null(g_strrstr(test_build(project)->err, "warning"));
    g_autoptr(GString) input = g_string_new("1 pad1 press right\n");
    for (size_t i = 0; i < G_N_ELEMENTS(presses); i++) {
        g_string_append_printf(input, "%d pad1 press cross\n%d pad1 release cross\n", presses[i][0],
                               presses[i][1]);
    }
    const TestGame *game = test_both(project, .frames = 780, .input = input->str);
    assert_contains(game->log, "Reached the flag");
    assert_int_equal(json_array_size(json_object_get(game->stats, "loads")), 2);
    assert_true(test_stat(game, "frames_late") < 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_can_be_finished_and_started_again_at_60_frames_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
