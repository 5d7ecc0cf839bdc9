/* `trigon new`, `build` and `convert`, as a person runs them. */
#include <string.h>

#include "project/files.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

static const char *new_project(const char *name)
{
    const char *project = test_path(test_folder(), name);
    assert_int_equal(test_command(TRIGON_COMMAND, "new", project, NULL)->status, 0);
    return project;
}

static void assert_same_file(const char *first, const char *second, const char *path)
{
    g_autoptr(GBytes) a = test_read(first, path);
    g_autoptr(GBytes) b = test_read(second, path);
    assert_true(g_bytes_equal(a, b));
}

static const char *failed_build(const char *project)
{
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    return build->err;
}

TEST(a_new_project_builds_every_output_and_shows_a_scene)
{
    const char *project = new_project("My Game");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 0);
    static const char *const budgets[] = {"Assets/Main.scene", "RAM", "scene buffer", "VRAM",
                                          "packets"};
    for (size_t i = 0; i < G_N_ELEMENTS(budgets); i++) {
        assert_contains(build->out, budgets[i]);
    }
    static const char *const outputs[] = {
        "My Game.bin",
        "My Game.cue",
        "My Game.iso",
        "BURNING.txt",
        "disc_root/SYSTEM.CNF",
        "disc_root/POLYGON.EXE",
        "disc_root/DATA/MANIFEST.JSN",
        "disc_root/DATA/S/000.BIN",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        assert_true(files_facts(test_path(test_path(project, "Build"), outputs[i])).size > 0);
    }
    const TestGame *game = test_both(project, .frames = 5);
    assert_true(test_stat(game, "triangles_drawn") > 10);
    assert_true(test_count_pixels(game, test_pixel(game, 0, 0)) < game->width * game->height * 0.7);

    const TestCommand *again = test_command(TRIGON_COMMAND, "new", project, NULL);
    assert_int_equal(again->status, 1);
    assert_contains(again->err, "exists already");
}

TEST(the_same_project_gives_the_same_bytes_anywhere)
{
    const char *first = new_project("Same");
    const char *second = test_path(test_folder(), "elsewhere");
    assert_int_equal(test_command("cp", "-r", first, second, NULL)->status, 0);
    assert_int_equal(test_build(first)->status, 0);
    assert_int_equal(
        test_command("env", "TZ=Asia/Tokyo", "LC_ALL=C", TRIGON_COMMAND, "build", second, NULL)
            ->status,
        0);
    assert_same_file(first, second, "Build/Same.bin");
    assert_same_file(first, second, "Build/Same.iso");
}

TEST(all_errors_are_listed_at_once_and_the_last_good_disc_stays)
{
    const char *project = test_script_project("print('good')");
    assert_int_equal(test_build(project)->status, 0);
    const char *before = test_folder();
    assert_int_equal(test_command("cp", "-r", test_path(project, "Build"), before, NULL)->status,
                     0);

    test_write(project, "Assets/main.lua", "local a = 1\nif a then\n  a = = 2\nend\n");
    test_write(project, "Assets/walk.lua", "\nScene.Load('Mian')");
    test_write_json(project, "Assets/Main.scene",
                    "{'objects': [\n"
                    "{'name': 'Fox', 'components': {'MeshRenderer': {'mesh': 'Assets/Fox.glb'}}},\n"
                    "{'name': 'Eye', 'components': {'Camera': {'fov': 500, 'neer': 1}}},\n"
                    "{'name': 'Legs', 'components': {'Script': {'script': 'Assets/walk.lua'}}},\n"
                    "{'name': 'Ear', 'components': {'AudioSource': {'clip': 'Assets/walk.lua'}}},\n"
                    "{'name': 'Tail', 'components': {'Script': {'script': 'Assets/wolk.lua'}}}]}");
    const char *errors = failed_build(project);
    assert_contains(errors, "Assets/main.lua:3: unexpected symbol near '='");
    assert_contains(errors, "Assets/Main.scene:2: object \"Fox\": MeshRenderer.mesh: there is no "
                            "model \"Assets/Fox.glb\"");
    assert_contains(errors, "Assets/Main.scene:3: object \"Eye\": Camera.fov is 500; it must be a "
                            "number from 10 to 140");
    assert_contains(errors, "there is no field \"Camera.neer\"; did you mean \"near\"?");
    assert_contains(errors, "Assets/walk.lua:2: Scene.Load: there is no scene named \"Mian\"; did "
                            "you mean \"Main\"?");
    assert_contains(errors, "object \"Ear\": AudioSource.clip: Assets/walk.lua is a script");
    assert_contains(errors, "did you mean \"Assets/walk.lua\"?");
    assert_int_equal(
        test_command("diff", "-r", test_path(project, "Build"), test_path(before, "Build"), NULL)
            ->status,
        0);
}

