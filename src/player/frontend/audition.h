/* Plays an imported sound as it was encoded, a piece at a time, so an hour of music costs no more
 * than a click. `sound` is what sound_import made. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Audition Audition;

/* `from` is a fraction of its length. A looped clip goes on for ever. */
Audition *audition_new(GBytes *sound, gboolean streaming, double from);
void audition_free(Audition *audition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audition, audition_free)

/* Writes `pairs` of 44.1 kHz samples. Returns how many came before the sound's end. */
size_t audition_read(Audition *audition, int16_t *samples, size_t pairs);

/* From now on a thread of its own reads it to the computer's speaker, until it is freed. */
void audition_play(Audition *audition);

/* How much of it has been read, as a fraction; over 1 once it has ended. Any thread may ask. */
double audition_place(Audition *audition);

/* The loudest sample in each of `count` equal stretches, from 0 to 1. */
void audition_peaks(GBytes *sound, gboolean streaming, float *peaks, guint count);
