/* Panels, images and bars, and where they lie. */
#include "support/flat.h"

static const char *box(int x, int y, int width, int height)
{
    return test_keep(g_strdup_printf("%d,%d %dx%d", x, y, width, height));
}

TEST(anchors_and_nesting_hold_at_every_width)
{
    static const int widths[] = {256, 320, 368, 512, 640};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        flat_add("'children': [{'children': [{'components': {'Panel': "
                 "{'anchor': 'fill', 'x': 3, 'y': 2, 'color': [0, 1, 0]}}}]}]",
                 "'Panel': {'anchor': 'bottomRight', 'x': -8, 'y': -4, 'width': 40, 'height': 20, "
                 "'color': [1, 0, 0]}");
        flat_add("", "'Bar': {'anchor': 'center', 'width': 100, 'height': 10, 'value': 0.25, "
                     "'color': [0, 0, 1], 'trackColor': [1, 1, 0]}");
        flat_add("", "'Text': {'text': 'HH', 'anchor': 'topRight'}");
        g_autofree char *settings = g_strdup_printf("'screenWidth': %d, 'region': '%s'", widths[i],
                                                    i % 2 == 0 ? "PAL" : "NTSC-J");
        const TestGame *game = test_both(flat_project(settings, "print(UI.GetScreenSize())"), 0);
        int width = widths[i];
        int zoom = width >= 512 ? 2 : 1;
        g_autofree char *size = g_strdup_printf("%d\t240\n", width / zoom);
        assert_string_equal(game->log, size);
        assert_string_equal(flat_bounds(game, RED), box(width - 48 * zoom, 216, 40 * zoom, 20));
        assert_string_equal(flat_bounds(game, GREEN), box(width - 45 * zoom, 218, 34 * zoom, 16));
        assert_string_equal(flat_bounds(game, BLUE),
                            box(width / 2 - 50 * zoom, 115, 25 * zoom, 10));
        assert_string_equal(flat_bounds(game, YELLOW),
                            box(width / 2 - 25 * zoom, 115, 75 * zoom, 10));
        assert_string_equal(flat_bounds(game, WHITE), box(width - 12 * zoom, 3, 11 * zoom, 7));
        assert_int_equal(test_count_pixels(game, WHITE), 2 * 17 * zoom);
    }
}

TEST(a_picture_as_large_as_the_screen_is_exact_and_can_lie_behind_the_scene)
{
    static const int widths[] = {320, 640};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        flat_add("", "'Image': {'picture': 'Assets/title.png', 'anchor': 'fill', 'behind': true}");
        flat_add("'position': [0, -2, -4]", "'MeshRenderer': {'mesh': 'Assets/square.gltf'}");
        flat_add("", "'Camera': {}");
        g_autofree char *settings = g_strdup_printf("'screenWidth': %d", widths[i]);
        const char *project = flat_project(settings, NULL);
        art_write_gltf(project, "Assets/square.gltf", ART_ONE_SQUARE "'materials': [{}]");
        art_write_picture(project, "Assets/title.png", (guint)widths[i], 240, flat_speckle);
        const TestGame *game = test_both(project, 0);
        flat_assert_speckle(game, 0, 0, (FlatBox){0, 0, widths[i], 160}, 1, 1);
        for (int x = -20; x < 20; x++) {
            assert_pixel(game, widths[i] / 2 + x, 220, WHITE);
        }
    }
}

TEST(a_photograph_that_fills_the_screen_is_scaled_down_to_it)
{
    flat_add("", "'Image': {'picture': 'Assets/large.png', 'anchor': 'fill'}");
    const char *project = flat_project("", NULL);
    art_write_picture(project, "Assets/large.png", 1600, 1200, art_quarters);
    const TestGame *game = test_both(project, 0);
    assert_string_equal(flat_bounds(game, RED), "0,0 160x120");
    assert_string_equal(flat_bounds(game, YELLOW), "160,120 160x120");
}

TEST(a_thin_strip_stretches_far_beyond_the_screen)
{
    flat_add("", "'Image': {'picture': 'Assets/strip.png', 'x': -2000, 'width': 4000}");
    const char *project = flat_project("", NULL);
    art_write_picture(project, "Assets/strip.png", 1, 240, flat_speckle);
    flat_assert_speckle(test_both(project, 0), 0, 0, (FlatBox){0, 0, 1, 240}, 320, 1);
}

