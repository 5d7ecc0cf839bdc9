/* Runs `trigon` for the benchmarks, and measures it. Whatever fails ends the program. */
#pragma once

#include "common/scratch.h"

enum { BENCH_FRAME_CYCLES = 1132242 }; /* at 30 frames a second */

typedef struct BenchRun {
    double seconds;   /* by the clock on the wall */
    double megabytes; /* the most memory that it, or a worker, held */
    char *out;
} BenchRun;

static inline void bench_run_clear(BenchRun *run)
{
    g_free(run->out);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BenchRun, bench_run_clear)

/* Runs `trigon` with these words. */
BenchRun bench_trigon(const char *command, ...) G_GNUC_NULL_TERMINATED;

/* Runs a game on the emulated console, and returns its stats. */
json_t *bench_stats(const char *project, int frames);

/* Sorts the values. */
double bench_median(double *values, size_t count);
