#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "import/sound/decode.h"
#include "import/sound/reader.h"
#include "import/sound/sound.h"
#include "import/sound/vag.h"
#include "project/files.h"
#include "support/sound.h"
#include "support/test.h"

static const SoundSettings once = {.sample_rate = 22050};
static const SoundSettings looped = {.sample_rate = 22050, .loop = true};
static const SoundSettings streamed = {.streaming = true};

static const int formats[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_U8,    SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,  SF_FORMAT_WAV | SF_FORMAT_FLOAT | SF_ENDIAN_BIG,
    SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
    SF_FORMAT_AIFF | SF_FORMAT_PCM_16,   SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SF_FORMAT_OGG | SF_FORMAT_VORBIS,    SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    SF_FORMAT_W64 | SF_FORMAT_PCM_16,
};

static GBytes *import(GBytes *file, SoundSettings settings, GError **error)
{
    g_autoptr(ImportJob) job = import_job_new(".", NULL, "Assets/a.wav", file);
    return sound_import(job, &settings, error);
}

static GBytes *import_well(GBytes *file, SoundSettings settings)
{
    g_autoptr(GError) error = NULL;
    GBytes *artifact = import(file, settings, &error);
    assert_no_error(error);
    return artifact;
}

static void assert_refused(const void *bytes, size_t size, const char *cause)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, size);
    const SoundSettings ways[] = {once, looped, streamed};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(import(file, ways[i], &error));
        assert_true(g_str_has_prefix(error->message, "Assets/a.wav: "));
        assert_contains(error->message, cause);
    }
}

static Wave mono_wave(const GArray *samples, GBytes *vag)
{
    return (Wave){(const int16_t *)samples->data, samples->len, 1, vag_read(vag).rate, 0};
}

static size_t loop_start(Vag vag)
{
    size_t start = 0;
    while (!(vag.blocks[start].flags & ADPCM_LOOP_START)) {
        start++;
    }
    return start;
}

TEST(one_shot_has_the_standard_header_size_and_flags)
{
    for (int rate = 11025; rate <= 44100; rate *= 2) {
        g_autoptr(GBytes) file =
            tone_import((Tone){440, 0.2, .rate = 48000}, (SoundSettings){.sample_rate = rate});
        size_t blocks = (size_t)ceil(rate * 0.2 / 28) + 1;
        const uint32_t *header = g_bytes_get_data(file, NULL);
        assert_memory_equal(header, "VAGp\0\0\0\x20", 8);
        assert_int_equal(g_ntohl(header[3]), blocks * 16);
        assert_int_equal(g_ntohl(header[4]), rate);
        assert_int_equal(g_bytes_get_size(file), 48 + blocks * 16);

        Vag vag = vag_read(file);
        for (size_t i = 0; i < blocks - 1; i++) {
            assert_int_equal(vag.blocks[i].flags, 0);
        }
        AdpcmBlock silence = {.flags = ADPCM_LOOP_START | ADPCM_END};
        assert_memory_equal(&vag.blocks[blocks - 1], &silence, sizeof silence);
    }
}

TEST(every_format_gives_the_same_sound_with_both_sides_mixed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) vag = tone_import((Tone){440, 0.5, 1000, .format = formats[i]}, once);
        g_autoptr(GArray) samples = sound_decode_vag(vag, 0);
        Wave wave = mono_wave(samples, vag);
        assert_near(wave_seconds(wave), 0.52, 0.03);
        assert_near(wave_level_at(wave_between(wave, 0.1, 0.4), 440), 0.25, 0.02);
        assert_near(wave_level_at(wave_between(wave, 0.1, 0.4), 1000), 0.25, 0.02);
    }
}

TEST(every_format_cut_short_is_refused)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) file = tone_file((Tone){440, 1.5, .format = formats[i]});
        gsize size = 0;
        const char *bytes = g_bytes_get_data(file, &size);
        assert_refused(bytes, size * 9 / 10, "cut short");
        assert_refused(bytes, size - 20, "cut short");
        assert_refused(bytes, 40, "cut short");
    }
}

TEST(empty_files_and_other_kinds_are_refused)
{
    assert_refused("", 0, "is empty");
    assert_refused("version https://git-lfs.example/spec/v1\n", 40, "is not a sound file");
    g_autoptr(GBytes) no_samples = tone_file((Tone){.hertz = 440});
    assert_refused(g_bytes_get_data(no_samples, NULL), g_bytes_get_size(no_samples), "no samples");
    g_autoptr(GBytes) too_fast = tone_file((Tone){440, 0.001, .rate = 1000000});
    assert_refused(g_bytes_get_data(too_fast, NULL), g_bytes_get_size(too_fast),
                   "samples a second");
}

