#include <math.h>

#include "common/adpcm_score.h"
#include "disc/xa_file.h"
#include "import/sound/encoder.h"
#include "import/sound/vag.h"
#include "support/sound.h"
#include "support/test.h"

TEST(decoder_floors_each_term_of_the_prediction_and_saturates)
{
    AdpcmBlock block = {.coding = 0x2C, .codes = {0xF1}};
    AdpcmHistory history = {100, 33};
    int16_t samples[ADPCM_RUN];
    adpcm_decode_block(&block, &history, samples);
    assert_int_equal(samples[0], 179 - 27 + 1);
    assert_int_equal(samples[1], 274 - 82 - 1);

    block = (AdpcmBlock){.coding = 0x10, .codes = {0x77}};
    adpcm_decode_block(&block, &history, samples);
    assert_int_equal(samples[1], INT16_MAX);
}

TEST(encoder_ends_with_the_decoders_history_even_when_clipping)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    AdpcmHistory encoder = {0}, decoder = {0};
    for (int loudness = 1; loudness <= 1 << 18; loudness *= 2) {
        int16_t samples[ENCODER_MAX_RUNS * ADPCM_RUN];
        for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
            samples[i] = adpcm_saturate((int32_t)(loudness * sin((double)i / 9)) +
                                        g_rand_int_range(random, 0, loudness / 8 + 1));
        }
        AdpcmBlock blocks[ENCODER_MAX_RUNS];
        vag_encode(samples, ENCODER_MAX_RUNS, &encoder, blocks);
        for (size_t i = 0; i < ENCODER_MAX_RUNS; i++) {
            adpcm_decode_block(&blocks[i], &decoder, samples);
        }
        assert_memory_equal(&encoder, &decoder, sizeof encoder);
    }
}

/* Holds the search's quality where the recordings are absent. */
TEST(a_chord_keeps_its_signal_to_noise)
{
    static const double floors[SCORE_KINDS] = {45.95, 51.55};
    const char *path = test_path(test_folder(), "chord.wav");
    const char *chord =
        "aevalsrc=(sin(1400*t)+sin(3500*t+9*sin(40*t))+sin(21000*t)/9)/3/exp(4*t):d=1";
    assert_int_equal(test_command("ffmpeg", "-f", "lavfi", "-i", chord, path, NULL)->status, 0);
    for (int kind = 0; kind < SCORE_KINDS; kind++) {
        Score score = {0};
        assert_true(score_recording(path, &score_kinds[kind], &score, NULL));
        assert_between(score.decibels, floors[kind], INFINITY);
    }
}

TEST(recordings_beat_psxavenc_by_the_promised_margins)
{
    const char *assets = test_assets();
    for (int kind = 0; kind < SCORE_KINDS; kind++) {
        double mean = 0;
        for (int i = 0; i < SCORE_RECORDINGS; i++) {
            g_autofree char *path =
                g_strdup_printf("%s/audio/%s.wav", assets, score_recordings[i].name);
            Score score = {0};
            assert_true(score_recording(path, &score_kinds[kind], &score, NULL));
            double gain = score.decibels - score_recordings[i].psxavenc[kind];
            assert_between(gain, SCORE_LEAST_GAIN, INFINITY);
            mean += gain / SCORE_RECORDINGS;
        }
        assert_between(mean, score_kinds[kind].least_mean_gain, INFINITY);
    }
}

/* Has FFmpeg decode `file` to 44.1 kHz stereo. */
static GArray *decode_elsewhere(const char *format, GBytes *file)
{
    const char *folder = test_folder();
    test_write_bytes(folder, "in", file);
    const TestCommand *ffmpeg =
        test_command("ffmpeg", "-v", "error", "-f", format, "-i", test_path(folder, "in"), "-ar",
                     "44100", "-ac", "2", "-f", "s16le", test_path(folder, "out"), NULL);
    assert_int_equal(ffmpeg->status, 0);
    g_autoptr(GBytes) out = test_read(folder, "out");
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int16_t)),
                               g_bytes_get_data(out, NULL), (guint)g_bytes_get_size(out) / 2);
}

static void assert_clean_tone(Wave wave, double hertz)
{
    assert_near(wave_seconds(wave_audible(wave)), 0.5, 0.02);
    assert_near(wave_frequency(wave_between(wave, 0.02, 0.48)), hertz, 0.5);
    assert_between(wave_worst_flaw(wave_between(wave, 0.02, 0.48)), 0, 0.02);
}

TEST(ffmpeg_decodes_our_vag_and_xa)
{
    for (int loop = 0; loop < 2; loop++) {
        g_autoptr(GBytes) vag =
            tone_import((Tone){440, .seconds = 0.5}, (SoundSettings){22050, .loop = loop});
        g_autoptr(GArray) mono = decode_elsewhere("vag", vag);
        assert_clean_tone(wave_side(mono, WAVE_LEFT), 440);
    }
    g_autoptr(GBytes) track =
        tone_import((Tone){440, 0.5, .right_hertz = 1000}, (SoundSettings){.streaming = true});
    g_autoptr(GBytes) xa = xa_file_wrap(track);
    assert_int_equal(g_bytes_get_size(xa), 10 * 2352);
    g_autoptr(GArray) stereo = decode_elsewhere("psxstr", xa);
    assert_clean_tone(wave_side(stereo, WAVE_LEFT), 440);
    assert_clean_tone(wave_side(stereo, WAVE_RIGHT), 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decoder_floors_each_term_of_the_prediction_and_saturates),
        cmocka_unit_test(encoder_ends_with_the_decoders_history_even_when_clipping),
        cmocka_unit_test(a_chord_keeps_its_signal_to_noise),
        cmocka_unit_test(recordings_beat_psxavenc_by_the_promised_margins),
        cmocka_unit_test(ffmpeg_decodes_our_vag_and_xa),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
