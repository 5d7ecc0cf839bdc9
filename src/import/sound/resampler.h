/* Changes a sound's rate as it is read, with no delay, and rounds it to 16 bits. */
#pragma once

#include <stdint.h>

#include <glib.h>

/* As sound_reader_next. */
typedef size_t ResamplerSource(void *user, const float **samples, size_t wanted);

typedef struct Resampler Resampler;

/* Makes `to` frames of every `from`. */
Resampler *resampler_new(double from, double to, int channels, ResamplerSource *source, void *user);
void resampler_free(Resampler *resampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Resampler, resampler_free)

/* Writes `frames`, with silence after the sound's end. Returns how many came before that. */
size_t resampler_read(Resampler *resampler, int16_t *samples, size_t frames);
