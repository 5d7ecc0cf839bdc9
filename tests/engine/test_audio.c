/* Whole games, whose sound is captured and measured on the console and in Play Mode. */

#include "support/game.h"
#include "support/sound.h"

#define FRAME (2 / 59.826)

/* Runs the body with `game` as the console's run, and then as Play Mode's. */
#define FOR_BOTH(console) for (const TestGame *game = (console); game != NULL; game = game->play)

/* `steps` fills a Lua table from frame numbers to functions. `find` is GameObject.Find. */
static const char *scripted_project(const char *steps, const char *objects)
{
    g_autofree char *all = g_strdup_printf(
        "{'name': 'Main', 'components': {'Script': {'script': 'Assets/main.lua'}}}%s%s",
        *objects != '\0' ? ", " : "", objects);
    const char *project = test_project(all);
    g_autofree char *script = g_strdup_printf("local find, frame = GameObject.Find, 0\n"
                                              "local steps = {%s}\n"
                                              "function Update()\n"
                                              "    frame = frame + 1\n"
                                              "    local step = steps[frame] or steps.other\n"
                                              "    if step then step(frame) end\n"
                                              "end\n",
                                              steps);
    test_write(project, "Assets/main.lua", script);
    return project;
}

static void add_clip(const char *project, const char *stem, Tone tone, const char *settings)
{
    g_autofree char *path = g_strdup_printf("Assets/%s.wav", stem);
    g_autofree char *meta = g_strdup_printf("%s.meta", path);
    tone_write(project, path, tone);
    test_write_json(project, meta, "{'settings': {%s}}", settings);
}

/* From the first sound on, on either side. */
static Wave heard(const TestGame *game, int side)
{
    double start = wave_audible(wave_read(game->audio, WAVE_LEFT)).start;
    return wave_between(wave_read(game->audio, side), start, 99);
}

/* Well within the frames from `first` up to `end`, where frame 1 made the first sound. That frame
 * may be short, as it starts whenever loading ends. */
static Wave during(Wave wave, int first, int end)
{
    return wave_between(wave, (first - 1) * FRAME + 0.02, (end - 1) * FRAME - 0.04);
}

TEST(one_shots_have_their_pitch_and_length_and_end_in_silence)
{
    const char *project =
        scripted_project("[1] = function() Audio.PlayOneShot('LOW') end,"
                         "[11] = function() Audio.PlayOneShot('Assets/middle.wav') end,"
                         "[21] = function() Audio.PlayOneShot('high') end,"
                         "[31] = function() Audio.PlayOneShot('middle', 0.25, 2) end,"
                         "[41] = function() Audio.Play(find('Once')) end",
                         "{'name': 'Once', 'components': {'AudioSource': {'clip': "
                         "'Assets/ring.wav', 'pitch': 1.5}}}");
    const Tone tone = {440, .seconds = 0.2};
    add_clip(project, "low", tone, "'sampleRate': 11025");
    add_clip(project, "middle", tone, "");
    add_clip(project, "high", tone, "'sampleRate': 44100");
    add_clip(project, "ring", tone, "'loop': true");
    static const double pitches[] = {1, 1, 1, 2, 1.5};

    FOR_BOTH(test_both(project, .frames = 56))
    {
        Wave all = heard(game, WAVE_RIGHT);
        for (unsigned i = 0; i < G_N_ELEMENTS(pitches); i++) {
            Wave burst = wave_burst(wave_read(game->audio, WAVE_RIGHT), i);
            assert_near(wave_seconds(burst), 0.2 / pitches[i], 0.002);
            assert_near(wave_frequency(wave_between(burst, 0.01, 0.09)) / pitches[i], 440, 0.5);
            assert_near(wave_peak(during(all, 10 * (int)i + 8, 10 * (int)i + 11)), 0, 0);
        }
        assert_near(wave_peak(during(all, 31, 34)) / wave_peak(during(all, 11, 14)), 0.25, 0.01);
        assert_near(wave_peak(during(all, 49, 99)), 0, 0);
    }
}

