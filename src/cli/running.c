#include "cli/running.h"

#include <errno.h>
#include <stdio.h>

static volatile sig_atomic_t interrupted;

void running_clear(Running *running)
{
    char *texts[] = {running->game,
                     running->input,
                     running->controls,
                     running->card_paths[0],
                     running->card_paths[1],
                     running->capture.recording,
                     running->capture.screenshot,
                     running->capture.audio,
                     running->capture.stats};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_clear_pointer(&running->window, window_close);
    g_clear_pointer(&running->cards, cards_free);
}

static bool is_same_path(const char *a, const char *b)
{
    g_autofree char *first = g_canonicalize_filename(a, NULL);
    g_autofree char *second = g_canonicalize_filename(b, NULL);
    return g_str_equal(first, second);
}

/* A recording may go over its own input, which has been read by then. */
static bool outputs_are_distinct(const Running *running, const CliCommand *command)
{
    const CapturePaths *capture = &running->capture;
    const char *const outputs[] = {capture->recording, capture->screenshot, capture->audio,
                                   capture->stats};
    const char *const files[] = {
        running->input,         capture->recording,     capture->screenshot,
        capture->audio,         capture->stats,         running->controls,
        running->card_paths[0], running->card_paths[1], running->game};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        for (size_t j = 0; outputs[i] != NULL && j < G_N_ELEMENTS(files); j++) {
            bool allowed = files[j] == NULL || files[j] == outputs[i] ||
                           (files[j] == running->input && outputs[i] == capture->recording);
            if (!allowed && is_same_path(files[j], outputs[i])) {
                cli_wrong_usage(
                    command,
                    "%s is named twice, and would be written over; give each option its own file",
                    outputs[i]);
                return false;
            }
        }
    }
    return true;
}

bool running_parse(Running *running, const CliCommand *command, char **words,
                   const GOptionEntry *own)
{
    g_autofree char *frames = NULL;
    const GOptionEntry shared[] = {
        {"headless", 0, 0, G_OPTION_ARG_NONE, &running->headless, "Run without a window", NULL},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &frames, "End with game frame N", "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &running->input,
         "Play the events in FILE, such as \"30 pad1 press cross\"", "FILE"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &running->capture.recording,
         "Write the run's input to FILE, for --input", "FILE"},
        {"card", 0, 0, G_OPTION_ARG_FILENAME, &running->card_paths[0],
         "The memory card in slot 1, by default DIR/Saves/card1.mcr", "FILE"},
        {"card2", 0, 0, G_OPTION_ARG_FILENAME, &running->card_paths[1],
         "The memory card in slot 2, by default DIR/Saves/card2.mcr", "FILE"},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &running->capture.screenshot,
         "Write the last frame's picture", "PNG"},
        {"audio", 0, 0, G_OPTION_ARG_FILENAME, &running->capture.audio, "Write the sound", "WAV"},
        {"stats", 0, 0, G_OPTION_ARG_FILENAME, &running->capture.stats, "Write the run's figures",
         "JSON"},
        {"overlay", 0, 0, G_OPTION_ARG_NONE, &running->overlay,
         "Show the profiler over the picture", NULL},
        {"controls", 0, 0, G_OPTION_ARG_FILENAME, &running->controls,
         "Change what keys and controllers do, by lines such as \"key z cross\"", "FILE"},
    };
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_array_append_vals(options, shared, G_N_ELEMENTS(shared));
    for (; own->long_name != NULL; own++) {
        g_array_append_vals(options, own, 1);
    }
    g_auto(GStrv) arguments =
        cli_parse(command, words, &g_array_index(options, GOptionEntry, 0), 1, 1);
    if (arguments == NULL) {
        return false;
    }
    guint64 count = 0;
    if (frames != NULL && !g_ascii_string_to_unsigned(frames, 10, 1, INT32_MAX, &count, NULL)) {
        cli_wrong_usage(command, "--frames takes a whole number from 1 up, not \"%s\"", frames);
        return false;
    }
    running->frames = (uint32_t)count;
    running->game = g_strdup(arguments[0]);
    return outputs_are_distinct(running, command);
}

bool running_open(Running *running)
{
    g_autoptr(GError) error = NULL;
    running->cards = cards_open(running->game, running->card_paths, &error);
    if (error == NULL && !running->headless) {
        running->window = window_open(running->controls, &error);
    }
    if (error != NULL) {
        cli_fail("%s", error->message);
    }
    return error == NULL;
}

/* Flushed at once, for whoever follows a running game through a pipe. When they go, the run ends,
 * and that is no failure. */
static void print_text(G_GNUC_UNUSED void *user, MonitorKind kind, const char *text, size_t size)
{
    (void)fwrite(text, 1, size, kind == MONITOR_LOG ? stdout : stderr);
    (void)fflush(stdout);
    if (ferror(stdout)) {
        interrupted = 1;
        if (errno == EPIPE) {
            clearerr(stdout);
        }
    }
}

/* `timeout` and some shells send a signal twice, and standard C forgets a handler that has run. */
static void on_signal(int number)
{
    (void)signal(number, on_signal);
    interrupted = 1;
}

/* So that cards and recordings are written. */
static void catch_signals(void)
{
    (void)signal(SIGINT, on_signal);
    (void)signal(SIGTERM, on_signal);
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN);
#endif
}

CliStatus running_go(Running *running, Machine *machine, const char *title)
{
    const LoopSetup setup = {
        .options = {running->frames, running->headless, running->input, running->capture,
                    running->overlay, running->profile, running->game},
        .frontend = running->window != NULL ? window_frontend(running->window, title) : NULL,
        .listener = {.text = print_text},
        .interrupted = &interrupted,
    };
    g_autoptr(GError) error = NULL;
    PlayerStatus outcome;
    catch_signals();
    if (!loop_run(machine, running->cards, &setup, &outcome, &error)) {
        return cli_fail("%s", error->message);
    }
    if (running->headless && !outcome.over && outcome.last_frame != 0) {
        return cli_fail("interrupted at frame %u of %u", outcome.frame, outcome.last_frame);
    }
    /* Or the person at the window might blame the emulator. */
    if (!running->headless && !running->profile && outcome.frames_late > outcome.frame / 100) {
        g_printerr(
            "%u of %u frames were late, as they would be on a console; --profile shows why\n",
            outcome.frames_late, outcome.frame);
    }
    return outcome.stopped || (running->headless && outcome.script_failed) ? CLI_FAILED
                                                                           : CLI_SUCCESS;
}
