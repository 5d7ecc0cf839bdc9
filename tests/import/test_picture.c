#include <string.h>

#include "support/art.h"

static Picture *paint(guint width, guint height, ArtPainter *painter,
                      const PictureSettings *settings)
{
    const char *folder = test_folder();
    art_write_picture(folder, "a.png", width, height, painter);
    return art_import_picture(folder, "a.png", settings);
}

static char *import_error(const char *folder, const char *path)
{
    g_autoptr(GError) error = NULL;
    assert_null(picture_import(art_job(folder, path), &PICTURE_DEFAULTS, &error));
    assert_true(g_str_has_prefix(error->message, path));
    return g_strdup(error->message);
}

/* The colours near the corners, in reading order, as the letters of art_quarters' colours. */
static void assert_corners(const Picture *picture, const char *expected)
{
    char seen[5] = "";
    for (guint i = 0; i < 4; i++) {
        guint color =
            picture_color(picture, i % 2 * (picture->width - 1), i / 2 * (picture->height - 1));
        seen[i] = "-RGYB???"[(color >> 4 & 1) | (color >> 8 & 2) | (color >> 12 & 4)];
    }
    assert_string_equal(seen, expected);
}

static const char *const FILES[] = {"a.png", "a.jpg", "a.tga", "a.bmp"};

TEST(every_format_comes_out_upright_at_any_size)
{
    const char *folder = test_folder();
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        for (guint size = 2; size < 100; size *= 5) {
            art_write_picture(folder, FILES[i], size + 1, size, art_quarters);
            g_autoptr(Picture) picture = art_import_picture(folder, FILES[i], NULL);
            assert_int_equal(picture->width, size + 1);
            assert_int_equal(picture->height, size);
            assert_corners(picture, "RGBY");
        }
    }
}

TEST(photo_is_turned_as_its_exif_says)
{
    static const char *const expected[] = {"RGBY", "GRYB", "YBGR", "BYRG",
                                           "RBGY", "BRYG", "YGBR", "GYRB"};
    const char *folder = test_folder();
    art_write_picture(folder, "a.jpg", 32, 16, art_quarters);
    g_autoptr(GBytes) plain = test_read(folder, "a.jpg");
    for (guint8 turn = 1; turn <= 8; turn++) {
        guint8 motorola[] = "\xFF\xD8\xFF\xE1\0\x22"
                            "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0";
        guint8 intel[] = "\xFF\xD8\xFF\xE1\0\x22"
                         "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0";
        motorola[31] = intel[30] = turn;
        GByteArray *file = g_byte_array_new();
        g_byte_array_append(file, turn % 2 == 0 ? motorola : intel, sizeof intel);
        g_byte_array_append(file, (const guint8 *)g_bytes_get_data(plain, NULL) + 2,
                            (guint)g_bytes_get_size(plain) - 2);
        g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
        test_write_bytes(folder, "b.jpg", bytes);
        g_autoptr(Picture) picture = art_import_picture(folder, "b.jpg", NULL);
        assert_int_equal(picture->width, turn <= 4 ? 32 : 16);
        assert_corners(picture, expected[turn - 1]);
    }
}

TEST(large_picture_is_scaled_to_fit_in_proportion)
{
    g_autoptr(Picture) wide = paint(600, 150, art_quarters, NULL);
    assert_int_equal(wide->width, 256);
    assert_int_equal(wide->height, 64);
    g_autoptr(Picture) thin = paint(2, 3000, art_quarters, &(PictureSettings){.max_size = 8});
    assert_int_equal(thin->width, 1);
    assert_int_equal(thin->height, 8);
}

static guint32 hundred_colors(guint x, guint y, guint width, guint height)
{
    return art_noise(x * 10 / width, y * 10 / height, 10, 10);
}

TEST(depth_is_the_least_that_shows_the_picture)
{
    ArtPainter *const painters[] = {art_quarters, hundred_colors, art_noise};
    const guint bits[] = {4, 8, 15};
    for (guint i = 0; i < 3; i++) {
        g_autoptr(Picture) picture = paint(50, 50, painters[i], NULL);
        assert_int_equal(picture->bits, bits[i]);
        for (guint at = 0; i < 2 && at < 50 * 50; at++) {
            assert_int_equal(picture_color(picture, at % 50, at / 50),
                             art_color(painters[i](at % 50, at / 50, 50, 50) >> 8));
        }
        PictureSettings settings = {.max_size = 256, .depth = PICTURE_DEPTH_4 + (int)i};
        g_autoptr(Picture) forced = paint(50, 50, painters[2 - i], &settings);
        assert_int_equal(forced->bits, bits[i]);
    }
}