TEST(loops_of_odd_lengths_have_no_seam)
{
    const char *project = scripted_project(
        "[16] = function() Audio.Stop(find('Whole')) Audio.Play(find('Marked')) end,"
        "[31] = function() Audio.Stop(find('Marked')) Audio.Play(find('Plain')) end,"
        "[46] = function() Log.Print(tostring(Audio.IsPlaying(find('Plain')))) "
        "Audio.Stop(find('Plain')) end",
        "{'name': 'Whole', 'components': {'AudioSource': {'clip': 'Assets/whole.wav', 'loop': "
        "true, 'playOnStart': true}}},"
        "{'name': 'Marked', 'components': {'AudioSource': {'clip': 'Assets/marked.wav', 'loop': "
        "true}}},"
        "{'name': 'Plain', 'components': {'AudioSource': {'clip': 'Assets/plain.wav', 'loop': "
        "true}}}");
    add_clip(project, "whole", (Tone){441, .seconds = 1300 / 44100.0}, "'loop': true");
    add_clip(project, "marked", (Tone){630, 0.3, .loop_start = 4001, .loop_end = 4631},
             "'loop': true, 'sampleRate': 44100");
    add_clip(project, "plain", (Tone){350, .seconds = 0.1}, "'sampleRate': 11025");
    static const double hertz[] = {441, 630, 350};

    FOR_BOTH(test_both(project, .frames = 50))
    {
        assert_string_equal(game->log, "true\n");
        Wave all = heard(game, WAVE_LEFT);
        for (int i = 0; i < 3; i++) {
            Wave loop = during(all, 15 * i + 1, 15 * i + 16);
            assert_near(wave_frequency(loop) / hertz[i], 1, 0.0012);
            assert_between(wave_worst_flaw(loop), 0, 0.015);
        }
        assert_near(wave_peak(during(all, 46, 99)), 0, 0);
    }
}

TEST(a_playing_source_follows_its_volume_pitch_place_and_the_camera)
{
    const char *project = scripted_project(
        "[6] = function() Audio.SetVolume(find('Hum'), 0.5) end,"
        "[11] = function() Audio.SetVolume(find('Hum'), 7) Audio.SetPitch(find('Hum'), 0.5)"
        "  Log.Print(Audio.GetVolume(find('Hum')) .. ' ' .. Audio.GetPitch(find('Hum'))) end,"
        "[16] = function() Transform.SetPosition(find('Hum'), -2, 0, 0) end,"
        "[21] = function() Transform.SetRotation(find('Camera'), 0, 180, 0) end,"
        "[26] = function() Transform.SetPosition(find('Hum'), 3.5, 0, 6.062) end,"
        "[31] = function() Transform.SetPosition(find('Hum'), 0, 9, 9) end,"
        "[36] = function() Audio.PlayOneShotAt('ping', -0.9, 0, 0) end",
        "{'name': 'Camera', 'components': {'Camera': {}}},"
        "{'name': 'Hum', 'position': [0, 0, -1], 'components': {'AudioSource': {'clip': "
        "'Assets/hum.wav',"
        " 'loop': true, 'playOnStart': true, 'spatial': true, 'minDistance': 2, 'maxDistance': "
        "12}}}");
    add_clip(project, "hum", (Tone){440, .seconds = 0.2}, "");
    add_clip(project, "ping", (Tone){440, .seconds = 0.2}, "");
    static const struct {
        double hertz, left, right;
    } steps[] = {{440, 1, 1}, {440, 0.5, 0.5},    {220, 1, 1}, {220, 1, 0},
                 {220, 0, 1}, {220, 0.25, 0.125}, {220, 0, 0}, {440, 0, 1}};

    FOR_BOTH(test_both(project, .frames = 43))
    {
        assert_string_equal(game->log, "1.0 0.5\n");
        Wave left = heard(game, WAVE_LEFT), right = heard(game, WAVE_RIGHT);
        double full = wave_level_at(during(left, 1, 6), 440);
        assert_between(full, 0.35, 0.5);
        for (int i = 0; i < (int)G_N_ELEMENTS(steps); i++) {
            assert_near(wave_level_at(during(left, 5 * i + 1, 5 * i + 6), steps[i].hertz) / full,
                        steps[i].left, 0.02);
            assert_near(wave_level_at(during(right, 5 * i + 1, 5 * i + 6), steps[i].hertz) / full,
                        steps[i].right, 0.02);
        }
    }
}

