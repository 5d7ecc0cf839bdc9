/* The quality and speed of the VAG and XA encoders. Fails if either misses its target. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/adpcm_score.h"
#include "common/scratch.h"
#include "project/files.h"

enum { TIMINGS = 3 };

/* The least CPU time that a whole import takes: reading, resampling and encoding. */
static gboolean time_import(const char *path, const ScoreKind *kind, double *seconds,
                            GError **error)
{
    g_autoptr(GBytes) file = files_read(path, error);
    *seconds = INFINITY;
    for (int i = 0; i < TIMINGS && file != NULL; i++) {
        clock_t start = clock();
        g_bytes_unref(score_import(file, kind, NULL));
        *seconds = fmin(*seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return file != NULL;
}

static gboolean run_kind(const char *folder, int index)
{
    const ScoreKind *kind = &score_kinds[index];
    double mean = 0, least = INFINITY, played = 0, spent = 0;
    printf("%-14s %8s %8s %8s\n", kind->name, "dB", "psxavenc", "gain");
    for (int i = 0; i < SCORE_RECORDINGS; i++) {
        const ScoreRecording *recording = &score_recordings[i];
        g_autofree char *path = g_strdup_printf("%s/%s.wav", folder, recording->name);
        g_autoptr(GError) error = NULL;
        Score score;
        double seconds = 0;
        if (!time_import(path, kind, &seconds, &error) ||
            !score_recording(path, kind, &score, &error)) {
            fprintf(stderr, "%s\n", error->message);
            return FALSE;
        }
        double gain = score.decibels - recording->psxavenc[index];
        printf("%-14s %8.2f %8.2f %+8.2f\n", recording->name, score.decibels,
               recording->psxavenc[index], gain);
        mean += gain / SCORE_RECORDINGS;
        least = fmin(least, gain);
        played += score.seconds;
        spent += seconds;
    }
    printf("mean gain %.2f dB (target %.1f), least %.2f dB (%.1f), %.0f times real time (%.0f)\n\n",
           mean, kind->least_mean_gain, least, SCORE_LEAST_GAIN, played / spent, kind->least_speed);
    return mean >= kind->least_mean_gain && least >= SCORE_LEAST_GAIN &&
           played / spent >= kind->least_speed;
}

int main(void)
{
    const char *assets = test_find_assets();
    if (assets == NULL) {
        puts("ADPCM: skipped, as there are no recordings; name their folder in TRIGON_TEST_ASSETS");
        return EXIT_SUCCESS;
    }
    const char *folder = test_path(assets, "audio");
    gboolean met = run_kind(folder, SCORE_VAG);
    met &= run_kind(folder, SCORE_XA);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
