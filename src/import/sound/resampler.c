#include "import/sound/resampler.h"

#include <soxr.h>
#include <string.h>

enum { PIECE_FRAMES = 4096 };

struct Resampler {
    soxr_t soxr;
    size_t channels;
    ResamplerSource *source;
    void *user;
};

static size_t supply(void *user, soxr_in_t *data, size_t wanted)
{
    const Resampler *resampler = user;
    const float *samples = NULL;
    size_t count = resampler->source(resampler->user, &samples, wanted);
    *data = samples;
    return count;
}

Resampler *resampler_new(double from, double to, int channels, ResamplerSource *source, void *user)
{
    soxr_io_spec_t formats = soxr_io_spec(SOXR_FLOAT32_I, SOXR_INT16_I);
    formats.flags = SOXR_NO_DITHER;
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
    soxr_error_t failure = NULL;

    /* soxr sets up tables that its resamplers share. */
    static GMutex lock;
    g_mutex_lock(&lock);
    soxr_t soxr =
        soxr_create(from, to, (unsigned)channels, &failure, &formats, &quality, &one_thread);
    g_mutex_unlock(&lock);
    g_assert(failure == NULL); /* only memory can fail, which GLib too takes as fatal */

    Resampler *resampler = g_new(Resampler, 1);
    *resampler = (Resampler){soxr, (size_t)channels, source, user};
    soxr_set_input_fn(soxr, supply, resampler, PIECE_FRAMES);
    return resampler;
}

void resampler_free(Resampler *resampler)
{
    soxr_delete(resampler->soxr);
    g_free(resampler);
}

size_t resampler_read(Resampler *resampler, int16_t *samples, size_t frames)
{
    size_t count = soxr_output(resampler->soxr, samples, frames);
    memset(&samples[count * resampler->channels], 0,
           (frames - count) * resampler->channels * sizeof *samples);
    return count;
}
