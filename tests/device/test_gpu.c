#include <string.h>

#include "device/desktop/gpu.h"
#include "programs/gpu_exercise.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

static void assert_same_picture(const Gpu *gpu, const Screen *console, uint32_t scene)
{
    g_auto(Screen) desktop = {0};
    screen_resize(&desktop, gpu_width(gpu), SCREEN_HEIGHT);
    gpu_read_screen(gpu, desktop.pixels);
    assert_int_equal(console->width, desktop.width);
    assert_int_equal(console->height, desktop.height);
    uint32_t changes = 0;
    for (uint32_t i = 0; i < desktop.width * desktop.height; i++) {
        if (desktop.pixels[i] != console->pixels[i]) {
            const char *folder = test_folder();
            screen_save_png(&desktop, test_path(folder, "desktop.png"), NULL);
            screen_save_png(console, test_path(folder, "console.png"), NULL);
            fail_msg("scene %u at %u, %u: %04x here, and %04x on the console", scene,
                     i % desktop.width, i / desktop.width, desktop.pixels[i], console->pixels[i]);
        }
        changes += i > 0 && desktop.pixels[i] != desktop.pixels[i - 1];
    }
    assert_true(changes > 10000);
}

static void compare_scenes(Region region, uint32_t count)
{
    g_autoptr(TestConsole) console = test_console_start(program_disc("gpu_exercise", region));
    g_autofree Exercise *exercise = g_new(Exercise, 1);
    Gpu *gpu = gpu_new(region == REGION_PAL);
    gpu_exercise_upload(exercise, gpu);
    for (uint32_t scene = 0; scene < count; scene++) {
        gpu_exercise_draw(exercise, gpu, scene);
        test_console_run_until(console, (const char[]){(char)('a' + scene), '\0'});
        if (gpu_is_pal(gpu) == (region == REGION_PAL)) {
            assert_same_picture(gpu, core_screen(console->core), scene);
        }
    }
    gpu_free(gpu);
}

TEST(random_commands_draw_every_pixel_as_on_the_console)
{
    compare_scenes(REGION_NTSC_U, EXERCISE_SCENES);
}

TEST(a_pal_console_shows_the_same_pixels_at_every_width)
{
    compare_scenes(REGION_PAL, EXERCISE_PAL_SCENES);
}

TEST(an_ordering_table_is_drawn_from_its_last_entry_to_its_first)
{
    struct {
        uint32_t table[4], near_fill[4], far_fill[4];
    } memory;
    Gpu *gpu = gpu_new(false);
    gpu_clear_table(gpu, memory.table, 4);
    memcpy(memory.near_fill,
           (uint32_t[]){3 << 24 | memory.table[0], GP0_FILL | 0xFF, 0, 1 << 16 | 16}, 16);
    memcpy(memory.far_fill,
           (uint32_t[]){3 << 24 | memory.table[2], GP0_FILL | 0xFF00, 0, 1 << 16 | 32}, 16);
    memory.table[0] = gpu_link(memory.near_fill);
    memory.table[2] = gpu_link(memory.far_fill);
    gpu_draw(gpu, memory.table, &memory.table[3]);
    assert_int_equal(gpu_vram(gpu)[15], 31);
    assert_int_equal(gpu_vram(gpu)[16], 31 << 5);
    assert_int_equal(gpu_vram(gpu)[32], 0);
    gpu_free(gpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_commands_draw_every_pixel_as_on_the_console),
        cmocka_unit_test(a_pal_console_shows_the_same_pixels_at_every_width),
        cmocka_unit_test(an_ordering_table_is_drawn_from_its_last_entry_to_its_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
