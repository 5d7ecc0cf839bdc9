/* The largest game that is promised, and many loads. */
#include <string.h>

#include "common/big_game.h"
#include "support/game.h"

TEST(a_game_of_100_scenes_2000_assets_and_64_tracks_reaches_its_last_scene)
{
    const char *project = test_folder();
    big_game_write(project, (BigGame){.scenes = 100, .tracks = 64, .frames_each = 1});
    assert_contains(test_build(project)->out, " of 2064 assets imported");
    const TestGame *game = test_run(test_path(project, "Build/Test.cue"), .frames = 100);
    assert_contains(game->log, "\nScene99\t");
    assert_string_equal(game->errors, "");
    assert_true(test_stat(game, "triangles_drawn") > 100);
}

TEST(five_hundred_loads_leave_nothing_behind)
{
    const char *project = test_folder();
    big_game_write(project, (BigGame){.scenes = 2, .tracks = 2, .frames_each = 2});
    g_auto(GStrv) lines = g_strsplit(test_play(project, .frames = 1000)->log, "\n", -1);
    assert_int_equal(g_strv_length(lines), 501);
    for (int i = 2; i < 500; i++) {
        assert_string_equal(lines[i], lines[i - 2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_of_100_scenes_2000_assets_and_64_tracks_reaches_its_last_scene),
        cmocka_unit_test(five_hundred_loads_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
