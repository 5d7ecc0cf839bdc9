/* Music in built games, measured from the sound of the emulated console and of Play Mode. */
#include <math.h>
#include <sndfile.h>
#include <stdbool.h>
#include <string.h>

#include "support/game.h"
#include "support/sound.h"

/* The pitch of a sweep tells where in it a sound is. */
enum { SWEEP_START = 400, SWEEP_RISE = 200 /* hertz a second */, SWEEP_SECONDS = 5, RATE = 44100 };

static const char *add_streamed(const char *project, const char *name)
{
    const char *path = test_keep(g_strdup_printf("Assets/%s.wav", name));
    test_stream(project, path);
    return path;
}

static void add_track(const char *project, const char *name, Tone tone)
{
    tone_write(project, add_streamed(project, name), tone);
}

static void add_sweep(const char *project)
{
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    g_autofree double *samples = g_new(double, SWEEP_SECONDS *RATE);
    for (int i = 0; i < SWEEP_SECONDS * RATE; i++) {
        double time = (double)i / RATE;
        samples[i] = 0.5 * sin(2 * G_PI * (SWEEP_START + SWEEP_RISE * time / 2) * time);
    }
    SNDFILE *file = sf_open(test_path(project, add_streamed(project, "sweep")), SFM_WRITE, &info);
    assert_int_equal(sf_write_double(file, samples, SWEEP_SECONDS * RATE), SWEEP_SECONDS * RATE);
    sf_close(file);
}

/* The time within the sweep that is heard `at` seconds into `wave`. */
static double sweep_time(Wave wave, double at)
{
    return (wave_frequency(wave_between(wave, at - 0.04, at + 0.04)) - SWEEP_START) / SWEEP_RISE;
}

static double logged(const TestGame *game, const char *label)
{
    assert_contains(game->log, label);
    return g_ascii_strtod(strstr(game->log, label) + strlen(label), NULL);
}

TEST(a_track_plays_once_at_its_pitch_and_runs_into_no_neighbour)
{
    const char *project = test_script_project(
        "local last = 0\n"
        "function Start() Log.Print('started ' .. tostring(Music.Play('TITLE'))) end\n"
        "function Update()\n"
        "  if Music.IsPlaying() then last = Music.GetPosition()\n"
        "  elseif last then Log.Print('ended at ' .. last); last = nil end\n"
        "end\n");
    add_track(project, "title", (Tone){.hertz = 440, .right_hertz = 660, .seconds = 1});
    /* Seven lie beside it, and the shortest follows it in its own lane. */
    for (int i = 0; i < 8; i++) {
        g_autofree char *name = g_strdup_printf("other%d", i);
        add_track(project, name, (Tone){.hertz = 1500 + 100 * i, .seconds = i > 0 ? 1.4 : 0.4});
    }
    const TestGame *console = test_both(project, .frames = 70, .logs_differ = TRUE);
    for (const TestGame *game = console; game != NULL; game = game->play) {
        Wave left = wave_audible(wave_read(game->audio, WAVE_LEFT));
        assert_near(wave_seconds(left), 1, 0.005);
        assert_near(wave_frequency(left), 440, 0.5);
        assert_near(wave_frequency(wave_audible(wave_read(game->audio, WAVE_RIGHT))), 660, 0.5);
        assert_between(wave_worst_flaw(wave_between(left, 0.01, 0.99)), 0, 0.02);
        assert_contains(game->log, "started true\n");
        assert_near(logged(game, "ended at "), 1, 0.05);
    }
}

