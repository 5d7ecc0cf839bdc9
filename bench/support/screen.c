#include "support/screen.h"

#include <gio/gio.h>

#include "support/bench.h"

void bench_screen(void)
{
    GSubprocess *server = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "Xvfb",
        "-displayfd", "1", "-terminate", "-nolisten", "tcp", "-screen", "0", "1366x768x24", NULL);
    bench_require(server != NULL, "starting Xvfb");
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    bench_require(number != NULL, "starting Xvfb");
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("XDG_CONFIG_HOME", bench_folder(), TRUE);
    g_setenv("XDG_STATE_HOME", bench_folder(), TRUE);
}
