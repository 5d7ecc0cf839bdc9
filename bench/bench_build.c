/* How long builds take: after an edit, with much music, and as a project grows. */
#include <stdio.h>
#include <string.h>

#include "common/big_game.h"
#include "project/files.h"
#include "support/bench.h"

enum { TRIES = 5, MUSIC_SECONDS = 30 * 60, GROWTH = 10 };

static void time_edit(const char *title, const char *project)
{
    g_free(bench_trigon("build", project, NULL).out);
    g_autofree char *folder = g_build_filename(project, "Assets", "Scripts", NULL);
    g_autoptr(GPtrArray) names = files_list(folder);
    guint first = 0;
    while (!g_str_has_suffix(names->pdata[first], ".lua")) {
        first++;
    }
    g_autofree char *path = g_build_filename(folder, names->pdata[first], NULL);
    g_autoptr(GBytes) source = files_read(path, NULL);
    double times[TRIES];
    for (int i = 0; i < TRIES; i++) {
        g_autofree char *edited =
            g_strdup_printf("local _ = %d %s", i, (const char *)g_bytes_get_data(source, NULL));
        test_require(files_write_text(path, edited, FILES_GENERATED, NULL), "edit a script");
        g_auto(BenchRun) run = bench_trigon("build", project, NULL);
        test_require(strstr(run.out, "(1 of ") != NULL, "import the script and nothing else");
        times[i] = run.seconds;
    }
    printf("build: a script's edit to a new disc, %s: %.2f s (required: under 0.5), and only the "
           "script is imported\n",
           title, bench_median(times, TRIES));
}

static void time_with_music(int tracks)
{
    const char *project = test_copy_project(TEST_EXAMPLE);
    for (int i = 0; i < tracks; i++) {
        g_autofree char *name = g_strdup_printf("Assets/long%d.wav", i);
        big_game_sound(project, name, (double)MUSIC_SECONDS / tracks, TRUE, (guint32)i);
    }
    g_autofree char *title = g_strdup_printf("with 30 minutes more of music, in tracks of %d",
                                             MUSIC_SECONDS / 60 / tracks);
    time_edit(title, project);
}

/* The first build of `large` against that of `small`. */
static void compare_sizes(const char *title, const char *small, const char *large)
{
    g_auto(BenchRun) one = bench_trigon("build", small, NULL);
    g_auto(BenchRun) many = bench_trigon("build", large, NULL);
    g_auto(BenchRun) again = bench_trigon("build", large, NULL);
    printf("build: %s: %.1f s and %.0f MB, which is %.1f and %.1f times those of a tenth of it; "
           "%.1f s with nothing changed\n",
           title, many.seconds, many.megabytes, many.seconds / one.seconds,
           many.megabytes / one.megabytes, again.seconds);
}

static const char *generated(int scenes, int tracks)
{
    const char *project = test_folder();
    big_game_write(project, (BigGame){scenes, tracks, 1});
    return project;
}

/* The example with more copies of its scenes, models and pictures. Each copy of a scene uses the
 * original's assets, and the other copies are imported all the same. */
static void multiply(const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes = files_read(path, NULL);
        multiply(path);
        for (int copy = 1; copy < GROWTH && bytes != NULL; copy++) {
            g_autofree char *to = g_strdup_printf("%s/copy %d of %s", folder, copy, name);
            test_require(files_write(to, bytes, FILES_GENERATED, NULL), "copy a file");
        }
    }
}

int main(void)
{
    time_edit("for the example", test_copy_project(TEST_EXAMPLE));
    time_with_music(10);
    time_with_music(3);
    time_with_music(1);

    const char *tenfold = test_copy_project(TEST_EXAMPLE);
    g_autofree char *assets = g_build_filename(tenfold, "Assets", NULL);
    multiply(assets);
    compare_sizes("ten times the example", test_copy_project(TEST_EXAMPLE), tenfold);
    compare_sizes("100 scenes, 2,000 assets and 64 tracks", generated(10, 6), generated(100, 64));
    return 0;
}
