#include "support/server.h"

#include <stdlib.h>

#include "support/child.h"
#include "support/test.h"

int test_server_start(void **server)
{
    *server = test_child_start((const char *[]){"Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                                "-screen", "0", "1366x768x24", NULL});
    TestChild *child = *server;
    /* It may print warnings before the number of its display. */
    const char *line = NULL;
    do {
        gsize start = child->seen;
        test_child_expect(child, "\n");
        line = child->output->str + start;
    } while (!g_ascii_isdigit(*line));
    g_autofree char *display = g_strdup_printf(":%ld", strtol(line, NULL, 10));
    g_setenv("DISPLAY", display, TRUE);
    /* In other locales SDL writes titles in an encoding that xdotool cannot read. */
    g_setenv("LC_ALL", "C", TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("SDL_RENDER_DRIVER", "software", TRUE);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_setenv("XDG_CONFIG_HOME", test_folder(), TRUE);
    return 0;
}

int test_server_stop(void **server)
{
    g_autoptr(TestChild) child = *server;
    test_child_interrupt(child);
    test_child_wait(child);
    return 0;
}
