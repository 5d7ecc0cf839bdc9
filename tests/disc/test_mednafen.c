/* A second opinion on the disc, from an emulator that Trigon does not host. */
#include <string.h>

#include "common/screen.h"
#include "project/resource.h"
#include "support/game.h"

enum { ROM_SIZE = 512 * 1024, WIDTH = 320, HEIGHT = 240, FRAME_SIZE = WIDTH * HEIGHT * 3 };

/* Films the disc of the project `$2` into the folder `$1`, until the recorded sound shows that
 * ten seconds of the console's time have passed. Mednafen cannot be told to stop after so many
 * frames. */
static const char film[] =
    "cd \"$1\" || exit\n"
    "MEDNAFEN_HOME=$1 PATH=$PATH:/usr/games mednafen -psx.bios_sanity 0"
    "  -video.driver softfb -sound.driver dummy -sound.rate 48000 -psx.xscale 1 -psx.yscale 1"
    "  -psx.correct_aspect 0 -psx.h_overscan 0 -qtrecord.vcodec cscd -qtrecord film.mov"
    "  -soundrecord film.wav \"$2\"/Build/*.cue &\n"
    "until [ -f film.wav ] && [ \"$(wc -c <film.wav)\" -gt $((10 * 48000 * 4)) ]; do\n"
    "  kill -0 $! || exit\n"
    "  sleep 0.1\n"
    "done\n"
    "kill $! && wait $!\n";

/* The film is at twice the size, with a border. Each of the game's frames is in it twice. */
static const char to_game_frames[] = "framestep=2,crop=640:480:64:0,scale=320:240:flags=neighbor";

static GBytes *frames_from_mednafen(const char *project)
{
    const char *home = test_folder();
    g_autoptr(GBytes) code = resource_read("bootrom.bin");
    uint8_t *padded = g_malloc0(ROM_SIZE);
    memcpy(padded, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
    g_autoptr(GBytes) rom = g_bytes_new_take(padded, ROM_SIZE);
    test_write_bytes(home, "firmware/scph5501.bin", rom);

    const TestCommand *run = test_command("sh", "-c", film, "sh", home, project, NULL);
    if (run->status != 0) {
        fail_msg("Mednafen failed:\n%s%s", run->out, run->err);
    }
    const TestCommand *decode = test_command(
        "ffmpeg", "-nostdin", "-v", "error", "-i", test_path(home, "film.mov"), "-vf",
        to_game_frames, "-f", "rawvideo", "-pix_fmt", "rgb24", test_path(home, "frames"), NULL);
    assert_int_equal(decode->status, 0);
    return test_read(home, "frames");
}

static guint32 color_at(const uint8_t *pixel)
{
    return (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/* Mednafen rounds shades and texels a little otherwise than Beetle, which Play Mode follows. */
static size_t equal_pixels(const uint8_t *a, const uint8_t *b)
{
    size_t count = 0;
    for (size_t i = 0; i < FRAME_SIZE; i += 3) {
        count += (size_t)test_color_near(color_at(a + i), color_at(b + i));
    }
    return count;
}

TEST(the_example_boots_in_mednafen_and_shows_play_modes_picture)
{
    const char *project = test_copy_project(TEST_EXAMPLE);
    assert_int_equal(test_build(project)->status, 0);
    const TestGame *play = test_play(project, .frames = 10);
    assert_true(play->width == WIDTH && play->height == HEIGHT);

    g_autoptr(GBytes) frames = frames_from_mednafen(project);
    gsize size = 0;
    const uint8_t *pixels = g_bytes_get_data(frames, &size);
    size_t best = 0;
    for (gsize offset = 0; offset + FRAME_SIZE <= size; offset += FRAME_SIZE) {
        size_t equal = equal_pixels(pixels + offset, play->pixels);
        best = MAX(best, equal);
    }
    print_message("%zu of %d pixels are equal\n", best, WIDTH * HEIGHT);
    assert_true(best >= WIDTH * HEIGHT * 97 / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_boots_in_mednafen_and_shows_play_modes_picture),
    };
    test_screen();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
