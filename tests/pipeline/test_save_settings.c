/* A project's save settings, as file name, title frame and icon. */
#include <stb_image_write.h>
#include <string.h>

#include "pipeline/save_settings.h"
#include "project/card_title.h"
#include "support/test.h"

static SaveSettings compile(SaveSource source)
{
    g_autoptr(GError) error = NULL;
    SaveSettings settings;
    source.project_name = source.project_name != NULL ? source.project_name : "Demo";
    save_settings_compile(&source, &settings, &error);
    assert_no_error(error);
    return settings;
}

static void assert_rejected(SaveSource source, const char *message)
{
    g_autoptr(GError) error = NULL;
    source.project_name = "Demo";
    assert_false(save_settings_compile(&source, &(SaveSettings){0}, &error));
    assert_contains(error->message, message);
}

static void assert_title(SaveSource source, const char *expected)
{
    SaveSettings settings = compile(source);
    g_autofree char *title = card_title_decode(&settings.cover->title);
    assert_string_equal(title, expected);
}

/* The first square is red, the second green and the third blue, each with its top left quarter
 * cut out. */
static const char *write_strip(int width, int height)
{
    int side = MIN(width, height);
    g_autofree guint32 *pixels = g_new(guint32, (gsize)(width * height));
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        bool cut = x % side < side / 2 && y % side < side / 2;
        pixels[i] = cut ? 0 : 0xFF000000 | 0xFFU << (x / side + y / side) % 3 * 8;
    }
    const char *path = test_path(test_folder(), "icon.png");
    assert_true(stbi_write_png(path, width, height, 4, pixels, 0));
    return path;
}

static unsigned icon_color(const SaveSettings *settings, unsigned frame, unsigned x, unsigned y)
{
    unsigned pair = settings->cover[1 + frame].bytes[y * 8 + x / 2];
    return settings->cover->title.palette[pair >> x % 2 * 4 & 15];
}

TEST(the_file_is_named_by_region_and_id)
{
    assert_string_equal(compile((SaveSource){.id = "DEMO"}).file_name, "BADEMO");
    assert_string_equal(compile((SaveSource){.id = "A", .region = REGION_PAL}).file_name, "BEA");
    assert_string_equal(compile((SaveSource){.id = "A", .region = REGION_NTSC_J}).file_name, "BIA");
    assert_string_not_equal(compile((SaveSource){.project_name = "One"}).file_name,
                            compile((SaveSource){.project_name = "Two"}).file_name);
    g_autofree char *first = save_settings_new_id();
    g_autofree char *second = save_settings_new_id();
    assert_string_not_equal(first, second);
    assert_int_equal(strlen(compile((SaveSource){.id = first}).file_name), CARD_NAME_LENGTH);

    assert_rejected((SaveSource){.id = "MY GAME"}, "save.id \"MY GAME\" cannot name a file");
    assert_rejected((SaveSource){.id = "0123456789012345678"}, "up to 18");
}

TEST(the_title_is_full_width_shift_jis)
{
    SaveSettings settings = compile((SaveSource){.title = "Az 0ガ"});
    assert_memory_equal(settings.cover, "SC\x11\x01\x82\x60\x82\x9A\x81\x40\x82\x4F\x83\x4B", 15);
    assert_title((SaveSource){.title = "Zoë's <1-2> ~\\ 冒険"}, "Zoe’s <1-2> ~\\ 冒険");
    assert_rejected((SaveSource){.title = "Go 🦊"}, "save.title has \"🦊\" (U+1F98A)");
    assert_rejected((SaveSource){.title = "012345678901234567890123456789012"},
                    "save.title has 33 characters; shorten it to 32");
}

TEST(any_project_name_makes_a_title)
{
    assert_title((SaveSource){.project_name = "🦊012345678901234567890123456789012"},
                 "01234567890123456789012345678901");
    assert_title((SaveSource){.project_name = "🦊 한글"}, "Saved game");
}

TEST(a_strip_of_any_size_becomes_the_frames_of_the_icon)
{
    static const int sizes[][3] = {{16, 16, 1}, {48, 16, 3}, {64, 128, 2}, {16, 8, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        SaveSettings settings =
            compile((SaveSource){.icon = write_strip(sizes[i][0], sizes[i][1])});
        assert_int_equal(settings.cover->title.icon_flag, 0x10 + sizes[i][2]);
        for (unsigned frame = 0; frame < (unsigned)sizes[i][2]; frame++) {
            assert_int_equal(icon_color(&settings, frame, 7, 7), 0);
            assert_int_equal(icon_color(&settings, frame, 8, 7), 0x8000 | 31 << 5 * frame);
            assert_int_equal(icon_color(&settings, frame, 0, 8), 0x8000 | 31 << 5 * frame);
        }
    }
    assert_rejected((SaveSource){.icon = write_strip(20, 16)}, "is 20 by 16 pixels; use a square");
    assert_rejected((SaveSource){.icon = write_strip(64, 16)}, "two or three squares");
    assert_rejected((SaveSource){.icon = test_path(test_folder(), "none.png")},
                    "none.png: cannot read it");
}

TEST(there_is_a_default_icon)
{
    SaveSettings settings = compile((SaveSource){0});
    assert_int_equal(icon_color(&settings, 0, 0, 0), 0);
    assert_int_not_equal(icon_color(&settings, 0, 7, 6), icon_color(&settings, 0, 8, 6));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_is_named_by_region_and_id),
        cmocka_unit_test(the_title_is_full_width_shift_jis),
        cmocka_unit_test(any_project_name_makes_a_title),
        cmocka_unit_test(a_strip_of_any_size_becomes_the_frames_of_the_icon),
        cmocka_unit_test(there_is_a_default_icon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
