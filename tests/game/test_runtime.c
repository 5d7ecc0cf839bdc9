/* What every game relies on: scripts, transforms, scene loads, the screen, and failing readably. */
#include <string.h>

#include "format/file.h"
#include "project/files.h"
#include "support/art.h"
#include "support/console.h"
#include "support/game.h"
#include "support/program_disc.h"

#define SCRIPTED(name, file)                                                                       \
    "{'name': '" name "', 'components': {'Script': {'script': '" file "'}}}"
#define SHOW "local function show(...) print(string.format('%.2f %.2f %.2f', ...)) end\n"

enum { RED = 0xF80000, GREEN = 0x00F800, BLUE = 0x0000F8, YELLOW = 0xF8F800, WHITE = 0xF8F8F8 };

static void add_poster(const char *project)
{
    test_write(project, "Assets/square.obj",
               "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
               "f 1/1 2/2 3/3 4/4\n");
    art_write_picture(project, "Assets/poster.png", 32, 32, art_quarters);
}

#define POSTER "'MeshRenderer': {'mesh': 'Assets/square.obj', 'material': 'Assets/poster.png'}"

TEST(each_object_has_its_own_instance_and_modules_are_shared)
{
    const char *project =
        test_project(SCRIPTED("First", "Assets/count.lua") "," SCRIPTED("Second", "count.lua"));
    test_write(project, "Assets/lib/tally.lua", "print('module') return {total = 0}");
    test_write(project, "Assets/count.lua",
               "local tally, own = require('lib.tally'), 0\n"
               "function Start(id) name = GameObject.GetName(id) print(name, 1 / 2, 7 // 2) end\n"
               "function Update(id, dt)\n"
               "  own, tally.total = own + 1, tally.total + 1\n"
               "  print(name, own, tally.total, dt * 30, GameObject.Find(name:upper()) == id)\n"
               "end\n");
    assert_string_equal(test_both(project, .frames = 2)->log,
                        "module\nFirst\t0.5\t3\nSecond\t0.5\t3\n"
                        "First\t1\t1\t1.0\ttrue\nSecond\t1\t2\t1.0\ttrue\n"
                        "First\t2\t3\t1.0\ttrue\nSecond\t2\t4\t1.0\ttrue\n");
}

TEST(an_error_names_its_line_and_stops_only_its_script)
{
    const char *project = test_project("{'components': {'Script': {'script': 'bad.lua'}}},"
                                       "{'components': {'Script': {'script': 'wrong.lua'}}},"
                                       "{'components': {'Script': {'script': 'good.lua'}}}");
    test_write(project, "Assets/bad.lua", "function Update()\n  print('bad')\n  return a.b\nend");
    test_write(project, "Assets/wrong.lua",
               "function Start(id)\n  Transform.SetPosition(id, 1, 'up', 3)\nend");
    test_write(project, "Assets/good.lua", "function Update() print('good') end");
    const TestGame *game = test_both(project, .frames = 3, .status = 1);
    assert_string_equal(game->log, "bad\ngood\ngood\ngood\n");
    assert_contains(game->errors, "Assets/bad.lua:3: attempt to index a nil value (global 'a')");
    assert_contains(game->errors, "Assets/wrong.lua:2: bad argument #3 to 'SetPosition'");
}

TEST(transforms_compose_down_the_hierarchy)
{
    const char *project = test_project(
        "{'name': 'Root', 'position': [10, 0, 0], 'rotation': [0, 90, 0], 'scale': [2, 2, 2],"
        " 'children': [{'name': 'Child', 'position': [0, 0, -1]}]},"
        "{'name': 'Turned', 'rotation': [90, 90, 90], 'children': [{'name': 'Tip', 'position':"
        " [1, 2, 3]}]}, {'name': 'Far', 'position': [2000, -2000, 0.25]},"
        "{'components': {'Script': {'script': 'main.lua'}}}");
    test_write(project, "Assets/main.lua",
               SHOW "local find = GameObject.Find\n"
                    "function Start(id)\n"
                    "  show(Transform.GetWorldPosition(find('Child')))\n"
                    "  show(Transform.GetWorldPosition(find('Tip')))\n"
                    "  show(Transform.GetPosition(find('Far')))\n"
                    "  Transform.SetRotation(find('Root'), 0, 720 + 180, 0)\n"
                    "  show(Transform.GetWorldPosition(find('Child')))\n"
                    "  Transform.SetParent(find('Child'), nil)\n"
                    "  show(Transform.GetPosition(find('Child')))\n"
                    "  show(Transform.GetScale(find('Child')))\n"
                    "  Transform.LookAt(id, 3, 0, 4)\n"
                    "  show(Transform.GetForward(id))\n"
                    "  print(find('Nobody'), (pcall(Transform.SetParent, find('Turned'), "
                    "find('Tip'))))\n"
                    "end\n");
    assert_string_equal(test_both(project, 0)->log,
                        "8.00 0.00 0.00\n1.00 -3.00 2.00\n2000.00 -2000.00 0.25\n10.00 0.00 2.00\n"
                        "10.00 0.00 2.00\n2.00 2.00 2.00\n0.60 0.00 0.80\nnil\tfalse\n");
}

