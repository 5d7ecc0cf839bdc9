#include "device/desktop/spu.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/sound.h"
#include "support/test.h"

TEST(console_driver_starts_from_dirty_hardware)
{
    g_autoptr(TestConsole) console =
        test_console_boot(program_disc("dirty_spu", REGION_NTSC_U), "done\n");
    Wave all = wave_side(console->sound, WAVE_LEFT);
    double end = wave_seconds(all);
    assert_between(wave_peak(wave_between(all, end - 2, end - 1.7)), 0.05, 1);

    Wave clean = wave_between(all, end - 1.5, end);
    Wave beep = wave_burst(clean, 0), echo = wave_burst(clean, 1);
    assert_near(wave_seconds(beep), 80 * 28 / 22050.0, 0.001);
    assert_near(wave_frequency(beep), 22050.0 / 28, 1);
    assert_near(echo.start - beep.start, 0.74, 0.01);
    assert_near(wave_level_at(echo, 787.5) / wave_level_at(beep, 787.5), 0.5, 0.05);
    assert_int_equal(wave_burst(clean, 2).count, 0);
}

/* As the desktop's drive does: the sectors that fall due in each vertical blank. */
static GArray *play_music(Spu *spu, GBytes *track, int vblank_frames)
{
    const XaSound *sectors = g_bytes_get_data(track, NULL);
    size_t count = g_bytes_get_size(track) / sizeof *sectors, fed = 0;
    GArray *sound = g_array_new(FALSE, TRUE, sizeof(int16_t));
    for (guint now = 0; now < SPU_RATE; now += (guint)vblank_frames) {
        while (fed < count && fed * XA_SECTOR_FRAMES * 7 / 6 <= now) {
            spu_feed_xa(spu, &sectors[fed++]);
        }
        g_array_set_size(sound, 2 * (now + (guint)vblank_frames));
        spu_mix(spu, &g_array_index(sound, int16_t, 2 * now), (size_t)vblank_frames);
    }
    return sound;
}

TEST(desktop_music_has_no_gaps_and_follows_its_volume)
{
    g_autoptr(GBytes) track =
        tone_import((Tone){440, 0.8, .right_hertz = 660}, (SoundSettings){.streaming = true});
    g_autoptr(Spu) spu = spu_new();
    g_autoptr(GArray) ntsc = play_music(spu, track, 737);
    spu_stop_xa(spu);
    spu_set_cd_volume(spu, SPU_FULL_VOLUME / 4);
    g_autoptr(GArray) pal = play_music(spu, track, 886);
    for (int side = 0; side < 2; side++) {
        Wave loud = wave_between(wave_side(ntsc, side), 0.05, 0.8);
        Wave quiet = wave_between(wave_side(pal, side), 0.05, 0.8);
        assert_near(wave_frequency(loud), side == WAVE_LEFT ? 440 : 660, 0.1);
        assert_between(wave_worst_flaw(loud), 0, 0.01);
        assert_between(wave_worst_flaw(quiet), 0, 0.01);
        assert_near(wave_peak(quiet) / wave_peak(loud), 0.25, 0.01);
    }
    assert_near(wave_seconds(wave_audible(wave_side(ntsc, WAVE_LEFT))), 0.8, 0.002);
}

TEST(desktop_music_that_is_stopped_is_not_heard)
{
    g_autoptr(GBytes) track =
        tone_import((Tone){440, .seconds = 0.05}, (SoundSettings){.streaming = true});
    g_autoptr(Spu) spu = spu_new();
    spu_feed_xa(spu, g_bytes_get_data(track, NULL));
    spu_stop_xa(spu);
    int16_t samples[2 * 4096];
    spu_mix(spu, samples, 4096);
    assert_near(wave_peak((Wave){samples, 4096, 2, SPU_RATE, 0}), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(console_driver_starts_from_dirty_hardware),
        cmocka_unit_test(desktop_music_has_no_gaps_and_follows_its_volume),
        cmocka_unit_test(desktop_music_that_is_stopped_is_not_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
