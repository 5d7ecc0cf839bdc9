#include "support/game.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { COLOR_TOLERANCE = 16 };

const char *test_project(const char *objects)
{
    const char *project = test_folder();
    test_project_settings(project, "");
    test_write_json(project, "Assets/Main.scene", "{'version': 1, 'objects': [\n%s]}", objects);
    return project;
}

const char *test_script_project(const char *lua)
{
    const char *project =
        test_project("{'name': 'Main', 'components': {'Script': {'script': 'Assets/main.lua'}}}");
    test_write(project, "Assets/main.lua", lua);
    return project;
}

const TestCommand *test_build(const char *project)
{
    return test_command(TRIGON_COMMAND, "build", project, NULL);
}

const TestGame *test_game(const char *command, const char *project, const TestOptions *options)
{
    const char *folder = test_folder();
    TestGame *game = test_keep(g_new0(TestGame, 1));
    game->screenshot = test_path(folder, "last.png");
    game->audio = test_path(folder, "sound.wav");
    const char *stats = test_path(folder, "stats.json");
    test_write(folder, "input.txt", options->input != NULL ? options->input : "");
    g_autofree char *frames = g_strdup_printf("%d", options->frames > 0 ? options->frames : 2);
    const char *const *extra = options->extra;
    const TestCommand *result =
        test_command(TRIGON_COMMAND, command, project, "--headless", "--frames", frames,
                     "--screenshot", game->screenshot, "--audio", game->audio, "--stats", stats,
                     "--input", test_path(folder, "input.txt"), "--card",
                     options->card != NULL ? options->card : test_path(folder, "card.mcr"),
                     extra[0], extra[1], extra[2], extra[3], extra[4], NULL);
    if (result->status != options->status) {
        fail_msg("`trigon %s` exited with %d, not %d:\n%s%s", command, result->status,
                 options->status, result->out, result->err);
    }
    game->log = result->out;
    game->errors = result->err;
    game->stats = json_load_file(stats, 0, NULL);
    game->pixels = stbi_load(game->screenshot, &game->width, &game->height, NULL, 3);
    return game;
}

/* Without the lines that tell of progress, which depend on the machine's speed. */
static char *lasting_errors(const TestGame *game)
{
    g_autoptr(GRegex) progress = g_regex_new("^.*\\.\\.\\. \\d+%\n", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(progress, game->errors, -1, 0, "", 0, NULL);
}

const TestGame *test_game_parity(const char *project, const TestOptions *options)
{
    TestOptions for_play = *options;
    if (options->card != NULL) {
        const char *folder = test_folder();
        for_play.card = test_path(folder, "card.mcr");
        if (g_file_test(options->card, G_FILE_TEST_EXISTS)) {
            g_autoptr(GBytes) card = test_read(options->card, "");
            test_write_bytes(folder, "card.mcr", card);
        }
    }
    const TestGame *play = test_game("play", project, &for_play);
    TestGame *console = (TestGame *)test_game("run", project, options);
    console->play = play;
    if (!options->logs_differ) {
        assert_string_equal(play->log, console->log);
    }
    g_autofree char *play_errors = lasting_errors(play);
    g_autofree char *console_errors = lasting_errors(console);
    assert_string_equal(play_errors, console_errors);
    assert_non_null(console->pixels);
    assert_int_equal(play->width, console->width);
    assert_int_equal(play->height, console->height);
    assert_memory_equal(play->pixels, console->pixels, (size_t)(play->width * play->height * 3));
    return console;
}

double test_stat(const TestGame *game, const char *path)
{
    return test_number(game->stats, path);
}

guint32 test_pixel(const TestGame *game, int x, int y)
{
    assert_true(x >= 0 && x < game->width && y >= 0 && y < game->height);
    const guint8 *pixel = &game->pixels[(y * game->width + x) * 3];
    return (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

int test_color_distance(guint32 a, guint32 b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        most = MAX(most, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    }
    return most;
}

gboolean test_color_near(guint32 a, guint32 b)
{
    return test_color_distance(a, b) <= COLOR_TOLERANCE;
}

int test_count_pixels(const TestGame *game, guint32 color)
{
    int count = 0;
    for (int i = 0; i < game->width * game->height; i++) {
        count += test_color_near(test_pixel(game, i % game->width, i / game->width), color);
    }
    return count;
}

void test_assert_pixel(const TestGame *game, int x, int y, guint32 color, const char *file,
                       int line)
{
    if (!test_color_near(test_pixel(game, x, y), color)) {
        print_error("The pixel at (%d, %d) is %06X, not %06X, in %s\n", x, y,
                    test_pixel(game, x, y), color, game->screenshot);
        _fail(file, line);
    }
}
