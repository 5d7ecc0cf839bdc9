/* What `run` and `play` share: their options, the window, the cards and the loop. */
#pragma once

#include "cli/cli.h"
#include "player/frontend/window.h"
#include "player/loop.h"

/* For --help. */
#define RUNNING_KEYS                                                                               \
    "Keys: arrows are the D-pad, WASD and IJKL the sticks, X cross, C circle, Z square,\n"         \
    "V triangle and Return start. P pauses, N runs one frame, F3 shows the profiler,\n"            \
    "and Escape quits."

/* All zeroes to begin with. */
typedef struct Running {
    char *game; /* the command's argument */
    char *input, *controls, *card_paths[CARD_SLOTS];
    CapturePaths capture;
    gboolean headless, overlay, profile;
    uint32_t frames;

    Window *window;
    Cards *cards;
} Running;

void running_clear(Running *running);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Running, running_clear)

/* Takes the shared options and the command's `own`. Returns false after saying what is wrong. */
bool running_parse(Running *running, const CliCommand *command, char **words,
                   const GOptionEntry *own);

/* Opens the cards and the window. Returns false after saying what is wrong. */
bool running_open(Running *running);

/* Runs the game on `machine`, and frees that. */
CliStatus running_go(Running *running, Machine *machine, const char *title);
