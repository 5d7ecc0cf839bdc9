/* Runs a disc on the emulated console, inside the test program. One console runs at a time. */
#pragma once

#include "player/emulator/core.h"

typedef struct TestConsole {
    Core *core;      /* for the screen and the pads */
    GString *log;    /* all MONITOR_LOG records so far */
    GString *errors; /* all MONITOR_WARNING, MONITOR_ERROR and MONITOR_FATAL records */
    GArray *sound;   /* of int16_t: all since power-on, at 44.1 kHz, left and right in turn */
    unsigned video_frames;
} TestConsole;

/* Switches on, but runs nothing yet. A console that a failed test has left on is stopped. */
TestConsole *test_console_start(const char *cue);
void test_console_stop(TestConsole *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestConsole, test_console_stop)

void test_console_run(TestConsole *console, unsigned video_frames);

/* Runs until the log holds `text`. Fails the test if that takes a minute of the console's time. */
void test_console_run_until(TestConsole *console, const char *text);

/* Starts, runs until the log holds `text`, and then on until what was drawn is on the screen. */
TestConsole *test_console_boot(const char *cue, const char *text);
