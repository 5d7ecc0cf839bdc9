/* Sprites, tile maps and their camera, on the console and in Play Mode. */
#include "support/flat.h"

#define SHEET "'picture': 'Assets/sheet.png'"

/* The members that put an object at a pixel of a 320 x 240 screen. */
static const char *at(int x, int y, const char *more)
{
    return test_keep(
        g_strdup_printf("'position': [%de-4, %de-4, 0]%s", (x - 160) * 625, (120 - y) * 625, more));
}

static const char *with_sheet(const char *project, guint width, guint height)
{
    art_write_picture(project, "Assets/sheet.png", width, height, flat_speckle);
    return project;
}

TEST(flipped_and_magnified_frames_are_exact_even_at_the_edges_of_a_page)
{
    static const int factors[][2] = {{1, 1},  {-1, 1}, {1, -1}, {-1, -1}, {2, 2}, {-2, 2},
                                     {2, -2}, {3, -3}, {-3, 3}, {-4, -4}, {4, 1}, {1, 4}};
    static const int frames[] = {0, 1023, 400};
    for (int i = 0; i < 36; i++) {
        g_autofree char *scale = g_strdup_printf(", 'scale': [%d, %d, 1]", ABS(factors[i / 3][0]),
                                                 ABS(factors[i / 3][1]));
        flat_add(at(i % 6 * 53 + 26, i / 6 * 40 + 20, scale),
                 "'Sprite': {" SHEET ", 'frameWidth': 8, 'frameHeight': 8, 'frame': %d, "
                 "'flipX': %s, 'flipY': %s}",
                 frames[i % 3], factors[i / 3][0] < 0 ? "true" : "false",
                 factors[i / 3][1] < 0 ? "true" : "false");
    }
    const TestGame *game = test_both(with_sheet(flat_project("", NULL), 256, 256), 0);
    for (int i = 0; i < 36; i++) {
        const int *factor = factors[i / 3];
        int frame = frames[i % 3];
        flat_assert_speckle(game, i % 6 * 53 + 26 - 4 * ABS(factor[0]),
                            i / 6 * 40 + 20 - 4 * ABS(factor[1]),
                            (FlatBox){frame % 32 * 8, frame / 32 * 8, 8, 8}, factor[0], factor[1]);
    }
}

TEST(a_sheet_larger_than_a_page_keeps_every_texel)
{
    flat_add(at(-7, -3, ", 'scale': [-2, 2, 1]"), "'Sprite': {" SHEET ", 'anchor': 'topRight'}");
    flat_add(at(200, 100, ""), "'Sprite': {" SHEET ", 'anchor': 'topLeft', 'frameWidth': 100, "
                               "'frameHeight': 90, 'frame': 14}");
    const TestGame *game = test_both(with_sheet(flat_project("", NULL), 600, 300), 0);
    flat_assert_speckle(game, -7, -3, (FlatBox){0, 0, 600, 50}, -2, 2);
    flat_assert_speckle(game, 200, 100, (FlatBox){200, 180, 100, 90}, 1, 1);
}

TEST(order_height_tint_blend_and_turning)
{
    static const char square[] = "'Sprite': {'picture': 'Assets/white.png', %s}";
    flat_add("", "'Camera2D': {'sortByHeight': true}");
    flat_add(at(20, 20, ""), square, "'color': [1, 0, 0], 'order': 1");
    flat_add(at(28, 28, ""), square, "'color': [0, 1, 0]");
    flat_add(at(68, 28, ""), square, "'color': [0, 0, 1]");
    flat_add(at(60, 20, ""), square, "'color': [1, 1, 0]");
    flat_add(at(100, 20, ""), square, "'blend': 'average'");
    flat_add(at(140, 20, ", 'name': 'Changed'"), square, "'order': 5");
    flat_add(at(140, 20, ""), square, "'color': [0, 0, 1]");
    flat_add(at(160, 120, ", 'rotation': [0, 0, 90]"), "'Sprite': {'picture': 'Assets/four.png'}");
    const char *project = flat_project("", "local id = GameObject.Find('Changed')\n"
                                           "Sprite.SetOrder(id, -1) Sprite.SetColor(id, 1, 0, 0)\n"
                                           "Sprite.SetFlip(id, true) Sprite.SetBlend(id, 'add')");
    art_write_picture(project, "Assets/white.png", 16, 16, flat_white);
    art_write_picture(project, "Assets/four.png", 64, 32, art_quarters);
    const TestGame *game = test_both(project, 0);
    assert_pixel(game, 24, 24, RED);
    assert_pixel(game, 32, 32, GREEN);
    assert_pixel(game, 64, 24, BLUE);
    assert_pixel(game, 100, 20, 0x7B7B7B);
    assert_pixel(game, 140, 20, BLUE);
    assert_pixel(game, 152, 145, RED);
    assert_pixel(game, 152, 95, GREEN);
    assert_pixel(game, 168, 95, YELLOW);
}

