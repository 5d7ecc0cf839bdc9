#include <glib/gstdio.h>
#include <sndfile.h>

#include "project/files.h"
#include "project/system.h"
#include "support/child.h"
#include "support/game.h"
#include "support/program_disc.h"
#include "support/sound.h"
#include "support/square.h"

static const char input_logger[] =
    "local frame, last = 0, ''\n"
    "function Update()\n"
    "  frame = frame + 1\n"
    "  local x, y = Input.GetAxis(Input.LEFT_STICK)\n"
    "  local now = string.format('%s %s %.1f %.1f', Input.GetButton(Input.CROSS),\n"
    "                            Input.GetButton(Input.START, 2), x, y)\n"
    "  if now ~= last then Log.Print(frame .. ': ' .. now) end\n"
    "  last = now\n"
    "end\n";

static const char events[] = "1 pad1 press cross\n2 pad1 release cross\n3 pad1 press cross\n"
                             "5 pad1 release cross\n5 pad1 left 1 0\n6 pad1 left 0 -1\n"
                             "0 pad2 connect digital\n8 pad2 press start\n11 pad1 press cross\n";

static const char events_seen[] = "1: true false 0.0 0.0\n2: false false 0.0 0.0\n"
                                  "3: true false 0.0 0.0\n5: false false 1.0 0.0\n"
                                  "6: false false 0.0 -1.0\n8: false true 0.0 -1.0\n";

TEST(each_event_is_first_seen_by_its_frame_at_every_rate)
{
    static const char *const settings[] = {"'frameRate': 30", "'frameRate': 60",
                                           "'frameRate': 20, 'region': 'PAL'"};
    const char *project = test_script_project(input_logger);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        test_project_settings(project, settings[i]);
        assert_string_equal(test_both(project, .frames = 10, .input = events)->log, events_seen);
    }
}

TEST(a_recording_replays_under_the_other_command)
{
    const char *project = test_script_project(input_logger);
    const char *recording = test_path(test_folder(), "new/recording.txt");
    test_run(project, .frames = 10, .input = events, .extra = {"--record", recording});
    const TestCommand *replay =
        test_command(TRIGON_COMMAND, "play", project, "--headless", "--input", recording, NULL);
    assert_string_equal(replay->out, events_seen);
    assert_int_equal(replay->status, 0);
}