TEST(piped_and_tagged_files_give_the_same_result_as_clean_ones)
{
    g_autoptr(GBytes) clean = tone_file((Tone){440, .seconds = 0.2});
    g_autoptr(GBytes) expected = import_well(clean, once);
    gsize size = g_bytes_get_size(clean);
    uint8_t *bytes = g_memdup2(g_bytes_get_data(clean, NULL), size);
    memset(&bytes[4], 0xFF, 4);
    memset(&bytes[40], 0xFF, 4);
    g_autoptr(GBytes) piped = g_bytes_new_take(bytes, size);
    g_autoptr(GBytes) from_piped = import_well(piped, once);
    assert_true(g_bytes_equal(from_piped, expected));

    GBytes *flac = tone_file((Tone){440, 0.2, .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16});
    g_autoptr(GBytes) from_flac = import_well(flac, once);
    const guint8 tag[128] = "TAG";
    g_autoptr(GBytes) tagged = g_byte_array_free_to_bytes(
        g_byte_array_append(g_bytes_unref_to_array(flac), tag, sizeof tag));
    g_autoptr(GBytes) from_tagged = import_well(tagged, once);
    assert_true(g_bytes_equal(from_tagged, from_flac));
}

TEST(mp3_of_varying_bit_rate_and_no_stated_length_is_read_to_its_end)
{
    const char *folder = test_folder();
    const char *noise_then_quiet = "aevalsrc=(random(0)-0.5)*lt(t\\,0.2):d=2";
    assert_int_equal(test_command("ffmpeg", "-f", "lavfi", "-i", noise_then_quiet, "-q:a", "2",
                                  "-write_xing", "0", test_path(folder, "a.mp3"), NULL)
                         ->status,
                     0);
    g_autoptr(GBytes) file = test_read(folder, "a.mp3");
    g_autoptr(GBytes) vag = import_well(file, once);
    assert_near((double)vag_read(vag).count * ADPCM_RUN / 22050, 2.05, 0.05);
    assert_refused(g_bytes_get_data(file, NULL), g_bytes_get_size(file) - 20, "cut short");
}

TEST(other_peoples_wav_files_import_at_their_length)
{
    const char *folder = test_path(test_assets(), "wav-forms");
    g_autoptr(GPtrArray) names = files_list(folder);
    assert_true(names->len > 0);
    for (guint i = 0; i < names->len; i++) {
        SF_INFO info = {0};
        sf_close(sf_open(test_path(folder, names->pdata[i]), SFM_READ, &info));
        double seconds = (double)info.frames / info.samplerate;
        g_autoptr(GBytes) file = test_read(folder, names->pdata[i]);
        g_autoptr(GBytes) vag = import_well(file, once);
        g_autoptr(GBytes) loop = import_well(file, looped);
        g_autoptr(GBytes) track = import_well(file, streamed);
        assert_int_equal(vag_read(vag).count, MAX(ceil(round(seconds * 22050) / 28), 1) + 1);
        assert_true(vag_read(loop).count <= vag_read(vag).count);
        assert_int_equal(g_bytes_get_size(track) / sizeof(XaSound),
                         ceil(seconds * XA_RATE / XA_SECTOR_FRAMES));
    }
}

TEST(loops_of_any_length_join_cleanly_at_the_right_pitch_and_size)
{
    static const int lengths[] = {37, 56, 100, 101, 257, 1000, 1234, 4410, 9999, 44100};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        double seconds = lengths[i] / 44100.0, hertz = ceil(440 * seconds) / seconds;
        g_autoptr(GBytes) file = tone_import((Tone){hertz, .seconds = seconds}, looped);
        Vag vag = vag_read(file);
        assert_int_equal(vag.count, ceil(round(lengths[i] / 2.0) / 28) + 1);
        assert_int_equal(loop_start(vag), 1);
        assert_int_equal(vag.blocks[vag.count - 1].flags & 3, ADPCM_END | ADPCM_REPEAT);

        g_autoptr(GArray) samples = sound_decode_vag(file, (guint)(0.2 / seconds) + 2);
        Wave wave = wave_between(mono_wave(samples, file), 29.0 / vag.rate, 9);
        assert_near(wave_frequency(wave) / hertz, 1, 0.0012);
        assert_between(wave_worst_flaw(wave), 0, lengths[i] < 200 ? 0.015 : 0.007);
    }
}