TEST(clips_run_at_the_same_rate_in_both_regions_and_say_when_they_end)
{
    static const char script[] =
        "local frames = {}\n"
        "function Update(id)\n"
        "  local time = Time.GetTime()\n"
        "  if frames[#frames] ~= Sprite.GetFrame(id) then frames[#frames + 1] = "
        "Sprite.GetFrame(id) end\n"
        "  if Sprite.GetClip(id) then Sprite.Play(id, time < 0.99 and 'WALK' or 'back') end\n"
        "end\n"
        "function OnClipEnd(id, clip)\n"
        "  Log.Print(string.format('%s %.1f %s', clip, Time.GetTime(), table.concat(frames, ' "
        "')))\n"
        "  Log.Print(select(2, pcall(Sprite.Play, id, 'fly')))\n"
        "  Log.Print(select(2, pcall(Sprite.SetFrame, id, 8)))\n"
        "end\n";
    static const char *const regions[] = {"", "'region': 'PAL', 'frameRate': 60"};
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        flat_add(at(8, 8, ""),
                 "'Script': {'script': 'Assets/clips.lua'}, 'Sprite': {" SHEET
                 ", 'frameWidth': 16, "
                 "'clip': 'walk', 'clips': [{'name': 'walk', 'from': 1, 'to': 3, 'fps': 5}, "
                 "{'name': 'back', 'from': 7, 'to': 5, 'fps': 5, 'loop': false}]}");
        const char *project = with_sheet(flat_project(regions[i], NULL), 128, 16);
        test_write(project, "Assets/clips.lua", script);
        const TestGame *game = test_both(project, .frames = i == 0 ? 52 : 86);
        assert_contains(game->log, "back 1.6 1 2 3 1 2 7 6 5\n");
        assert_contains(game->log, "it has no clip \"fly\"");
        assert_contains(game->log, "the sheet's frames are 0 to 7");
        flat_assert_speckle(game, 0, 0, (FlatBox){80, 0, 16, 16}, 1, 1);
    }
}

#define LEVEL                                                                                      \
    "'TileMap': {" SHEET ", 'legend': [{'key': '#', 'tile': 1, 'solid': true}, "                   \
    "{'key': 'é', 'tile': 2}, {'key': '~', 'trigger': true, 'tags': ['water']}, "                 \
    "{'key': '@', 'prefab': 'Assets/Hero.prefab'}], 'rows': ["                                     \
    "'', '', '', '', '', '', '', '', '', '', '', '', '', "                                         \
    "'..@...~~..é...................#', '#################################']}"

static const char *walking_project(const char *settings, const char *camera)
{
    flat_add("'name': 'Level', 'static': true", LEVEL);
    flat_add("", "'Camera2D': {'target': 'Hero', %s}", camera);
    flat_add("'position': [0, 12, 0]",
             "'Sprite': {" SHEET ", 'parallaxX': 0.5, 'repeatX': true, 'anchor': 'topLeft'}");
    const char *project = with_sheet(flat_project(settings, NULL), 48, 16);
    test_write_json(project, "Assets/Hero.prefab",
                    "{'components': {'CharacterController': {'radius': 0.5, 'height': 1}, "
                    "'Script': {'script': 'Assets/hero.lua'}}}");
    test_write(project, "Assets/hero.lua",
               "local level = GameObject.Find('Level')\n"
               "function OnTriggerEnter(id, other) print(GameObject.HasTag(other, 'water')) end\n"
               "function Update(id)\n"
               "  local grounded = Character.Move(id, 2, -0.1, 0)\n"
               "  if Time.GetFrame() == 19 then\n"
               "    local x, y = Transform.GetPosition(id)\n"
               "    Log.Print(string.format('%.1f %.1f %s', x, y, grounded))\n"
               "    print(Sprite.GetTile(level, 10.5, 1.5), Sprite.GetTile(level, -1, 0.5))\n"
               "    Sprite.SetTile(level, 28.5, 2.5, 0)\n"
               "    print(Sprite.ToScreen(28, 3))\n"
               "  end\n"
               "end\n");
    return project;
}

TEST(a_tile_map_carries_and_stops_a_character_whom_the_camera_follows_within_it)
{
    const TestGame *game = test_both(walking_project("", "'bounds': 'Level'"), .frames = 20);
    assert_string_equal(game->log, "true\n29.5 1.0 true\n2\tnil\n240\t192\n");
    flat_assert_speckle(game, 304, 224, (FlatBox){16, 0, 16, 16}, 1, 1);
    flat_assert_speckle(game, 240, 192, (FlatBox){0, 0, 16, 16}, 1, 1);
    /* The view's middle is 368 pixels along, and the backdrop has moved half as far. */
    for (int x = 160 - 368 / 2; x < 320; x += 48) {
        flat_assert_speckle(game, x, 48, (FlatBox){0, 0, 48, 16}, 1, 1);
    }
}

