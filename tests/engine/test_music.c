/* The music's own logic, heard through the desktop devices. */
#include "device/desktop/cd.h"
#include "device/desktop/clock.h"
#include "device/desktop/gpu.h"
#include "device/desktop/spu.h"
#include "disc/interleave.h"
#include "engine/music.h"
#include "support/sound.h"
#include "support/test.h"

enum { HALF = MUSIC_FULL_VOLUME / 2 };

typedef struct Player {
    Disc *disc;
    Devices devices;
    Track tracks[LIMIT_TRACKS];
    MusicLibrary library;
    Music music;
    GArray *sound;
} Player;

static void player_free(Player *player)
{
    clock_free(player->devices.clock);
    cd_free(player->devices.cd);
    spu_free(player->devices.spu);
    gpu_free(player->devices.gpu);
    disc_unref(player->disc);
    g_array_unref(player->sound);
    g_free(player);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

static bool read_sector(void *user, uint32_t number, Sector *sector)
{
    return disc_read_sector(((Player *)user)->disc, number, sector);
}

static void mix(void *user, uint32_t frames)
{
    Player *player = user;
    guint start = player->sound->len;
    g_array_set_size(player->sound, start + 2 * frames);
    cd_advance(player->devices.cd, frames);
    spu_mix(player->devices.spu, &g_array_index(player->sound, int16_t, start), frames);
}

/* A disc of a three-second tone at `path`, beside a short high one. */
static void insert_disc(Player *player, const char *path, double hertz)
{
    const SoundSettings streaming = {.streaming = true};
    g_autoptr(GBytes) low = tone_import((Tone){.hertz = hertz, .seconds = 3}, streaming);
    g_autoptr(GBytes) high = tone_import((Tone){.hertz = 2000, .seconds = 0.5}, streaming);
    const InterleaveSource sources[] = {{path, low}, {"high.wav", high}};
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_clear_pointer(&player->disc, disc_unref);
    player->disc = disc_new("Music", REGION_NTSC_U);
    player->library.tracks = player->tracks;
    player->library.track_count = G_N_ELEMENTS(sources);
    assert_true(interleave_plan(sources, G_N_ELEMENTS(sources), player->tracks, report));
    interleave_add(player->disc, sources, player->tracks, G_N_ELEMENTS(sources));
    assert_true(disc_finish(player->disc, NULL));
    player->library.file_sectors[0] = disc_entry(player->disc, 3)->sector;
}

static Player *playing(bool loop, uint32_t fade)
{
    Player *player = g_new0(Player, 1);
    Devices *devices = &player->devices;
    player->sound = g_array_new(FALSE, FALSE, sizeof(int16_t));
    devices->gpu = gpu_new(false);
    devices->spu = spu_new();
    devices->cd = cd_new(read_sector, player, devices->spu);
    devices->clock = clock_new(devices->gpu, mix, player);
    insert_disc(player, "low.wav", 400);
    music_init(&player->music, devices, &player->library, false, false);
    music_play(&player->music, music_find(&player->music, "LOW"), loop, fade);
    return player;
}

/* Returns what was heard meanwhile, which lasts until the next call. */
static Wave listen(Player *player, double seconds)
{
    g_array_set_size(player->sound, 0);
    while (player->sound->len < 2 * seconds * SPU_RATE) {
        clock_wait_vblank(player->devices.clock);
        music_update(&player->music);
    }
    return wave_side(player->sound, WAVE_LEFT);
}

/* As a share of the tone's peak of 0.5, after the drive's resampler has taken its tenth. */
static double level_near(Wave wave, double seconds)
{
    return wave_peak(wave_between(wave, seconds - 0.005, seconds + 0.005)) / (0.5 * 0.907);
}

TEST(a_fade_in_and_the_volume_multiply)
{
    g_autoptr(Player) player = playing(true, 1000);
    music_set_volume(&player->music, HALF, 0);
    Wave wave = listen(player, 1.5);
    assert_near(level_near(wave, 0.5), 0.25, 0.02);
    assert_near(level_near(wave, 1.4), 0.5, 0.01);
}

TEST(fades_that_are_asked_for_every_frame_still_end_on_time)
{
    g_autoptr(Player) player = playing(true, 0);
    for (unsigned i = 0; i < 31; i++) {
        assert_int_equal(music_state(&player->music), MUSIC_PLAYING);
        music_set_volume(&player->music, HALF, 250);
        music_stop(&player->music, 520);
        listen(player, 0.001);
    }
    assert_int_equal(music_state(&player->music), MUSIC_STOPPED);
    assert_int_equal(music_volume(&player->music), HALF);
    assert_int_equal(music_position(&player->music), 0);
}

TEST(a_pause_holds_the_position_and_may_be_called_off)
{
    g_autoptr(Player) player = playing(false, 0);
    music_pause(&player->music, 1000);
    listen(player, 0.5);
    music_resume(&player->music, 0);
    assert_near(level_near(listen(player, 1), 0.9), 1, 0.02);

    music_pause(&player->music, 0);
    assert_near(wave_peak(wave_between(listen(player, 2), 0.002, 2)), 0, 0);
    assert_int_equal(music_state(&player->music), MUSIC_PAUSED);
    assert_near(music_position(&player->music), 1500, 40);
    music_resume(&player->music, 0);
    assert_near(wave_seconds(wave_audible(listen(player, 2))), 1.5, 0.06);
    assert_int_equal(music_state(&player->music), MUSIC_STOPPED);
}

TEST(resume_does_not_bring_back_what_has_stopped)
{
    g_autoptr(Player) player = playing(true, 0);
    music_pause(&player->music, 0);
    music_stop(&player->music, 500);
    music_resume(&player->music, 0);
    assert_int_equal(music_state(&player->music), MUSIC_STOPPED);

    music_play(&player->music, music_find(&player->music, "low"), true, 0);
    music_stop(&player->music, 500);
    music_pause(&player->music, 0);
    music_resume(&player->music, 0);
    assert_int_equal(music_state(&player->music), MUSIC_STOPPED);
}

TEST(a_quiet_track_is_not_heard_at_the_volume_of_the_next)
{
    g_autoptr(Player) player = playing(true, 0);
    music_stop(&player->music, 500);
    listen(player, 0.48);
    music_play(&player->music, music_find(&player->music, "high"), false, 0);
    Wave wave = wave_between(listen(player, 0.2), 0.002, 0.2);
    assert_between(wave_level_at(wave, 400), 0, 0.005);
    assert_between(wave_level_at(wave, 2000), 0.3, 0.5);
}

TEST(a_track_chosen_during_a_load_starts_after_it)
{
    g_autoptr(Player) player = playing(true, 0);
    listen(player, 1);
    music_suspend(&player->music);
    music_play(&player->music, music_find(&player->music, "high"), false, 0);
    assert_near(wave_peak(wave_between(listen(player, 1), 0.002, 1)), 0, 0);
    assert_int_equal(music_state(&player->music), MUSIC_PLAYING);
    music_unsuspend(&player->music);
    Wave wave = wave_audible(listen(player, 1));
    assert_near(wave_seconds(wave), 0.5, 0.02);
    assert_near(wave_frequency(wave), 2000, 10);
}

TEST(a_track_is_found_again_on_a_rebuilt_disc_or_stops)
{
    g_autoptr(Player) player = playing(true, 0);
    listen(player, 1);
    music_suspend(&player->music);
    insert_disc(player, "Low.ogg", 600);
    music_unsuspend(&player->music);
    assert_near(wave_frequency(wave_between(listen(player, 0.5), 0.1, 0.5)), 600, 1);
    assert_near(music_position(&player->music), 1500, 80);

    music_suspend(&player->music);
    insert_disc(player, "other.wav", 600);
    music_unsuspend(&player->music);
    assert_int_equal(music_state(&player->music), MUSIC_STOPPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fade_in_and_the_volume_multiply),
        cmocka_unit_test(fades_that_are_asked_for_every_frame_still_end_on_time),
        cmocka_unit_test(a_pause_holds_the_position_and_may_be_called_off),
        cmocka_unit_test(resume_does_not_bring_back_what_has_stopped),
        cmocka_unit_test(a_quiet_track_is_not_heard_at_the_volume_of_the_next),
        cmocka_unit_test(a_track_chosen_during_a_load_starts_after_it),
        cmocka_unit_test(a_track_is_found_again_on_a_rebuilt_disc_or_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
