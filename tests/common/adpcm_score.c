#include "common/adpcm_score.h"

#include <gio/gio.h>
#include <math.h>

#include "format/adpcm.h"
#include "import/sound/decode.h"

const ScoreKind score_kinds[SCORE_KINDS] = {
    {"VAG", {.sample_rate = 22050}, 1, 3.8, 75},
    {"XA", {.sample_rate = XA_RATE, .streaming = true}, 2, 9, 40},
};

const ScoreRecording score_recordings[SCORE_RECORDINGS] = {
    {"music_epic", {34.19, 36.19}},  {"music_folk", {30.33, 32.79}},
    {"music_jazz", {36.76, 37.36}},  {"music_strings", {31.60, 33.17}},
    {"sfx_blaster", {25.65, 25.83}}, {"sfx_break", {29.47, 29.29}},
    {"sfx_coin", {36.75, 29.70}},    {"sfx_impact", {32.51, 33.45}},
    {"sfx_jump", {37.39, 33.27}},    {"speech_f", {28.37, 24.49}},
    {"speech_m", {36.80, 33.41}},
};

GBytes *score_import(GBytes *file, const ScoreKind *kind, GError **error)
{
    g_autoptr(ImportJob) job = import_job_new(".", NULL, "recording", file);
    return sound_import(job, &kind->settings, error);
}

/* Returns a WAV file whose header is SCORE_HEADER bytes. */
enum { SCORE_HEADER = 44 };
static GBytes *score_resample(const char *path, const ScoreKind *kind, GError **error)
{
    g_autofree char *rate = g_strdup_printf("%d", kind->settings.sample_rate);
    g_autoptr(GSubprocess) ffmpeg =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, error, "ffmpeg", "-v", "error", "-i", path,
                         "-ar", rate, "-ac", kind->channels == 1 ? "1" : "2", "-map_metadata", "-1",
                         "-bitexact", "-f", "wav", "-", NULL);
    GBytes *file = NULL;
    if (ffmpeg != NULL) {
        g_subprocess_communicate(ffmpeg, NULL, NULL, &file, NULL, error);
    }
    return file;
}

gboolean score_recording(const char *path, const ScoreKind *kind, Score *score, GError **error)
{
    g_autoptr(GBytes) file = score_resample(path, kind, error);
    g_autoptr(GBytes) artifact = file != NULL ? score_import(file, kind, error) : NULL;
    if (artifact == NULL) {
        return FALSE;
    }
    g_autoptr(GArray) decoded =
        kind->settings.streaming ? sound_decode_xa(artifact) : sound_decode_vag(artifact, 0);
    gsize size = 0;
    const int16_t *samples = (const int16_t *)g_bytes_get_data(file, &size) + SCORE_HEADER / 2;
    size_t count = (size - SCORE_HEADER) / 2;
    g_assert(decoded->len >= count);
    double signal = 0, noise = 0;
    for (size_t i = 0; i < count; i++) {
        double miss = samples[i] - g_array_index(decoded, int16_t, i);
        signal += samples[i] * samples[i];
        noise += miss * miss;
    }
    *score = (Score){10 * log10(signal / noise),
                     (double)count / kind->channels / kind->settings.sample_rate};
    return TRUE;
}