TEST(log_picture_sound_and_stats_all_end_with_the_last_frame)
{
    const char *project = test_square_project("local frame = 0\n"
                                              "function Update(id)\n"
                                              "  frame = frame + 1\n"
                                              "  Log.Print(frame)\n"
                                              "  Transform.SetPosition(id, (frame - 5) * 2, 0, 0)\n"
                                              "  assert(frame <= 6)\n"
                                              "end\n");
    const TestGame *console = test_both(project, .frames = 6);
    assert_string_equal(console->log, "1\n2\n3\n4\n5\n6\n");
    assert_string_equal(console->errors, "");
    assert_pixel(console, 264, 120, 0xFF0000);
    assert_pixel(console, 200, 120, 0x000000);
    for (const TestGame *game = console; game != NULL; game = game->play) {
        assert_int_equal(test_stat(game, "frames"), 6);
        assert_int_equal(test_stat(game, "frames_late"), 0);
        assert_int_equal(test_stat(game, "triangles_dropped"), 0);
        assert_true(test_stat(game, "triangles_drawn") == test_stat(console, "triangles_drawn"));
        assert_int_equal(json_object_get(game->stats, "cycles") != NULL, game == console);
        SF_INFO format = {0};
        sf_close(sf_open(game->audio, SFM_READ, &format));
        assert_int_equal(format.format, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
        assert_int_equal(format.samplerate, 44100);
        assert_int_equal(format.channels, 2);
        assert_in_range(format.frames, 11 * 737, 14 * 738);
    }
    assert_true(test_stat(console, "triangles_drawn") >= 1);
    assert_true(test_stat(console, "cycles.script") > 0 && test_stat(console, "cycles.render") > 0);
    assert_true(test_stat(console, "cycles.total") >
                test_stat(console, "cycles.script") + test_stat(console, "cycles.render"));
    assert_true(test_stat(console, "loads.0.seconds") > 0 &&
                test_stat(console, "loads.0.bytes") > 0);
}

/* Beetle scales all that it plays by 3/4, as headroom for a resampler. */
TEST(sounds_and_music_are_as_loud_on_the_console_as_in_play_mode)
{
    const char *project =
        test_script_project("function Start() Audio.PlayOneShot('clip') Music.Play('track') end");
    tone_write(project, "Assets/clip.wav", (Tone){400, .seconds = 1.2, .peak = 0.3});
    tone_write(project, "Assets/track.wav", (Tone){1000, .seconds = 1.2, .peak = 0.3});
    test_stream(project, "Assets/track.wav");
    const TestGame *console = test_both(project, .frames = 35);
    Wave beetle = wave_between(wave_audible(wave_read(console->audio, WAVE_LEFT)), 0.6, 1);
    Wave play = wave_between(wave_audible(wave_read(console->play->audio, WAVE_LEFT)), 0.6, 1);
    assert_near(wave_level_at(beetle, 400) / wave_level_at(play, 400), 0.75, 0.005);
    assert_near(wave_level_at(beetle, 1000) / wave_level_at(play, 1000), 0.75, 0.005);
}

/* Every other frame also counts to `work`. */
static double late_frames_with(const char *work)
{
    g_autofree char *slow = g_strconcat(input_logger,
                                        "local log = Update\n"
                                        "function Update()\n"
                                        "  log()\n"
                                        "  for _ = 1, frame % 2 == 0 and ",
                                        work,
                                        " or 0 do end\n"
                                        "end\n",
                                        NULL);
    const TestGame *game = test_run(test_script_project(slow), .frames = 10, .input = events);
    assert_string_equal(game->log, events_seen);
    return test_stat(game, "frames_late");
}

TEST(late_frames_are_counted_on_the_console_and_still_see_their_input)
{
    /* Over one frame's time, which the idle GPU can lend, and then over two. */
    assert_int_equal(late_frames_with("30000"), 0);
    assert_int_equal(late_frames_with("70000"), 5);
}

TEST(a_failed_script_fails_a_headless_run_which_still_goes_to_its_end)
{
    const TestGame *game = test_both(test_script_project("function Update()\n  error('no')\nend\n"),
                                     .frames = 3, .status = 1);
    assert_contains(game->errors, "main.lua:2: no");
    assert_string_equal(game->log, "");
    assert_int_equal(test_stat(game, "frames"), 3);
}

TEST(a_fatal_error_ends_the_run_with_its_screen)
{
    const char *project = test_script_project("");
    assert_int_equal(test_build(project)->status, 0);
    test_write(project, "Build/disc_root/DATA/MANIFEST.JSN", "{}");
    const char *cue = program_disc_repack(test_path(project, "Build/disc_root"), REGION_NTSC_U);
    const TestGame *game = test_run(cue, .frames = 100, .status = 1);
    assert_contains(game->errors, "This disc cannot be played");
    assert_in_range(game->width * game->height - test_count_pixels(game, test_pixel(game, 0, 0)),
                    500, 20000);
}

TEST(a_disc_that_crashes_the_core_is_reported_and_its_folder_swept)
{
    const char *folder = test_folder();
    g_autoptr(GBytes) zeroes = g_bytes_new_take(g_malloc0(100 * SECTOR_SIZE), 100 * SECTOR_SIZE);
    test_write_bytes(folder, "blank.bin", zeroes);
    test_write(folder, "blank.cue",
               "FILE \"blank.bin\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n");
    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
    const TestCommand *result = test_command("env", temporary, TRIGON_COMMAND, "run",
                                             test_path(folder, "blank.cue"), "--headless", NULL);
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "PlayStation disc");

    /* The next run removes the folder that was left, but not one that is in use, nor a person's. */
    test_write(folder, "trigon-emulator-in-use/scph5500.bin", "");
    test_write(folder, "trigon-emulator-backup/notes.txt", "");
    test_write(folder, "trigon-emulator-bios/scph5500.bin", "");
    int lock = system_lock(test_path(folder, "trigon-emulator-in-use"));
    test_command("env", temporary, TRIGON_COMMAND, "run", test_project(""), "--headless",
                 "--frames", "1", NULL);
    g_close(lock, NULL);
    g_autoptr(GPtrArray) names = files_list(folder);
    assert_int_equal(names->len, 5);
    assert_string_equal(names->pdata[4], "trigon-emulator-in-use");
}

static const char counter[] = "function Update()\n"
                              "  SaveData.Load()\n"
                              "  local count = tonumber(SaveData.Read('count') or '0') + 1\n"
                              "  SaveData.Write('count', tostring(count))\n"
                              "  Log.Print(count .. ' ' .. tostring(SaveData.Flush()))\n"
                              "end\n";

static const char *one_frame(const char *command, const char *game)
{
    return test_command(TRIGON_COMMAND, command, game, "--headless", "--frames", "1", NULL)->out;
}