TEST(a_broken_budget_gives_the_figure_the_limit_and_the_largest_users)
{
    g_autoptr(GString) objects = g_string_new("{'name': 'First'}");
    for (int i = 0; i < 3000; i++) {
        g_string_append_printf(objects, ", {'name': 'Object %d'}", i);
    }
    const char *errors = failed_build(test_project(objects->str));
    assert_contains(errors, "Assets/Main.scene");
    assert_contains(errors, "163840");

    const char *project = test_project("");
    test_project_settings(project, "'budgets': {'luaHeap': 1048576, 'packets': 300000}");
    errors = failed_build(project);
    assert_contains(errors, "1572864");
    assert_contains(errors, "budgets.luaHeap");
}

TEST(the_outcome_is_given_as_json_too)
{
    const char *project = test_script_project("");
    const TestCommand *good = test_command(TRIGON_COMMAND, "build", project, "--json", NULL);
    g_autoptr(json_t) built = json_loads(good->out, 0, NULL);
    int ok = 0;
    int limit = 0;
    assert_int_equal(json_unpack(built, "{sb s[{s{s{si}}}]}", "ok", &ok, "scenes", "budgets", "ram",
                                 "limit", &limit),
                     0);
    assert_true(ok && limit >= 1536 * 1024);

    test_write(project, "Assets/main.lua", "end");
    const TestCommand *bad = test_command(TRIGON_COMMAND, "build", project, "--json", NULL);
    g_autoptr(json_t) failed = json_loads(bad->out, 0, NULL);
    const char *message = NULL;
    assert_int_equal(json_unpack(failed, "{sb s[s]}", "ok", &ok, "errors", &message), 0);
    assert_true(!ok && bad->status == 1);
    assert_contains(message, "Assets/main.lua:1: ");
}

TEST(files_as_windows_saves_them_give_the_same_game)
{
    const char *project = test_folder();
    test_write(project, "project.json",
               "\xEF\xBB\xBF{\"version\": 1,\r\n\"name\": \"Test\", \"startScene\": \"MAIN\"}\r\n");
    test_write(project, "Assets/Main.SCENE",
               "\xEF\xBB\xBF{\"objects\": [{\"components\":\r\n"
               "{\"Script\": {\"script\": \"assets\\\\Code\\\\main.lua\"}}}]}");
    test_write(project, "Assets/Code/Main.LUA", "\xEF\xBB\xBFprint([[a\r\nb]])\r\nerror('x')\r\n");
    test_write(project, "Assets/.DS_Store", "\x01");
    test_write(project, "Assets/Code/._Main.LUA", "\x05\x16\x07");
    test_write(project, "Assets/hero.blend1", "BLENDER");
    const TestGame *game = test_play(project, .status = 1);
    assert_string_equal(game->log, "a\nb\n");
    assert_true(g_str_has_prefix(game->errors, "Assets/Code/Main.LUA:3: x"));
}

TEST(a_file_from_a_newer_release_is_refused)
{
    const char *project = test_project("");
    test_write_json(project, "Assets/Main.scene", "{\n'version': 2, 'things': []}");
    assert_contains(failed_build(project), "Assets/Main.scene:2: this file is from a newer Trigon");
    assert_contains(failed_build(test_folder()), "project.json: there is no such file");
}

TEST(wrong_usage_has_its_own_status)
{
    const TestCommand *unknown = test_command(TRIGON_COMMAND, "biuld", NULL);
    assert_int_equal(unknown->status, 2);
    assert_contains(unknown->err, "did you mean \"build\"?");
    assert_int_equal(test_command(TRIGON_COMMAND, "build", NULL)->status, 2);
    assert_int_equal(test_command(TRIGON_COMMAND, "build", ".", "--fast", NULL)->status, 2);
    assert_int_equal(test_command(TRIGON_COMMAND, "new", "x", "--template", "y", NULL)->status, 2);
    assert_int_equal(test_command(TRIGON_COMMAND, "convert", "a.png", "b.gif", NULL)->status, 2);
    assert_int_equal(
        test_command("env", "-C", test_folder(), TRIGON_COMMAND, "new", "", NULL)->status, 2);
}