TEST(panels_blend_shade_and_slice_and_bars_fill_each_way)
{
    static const char panel[] = "'Panel': {'x': %d, 'width': 40, 'height': 40, %s}";
    static const char bar[] =
        "'Bar': {'x': %d, 'y': 50, 'width': 22, 'height': 22, 'border': 1, %s}";
    flat_add("", "'Panel': {'width': 80, 'height': 40, 'color': [1, 1, 1]}");
    flat_add("", panel, 0, "'color': [0, 0, 0], 'blend': 'average'");
    flat_add("", panel, 40, "'color': [0, 0, 0], 'blend': 'threeQuarters'");
    flat_add("", panel, 300, "'color': [1, 0, 0], 'gradient': 'right', 'endColor': [0, 0, 1]");
    flat_add("", "'Panel': {'x': 100, 'y': 100, 'width': 71, 'height': 53, 'border': 5, "
                 "'picture': 'Assets/frame.png'}");
    flat_add("", bar, 0, "'value': 0.25, 'direction': 'up', 'color': [1, 0, 0]");
    flat_add("", bar, 30, "'value': 0.001, 'direction': 'left', 'color': [0, 1, 0]");
    flat_add("", bar, 60, "'value': 0.999, 'direction': 'down', 'color': [0, 0, 1]");
    const char *project = flat_project("", NULL);
    art_write_picture(project, "Assets/frame.png", 16, 12, flat_speckle);
    const TestGame *game = test_both(project, 0);
    assert_pixel(game, 20, 20, 0x7B7B7B);
    assert_pixel(game, 60, 20, 0x393939);
    assert_pixel(game, 300, 20, RED);
    assert_pixel(game, 319, 20, 0x840078);
    flat_assert_speckle(game, 100, 100, (FlatBox){0, 0, 5, 5}, 1, 1);
    flat_assert_speckle(game, 166, 148, (FlatBox){11, 7, 5, 5}, 1, 1);
    static const int probes[][3] = {{10, 66, RED},      {10, 65, 0x313131}, {50, 60, GREEN},
                                    {49, 60, 0x313131}, {70, 69, BLUE},     {70, 70, 0x313131},
                                    {0, 50, WHITE},     {21, 60, WHITE}};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        assert_pixel(game, probes[i][0], probes[i][1], (guint32)probes[i][2]);
    }
}

TEST(scripts_change_widgets_and_sketch_for_one_frame)
{
    flat_add("'name': 'Box'", "'Panel': {}");
    flat_add("'name': 'Life'", "'Bar': {'y': 200, 'width': 100, 'height': 4, 'color': [0, 1, 0]}");
    flat_add("'name': 'Gone'", "'Panel': {}");
    const TestGame *game = test_both(
        flat_project(
            "",
            "local box, life = GameObject.Find('Box'), GameObject.Find('Life')\n"
            "function Start(id)\n"
            "  GameObject.SetActive(GameObject.Find('Gone'), false)\n"
            "  print(UI.GetSize(box))\n"
            "  UI.SetPosition(box, 10.4, 19.6) UI.SetSize(box, 30, 5) UI.SetColor(box, 2, 0, -1)\n"
            "  UI.SetValue(life, 0.5)\n"
            "  print(UI.GetValue(life), UI.GetPosition(box))\n"
            "  print(select(2, pcall(UI.SetValue, box, 1)))\n"
            "  print(select(2, pcall(UI.SetColor, id, 1, 1, 1)))\n"
            "  print(select(2, pcall(UI.DrawRect, 0, 0, 1, 1, 1, 1, 1, 'foggy')))\n"
            "end\n"
            "function Update()\n"
            "  if Time.GetFrame() == 1 then UI.DrawRect(0, 0, 320, 240) return end\n"
            "  for x = 0, 299 do UI.DrawRect(x, 100, 1, 2, 0, 0, 1) end\n"
            "  UI.DrawRect(-9000, 0, -5, 1e6)\n"
            "  UI.DrawText('H', 200, 150, 1, 1, 0, 'right')\n"
            "end\n"),
        .frames = 3);
    assert_contains(game->log, "320\t240\n0.5\t10\t20\n\"Box\" has no Bar");
    assert_contains(game->log, "\"Main\" has no Panel, Image, Bar, Menu or Text");
    assert_contains(game->log, "invalid option 'foggy'");
    assert_string_equal(flat_bounds(game, RED), "10,20 30x5");
    assert_string_equal(flat_bounds(game, GREEN), "0,200 50x4");
    assert_string_equal(flat_bounds(game, BLUE), "0,100 300x2");
    assert_string_equal(flat_bounds(game, YELLOW), "194,153 5x7");
    assert_int_equal(test_count_pixels(game, WHITE), 0);
}

TEST(ui_that_overflows_the_packets_is_reported)
{
    const TestGame *game =
        test_both(flat_project("'budgets': {'packets': 57344}",
                               "local row = string.rep('x', 50)\n"
                               "function Update() for i = 1, 60 do UI.DrawText(row, 0, i) end end"),
                  .status = 1);
    assert_contains(game->errors, "overflows its 57344 bytes of packets");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_and_nesting_hold_at_every_width),
        cmocka_unit_test(a_picture_as_large_as_the_screen_is_exact_and_can_lie_behind_the_scene),
        cmocka_unit_test(a_photograph_that_fills_the_screen_is_scaled_down_to_it),
        cmocka_unit_test(a_thin_strip_stretches_far_beyond_the_screen),
        cmocka_unit_test(panels_blend_shade_and_slice_and_bars_fill_each_way),
        cmocka_unit_test(scripts_change_widgets_and_sketch_for_one_frame),
        cmocka_unit_test(ui_that_overflows_the_packets_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