TEST(scaled_swatches_gain_no_mixed_colours)
{
    g_autoptr(Picture) picture = paint(330, 330, hundred_colors, NULL);
    assert_int_equal(picture->bits, 8);
    assert_int_equal(picture->palette_size, 100);
    for (guint i = 0; i < 100; i++) {
        guint x = i % 10 * 256 / 10 + 12;
        guint y = i / 10 * 256 / 10 + 12;
        assert_int_equal(picture_color(picture, x, y),
                         art_color(hundred_colors(x, y, 256, 256) >> 8));
    }
}

/* Bright noise within a slanted edge, on transparent black. */
static guint32 bright_cut_out(guint x, guint y, guint width, guint height)
{
    return x * 3 < y * 2 ? 0 : art_noise(x, y, width, height) | 0xE0E0E000;
}

TEST(scaled_cut_out_has_no_dark_fringe)
{
    PictureSettings settings = {.max_size = 50, .alpha_cutoff = 0.2};
    g_autoptr(Picture) picture = paint(170, 170, bright_cut_out, &settings);
    assert_int_equal(picture_color(picture, 0, 49), 0);
    assert_int_not_equal(picture_color(picture, 49, 0), 0);
    for (guint i = 0; i < 50 * 50; i++) {
        guint16 color = picture_color(picture, i % 50, i / 50);
        assert_true(color == 0 || (color & 31) >= 27);
    }
}

static guint32 fading_black(guint x, G_GNUC_UNUSED guint y, guint width, G_GNUC_UNUSED guint height)
{
    return x * 255 / (width - 1);
}

TEST(black_is_opaque_and_low_alpha_is_cut_out_at_every_depth)
{
    for (int depth = PICTURE_DEPTH_AUTO; depth <= PICTURE_DEPTH_15; depth++) {
        PictureSettings settings = {.max_size = 256, .depth = depth, .alpha_cutoff = 0.25 * depth};
        g_autoptr(Picture) picture = paint(16, 1, fading_black, &settings);
        for (guint x = 0; x < 16; x++) {
            assert_int_equal(picture_color(picture, x, 0), (int)x < 4 * depth ? 0 : PICTURE_OPAQUE);
        }
    }
}

TEST(picture_that_is_all_cut_out_gets_a_warning)
{
    const char *folder = test_folder();
    art_write_picture(folder, "a.png", 1000, 1, fading_black);
    ImportJob *job = art_job(folder, "a.png");
    g_autoptr(GBytes) artifact =
        picture_import(job, &(PictureSettings){.max_size = 8, .alpha_cutoff = 1.5}, NULL);
    assert_non_null(artifact);
    assert_int_equal(job->warnings->len, 1);
    assert_contains(job->warnings->pdata[0], "a.png: the whole picture is cut out");
}

static guint32 between_two_greys(G_GNUC_UNUSED guint x, G_GNUC_UNUSED guint y,
                                 G_GNUC_UNUSED guint width, G_GNUC_UNUSED guint height)
{
    return 0x676767FF; /* 12.52 of 31 */
}

TEST(dithering_keeps_the_mean_of_a_colour_between_steps)
{
    for (int dither = PICTURE_DITHER_AUTO; dither <= PICTURE_DITHER_OFF; dither++) {
        PictureSettings settings = {.max_size = 256, .depth = PICTURE_DEPTH_15, .dither = dither};
        g_autoptr(Picture) picture = paint(20, 20, between_two_greys, &settings);
        guint sum = 0;
        for (guint i = 0; i < 400; i++) {
            sum += picture_color(picture, i % 20, i / 20) & 31U;
        }
        if (dither == PICTURE_DITHER_ON) {
            assert_in_range(sum, 4950, 5070);
        } else {
            assert_int_equal(sum, 13 * 400);
        }
    }
}

TEST(empty_foreign_and_cut_short_files_are_errors)
{
    const char *folder = test_folder();
    test_write(folder, "empty.png", "");
    g_autofree char *empty = import_error(folder, "empty.png");
    assert_contains(empty, "empty");
    test_write(folder, "text.png", "<html>Not found</html>");
    g_autofree char *foreign = import_error(folder, "text.png");
    assert_contains(foreign, "save it as PNG");
    static const char huge[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0\x08\2\0\0\0crc.";
    test_write_bytes(folder, "huge.png", test_keep(g_bytes_new(huge, sizeof huge)));
    assert_contains(test_keep(import_error(folder, "huge.png")), "scale it to 16384");
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        art_write_picture(folder, FILES[i], 40, 40, art_noise);
        g_autoptr(GBytes) whole = test_read(folder, FILES[i]);
        gsize size = g_bytes_get_size(whole);
        const gsize sizes[] = {size / 2, size - 20};
        for (guint cut = 0; cut < 2; cut++) {
            g_autoptr(GBytes) part = g_bytes_new_from_bytes(whole, 0, sizes[cut]);
            test_write_bytes(folder, FILES[i], part);
            g_autofree char *message = import_error(folder, FILES[i]);
            assert_contains(message, "cut short");
        }
    }
}