TEST(play_and_run_share_a_card_that_holds_nothing_from_after_the_last_frame)
{
    const char *project = test_script_project(counter);
    assert_string_equal(one_frame("play", project), "1 true\n");
    assert_int_equal(test_build(project)->status, 0);
    assert_string_equal(one_frame("run", test_path(project, "Build/Test.cue")), "2 true\n");
    assert_string_equal(one_frame("play", project), "3 true\n");
    assert_true(g_file_test(test_path(project, "Saves/card1.mcr"), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(test_path(project, "Saves/card2.mcr"), G_FILE_TEST_EXISTS));
}

TEST(the_second_card_is_shared_too)
{
    g_autoptr(GString) script = g_string_new(counter);
    g_string_replace(script, "Update()", "Start()", 0);
    g_string_replace(script, "Load()", "Load(2)", 0);
    g_string_replace(script, "Flush()", "Flush(2)", 0);
    const char *project = test_script_project(script->str);
    assert_string_equal(test_play(project, .frames = 1)->log, "1 true\n");
    assert_string_equal(test_run(project, .frames = 1)->log, "2 true\n");
    assert_string_equal(test_play(project, .frames = 1)->log, "3 true\n");
}

TEST(play_simulates_a_card_that_run_cannot)
{
    const char *project = test_script_project(counter);
    const char *moves = "2 card1 remove\n3 card1 insert\n";
    const TestGame *moved = test_play(project, .frames = 3, .input = moves);
    assert_true(g_regex_match_simple("^1 true\n. false\n2 true\n$", moved->log, 0, 0));
    const TestGame *full = test_play(project, .frames = 1, .extra = {"--card-fault", "full"});
    assert_string_equal(full->log, "1 false\n");
    assert_contains(test_run(project, .input = moves, .status = 1)->errors,
                    "input.txt:1: this emulator core cannot insert or remove a card");
}

TEST(what_would_spoil_a_run_is_refused_before_it_starts)
{
    const char *project = test_script_project("function Start() Log.Print('started') end");
    const char *settings = test_path(project, "project.json");
    const char *stats = test_path(project, "stats.json");
    const struct {
        const char *option, *value;
        int status;
        const char *reason;
    } cases[] = {
        {"--frames", "0", 2, "--frames takes a whole number"},
        {"--frames", "ten", 2, "not \"ten\""},
        {"--card-fault", "wet", 2, "--card-fault takes missing, full"},
        {"--input", settings, 1, "project.json:1: "},
        {"--input", "absent.txt", 1, "absent.txt: cannot read it: No such file"},
        {"--card", settings, 1, "is not a memory-card image"},
        {"--screenshot", test_folder(), 1, "name an ordinary file"},
        {"--card", "", 2, "an argument is empty"},
        {"--card", stats, 2, "stats.json is named twice"},
        {"--record", stats, 2, "stats.json is named twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TestCommand *result =
            test_command(TRIGON_COMMAND, "play", project, "--headless", "--frames=1", "--stats",
                         stats, cases[i].option, cases[i].value, NULL);
        assert_int_equal(result->status, cases[i].status);
        assert_contains(result->err, cases[i].reason);
        assert_string_equal(result->out, "");
    }
}

TEST(an_interrupted_run_still_writes_its_files)
{
    const char *project = test_script_project("function Update() Log.Print('frame') end");
    const char *stats = test_path(project, "stats.json");
    g_autoptr(TestChild) child = test_child_start(
        (const char *[]){TRIGON_COMMAND, "play", project, "--headless", "--stats", stats, NULL});
    test_child_expect(child, "frame\n");
    test_child_interrupt(child);
    assert_int_equal(test_child_wait(child), 0);
    assert_true(
        test_stat(&(TestGame){.stats = test_keep(json_load_file(stats, 0, NULL))}, "frames") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_is_first_seen_by_its_frame_at_every_rate),
        cmocka_unit_test(a_recording_replays_under_the_other_command),
        cmocka_unit_test(log_picture_sound_and_stats_all_end_with_the_last_frame),
        cmocka_unit_test(sounds_and_music_are_as_loud_on_the_console_as_in_play_mode),
        cmocka_unit_test(late_frames_are_counted_on_the_console_and_still_see_their_input),
        cmocka_unit_test(a_failed_script_fails_a_headless_run_which_still_goes_to_its_end),
        cmocka_unit_test(a_fatal_error_ends_the_run_with_its_screen),
        cmocka_unit_test(a_disc_that_crashes_the_core_is_reported_and_its_folder_swept),
        cmocka_unit_test(the_second_card_is_shared_too),
        cmocka_unit_test(play_and_run_share_a_card_that_holds_nothing_from_after_the_last_frame),
        cmocka_unit_test(play_simulates_a_card_that_run_cannot),
        cmocka_unit_test(what_would_spoil_a_run_is_refused_before_it_starts),
        cmocka_unit_test(an_interrupted_run_still_writes_its_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
