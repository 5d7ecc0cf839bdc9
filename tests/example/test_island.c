/* The example game, played from its title to its ending, and with cards and pads that go wrong. */
#include <stdlib.h>
#include <string.h>

#include "format/card.h"
#include "support/game.h"
#include "support/sound.h"

static const char *island(void)
{
    static const char *project;
    if (project == NULL) {
        project = test_copy_project(TEST_EXAMPLE);
        const TestCommand *built = test_build(project);
        assert_int_equal(built->status, 0);
        assert_null(strstr(built->err, "warning"));
    }
    return project;
}

static const char *new_card(void)
{
    return test_path(test_folder(), "card.mcr");
}

/* Returns what follows the last of the parts, which end with NULL. */
static const char *assert_in_order(const char *log, const char *const *parts)
{
    for (; *parts != NULL; parts++) {
        assert_contains(log, *parts);
        log = strstr(log, *parts) + strlen(*parts);
    }
    return log;
}
#define assert_story(game, ...) assert_in_order((game)->log, (const char *[]){__VA_ARGS__, NULL})

static void tap(GString *input, int frame, const char *button)
{
    g_string_append_printf(input, "%d pad1 press %s\n%d pad1 release %s\n", frame, button,
                           frame + 2, button);
}

/* Input that takes what the title menu offers first. */
static GString *from_the_title(void)
{
    GString *input = test_keep(g_string_new(""));
    tap(input, 5, "cross");
    return input;
}

static void assert_continues(const char *card, const char *tally)
{
    const TestGame *game =
        test_run(island(), .frames = 40, .input = from_the_title()->str, .card = card);
    assert_story(game, "Puffin Point, at East jetty: ", tally);
}

TEST(the_recording_reaches_the_ending_at_full_rate_and_can_be_continued)
{
    g_autofree char *recording = NULL;
    assert_true(
        g_file_get_contents(TRIGON_ROOT "/tests/example/playthrough.txt", &recording, NULL, NULL));
    int frames = (int)strtol(strrchr(g_strchomp(recording), '\n'), NULL, 10);
    const char *card = new_card();
    const TestGame *game = test_run(island(), .frames = frames, .input = recording, .card = card);
    const TestGame *play = test_play(island(), .frames = frames, .input = recording);

    assert_story(game, "Sunken Lagoon, at Start", "Beat a Crab", "Lit the Gate lantern", "Saved",
                 "Found the Sun Lens", "Glowcap Hollow, at Start", "Hit the King Crab",
                 "Found the Moon Lens", "The end: ");
    assert_string_equal(game->log, play->log);
    assert_null(strstr(game->errors, "warning"));
    assert_memory_equal(game->pixels, play->pixels, (size_t)game->width * (size_t)game->height * 3);

    print_message("%d frames, %.0f late; %.0f triangles and %.0f cycles in the mean frame\n",
                  frames, test_stat(game, "frames_late"), test_stat(game, "triangles_drawn"),
                  test_stat(game, "cycles.total"));
    assert_true(test_stat(game, "frames_late") < frames / 100.0);
    assert_true(test_stat(game, "triangles_dropped") == 0);
    assert_true(test_stat(game, "triangles_drawn") >= 1500);

    const char *found = assert_story(game, "Found the Moon Lens: ");
    g_autofree char *tally = g_strndup(found, strcspn(found, "\n"));
    assert_continues(card, tally);
}

