/* What the editor shows of assets and budgets, with no window. */
#include <string.h>

#include "authoring/facts.h"
#include "authoring/gauge.h"
#include "player/frontend/audition.h"
#include "player/preview/vram_map.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

static Build *compile(const char *project)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    Build *build = pipeline_load(project, NULL, report);
    pipeline_finish(build, report);
    return build;
}

static const BudgetShare *largest(const Gauge *gauge)
{
    return &g_array_index(gauge->budget.shares, BudgetShare, 0);
}

static const char *fact(const Build *build, const char *path, const char *name)
{
    g_autoptr(GraphicsCache) cache = graphics_cache_new();
    GPtrArray *facts =
        test_keep(facts_of(build->project, assets_find(build->project->assets, path), cache));
    guint index = 0;
    assert_true(g_ptr_array_find_with_equal_func(facts, name, g_str_equal, &index));
    return facts->pdata[index + 1];
}

TEST(an_asset_costs_what_its_scene_is_charged)
{
    const char *project = test_project("{'components': {'AudioSource': {'clip': 'hit.wav'}}},"
                                       "{'components': {'Image': {'picture': 'flag.png'}}}");
    tone_write(project, "Assets/hit.wav", (Tone){.hertz = 440, .seconds = 1});
    tone_write(project, "Assets/song.wav", (Tone){.hertz = 440, .seconds = 2});
    test_stream(project, "Assets/song.wav");
    art_write_picture(project, "Assets/flag.png", 64, 32, art_quarters);
    g_autoptr(Build) build = compile(project);
    const SceneBudgets *scene = build->budgets->pdata[0];
    assert_true(build->has_disc);

    g_auto(Gauge) sound = gauge_read(build, scene, GAUGE_SOUND);
    assert_contains(fact(build, "hit.wav", "Sound RAM"), test_keep(facts_count(sound.budget.used)));
    assert_string_equal(fact(build, "hit.wav", "Length"), "1.00 s");
    assert_contains(fact(build, "song.wav", "Format"), "CD-XA");
    g_auto(Gauge) vram = gauge_read(build, scene, GAUGE_VRAM);
    assert_int_equal(largest(&vram)->bytes, 64 * 32 / 2 + 4 * 2);
    assert_contains(fact(build, "flag.png", "VRAM"), "1,032 bytes");
    g_auto(Gauge) load = gauge_read(build, scene, GAUGE_LOAD);
    assert_string_equal(largest(&load)->name, "Assets/hit.wav");
    assert_near(gauge_load_seconds(scene), 0.1 + (double)scene->disc_bytes / 307200, 1e-9);

    g_auto(Frame) map = {0};
    vram_map_draw(scene, &map);
    VramRect at = g_array_index(scene->vram, VramPlace, 0).texels;
    assert_int_equal(map.pixels[at.y * VRAM_WIDTH + at.x], 0xFFFF0000);
    assert_int_equal(map.pixels[(at.y + 31) * VRAM_WIDTH + at.x + 15], 0xFFFFFF00);
    assert_string_equal(vram_map_find(scene, at.x + 15, at.y)->name, "Assets/flag.png");
    assert_null(vram_map_find(scene, 0, 0));
}

TEST(textures_that_do_not_fit_are_still_listed)
{
    g_autoptr(GString) objects = g_string_new("{}");
    for (int i = 0; i < 6; i++) {
        g_string_append_printf(objects, ",{'components': {'Image': {'picture': '%d.bmp'}}}", i);
    }
    const char *project = test_project(objects->str);
    for (guint i = 0; i < 6; i++) {
        g_autofree char *path = g_strdup_printf("Assets/%u.bmp", i);
        g_autofree char *meta = g_strconcat(path, ".meta", NULL);
        art_write_picture(project, path, 256, 256 - i, art_quarters);
        test_write_json(project, meta, "{'settings': {'depth': '15'}}");
    }
    g_autoptr(Build) build = compile(project);
    g_auto(Gauge) vram = gauge_read(build, build->budgets->pdata[0], GAUGE_VRAM);
    g_auto(Gauge) disc = gauge_read(build, build->budgets->pdata[0], GAUGE_DISC);
    assert_true(vram.budget.used > vram.budget.limit && vram.budget.limit > 0);
    assert_string_equal(largest(&vram)->name, "Assets/0.bmp");
    assert_contains(disc.figure, "Not known");
}

/* A second of it. */
static GArray *listen_to(SoundSettings settings, double from)
{
    const Tone tone = {.hertz = 440, .right_hertz = settings.streaming ? 880 : 0, .seconds = 0.5};
    g_autoptr(GBytes) sound = tone_import(tone, settings);
    g_autoptr(Audition) audition = audition_new(sound, settings.streaming, from);
    GArray *samples = test_keep(g_array_new(FALSE, TRUE, sizeof(int16_t)));
    g_array_set_size(samples, 2 * 44100);
    audition_read(audition, (int16_t *)samples->data, 44100);
    float peaks[7];
    audition_peaks(sound, settings.streaming, peaks, G_N_ELEMENTS(peaks));
    assert_near(peaks[3], 0.5, 0.05);
    return samples;
}

TEST(a_sound_is_heard_as_it_was_encoded)
{
    Wave once = wave_side(listen_to((SoundSettings){.sample_rate = 11025}, 0.5), WAVE_RIGHT);
    assert_near(wave_frequency(wave_audible(once)), 440, 5);
    assert_near(wave_seconds(wave_audible(once)), 0.25, 0.01);
    Wave looped =
        wave_side(listen_to((SoundSettings){.sample_rate = 22050, .loop = true}, 0), WAVE_LEFT);
    assert_near(wave_level_at(wave_between(looped, 0.6, 0.9), 440), 0.5, 0.05);
    const GArray *track = listen_to((SoundSettings){.sample_rate = 22050, .streaming = true}, 0);
    assert_near(wave_frequency(wave_between(wave_side(track, WAVE_LEFT), 0.1, 0.4)), 440, 2);
    assert_near(wave_frequency(wave_between(wave_side(track, WAVE_RIGHT), 0.1, 0.4)), 880, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asset_costs_what_its_scene_is_charged),
        cmocka_unit_test(textures_that_do_not_fit_are_still_listed),
        cmocka_unit_test(a_sound_is_heard_as_it_was_encoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