static double voice_hertz(int index)
{
    return 300 + 50 * index;
}

static const char *project_of_many_clips(const char *steps, int count, double seconds)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(objects,
                               "%s{'name': 's%d', 'components': {'AudioSource': "
                               "{'clip': 'Assets/%d.wav', 'volume': 0.04}}}",
                               i > 0 ? "," : "", i, i);
    }
    const char *project = scripted_project(steps, objects->str);
    for (int i = 0; i < count; i++) {
        g_autofree char *stem = g_strdup_printf("%d", i);
        add_clip(project, stem, (Tone){voice_hertz(i), seconds, .rate = 22050}, "");
    }
    return project;
}

TEST(the_25th_sound_is_refused_until_a_voice_is_free)
{
    const char *project = project_of_many_clips(
        "[1] = function() for i = 0, 23 do assert(Audio.Play(find('s' .. i))) end end,"
        "[2] = function() Log.Print(tostring(Audio.Play(find('s24')))) end,"
        "[7] = function() Audio.Stop(find('s5')) Log.Print(tostring(Audio.Play(find('s24')))) end,"
        "other = function(frame)"
        "  if not again and not Audio.IsPlaying(find('s0')) then again = true"
        "    Log.Print(frame .. ' ' .. tostring(Audio.Play(find('s5')))) end end",
        25, 0.49);

    FOR_BOTH(test_both(project, .frames = 20))
    {
        assert_string_equal(game->log, "false\ntrue\n17 true\n");
        assert_contains(game->errors, "Audio: no channel available\n");
        Wave all = heard(game, WAVE_LEFT);
        for (int i = 0; i < 25; i++) {
            assert_int_equal(wave_level_at(during(all, 2, 7), voice_hertz(i)) > 0.008, i != 24);
            assert_int_equal(wave_level_at(during(all, 8, 14), voice_hertz(i)) > 0.008, i != 5);
        }
    }
}

TEST(eighty_clips_that_fill_the_budget_all_play)
{
    const char *project =
        project_of_many_clips("other = function(frame) if frame % 6 == 1 and frame < 24 then"
                              "  for i = 0, 79 do"
                              "    if i % 4 == frame // 6 then Audio.Play(find('s' .. i)) else "
                              "Audio.Stop(find('s' .. i)) end"
                              "  end end end",
                              80, 383 * 28 / 22050.0);

    FOR_BOTH(test_both(project, .frames = 30))
    {
        Wave all = heard(game, WAVE_LEFT);
        for (int i = 0; i < 80; i++) {
            Wave turn = during(all, i % 4 * 6 + 2, i % 4 * 6 + 7);
            assert_between(wave_level_at(turn, voice_hertz(i)), 0.007, 0.022);
        }
    }

    test_write_json(project, "Assets/7.wav.meta", "{'settings': {'sampleRate': 44100}}");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "Assets/Main.scene: its sounds need 497648 bytes");
    assert_contains(
        build->err,
        ":\n  Assets/7.wav: 12272 bytes at 44100 Hz; \"sampleRate\": 22050 would save 6128");
}

