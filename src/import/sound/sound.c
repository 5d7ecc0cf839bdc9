#include "import/sound/sound.h"

#include "import/sound/encoder.h"
#include "import/sound/loop.h"
#include "import/sound/reader.h"
#include "import/sound/resampler.h"
#include "import/sound/vag.h"

static size_t read_piece(void *reader, const float **samples, size_t wanted)
{
    return sound_reader_next(reader, samples, wanted);
}

static void encode_xa_side(const int16_t *frames, int side, AdpcmHistory *history, XaSound *sound)
{
    int16_t samples[XA_SECTOR_FRAMES];
    for (int i = 0; i < XA_SECTOR_FRAMES; i++) {
        samples[i] = frames[2 * i + side];
    }
    EncodedRun runs[XA_SECTOR_FRAMES / ADPCM_RUN];
    encoder_search(samples, G_N_ELEMENTS(runs), ADPCM_XA_FILTERS, history, runs);
    for (int run = 0; run < (int)G_N_ELEMENTS(runs); run++) {
        XaGroup *group = &sound->groups[run / 4];
        int pair = run % 4, coding = pair / 2 * 8 + pair % 2 * 2 + side;
        group->coding[coding] = group->coding[coding + 4] = runs[run].coding;
        for (int i = 0; i < ADPCM_RUN; i++) {
            group->codes[i][pair] |= (uint8_t)(runs[run].codes[i] << (4 * side));
        }
    }
}

static GBytes *import_stream(SoundReader *reader, GError **error)
{
    g_autoptr(Resampler) resampler =
        resampler_new(sound_reader_rate(reader), XA_RATE, 2, read_piece, reader);
    g_autoptr(GByteArray) track = g_byte_array_new();
    AdpcmHistory history[2] = {0};
    int16_t frames[2 * XA_SECTOR_FRAMES];
    while (resampler_read(resampler, frames, XA_SECTOR_FRAMES) > 0 || track->len == 0) {
        XaSound sound = {0};
        encode_xa_side(frames, 0, &history[0], &sound);
        encode_xa_side(frames, 1, &history[1], &sound);
        g_byte_array_append(track, (const guint8 *)&sound, sizeof sound);
    }
    if (!sound_reader_finish(reader, error)) {
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&track));
}

static GBytes *import_one_shot(SoundReader *reader, int rate, GError **error)
{
    g_autoptr(Resampler) resampler =
        resampler_new(sound_reader_rate(reader), rate, 1, read_piece, reader);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(AdpcmBlock));
    AdpcmHistory history = {0};
    int16_t samples[ENCODER_MAX_RUNS * ADPCM_RUN];
    size_t count = 0;
    while ((count = resampler_read(resampler, samples, G_N_ELEMENTS(samples))) > 0 ||
           blocks->len == 0) {
        AdpcmBlock piece[ENCODER_MAX_RUNS];
        size_t runs = MAX((count + ADPCM_RUN - 1) / ADPCM_RUN, 1);
        vag_encode(samples, runs, &history, piece);
        g_array_append_vals(blocks, piece, (guint)runs);
    }
    if (!sound_reader_finish(reader, error)) {
        return NULL;
    }
    AdpcmBlock silence = {.flags = ADPCM_LOOP_START | ADPCM_END};
    g_array_append_val(blocks, silence);
    return vag_write((Vag){(uint32_t)rate, (const AdpcmBlock *)blocks->data, blocks->len});
}

static SoundSpan choose_loop(ImportJob *job, const SoundReader *reader, size_t frames)
{
    SoundSpan marked;
    if (!sound_reader_loop(reader, &marked)) {
        return (SoundSpan){0, frames};
    }
    /* A WAV names the loop's last sample, and some editors write the one after it. */
    if (marked.start < MIN(marked.end, frames) && marked.end <= frames + 1) {
        return (SoundSpan){marked.start, MIN(marked.end, frames)};
    }
    import_job_warn(job,
                    "its loop from sample %zu to %zu is not within its %zu samples, so all of it "
                    "loops; set the loop again in a sound editor",
                    marked.start, marked.end, frames);
    return (SoundSpan){0, frames};
}

static GBytes *import_loop(ImportJob *job, SoundReader *reader, int rate, GError **error)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(float));
    const float *piece = NULL;
    size_t count = 0;
    while ((count = sound_reader_next(reader, &piece, G_MAXUINT)) > 0) {
        g_array_append_vals(samples, piece, (guint)count);
    }
    if (!sound_reader_finish(reader, error)) {
        return NULL;
    }
    return loop_encode((const float *)samples->data, sound_reader_rate(reader),
                       choose_loop(job, reader, samples->len), rate);
}

GBytes *sound_import(ImportJob *job, const SoundSettings *settings, GError **error)
{
    g_autoptr(SoundReader) reader = sound_reader_open(job, settings->streaming ? 2 : 1, error);
    if (reader == NULL) {
        return NULL;
    }
    if (settings->streaming) {
        return import_stream(reader, error);
    }
    return settings->loop ? import_loop(job, reader, settings->sample_rate, error)
                          : import_one_shot(reader, settings->sample_rate, error);
}
