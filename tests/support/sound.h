/* Makes tones, and measures sound. Times are in seconds, and levels from 0 to 1. */
#pragma once

#include <stdint.h>

#include <glib.h>

#include "project/import_settings.h"

/* A sine wave that starts at 0. What is left out has the default beside it. */
typedef struct Tone {
    double hertz;
    double seconds;
    double right_hertz;            /* the same as `hertz`, in a mono file */
    double peak;                   /* 0.5 */
    int rate;                      /* 44,100 */
    int format;                    /* libsndfile's code; 16-bit WAV */
    unsigned loop_start, loop_end; /* no smpl chunk */
} Tone;

GBytes *tone_file(Tone tone);
void tone_write(const char *folder, const char *path, Tone tone);

/* What sound_import makes of it. */
GBytes *tone_import(Tone tone, SoundSettings settings);

/* A borrowed stretch of one channel. */
typedef struct Wave {
    const int16_t *samples;
    size_t count, stride;
    double rate;
    double start; /* in the sound that it was taken from */
} Wave;

enum { WAVE_LEFT, WAVE_RIGHT };

/* One side of 44.1 kHz stereo, in an array of int16_t. */
Wave wave_side(const GArray *stereo, int side);

/* The same of a WAV that `--audio` wrote. It lasts until the program ends. */
Wave wave_read(const char *path, int side);

/* Counted from the wave's own start, and cut to fit it. */
Wave wave_between(Wave wave, double from, double to);

/* From the first sample that can be heard to the last. */
Wave wave_audible(Wave wave);

/* The `index`th stretch of sound between silences of 20 ms or more; empty if there is none. */
Wave wave_burst(Wave wave, unsigned index);

double wave_seconds(Wave wave);
double wave_peak(Wave wave);

/* Of a single tone, from the times at which it crosses zero. */
double wave_frequency(Wave wave);

/* The peak of the sine wave of that frequency within it. */
double wave_level_at(Wave wave, double hertz);

/* For a steady tone, the furthest that any sample strays from a sine wave, as a share of its peak.
 * A click, a gap or a jump in phase each show here. */
double wave_worst_flaw(Wave wave);