TEST(loops_and_fades_keep_their_time_in_slow_frames_on_pal_and_ntsc)
{
    const char *project = test_script_project(
        "local last, loops = 0, 0\n"
        "function Start() Music.Play('loop', true) end\n"
        "function Update()\n"
        "  if Music.GetPosition() < last then loops = loops + 1 end\n"
        "  last = Music.GetPosition()\n"
        "  if loops == 2 then Music.Stop(0.5) end\n"
        "  local sum = 0\n"
        "  for i = 1, Music.IsPlaying() and 14000 or 0 do sum = sum + i * 3 end\n"
        "end\n");
    add_track(project, "loop", (Tone){.hertz = 500, .seconds = 1.02});
    for (int pal = 0; pal < 2; pal++) {
        test_project_settings(project, pal ? "'region': 'PAL'" : "'region': 'NTSC-U'");
        const TestGame *console = test_both(project, .frames = 95);
        assert_between(test_stat(console, "frames_late"), 15, 50);
        for (const TestGame *game = console; game != NULL; game = game->play) {
            Wave sound = wave_read(game->audio, WAVE_LEFT);
            for (unsigned i = 0; i < 2; i++) {
                Wave pass = wave_burst(sound, i);
                assert_near(wave_seconds(pass), 1.02, 0.005);
                assert_near(wave_frequency(pass), 500, 0.5);
                assert_between(wave_burst(sound, i + 1).start - pass.start, 1.06, 1.15);
            }
            Wave fading = wave_burst(sound, 2);
            assert_between(wave_seconds(fading), 0.42, 0.75);
            assert_near(wave_peak(wave_between(fading, 0.34, 0.35)) / wave_peak(fading), 0.5, 0.25);
            assert_int_equal(wave_burst(sound, 3).count, 0);
        }
    }
}

/* Loads another scene when its sweep is a second and a half in. */
static const char *loading_project(void)
{
    const char *project = test_script_project(
        "function Start()\n"
        "  if Scene.GetName() == 'Main' then Music.Play('sweep', true)\n"
        "  else Log.Print(tostring(Music.IsPlaying()) .. ' at ' .. Music.GetPosition()) end\n"
        "end\n"
        "function Update()\n"
        "  if Scene.GetName() == 'Main' and Music.GetPosition() >= 1.5 then Scene.Load('Next') "
        "end\n"
        "end\n");
    test_write_json(project, "Assets/Next.scene",
                    "{'version': 1, 'objects': [{'name': 'Main', 'components': {"
                    "'Script': {'script': 'Assets/main.lua'},"
                    "'AudioSource': {'clip': 'Assets/bulk.wav'}}}]}");
    tone_write(project, "Assets/bulk.wav", (Tone){.hertz = 100, .seconds = 8});
    add_sweep(project);
    return project;
}

static void assert_goes_on(const char *project, bool restarts)
{
    const TestGame *console = test_both(project, .frames = 80, .logs_differ = TRUE);
    assert_int_equal(test_stat(console, "loads.1.seeks"), 1);
    for (const TestGame *game = console; game != NULL; game = game->play) {
        Wave before = wave_burst(wave_read(game->audio, WAVE_LEFT), 0);
        Wave after = wave_burst(wave_read(game->audio, WAVE_LEFT), 1);
        assert_near(sweep_time(before, 1), 1, 0.01);
        assert_between(wave_seconds(before), 1.45, 1.6);
        double expected = restarts ? 0 : wave_seconds(before);
        assert_near(sweep_time(after, 0.3) - 0.3, expected, 0.07);
        assert_near(logged(game, "true at "), expected, 0.07);
    }
}

TEST(after_a_scene_load_the_music_goes_on_from_where_it_was)
{
    assert_goes_on(loading_project(), false);
}

TEST(a_setting_restarts_it_instead)
{
    const char *project = loading_project();
    test_project_settings(project, "'music': {'restartAfterLoad': true}");
    assert_goes_on(project, true);
}

TEST(a_pause_is_silent_and_the_volume_scales)
{
    const char *project = test_script_project(
        "local frame = 0\n"
        "function Start() Music.Play('sweep') end\n"
        "function Update()\n"
        "  frame = frame + 1\n"
        "  if frame == 30 then Music.Pause(); Log.Print('paused at ' .. Music.GetPosition()) end\n"
        "  if frame == 45 then Music.SetVolume(0.25); Music.Resume() end\n"
        "  if frame == 70 then Music.Stop() end\n"
        "end\n");
    add_sweep(project);
    const TestGame *console = test_both(project, .frames = 80, .logs_differ = TRUE);
    for (const TestGame *game = console; game != NULL; game = game->play) {
        Wave sound = wave_read(game->audio, WAVE_LEFT);
        Wave before = wave_burst(sound, 0);
        Wave after = wave_burst(sound, 1);
        assert_near(logged(game, "paused at "), wave_seconds(before), 0.04);
        assert_between(after.start - before.start - wave_seconds(before), 0.5, 0.62);
        assert_near(sweep_time(after, 0.3) - 0.3, wave_seconds(before), 0.07);
        assert_near(wave_peak(wave_between(after, 0.1, 0.5)) / wave_peak(before), 0.25, 0.02);
        assert_near(after.start + wave_seconds(after) - before.start - wave_seconds(before),
                    4 / 3.0, 0.04);
    }
}