TEST(damaged_artifact_does_not_load)
{
    g_autoptr(Picture) picture = paint(8, 8, art_quarters, NULL);
    g_autoptr(GBytes) whole = g_variant_get_data_as_bytes(picture->artifact);
    for (gsize size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(whole, 0, size);
        assert_null(picture_load(part));
    }
}

static guint32 clear_black_red(guint x, G_GNUC_UNUSED guint y, G_GNUC_UNUSED guint width,
                               G_GNUC_UNUSED guint height)
{
    return x == 0 ? 0 : x == 1 ? 0x000000FF : 0xFF0000FF;
}

TEST(tim_holds_the_palette_and_the_texels)
{
    static const guint16 indexed[] = {0x10, 0,      8,    0,         44, 0,   640, 480, 16, 1,
                                      0,    0x8000, 0x1F, [26] = 14, 0,  640, 0,   1,   1,  0x0210};
    static const guint16 direct[] = {0x10, 0, 2, 0, 18, 0, 640, 0, 3, 1, 0, 0x8000, 0x1F};
    g_autoptr(Picture) small = paint(3, 1, clear_black_red, NULL);
    g_autoptr(GBytes) first = picture_to_tim(small);
    assert_int_equal(g_bytes_get_size(first), sizeof indexed);
    assert_memory_equal(g_bytes_get_data(first, NULL), indexed, sizeof indexed);
    g_autoptr(Picture) deep =
        paint(3, 1, clear_black_red,
              &(PictureSettings){.max_size = 256, .depth = PICTURE_DEPTH_15, .alpha_cutoff = 0.5});
    g_autoptr(GBytes) second = picture_to_tim(deep);
    assert_int_equal(g_bytes_get_size(second), sizeof direct);
    assert_memory_equal(g_bytes_get_data(second, NULL), direct, sizeof direct);
}

TEST(sample_pictures_get_a_fitting_size_and_depth)
{
    static const struct {
        const char *path;
        guint width, height, bits;
        gboolean corner_cut_out;
    } samples[] = {
        {"bark.jpg", 256, 256, 8, FALSE},          {"brick_grey.png", 256, 256, 4, FALSE},
        {"chelsea_photo.png", 256, 170, 8, FALSE}, {"coin_alpha.png", 128, 128, 4, TRUE},
        {"rgba16.png", 32, 32, 8, TRUE},           {"rgba32.bmp", 32, 32, 8, TRUE},
        {"rle_alpha.tga", 64, 64, 8, TRUE},        {"rocket_photo.jpg", 256, 171, 8, FALSE},
        {"worm_palette.png", 256, 12, 4, TRUE},    {"scifi_decal_alpha.png", 256, 256, 8, TRUE},
    };
    const char *folder = test_path(test_assets(), "textures");
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(Picture) picture = art_import_picture(folder, samples[i].path, NULL);
        assert_int_equal(picture->width, samples[i].width);
        assert_int_equal(picture->height, samples[i].height);
        assert_int_equal(picture->bits, samples[i].bits);
        assert_int_equal(picture_color(picture, 0, 0) == 0, samples[i].corner_cut_out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_comes_out_upright_at_any_size),
        cmocka_unit_test(photo_is_turned_as_its_exif_says),
        cmocka_unit_test(large_picture_is_scaled_to_fit_in_proportion),
        cmocka_unit_test(depth_is_the_least_that_shows_the_picture),
        cmocka_unit_test(scaled_swatches_gain_no_mixed_colours),
        cmocka_unit_test(scaled_cut_out_has_no_dark_fringe),
        cmocka_unit_test(black_is_opaque_and_low_alpha_is_cut_out_at_every_depth),
        cmocka_unit_test(picture_that_is_all_cut_out_gets_a_warning),
        cmocka_unit_test(dithering_keeps_the_mean_of_a_colour_between_steps),
        cmocka_unit_test(empty_foreign_and_cut_short_files_are_errors),
        cmocka_unit_test(damaged_artifact_does_not_load),
        cmocka_unit_test(tim_holds_the_palette_and_the_texels),
        cmocka_unit_test(sample_pictures_get_a_fitting_size_and_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