TEST(continue_returns_to_the_lantern_that_the_card_names)
{
    const char *card = new_card();
    assert_story(test_play(island(), .frames = 130, .input = from_the_title()->str, .card = card),
                 "Saved");
    const char *entries[][2] = {{"scene", "Hollow"}, {"checkpoint", "Cliff lantern"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        const TestCommand *set = test_command(TRIGON_COMMAND, "card", "set", card, "PUFFINPOINT",
                                              entries[i][0], entries[i][1], NULL);
        assert_int_equal(set->status, 0);
    }
    GString *input = from_the_title();
    tap(input, 50, "start");
    assert_story(test_both(island(), .frames = 55, .input = input->str, .card = card),
                 "Glowcap Hollow, at Cliff lantern", "Paused at 0.00, 5.00, 35.00");
}

TEST(continue_without_a_save_says_so_and_a_new_game_can_follow)
{
    g_autoptr(GString) input = g_string_new("");
    tap(input, 5, "down");
    tap(input, 10, "cross");
    tap(input, 20, "cross");
    tap(input, 30, "up");
    tap(input, 35, "cross");
    assert_story(test_play(island(), .frames = 60, .input = input->str), "Not loaded: no_save",
                 "Puffin Point, at Start");
}

TEST(a_save_without_a_card_fails_and_works_when_tried_again_with_one)
{
    GString *input = from_the_title();
    g_string_append(input, "10 card1 remove\n130 card1 insert\n");
    tap(input, 140, "cross");
    const char *card = new_card();
    assert_story(test_play(island(), .frames = 250, .input = input->str, .card = card),
                 "Not saved: no_card", "Saved");
    assert_contains(test_command(TRIGON_COMMAND, "card", "entries", card, NULL)->out, "scene=Hub");
}

/* No emulator can pull a card out, so the console gets one that was never formatted. */
TEST(on_the_console_a_failed_save_is_tried_again_and_the_card_formatted)
{
    const char *folder = test_folder();
    g_autoptr(GBytes) blank = g_bytes_new_take(g_malloc0(CARD_SIZE), CARD_SIZE);
    test_write_bytes(folder, "card.mcr", blank);
    GString *input = from_the_title();
    tap(input, 130, "cross");
    tap(input, 240, "down");
    tap(input, 245, "down");
    tap(input, 250, "cross");
    const TestGame *game = test_run(island(), .frames = 270, .input = input->str,
                                    .card = test_path(folder, "card.mcr"));
    assert_story(game, "Not saved: unformatted", "Not saved: unformatted", "Saved");
}

TEST(save_and_quit_replaces_a_corrupt_save_only_when_told_to)
{
    GString *input = from_the_title();
    tap(input, 130, "down");
    tap(input, 135, "down");
    tap(input, 140, "cross");
    tap(input, 200, "start");
    tap(input, 205, "down");
    tap(input, 210, "cross");
    const TestGame *game = test_play(island(), .frames = 240, .input = input->str,
                                     .extra = {"--card-fault", "corrupt"});
    assert_story(game, "Not saved: corrupt", "Saved", "Paused", "Saved", "Puffin Point\n");
}

typedef struct Place {
    double x, y, z;
} Place;

static Place paused_at(const TestGame *game)
{
    Place place;
    char *end = NULL;
    place.x = g_ascii_strtod(assert_story(game, "Paused at "), &end);
    place.y = g_ascii_strtod(end + 1, &end);
    place.z = g_ascii_strtod(end + 1, NULL);
    return place;
}

/* Runs for 1.4 s, and pauses near the top of a jump. */
static const TestGame *run_and_jump(const char *project, int rate)
{
    GString *input = from_the_title();
    g_string_append_printf(input, "%d pad1 left -0.3 0.95\n", 2 * rate);
    tap(input, 3 * rate, "cross");
    tap(input, 3 * rate + rate * 2 / 5, "start");
    return test_run(project, .frames = 8 * rate, .input = input->str);
}

TEST(a_pal_disc_plays_at_the_same_speed)
{
    const char *project = test_copy_project(TEST_EXAMPLE);
    const char *settings = test_path(project, "project.json");
    assert_int_equal(test_command("sed", "-i", "s/NTSC-U/PAL/", settings, NULL)->status, 0);
    const TestGame *ntsc = run_and_jump(island(), 30);
    const TestGame *pal = run_and_jump(project, 25);

    /* The sound is the console's own clock: 240 frames of one last as long as 200 of the other. */
    assert_near(wave_seconds(wave_read(pal->audio, WAVE_LEFT)),
                wave_seconds(wave_read(ntsc->audio, WAVE_LEFT)), 0.3);
    Place there = paused_at(ntsc);
    Place here = paused_at(pal);
    assert_true(there.z < 24 && there.y > 2);
    assert_near(here.x, there.x, 0.15);
    assert_near(here.y, there.y, 0.05);
    assert_near(here.z, there.z, 0.15);
}

static const TestGame *walk_with(const char *events)
{
    GString *input = from_the_title();
    g_string_append_printf(input, "%s50 pad1 press up\n", events);
    tap(input, 70, "start");
    return test_play(island(), .frames = 72, .input = input->str);
}

TEST(only_the_right_stick_turns_the_camera_and_a_digital_pad_is_told_so)
{
    const TestGame *digital = walk_with("0 pad1 connect digital\n30 pad1 press r1\n");
    assert_contains(digital->log, "Asking for analog mode");
    assert_near(paused_at(digital).x, 0, 0.01);
    assert_true(paused_at(digital).z < 28);

    const TestGame *analog = walk_with("30 pad1 right 1 0\n45 pad1 right 0 0\n");
    assert_null(strstr(analog->log, "analog"));
    assert_true(paused_at(analog).x > 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recording_reaches_the_ending_at_full_rate_and_can_be_continued),
        cmocka_unit_test(continue_returns_to_the_lantern_that_the_card_names),
        cmocka_unit_test(continue_without_a_save_says_so_and_a_new_game_can_follow),
        cmocka_unit_test(a_save_without_a_card_fails_and_works_when_tried_again_with_one),
        cmocka_unit_test(on_the_console_a_failed_save_is_tried_again_and_the_card_formatted),
        cmocka_unit_test(save_and_quit_replaces_a_corrupt_save_only_when_told_to),
        cmocka_unit_test(a_pal_disc_plays_at_the_same_speed),
        cmocka_unit_test(only_the_right_stick_turns_the_camera_and_a_digital_pad_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
