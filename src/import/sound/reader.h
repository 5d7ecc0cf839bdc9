/* Reads a sound file from memory, a piece at a time, mixed to mono or stereo. */
#pragma once

#include "import/job.h"

/* Frames from `start` up to, but not including, `end`. */
typedef struct SoundSpan {
    size_t start, end;
} SoundSpan;

typedef struct SoundReader SoundReader;

/* Borrows `job`. */
SoundReader *sound_reader_open(ImportJob *job, int channels, GError **error);
void sound_reader_free(SoundReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SoundReader, sound_reader_free)

int sound_reader_rate(const SoundReader *reader);

/* The first loop that the file marks, unchecked. Returns FALSE if it marks none. */
gboolean sound_reader_loop(const SoundReader *reader, SoundSpan *loop);

/* Points `samples` at up to `wanted` more frames, from -1 to 1, which last until the next call.
 * Returns how many, or 0 at the end of the sound or at a fault in it. */
size_t sound_reader_next(SoundReader *reader, const float **samples, size_t wanted);

/* After the last frame, says whether the sound was whole. */
gboolean sound_reader_finish(const SoundReader *reader, GError **error);