TEST(a_picture_converts_to_a_tim)
{
    const char *folder = test_folder();
    assert_contains(test_command(TRIGON_COMMAND, "convert", test_path(folder, "a.png"),
                                 test_path(folder, "a.TIM"), NULL)
                        ->err,
                    "a.png: cannot read");
    art_write_picture(folder, "a.png", 32, 16, art_quarters);
    assert_int_equal(test_command(TRIGON_COMMAND, "convert", test_path(folder, "a.png"),
                                  test_path(folder, "a.TIM"), NULL)
                         ->status,
                     0);
    g_autoptr(GBytes) tim = test_read(folder, "a.TIM");
    /* Four bits with a palette: a header, 16 colours and the pixels. */
    assert_memory_equal(g_bytes_get_data(tim, NULL), "\x10\0\0\0\x08\0\0\0", 8);
    assert_int_equal(g_bytes_get_size(tim), 8 + 12 + 16 * 2 + 12 + 32 * 16 / 2);
}

TEST(slips_in_typed_json_are_named)
{
    static const char *const slips[][2] = {
        {"{\"objects\": [],}", "remove the comma"},
        {"{\"objects\": [{},]}", "remove the comma"},
        {"{ // the hub\n}", "JSON has no comments"},
        {"{'objects': []}", "in double quotes"},
        {"{“objects”: []}", "in straight double quotes"},
        {"{\"preload\": [\"Assets\\main.lua\"]}", "write a path with /"},
    };
    const char *project = test_project("");
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        test_write(project, "Assets/Main.scene", slips[i][0]);
        assert_contains(failed_build(project), slips[i][1]);
    }
}

TEST(a_callback_that_will_never_be_called_is_warned_of)
{
    const char *project = test_script_project("local function start() end\n"
                                              "function update() end\n"
                                              "local function OnDestroy() end\n"
                                              "local function OnTriggerExit() end\n"
                                              "_ENV.OnTriggerExit = OnTriggerExit\n"
                                              "function OnTriggerEnter() end\n"
                                              "function onTriggerEnter() end\n");
    assert_string_equal(test_play(project, 0)->errors,
                        "warning: Assets/main.lua:2: the engine will not call this function; write "
                        "`function Update`\n"
                        "warning: Assets/main.lua:3: the engine will not call this function; write "
                        "`function OnDestroy`\n");
}

TEST(a_misspelt_name_of_the_engine_is_warned_of_unless_a_script_defines_it)
{
    const char *project = test_script_project("function Hit(id) -- Log.Prnt\n"
                                              "  Transform.SetPostion(id, 0, 0, 0)\n"
                                              "  Transform.SetPositionX(id, 0)\n"
                                              "end\n");
    test_write(project, "Assets/more.lua", "function Transform.SetPositionX() end\n");
    assert_string_equal(test_play(project, 0)->errors,
                        "warning: Assets/main.lua:2: Transform has no SetPostion; did you mean "
                        "Transform.SetPosition?\n");
}

TEST(staged_music_is_kept_by_an_edit_and_written_again_when_it_has_changed)
{
    const char *project = test_script_project("print(1)");
    const char *staged = test_path(project, "Build/disc_root/DATA/X/000.XA");
    tone_write(project, "Assets/song.wav", (Tone){440, .seconds = 0.3});
    test_stream(project, "Assets/song.wav");
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(GBytes) first = test_read(staged, "");
    const gint64 written = files_facts(staged).modified;

    test_write(project, "Assets/main.lua", "print(2)");
    assert_int_equal(test_build(project)->status, 0);
    assert_true(files_facts(staged).modified == written);

    test_write(staged, "", "damaged");
    test_write(project, "Assets/main.lua", "print(3)");
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(GBytes) mended = test_read(staged, "");
    assert_true(g_bytes_equal(first, mended));

    tone_write(project, "Assets/song.wav", (Tone){880, .seconds = 0.3});
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(GBytes) other = test_read(staged, "");
    assert_false(g_bytes_equal(first, other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_project_builds_every_output_and_shows_a_scene),
        cmocka_unit_test(the_same_project_gives_the_same_bytes_anywhere),
        cmocka_unit_test(all_errors_are_listed_at_once_and_the_last_good_disc_stays),
        cmocka_unit_test(a_broken_budget_gives_the_figure_the_limit_and_the_largest_users),
        cmocka_unit_test(the_outcome_is_given_as_json_too),
        cmocka_unit_test(files_as_windows_saves_them_give_the_same_game),
        cmocka_unit_test(a_file_from_a_newer_release_is_refused),
        cmocka_unit_test(wrong_usage_has_its_own_status),
        cmocka_unit_test(a_picture_converts_to_a_tim),
        cmocka_unit_test(slips_in_typed_json_are_named),
        cmocka_unit_test(a_callback_that_will_never_be_called_is_warned_of),
        cmocka_unit_test(a_misspelt_name_of_the_engine_is_warned_of_unless_a_script_defines_it),
        cmocka_unit_test(staged_music_is_kept_by_an_edit_and_written_again_when_it_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
