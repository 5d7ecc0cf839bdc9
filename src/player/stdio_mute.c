/* GLib has no dup, but every C library that Trigon is meant for does. */
// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's own switch
#define _POSIX_C_SOURCE 200809L
#include "player/stdio_mute.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>

#ifdef G_OS_WIN32
#include <io.h>
#define NULL_DEVICE "NUL"
#else
#include <unistd.h>
#define NULL_DEVICE "/dev/null"
#endif

/* What hosted code leaks is not ours to mend, and has no name left once that code is unloaded. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORE_LEAKS(ignore) ((ignore) ? __lsan_disable() : __lsan_enable())
#else
#define IGNORE_LEAKS(ignore) ((void)0)
#endif

enum { STREAM_COUNT = 2, FIRST_STREAM = 1 };

static bool shut;
static int saved[STREAM_COUNT];

static void flush(void)
{
    (void)fflush(stdout);
    (void)fflush(stderr);
}

void stdio_mute_begin(void)
{
    flush();
    int null = g_open(NULL_DEVICE, O_WRONLY, 0);
    for (int i = 0; i < STREAM_COUNT; i++) {
        saved[i] = dup(FIRST_STREAM + i);
        dup2(null, FIRST_STREAM + i);
    }
    close(null);
    IGNORE_LEAKS(TRUE);
    shut = true;
}

bool stdio_mute_end(void)
{
    if (!shut) {
        return false;
    }
    shut = false;
    IGNORE_LEAKS(FALSE);
    flush();
    for (int i = 0; i < STREAM_COUNT; i++) {
        dup2(saved[i], FIRST_STREAM + i);
        close(saved[i]);
    }
    return true;
}
