#include "support/sound.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

#include "import/sound/sound.h"
#include "support/test.h"

enum { AUDIBLE = 64, FULL_SCALE = 32768, FIT_SAMPLES = 512 };

GBytes *tone_file(Tone tone)
{
    SF_INFO info = {.samplerate = tone.rate > 0 ? tone.rate : 44100,
                    .channels = tone.right_hertz > 0 ? 2 : 1,
                    .format = tone.format != 0 ? tone.format : SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    const char *folder = test_folder();
    SNDFILE *file = sf_open(test_path(folder, "tone"), SFM_WRITE, &info);
    assert_non_null(file);
    if (tone.loop_end > 0) {
        SF_INSTRUMENT instrument = {
            .loop_count = 1, .loops = {{SF_LOOP_FORWARD, tone.loop_start, tone.loop_end, 0}}};
        sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    }
    long count = lround(tone.seconds * info.samplerate) * info.channels;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    for (long i = 0; i < count; i++) {
        long frame = i / info.channels;
        double hertz = i % info.channels == 0 ? tone.hertz : tone.right_hertz;
        double sample = (tone.peak > 0 ? tone.peak : 0.5) *
                        sin(2 * G_PI * hertz * (double)frame / info.samplerate);
        g_array_append_val(samples, sample);
    }
    assert_int_equal(sf_write_double(file, (double *)samples->data, count), count);
    sf_close(file);
    return test_read(folder, "tone");
}

void tone_write(const char *folder, const char *path, Tone tone)
{
    g_autoptr(GBytes) file = tone_file(tone);
    test_write_bytes(folder, path, file);
}

GBytes *tone_import(Tone tone, SoundSettings settings)
{
    g_autoptr(GBytes) file = tone_file(tone);
    g_autoptr(ImportJob) job = import_job_new(".", NULL, "tone", file);
    g_autoptr(GError) error = NULL;
    GBytes *artifact = sound_import(job, &settings, &error);
    assert_no_error(error);
    return artifact;
}

Wave wave_side(const GArray *stereo, int side)
{
    return (Wave){&g_array_index(stereo, int16_t, side), stereo->len / 2, 2, 44100, 0};
}

Wave wave_read(const char *path, int side)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.channels, 2);
    int16_t *samples = test_keep(g_new(int16_t, 2 * (size_t)info.frames + 1));
    sf_count_t frames = sf_readf_short(file, samples, info.frames);
    sf_close(file);
    return (Wave){&samples[side], (size_t)frames, 2, info.samplerate, 0};
}

static int sample_at(Wave wave, size_t index)
{
    return wave.samples[index * wave.stride];
}

static Wave cut(Wave wave, size_t from, size_t to)
{
    to = MIN(to, wave.count);
    from = MIN(from, to);
    return (Wave){&wave.samples[from * wave.stride], to - from, wave.stride, wave.rate,
                  wave.start + (double)from / wave.rate};
}

Wave wave_between(Wave wave, double from, double to)
{
    return cut(wave, (size_t)(MAX(from, 0) * wave.rate), (size_t)(MAX(to, 0) * wave.rate));
}

/* From the first audible sample up to a silence of `gap` samples. */
static Wave first_burst(Wave wave, size_t gap)
{
    size_t start = 0;
    while (start < wave.count && abs(sample_at(wave, start)) < AUDIBLE) {
        start++;
    }
    size_t end = start;
    for (size_t i = start; i < wave.count && i - end < gap; i++) {
        end = abs(sample_at(wave, i)) < AUDIBLE ? end : i + 1;
    }
    return cut(wave, start, end);
}

Wave wave_audible(Wave wave)
{
    return first_burst(wave, wave.count);
}

Wave wave_burst(Wave wave, unsigned index)
{
    Wave burst = first_burst(wave, (size_t)(0.02 * wave.rate));
    size_t end = (size_t)(burst.samples - wave.samples) / wave.stride + burst.count;
    return index == 0 ? burst : wave_burst(cut(wave, end, wave.count), index - 1);
}

double wave_seconds(Wave wave)
{
    return (double)wave.count / wave.rate;
}

double wave_peak(Wave wave)
{
    int peak = 0;
    for (size_t i = 0; i < wave.count; i++) {
        peak = MAX(peak, abs(sample_at(wave, i)));
    }
    return (double)peak / FULL_SCALE;
}

double wave_frequency(Wave wave)
{
    double trough = -wave_peak(wave) * FULL_SCALE / 4, first = 0, last = 0;
    int rises = 0;
    gboolean dipped = FALSE;
    for (size_t i = 1; i < wave.count; i++) {
        int before = sample_at(wave, i - 1), sample = sample_at(wave, i);
        dipped |= before < trough;
        if (dipped && sample >= 0) {
            last = (double)i - (double)sample / (sample - before);
            first = rises++ == 0 ? last : first;
            dipped = FALSE;
        }
    }
    return rises < 2 ? 0 : (rises - 1) * wave.rate / (last - first);
}

typedef struct Sine {
    double step, cosine, sine;
} Sine;

/* By least squares. */
static Sine fit_sine(Wave wave, double hertz)
{
    double step = 2 * G_PI * hertz / wave.rate;
    double cosines = 0, sines = 0, products = 0, along_cosine = 0, along_sine = 0;
    for (size_t i = 0; i < wave.count; i++) {
        double cosine = cos(step * (double)i), sine = sin(step * (double)i);
        cosines += cosine * cosine;
        sines += sine * sine;
        products += cosine * sine;
        along_cosine += cosine * sample_at(wave, i);
        along_sine += sine * sample_at(wave, i);
    }
    double determinant = cosines * sines - products * products;
    return (Sine){step, (along_cosine * sines - along_sine * products) / determinant,
                  (along_sine * cosines - along_cosine * products) / determinant};
}

double wave_level_at(Wave wave, double hertz)
{
    Sine fit = fit_sine(wave, hertz);
    return hypot(fit.cosine, fit.sine) / FULL_SCALE;
}

double wave_worst_flaw(Wave wave)
{
    assert_true(wave.count >= FIT_SAMPLES);
    double hertz = wave_frequency(wave), worst = 0;
    assert_true(hertz > 0);
    for (size_t start = 0; start + FIT_SAMPLES <= wave.count; start += FIT_SAMPLES / 2) {
        Wave piece = cut(wave, start, start + FIT_SAMPLES);
        Sine fit = fit_sine(piece, hertz);
        for (size_t i = 0; i < FIT_SAMPLES; i++) {
            double angle = fit.step * (double)i;
            double fitted = fit.cosine * cos(angle) + fit.sine * sin(angle);
            worst = fmax(worst, fabs(sample_at(piece, i) - fitted));
        }
    }
    return worst / FULL_SCALE / wave_peak(wave);
}
