#include "common/screen.h"

#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>

#include "common/scratch.h"

static void end_with_parent(G_GNUC_UNUSED void *user)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static char *start_server(void)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    /* Without -noreset it starts afresh whenever its last client goes, and drops the next. */
    g_autoptr(GSubprocess) server =
        g_subprocess_launcher_spawn(launcher, NULL, "Xvfb", "-displayfd", "1", "-noreset",
                                    "-nolisten", "tcp", "-screen", "0", "1366x768x24", NULL);
    test_require(server != NULL, "start Xvfb");
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    test_require(number != NULL, "get a display from Xvfb");
    return g_strconcat(":", number, NULL);
}

void test_screen(void)
{
    g_autofree char *display = start_server();
    const char *const environment[][2] = {
        {"DISPLAY", display},
        {"HOME", test_folder()}, /* only what is on its disk goes to its trash */
        {"XDG_CONFIG_HOME", test_folder()},
        {"XDG_DATA_HOME", test_folder()},
        {"XDG_STATE_HOME", test_folder()},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        /* In other locales SDL writes titles in an encoding that xdotool cannot read. */
        {"LC_ALL", "C"},
        {"GDK_BACKEND", "x11"},
        {"GTK_A11Y", "none"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GIO_USE_VFS", "local"},
        {"ADW_DISABLE_PORTAL", "1"},
        {"SDL_VIDEODRIVER", "x11"},
        {"SDL_RENDER_DRIVER", "software"},
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        {"SDL_AUDIODRIVER", "dummy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(environment); i++) {
        g_setenv(environment[i][0], environment[i][1], TRUE);
    }
}