TEST(each_file_of_sixty_four_tracks_plays)
{
    const char *project = test_script_project(
        "local names = {'t0', 't23', 't24', 't47', 't63'}\n"
        "function Update()\n"
        "  if not Music.IsPlaying() and names[1] then Music.Play(table.remove(names, 1)) end\n"
        "end\n");
    for (int i = 0; i < 64; i++) {
        g_autofree char *name = g_strdup_printf("t%d", i);
        add_track(project, name, (Tone){.hertz = 300 + 20 * i, .seconds = i < 24 ? 0.17 : 0.12});
    }
    static const int played[] = {0, 23, 24, 47, 63};
    const TestGame *console = test_both(project, .frames = 55);
    for (const TestGame *game = console; game != NULL; game = game->play) {
        Wave sound = wave_read(game->audio, WAVE_LEFT);
        for (unsigned i = 0; i < G_N_ELEMENTS(played); i++) {
            Wave track = wave_burst(sound, i);
            assert_near(wave_frequency(wave_between(track, 0.01, 0.11)), 300 + 20 * played[i], 1);
            assert_near(wave_seconds(track), played[i] < 24 ? 0.17 : 0.12, 0.005);
        }
    }
}

TEST(scripts_see_the_state_and_their_mistakes)
{
    const char *project = test_script_project(
        "local function show(...) for _, value in ipairs{...} do Log.Print(tostring(value)) end "
        "end\n"
        "function Start()\n"
        "  show(Music.IsPlaying(), tostring(Music.GetTrack()), Music.GetPosition())\n"
        "  show(Music.Play('thème', true), Music.Play('no' .. 'ne'), Music.GetTrack())\n"
        "  Music.Pause()\n"
        "  Music.SetVolume(7)\n"
        "  show(Music.IsPlaying(), Music.IsPaused(), Music.GetVolume())\n"
        "  show(Music.GetLength('THÈME'), tostring(Music.GetLength('none')))\n"
        "  show(select(2, pcall(Music.Play, 'thème', 2)), select(2, pcall(Music.Stop, 0 / 0)))\n"
        "end\n");
    add_track(project, "Thème", (Tone){.hertz = 440, .seconds = 0.8});
    const TestGame *game = test_both(project, .frames = 1);
    assert_contains(game->log, "false\nnil\n0.0\n"
                               "true\nfalse\nThème\n"
                               "false\ntrue\n1.0\n"
                               "0.8\nnil\n");
    assert_contains(game->log, "boolean expected, got number");
    assert_contains(game->log, "nan is out of range");
    assert_contains(game->errors, "Assets/main.lua:4: there is no music track named \"none\"");
}

TEST(two_tracks_of_one_name_stop_the_build)
{
    const char *project = test_project("");
    add_track(project, "Boss", (Tone){.hertz = 440, .seconds = 0.1});
    add_track(project, "Old/boss", (Tone){.hertz = 440, .seconds = 0.1});
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "Assets/Old/boss.wav: the track \"boss\" has the same name as "
                                "Assets/Boss.wav");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_track_plays_once_at_its_pitch_and_runs_into_no_neighbour),
        cmocka_unit_test(loops_and_fades_keep_their_time_in_slow_frames_on_pal_and_ntsc),
        cmocka_unit_test(after_a_scene_load_the_music_goes_on_from_where_it_was),
        cmocka_unit_test(a_setting_restarts_it_instead),
        cmocka_unit_test(a_pause_is_silent_and_the_volume_scales),
        cmocka_unit_test(each_file_of_sixty_four_tracks_plays),
        cmocka_unit_test(scripts_see_the_state_and_their_mistakes),
        cmocka_unit_test(two_tracks_of_one_name_stop_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