TEST(smpl_chunk_says_where_the_loop_is)
{
    /* Seven periods, after an intro that is no whole number of blocks or periods. */
    Tone tone = {441, 0.5, .loop_start = 4321, .loop_end = 5021};
    g_autoptr(GBytes) file = tone_import(tone, looped);
    Vag vag = vag_read(file);
    double block = (double)ADPCM_RUN / vag.rate;
    assert_near((double)loop_start(vag) * block, 4321 / 44100.0 + block / 2, block / 2);
    assert_near((double)(vag.count - loop_start(vag)) * block, 700 / 44100.0, 1e-6);
    g_autoptr(GArray) samples = sound_decode_vag(file, 20);
    Wave wave = wave_between(mono_wave(samples, file), 0.01, 9);
    assert_near(wave_frequency(wave), 441, 0.1);
    assert_between(wave_worst_flaw(wave), 0, 0.005);

    g_autoptr(GBytes) whole = tone_import(tone, once);
    assert_int_equal(vag_read(whole).count, ceil(11025 / 28.0) + 1);
}

TEST(tiny_loop_does_not_stretch_a_long_intro)
{
    g_autoptr(GBytes) file =
        tone_import((Tone){735, 0.5, .loop_start = 20000, .loop_end = 20060}, looped);
    assert_between((double)vag_read(file).count, 10000 / 28.0, 11025 / 28.0);
}

TEST(loop_outside_the_sound_is_a_warning)
{
    g_autoptr(GBytes) file = tone_file((Tone){441, 0.1, .loop_start = 9000, .loop_end = 9900});
    g_autoptr(ImportJob) job = import_job_new(".", NULL, "a.wav", file);
    g_autoptr(GBytes) vag = sound_import(job, &looped, NULL);
    assert_int_equal(loop_start(vag_read(vag)), 1);
    assert_int_equal(job->warnings->len, 1);
    assert_contains(job->warnings->pdata[0], "not within its 4410 samples");
}

TEST(floats_beyond_full_scale_clip_without_wrapping)
{
    Tone tone = {100, 0.1, .peak = 3, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    g_autoptr(GBytes) vag = tone_import(tone, once);
    g_autoptr(GArray) samples = sound_decode_vag(vag, 0);
    assert_near(wave_frequency(mono_wave(samples, vag)), 100, 0.5);
    assert_between(wave_level_at(mono_wave(samples, vag), 100), 1.2, 4 / G_PI);
}

TEST(mono_streams_on_both_sides)
{
    g_autoptr(GBytes) track = tone_import((Tone){440, 0.16, .rate = 8000}, streamed);
    assert_int_equal(g_bytes_get_size(track), 3 * sizeof(XaSound));
    g_autoptr(GArray) samples = sound_decode_xa(track);
    for (int side = 0; side < 2; side++) {
        Wave wave = wave_side(samples, side);
        wave.rate = XA_RATE;
        assert_near(wave_level_at(wave, 440), 0.5, 0.01);
    }
}

static gpointer import_on_thread(gpointer file)
{
    return import(file, looped, NULL);
}

TEST(threads_make_the_same_bytes)
{
    g_autoptr(GBytes) file = tone_file((Tone){440, 0.3, .rate = 48000});
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        threads[i] = g_thread_new("import", import_on_thread, file);
    }
    g_autoptr(GBytes) expected = import_well(file, looped);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(GBytes) made = g_thread_join(threads[i]);
        assert_true(g_bytes_equal(made, expected));
    }
}

TEST(a_sound_longer_than_a_disc_is_refused_by_its_header)
{
    g_autoptr(GBytes) file = tone_file((Tone){0.25, 81 * 60, .rate = 1});
    g_autoptr(ImportJob) job = import_job_new(".", NULL, "a.wav", file);
    g_autoptr(GError) error = NULL;
    assert_null(sound_reader_open(job, 1, &error));
    assert_contains(error->message, "lasts over 80 minutes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shot_has_the_standard_header_size_and_flags),
        cmocka_unit_test(every_format_gives_the_same_sound_with_both_sides_mixed),
        cmocka_unit_test(every_format_cut_short_is_refused),
        cmocka_unit_test(empty_files_and_other_kinds_are_refused),
        cmocka_unit_test(piped_and_tagged_files_give_the_same_result_as_clean_ones),
        cmocka_unit_test(mp3_of_varying_bit_rate_and_no_stated_length_is_read_to_its_end),
        cmocka_unit_test(other_peoples_wav_files_import_at_their_length),
        cmocka_unit_test(loops_of_any_length_join_cleanly_at_the_right_pitch_and_size),
        cmocka_unit_test(smpl_chunk_says_where_the_loop_is),
        cmocka_unit_test(tiny_loop_does_not_stretch_a_long_intro),
        cmocka_unit_test(loop_outside_the_sound_is_a_warning),
        cmocka_unit_test(floats_beyond_full_scale_clip_without_wrapping),
        cmocka_unit_test(mono_streams_on_both_sides),
        cmocka_unit_test(threads_make_the_same_bytes),
        cmocka_unit_test(a_sound_longer_than_a_disc_is_refused_by_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
