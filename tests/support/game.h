/* Whole games for tests: write a project, then run it through the `trigon` command on the emulated
 * console, in Play Mode, or on both with their results held equal. Results last until the program
 * ends. */
#pragma once

#include "support/test.h"

/* A project named Test, whose scene Main holds `objects`: JSON objects with commas between. */
const char *test_project(const char *objects);

/* One with an object "Main", whose script Assets/main.lua is `lua`. */
const char *test_script_project(const char *lua);

const TestCommand *test_build(const char *project);

typedef struct TestOptions {
    int frames;           /* by default 2 */
    const char *input;    /* the text of an input file */
    const char *card;     /* a card's path; by default an empty card for each run */
    int status;           /* the exit status to insist on */
    const char *extra[5]; /* more words for the command */
    gboolean logs_differ; /* for test_both: the game logs what a device reports in real time */
} TestOptions;

typedef struct TestGame {
    const char *log, *errors;
    json_t *stats;
    const char *screenshot, *audio; /* paths of a PNG and a WAV */
    int width, height;
    guint8 *pixels;              /* red, green and blue */
    const struct TestGame *play; /* from test_both: the same in Play Mode */
} TestGame;

/* The arguments after the project are designated initializers of TestOptions, or 0. test_run also
 * takes a cue sheet. test_both returns the console's run, after checking that Play Mode gives the
 * same log, the same errors and the same picture. */
#define test_run(project, ...) test_game("run", project, &(TestOptions){__VA_ARGS__})
#define test_play(project, ...) test_game("play", project, &(TestOptions){__VA_ARGS__})
#define test_both(project, ...) test_game_parity(project, &(TestOptions){__VA_ARGS__})
const TestGame *test_game(const char *command, const char *project, const TestOptions *options);
const TestGame *test_game_parity(const char *project, const TestOptions *options);

/* A number in the stats, such as "frames" or "cycles.script". */
double test_stat(const TestGame *game, const char *path);

/* 0xRRGGBB. */
guint32 test_pixel(const TestGame *game, int x, int y);

/* The most that any channel differs by. */
int test_color_distance(guint32 a, guint32 b);

/* Whether two colours are the same but for dithering and five-bit channels. */
gboolean test_color_near(guint32 a, guint32 b);

/* How many pixels are near `color`. */
int test_count_pixels(const TestGame *game, guint32 color);

#define assert_pixel(game, x, y, color) test_assert_pixel(game, x, y, color, __FILE__, __LINE__)
void test_assert_pixel(const TestGame *game, int x, int y, guint32 color, const char *file,
                       int line);