TEST(every_screen_width_and_region_shows_the_same_square)
{
    static const struct {
        const char *region;
        int width;
        const char *dt;
    } modes[] = {{"NTSC-U", 256, "0.033"},
                 {"PAL", 320, "0.040"},
                 {"NTSC-J", 368, "0.033"},
                 {"NTSC-U", 512, "0.033"},
                 {"PAL", 640, "0.040"}};
    const char *project =
        test_project("{'position': [0, 0, 2], 'components': {'Camera': {'fov': 90}}},"
                     "{'components': {" POSTER ", 'Script': {'script': 'dt.lua'}}}");
    add_poster(project);
    test_write(project, "Assets/dt.lua", "function Update(_, dt) print(('%.3f'):format(dt)) end");
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autofree char *settings =
            g_strdup_printf("'region': '%s', 'screenWidth': %d", modes[i].region, modes[i].width);
        test_project_settings(project, settings);
        const TestGame *game = test_both(project, .frames = 1);
        assert_contains(game->log, modes[i].dt);
        assert_true(game->width == modes[i].width && game->height == 240);
        /* Half the screen's height, and so three eighths of its width. */
        int left = game->width * 5 / 16;
        int right = game->width - left;
        assert_pixel(game, left + 2, 62, RED);
        assert_pixel(game, right - 3, 62, GREEN);
        assert_pixel(game, left + 2, 177, BLUE);
        assert_pixel(game, right - 3, 177, YELLOW);
        assert_pixel(game, left - 2, 120, 0);
        assert_pixel(game, right + 2, 120, 0);
        assert_pixel(game, game->width / 2, 58, 0);
    }
}

static const char *two_scene_project(void)
{
    const char *project =
        test_script_project("function Update()\n"
                            "  Persistent.visits = (Persistent.visits or 0) + 1\n"
                            "  Persistent.bag = {'key', gold = 2.5, open = true}\n"
                            "  Scene.Load('SECOND')\n"
                            "  print(Scene.GetName(), Time.GetFrame())\n"
                            "end\n");
    test_write_json(project, "Assets/Levels/Second.scene",
                    "{'background': [0, 0, 1], 'objects': ["
                    "{'position': [0, 0, 4], 'components': {'Camera': {}}},"
                    "{'components': {" POSTER ", 'Script': {'script': 'second.lua'}}}]}");
    add_poster(project);
    test_write(project, "Assets/second.lua",
               "function Update()\n"
               "  local bag = Persistent.bag\n"
               "  print(Scene.GetName(), Time.GetFrame(), Persistent.visits, bag[1], bag.gold,\n"
               "        bag.open, GameObject.Find('Main'))\n"
               "  if Persistent.visits == 1 then Scene.Load('Main') end\n"
               "end\n");
    return project;
}

TEST(a_load_replaces_the_scene_after_the_frame_with_one_seek)
{
    const TestGame *game = test_both(two_scene_project(), .frames = 4);
    assert_string_equal(game->log, "Main\t1\nSecond\t2\t1\tkey\t2.5\ttrue\tnil\n"
                                   "Main\t3\nSecond\t4\t2\tkey\t2.5\ttrue\tnil\n");
    assert_pixel(game, 0, 0, BLUE);
    assert_pixel(game, 140, 100, RED);
    assert_int_equal(json_array_size(json_object_get(game->stats, "loads")), 4);
    assert_int_equal(test_stat(game, "loads.2.seeks"), 1);
    assert_int_equal(test_stat(game, "loads.3.seeks"), 1);
}

TEST(the_loading_screen_moves_while_the_drive_reads)
{
    const char *project = two_scene_project();
    art_write_picture(project, "Assets/poster.png", 256, 256, art_noise);
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(TestConsole) console =
        test_console_boot(test_path(project, "Build/Test.cue"), "Main");
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    while (strstr(console->log->str, "Second") == NULL) {
        test_console_run(console, 1);
        const Screen *screen = core_screen(console->core);
        g_hash_table_add(pictures, g_bytes_new(screen->pixels, screen->width * screen->height *
                                                                   sizeof *screen->pixels));
    }
    assert_true(g_hash_table_size(pictures) >= 5);
}

/* Packs the built files again, with the byte at `offset` of one changed, or without that file. */
static const char *damaged_disc(const char *project, const char *victim, int offset)
{
    assert_int_equal(test_build(project)->status, 0);
    const char *root = test_path(project, "Build/disc_root");
    GByteArray *file = g_bytes_unref_to_array(test_read(root, victim));
    file->data[MAX(offset, 0)] ^= 0x40;
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
    test_write_bytes(root, victim, bytes);
    if (offset < 0) {
        files_remove_tree(test_path(root, victim));
    }
    return program_disc_repack(root, REGION_NTSC_U);
}

TEST(a_damaged_disc_gives_a_readable_screen)
{
    static const struct {
        const char *path;
        int offset;
        const char *message;
    } cases[] = {
        {"DATA/S/000.BIN", 40,
         "the scene \"Main\" cannot be loaded, because its checksum is wrong"},
        {"DATA/L/000.BIN", 0, "it has the wrong header"},
        {"DATA/M/000.BIN", offsetof(FileHeader, version), "it is from another version of Trigon"},
        {"DATA/T/000.BIN", -1, "it is missing"},
        {"DATA/MANIFEST.JSN", 0, "DATA/MANIFEST.JSN is damaged"},
    };
    const char *project = test_script_project("print('started')");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TestGame *game =
            test_run(damaged_disc(project, cases[i].path, cases[i].offset), .status = 1);
        assert_string_equal(game->log, "");
        assert_contains(game->errors, cases[i].path);
        assert_contains(game->errors, cases[i].message);
        assert_in_range(test_count_pixels(game, WHITE), 300, 10000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_object_has_its_own_instance_and_modules_are_shared),
        cmocka_unit_test(an_error_names_its_line_and_stops_only_its_script),
        cmocka_unit_test(transforms_compose_down_the_hierarchy),
        cmocka_unit_test(every_screen_width_and_region_shows_the_same_square),
        cmocka_unit_test(a_load_replaces_the_scene_after_the_frame_with_one_seek),
        cmocka_unit_test(the_loading_screen_moves_while_the_drive_reads),
        cmocka_unit_test(a_damaged_disc_gives_a_readable_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