TEST(a_zoomed_world_is_exact_on_a_wide_screen)
{
    const TestGame *game = test_both(
        walking_project("'screenWidth': 640", "'zoom': 2, 'deadZoneX': 0, 'deadZoneY': 0"),
        .frames = 20);
    assert_contains(game->log, "112\t56\n");
    flat_assert_speckle(game, 224, 56, (FlatBox){0, 0, 16, 16}, 4, 2);
    flat_assert_speckle(game, 352, 88, (FlatBox){16, 0, 16, 16}, 4, 2);
}

TEST(mistakes_stop_the_build_and_say_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"'Sprite': {" SHEET ", 'frameWidth': 64}", "smaller than one frame of 64 x 16"},
        {"'Sprite': {" SHEET ", 'frameWidth': 16, 'frame': 3}", "there is no frame 3"},
        {"'Sprite': {" SHEET ", 'clip': 'wakl', 'clips': [{'name': 'walk'}]}", "mean \"walk\""},
        {"'Image': {" SHEET ", 'clips': [{'name': 'a'}, {'name': 'A'}]}", "a name of its own"},
        {"'TileMap': {" SHEET ", 'rows': ['', ' x']}", "\"x\" in row 2, column 2"},
        {"'TileMap': {" SHEET ", 'legend': [{'key': 'ab'}]}", "must be one character"},
        {"'TileMap': {" SHEET ", 'legend': [{'key': 'a', 'tile': 9}]}", "there is no tile 9"},
        {"'TileMap': {" SHEET ", 'legend': [{'key': 'r', 'prefab': 'Assets/Room.prefab'}], "
         "'rows': ['r']}",
         "Room.prefab:1: a TileMap in this prefab places a copy of it"},
        {"'Camera2D': {'target': 'Nobody'}", "no object named \"Nobody\""},
        {"'Camera2D': {'bounds': 'Level'}", "no object named \"Level\" has a TileMap"},
        {"'Panel': {" SHEET ", 'border': 8}", "leaves no middle"},
        {"'Menu': {'cursor': '日'}", "Menu.cursor must be"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        flat_add("", "%s", cases[i][0]);
    }
    const char *project = with_sheet(flat_project("", NULL), 48, 16);
    test_write_json(project, "Assets/Room.prefab", "{'components': {%s}}", cases[7][0]);
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(build->err, cases[i][1]);
    }
}

TEST(tile_maps_that_multiply_or_sprawl_are_refused_before_they_fill_memory)
{
    enum { LEVELS = 6, SIDE = 100000 };
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < SIDE; i++) {
        g_string_append(rows, "'', ");
    }
    g_autofree char *wide = g_strnfill(SIDE, '.');
    flat_add("", "'TileMap': {" SHEET ", 'rows': [%s'%s']}", rows->str, wide);
    const char *project = with_sheet(flat_project("", NULL), 48, 16);
    g_autofree char *row = g_strnfill(100, 'r');
    for (int level = 0; level < LEVELS; level++) {
        g_autofree char *path = g_strdup_printf("Assets/%d.prefab", level);
        test_write_json(project, path,
                        "{'components': {'TileMap': {" SHEET ", 'rows': ['%s'], "
                        "'legend': [{'key': 'r', 'prefab': '%d.prefab'}]}}}",
                        row, level + 1);
    }
    test_write(project, "Assets/6.prefab", "{}");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "TileMap.rows has more than 65000 cells");
    assert_contains(build->err, "Assets/0.prefab:1: its tile maps place more than 20000 objects");
}

TEST(a_sprite_too_large_for_vram_is_named_once_with_all_its_pieces)
{
    flat_add("", "'Sprite': {" SHEET "}");
    const char *project = flat_project("", NULL);
    art_write_picture(project, "Assets/sheet.png", 1024, 1024, art_noise);
    test_write_json(project, "Assets/sheet.png.meta", "{'settings': {'depth': '15'}}");
    assert_contains(test_build(project)->err, "the largest are Assets/sheet.png (2097152 bytes); ");
}

TEST(sprites_count_against_the_budget_of_packets)
{
    flat_add("", "'Sprite': {" SHEET ", 'repeatX': true, 'repeatY': true}");
    const TestCommand *build = test_build(with_sheet(flat_project("", NULL), 2, 2));
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "sprites and UI");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_and_magnified_frames_are_exact_even_at_the_edges_of_a_page),
        cmocka_unit_test(a_sheet_larger_than_a_page_keeps_every_texel),
        cmocka_unit_test(order_height_tint_blend_and_turning),
        cmocka_unit_test(clips_run_at_the_same_rate_in_both_regions_and_say_when_they_end),
        cmocka_unit_test(
            a_tile_map_carries_and_stops_a_character_whom_the_camera_follows_within_it),
        cmocka_unit_test(a_zoomed_world_is_exact_on_a_wide_screen),
        cmocka_unit_test(mistakes_stop_the_build_and_say_what_is_wrong),
        cmocka_unit_test(tile_maps_that_multiply_or_sprawl_are_refused_before_they_fill_memory),
        cmocka_unit_test(a_sprite_too_large_for_vram_is_named_once_with_all_its_pieces),
        cmocka_unit_test(sprites_count_against_the_budget_of_packets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
