/* What the benchmarks share: scratch projects, and running `trigon` on them. Whatever fails ends
 * the program. */
#pragma once

#include "project/document.h"

enum { BENCH_FRAME_CYCLES = 1132242 }; /* at 30 frames a second */

void bench_require(gboolean done, const char *what);

/* A new empty folder, removed when the program ends. Setting TRIGON_KEEP keeps and prints it. */
const char *bench_folder(void);

/* A new folder with the sources of a project, or with NULL those of the example. */
const char *bench_copy(const char *project);

/* Writes `project`/`name`, with double quotes for single ones. */
void bench_write(const char *project, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Writes a project.json whose first scene is Main, with more members or "". */
void bench_write_settings(const char *project, const char *members);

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

/* A number in them, such as "frames_late" or "cycles.script". */
double bench_stat(json_t *stats, const char *path);

/* Sorts the values. */
double bench_median(double *values, size_t count);
