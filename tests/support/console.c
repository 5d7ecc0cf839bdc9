#include "support/console.h"

#include <string.h>

#include "support/test.h"

enum { PATIENCE = 60 * 60, SETTLING = 2 };

static TestConsole *running;

TestConsole *test_console_start(const char *cue)
{
    if (running != NULL) {
        test_console_stop(running);
    }
    g_autoptr(GError) error = NULL;
    Core *core = core_open(&(CoreSetup){.cue = cue}, &error);
    assert_no_error(error);
    running = g_new(TestConsole, 1);
    *running = (TestConsole){
        .core = core,
        .log = g_string_new(""),
        .errors = g_string_new(""),
        .sound = g_array_new(FALSE, FALSE, sizeof(int16_t)),
    };
    return running;
}

void test_console_stop(TestConsole *console)
{
    core_close(console->core);
    g_string_free(console->log, TRUE);
    g_string_free(console->errors, TRUE);
    g_array_unref(console->sound);
    g_free(console);
    running = NULL;
}

static void collect(void *user, const MonitorRecord *record, const void *data)
{
    TestConsole *console = user;
    if (record->kind <= MONITOR_FATAL) {
        g_string_append_len(record->kind == MONITOR_LOG ? console->log : console->errors, data,
                            record->size);
    }
}

void test_console_run(TestConsole *console, unsigned video_frames)
{
    for (unsigned i = 0; i < video_frames; i++) {
        assert_true(core_run(console->core, collect, console));
        size_t pairs = 0;
        const int16_t *samples = core_sound(console->core, &pairs);
        g_array_append_vals(console->sound, samples, (guint)pairs * 2);
        console->video_frames++;
    }
}

void test_console_run_until(TestConsole *console, const char *text)
{
    for (unsigned i = 0; strstr(console->log->str, text) == NULL; i++) {
        if (i == PATIENCE) {
            fail_msg("The console never printed \"%s\". Its log:\n%s\nIts errors:\n%s", text,
                     console->log->str, console->errors->str);
        }
        test_console_run(console, 1);
    }
}

TestConsole *test_console_boot(const char *cue, const char *text)
{
    TestConsole *console = test_console_start(cue);
    test_console_run_until(console, text);
    test_console_run(console, SETTLING);
    return console;
}
