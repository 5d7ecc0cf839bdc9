/* Scores the encoders against psxavenc, for the benchmark and for the test that holds its result.
 *
 * FFmpeg resamples each recording first, so both encoders are given the same samples. The noise is
 * the difference between those and what format/adpcm.h decodes. */
#pragma once

#include "import/sound/sound.h"

enum { SCORE_VAG, SCORE_XA, SCORE_KINDS };

typedef struct ScoreKind {
    const char *name;
    SoundSettings settings;
    int channels;
    double least_mean_gain; /* dB */
    double least_speed;     /* times real time */
} ScoreKind;

extern const ScoreKind score_kinds[SCORE_KINDS];

#define SCORE_LEAST_GAIN 0.3

typedef struct ScoreRecording {
    const char *name;
    double psxavenc[SCORE_KINDS]; /* signal to noise of version 0.3.1, in dB */
} ScoreRecording;

enum { SCORE_RECORDINGS = 11 };
extern const ScoreRecording score_recordings[SCORE_RECORDINGS];

GBytes *score_import(GBytes *file, const ScoreKind *kind, GError **error);

typedef struct Score {
    double decibels, seconds;
} Score;

gboolean score_recording(const char *path, const ScoreKind *kind, Score *score, GError **error);
