#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for wait4
#include "support/bench.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "project/system.h"

static char *read_all(int descriptor)
{
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(descriptor);
    g_io_channel_set_close_on_unref(channel, TRUE);
    char *text = NULL;
    g_io_channel_read_to_end(channel, &text, NULL, NULL);
    return text;
}

BenchRun bench_trigon(const char *command, ...)
{
    g_autofree char *program = system_program("trigon");
    const char *words[16] = {program, command};
    va_list arguments;
    va_start(arguments, command);
    for (size_t i = 2; (words[i] = va_arg(arguments, const char *)) != NULL; i++) {
    }
    va_end(arguments);

    gint64 start = g_get_monotonic_time();
    GPid child = 0;
    int out = -1;
    test_require(g_spawn_async_with_pipes(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                          NULL, NULL, &child, NULL, &out, NULL, NULL),
                 "start `trigon`");
    BenchRun run = {.out = read_all(out)};
    int status = 1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    test_require(status == 0, "run `trigon` to its end");
    run.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    run.megabytes = (double)usage.ru_maxrss / 1024;
    return run;
}

json_t *bench_stats(const char *project, int frames)
{
    g_autofree char *path = g_build_filename(project, "stats.json", NULL);
    g_autofree char *count = g_strdup_printf("%d", frames);
    g_free(
        bench_trigon("run", project, "--headless", "--frames", count, "--stats", path, NULL).out);
    return json_load_file(path, 0, NULL);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}
