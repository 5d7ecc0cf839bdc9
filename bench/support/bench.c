#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for wait4
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "project/files.h"
#include "project/system.h"

void bench_require(gboolean done, const char *what)
{
    if (!done) {
        g_printerr("The benchmark cannot %s.\n", what);
        exit(1);
    }
}

static char *scratch;

static void remove_scratch(void)
{
    if (g_getenv("TRIGON_KEEP") != NULL) {
        g_printerr("Kept %s\n", scratch);
    } else {
        files_remove_tree(scratch);
    }
}

const char *bench_folder(void)
{
    static int count;
    if (scratch == NULL) {
        scratch = g_dir_make_tmp("trigon-bench-XXXXXX", NULL);
        bench_require(scratch != NULL && atexit(remove_scratch) == 0, "make a folder");
    }
    g_autofree char *folder = g_strdup_printf("%s/%d", scratch, ++count);
    bench_require(files_make_folder(folder, NULL), "make a folder");
    return g_intern_string(folder);
}

static void copy_tree(const char *from, const char *to, const char *name)
{
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *copy = g_build_filename(to, name, NULL);
    g_autoptr(GBytes) bytes = files_read(source, NULL);
    bench_require(bytes == NULL || files_write(copy, bytes, FILES_GENERATED, NULL), "copy a file");
    g_autoptr(GPtrArray) names = files_list(source);
    for (guint i = 0; i < names->len; i++) {
        copy_tree(source, copy, names->pdata[i]);
    }
}

const char *bench_copy(const char *project)
{
    const char *from = project != NULL ? project : TRIGON_ROOT "/examples/island";
    const char *copy = bench_folder();
    copy_tree(from, copy, "project.json");
    copy_tree(from, copy, "Assets");
    return copy;
}

void bench_write(const char *project, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_build_filename(project, name, NULL);
    bench_require(files_write_text(path, g_strdelimit(text, "'", '"'), FILES_GENERATED, NULL),
                  "write a file");
}

void bench_write_settings(const char *project, const char *members)
{
    bench_write(project, "project.json",
                "{'version': 1, 'name': 'Bench', 'startScene': 'Main'%s%s}",
                *members != '\0' ? ", " : "", members);
}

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
    bench_require(g_spawn_async_with_pipes(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                           NULL, NULL, &child, NULL, &out, NULL, NULL),
                  "start `trigon`");
    BenchRun run = {.out = read_all(out)};
    int status = 1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    bench_require(status == 0, "run `trigon` to its end");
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

double bench_stat(json_t *stats, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key != NULL; key++) {
        stats = json_object_get(stats, *key);
    }
    bench_require(json_is_number(stats), "find a figure in the stats");
    return json_number_value(stats);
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
