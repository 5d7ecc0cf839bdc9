/* How long the editor takes to open the example, or the project that is named: from the start of
 * its process to its first frame, and to the first that shows the scene. The process is this
 * program again, which links and does all that trigon-editor does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/screen.h"
#include "editor/scene/panel.h"
#include "editor/shell/application.h"
#include "project/files.h"
#include "project/system.h"
#include "support/bench.h"

enum { TRIES = 5 };

typedef enum Moment { MOMENT_WINDOW, MOMENT_SCENE, MOMENT_CPU, MOMENT_COUNT } Moment;

static void on_painted(Editor *editor)
{
    static gint64 first;
    first = first != 0 ? first : g_get_monotonic_time();
    Lens lens;
    if (scene_panel_lens(editor, &lens)) {
        printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %.0f\n", first, g_get_monotonic_time(),
               (double)clock() * G_USEC_PER_SEC / CLOCKS_PER_SEC);
        (void)fflush(stdout);
        _Exit(0);
    }
}

static _Noreturn void be_the_editor(const char *project)
{
    test_require(application_start(NULL), "open the display");
    GtkWindow *editor = application_open(project, NULL);
    test_require(editor != NULL, "open the project");
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(editor)), "after-paint",
                             G_CALLBACK(on_painted), editor);
    for (;;) {
        g_main_context_iteration(NULL, TRUE);
    }
}

static void measure(const char *project, const char *what, gboolean imported)
{
    g_autofree char *self = system_program("bench_editor_open");
    g_autofree char *library = g_build_filename(project, "Library", NULL);
    double seconds[MOMENT_COUNT][TRIES];
    for (int i = 0; i < TRIES; i++) {
        if (!imported) {
            files_remove_tree(library);
        }
        g_autofree char *out = NULL;
        gint64 start = g_get_monotonic_time();
        test_require(g_spawn_sync(NULL, (char **)(const char *[]){self, "--open", project, NULL},
                                  NULL, 0, NULL, NULL, &out, NULL, NULL, NULL) &&
                         *out != '\0',
                     "run the editor");
        char *at = out;
        for (Moment moment = 0; moment < MOMENT_COUNT; moment++) {
            gint64 since = moment == MOMENT_CPU ? 0 : start;
            seconds[moment][i] = (double)(g_ascii_strtoll(at, &at, 10) - since) / G_USEC_PER_SEC;
        }
    }
    printf("  %-18s window %.2f s, scene %.2f s; %.2f s of CPU in its own process\n", what,
           bench_median(seconds[MOMENT_WINDOW], TRIES), bench_median(seconds[MOMENT_SCENE], TRIES),
           bench_median(seconds[MOMENT_CPU], TRIES));
}

int main(int count, char **words)
{
    if (count == 3 && strcmp(words[1], "--open") == 0) {
        be_the_editor(words[2]);
    }
    const char *project = test_copy_project(count > 1 ? words[1] : TEST_EXAMPLE);
    test_screen();
    printf("Opening the editor, the median of %d\n", TRIES);
    measure(project, "the first time", FALSE);
    measure(project, "with its Library/", TRUE);
    return 0;
}