TEST(reverb_rings_on_for_wet_sounds_and_ends_with_its_scene)
{
    const char *project = scripted_project("[1] = function() Audio.Play(find('Dry')) end,"
                                           "[11] = function() Audio.PlayOneShot('beep') end,"
                                           "[36] = function() Audio.Play(find('Hum')) end,"
                                           "[39] = function() Scene.Load('Quiet') end",
                                           "");
    test_write_json(project, "Assets/Main.scene",
                    "{'version': 1, 'reverb': 'hall', 'objects': ["
                    "{'name': 'Main', 'components': {'Script': {'script': 'Assets/main.lua'}}},"
                    "{'name': 'Dry', 'components': {'AudioSource': {'clip': 'Assets/beep.wav', "
                    "'reverb': false}}},"
                    "{'name': 'Hum', 'components': {'AudioSource': {'clip': 'Assets/beep.wav', "
                    "'loop': true}}}]}");
    test_write_json(project, "Assets/Quiet.scene", "{'version': 1, 'objects': []}");
    add_clip(project, "beep", (Tone){500, .seconds = 0.1}, "");

    FOR_BOTH(test_both(project, .frames = 50))
    {
        Wave all = heard(game, WAVE_LEFT), wet = wave_audible(during(all, 5, 36));
        double dry = wave_peak(during(all, 1, 4));
        double early = wave_level_at(wave_between(wet, 0.15, 0.4), 500) / dry;
        double late = wave_level_at(wave_between(wet, 0.5, 0.75), 500) / dry;
        /* Play Mode follows psx-spx, as Mednafen 1.29 does. Older Beetles mix the reverb otherwise.
         */
        double leeway = game->play != NULL ? 0.45 : 0.02;
        assert_near(early / 0.353, 1, leeway);
        assert_near(late / 0.112, 1, leeway);
        assert_near(wave_peak(during(all, 5, 11)), 0, 0);
        assert_near(wave_peak(during(all, 42, 99)), 0, 0);
    }
}

TEST(a_voice_outlasts_its_sound_on_pal_at_any_frame_rate)
{
    const char *project = scripted_project(
        "other = function(frame) if frame > 1 and not Audio.IsPlaying(find('Beep')) then"
        "  Log.Print(tostring(frame)) Audio.Play(find('Beep')) end end",
        "{'name': 'Beep', 'components': {'AudioSource': {'clip': 'Assets/beep.wav'}}}");
    test_project_settings(project, "'region': 'PAL', 'frameRate': 20");
    add_clip(project, "beep", (Tone){440, .seconds = 0.3}, "");
    FOR_BOTH(test_both(project, .frames = 14))
    {
        assert_string_equal(game->log, "2\n8\n14\n");
        assert_near(wave_seconds(wave_burst(wave_read(game->audio, WAVE_LEFT), 1)), 0.3, 0.002);
    }
}

TEST(mistakes_in_scripts_say_what_to_do)
{
    const char *project = scripted_project(
        "[1] = function()"
        "  Log.Print(select(2, pcall(Audio.Play, find('Main'))))"
        "  Log.Print(select(2, pcall(Audio.PlayOneShot, 'un' .. frame)))"
        "  Log.Print(select(2, pcall(Audio.PlayOneShot, 'h' .. ('it'):lower())))"
        "  GameObject.SetActive(find('A'), false)"
        "  Log.Print(tostring(Audio.Play(find('A')))) end",
        "{'name': 'A', 'components': {'AudioSource': {'clip': 'Assets/a/hit.wav'}}},"
        "{'name': 'B', 'components': {'AudioSource': {'clip': 'Assets/b/hit.wav'}}}");
    add_clip(project, "a/hit", (Tone){440, .seconds = 0.01}, "");
    add_clip(project, "b/hit", (Tone){440, .seconds = 0.01}, "");
    const char *log = test_play(project, 0)->log;
    assert_contains(log, "\"Main\" has no AudioSource");
    assert_contains(log, "no sound clip \"un1\"; write its name out in a script, or add it to");
    assert_contains(log, "several sound clips named \"hit\"; give the path of one\nfalse\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shots_have_their_pitch_and_length_and_end_in_silence),
        cmocka_unit_test(loops_of_odd_lengths_have_no_seam),
        cmocka_unit_test(a_playing_source_follows_its_volume_pitch_place_and_the_camera),
        cmocka_unit_test(the_25th_sound_is_refused_until_a_voice_is_free),
        cmocka_unit_test(eighty_clips_that_fill_the_budget_all_play),
        cmocka_unit_test(reverb_rings_on_for_wet_sounds_and_ends_with_its_scene),
        cmocka_unit_test(a_voice_outlasts_its_sound_on_pal_at_any_frame_rate),
        cmocka_unit_test(mistakes_in_scripts_say_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
