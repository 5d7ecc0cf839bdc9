/* An hour of play on the emulated console, with 500 scene loads. */
#include <stdio.h>

#include "common/big_game.h"
#include "support/bench.h"

enum { SCENES = 5, LOADS = 500, FRAMES_EACH = 60 * 60 * 30 / LOADS };

int main(void)
{
    const char *project = test_folder();
    big_game_write(project, (BigGame){SCENES, SCENES, FRAMES_EACH});
    g_autofree char *few = g_strdup_printf("%d", 2 * SCENES * FRAMES_EACH);
    g_autofree char *all = g_strdup_printf("%d", LOADS * FRAMES_EACH);
    g_free(bench_trigon("build", project, NULL).out);
    g_auto(BenchRun) brief = bench_trigon("run", project, "--headless", "--frames", few, NULL);
    g_auto(BenchRun) hour = bench_trigon("run", project, "--headless", "--frames", all, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(hour.out), "\n", -1);
    test_require(g_strv_length(lines) == LOADS, "play every scene");
    int differing = 0;
    for (int i = SCENES; i < LOADS; i++) {
        differing += !g_str_equal(lines[i], lines[i - SCENES]);
    }
    printf("soak: in an hour with %d loads, %d scenes ended with another Lua heap than the time "
           "before; `trigon run` held %.0f MB, against %.0f MB after %d loads\n",
           LOADS, differing, hour.megabytes, brief.megabytes, 2 * SCENES);
    return differing != 0;
}
