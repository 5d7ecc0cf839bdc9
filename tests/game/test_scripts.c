/* The edges of the scripts' life: messages, modules, and what a destroyed object leaves behind. */
#include <string.h>

#include "support/game.h"
#include "support/sound.h"

TEST(a_message_finds_a_function_in_any_letter_case_and_nothing_else)
{
    const char *project = test_script_project(
        "health = 3\n"
        "function Hurt(_, amount) return 'Hurt', amount end\n"
        "function open() return 'open' end\n"
        "function Open() return 'Open' end\n"
        "function Health() return 'Health' end\n"
        "_ENV[1], name = Hurt, 'x'\n"
        "function Start(id)\n"
        "  local send = GameObject.Send\n"
        "  print(send(id, 'HURT', 2))\n"
        "  print(send(id, 'open'), send(id, 'Open'), send(id, 'health'))\n"
        "  print(send(id, 'name'), send(id, 'print'), send(id, 1), send(id, 'Hur'), 'unheard')\n"
        "end\n");
    assert_string_equal(test_both(project, 0)->log,
                        "Hurt\t2\nopen\tOpen\tHealth\nnil\tnil\tnil\tnil\tunheard\n");
}

TEST(modules_that_require_each_other_are_named)
{
    const char *project = test_script_project("require('hen')");
    test_write(project, "Assets/hen.lua", "return require('egg')");
    test_write(project, "Assets/egg.lua", "\nlocal hen = require('hen')");
    assert_contains(test_both(project, .status = 1)->errors,
                    "Assets/egg.lua:2: the module \"hen\" is required while it is still loading");
}

TEST(a_persistent_table_that_only_one_script_has_is_reported)
{
    const char *project = test_script_project("Persistent = Persistent or {}\n"
                                              "function Update()\n"
                                              "  print(Persistent.level)\n"
                                              "  if not Persistent.level then\n"
                                              "    _G.Persistent.level = 2\n"
                                              "    return Scene.Load('Main')\n"
                                              "  end\n"
                                              "  Persistent = {level = 3}\n"
                                              "  Scene.Load('Main')\n"
                                              "end\n");
    assert_string_equal(test_both(project, .frames = 1)->errors, "");
    const TestGame *game = test_both(project, .frames = 3);
    assert_string_equal(game->log, "nil\n2\n2\n");
    assert_contains(game->errors, "Assets/main.lua:1: it has assigned to Persistent");
}

TEST(each_pool_reports_once_and_a_new_copy_does_not_inherit_the_pause)
{
    const char *project =
        test_script_project("local spawn = GameObject.Spawn\n"
                            "function Start()\n"
                            "  local menu = spawn('Menu', 0, 0, 0)\n"
                            "  GameObject.Send(menu, 'Pause')\n"
                            "  GameObject.Destroy(menu)\n"
                            "  for _ = 1, 3 do spawn('Menu', 0, 0, 0) spawn('Coin', 0, 0, 0) end\n"
                            "end\n");
    test_write_json(project, "Assets/Coin.prefab", "{'pool': 1}");
    test_write_json(project, "Assets/Menu.prefab",
                    "{'pool': 1, 'components': {'Script': {'script': 'menu.lua'}}}");
    test_write(project, "Assets/menu.lua",
               "function Pause() Time.SetPaused(true) end function Update() print('awake') end");
    const TestGame *game = test_both(project, 0);
    assert_string_equal(game->log, "");
    assert_contains(game->errors, "Coin.prefab:1: all 1 copies are in use");
    assert_ptr_equal(strstr(game->errors, "Menu.prefab"), g_strrstr(game->errors, "Menu.prefab"));
}

TEST(a_sound_ends_with_an_object_that_was_active_for_less_than_a_frame)
{
    const char *project =
        test_project("{'name': 'Main', 'components': {'Script': {'script': 'main.lua'}}},"
                     "{'name': 'Siren', 'active': false,"
                     " 'components': {'AudioSource': {'clip': 'wail.wav', 'loop': true}}}");
    tone_write(project, "Assets/wail.wav", (Tone){440, .seconds = 0.1});
    test_write(project, "Assets/main.lua",
               "local siren = GameObject.Find('Siren')\n"
               "function Update()\n"
               "  print(Audio.IsPlaying(siren))\n"
               "  GameObject.SetActive(siren, true)\n"
               "  Audio.Play(siren)\n"
               "  GameObject.SetActive(siren, false)\n"
               "end\n");
    assert_string_equal(test_both(project, 0)->log, "false\nfalse\n");
}

TEST(a_finalizer_may_draw_while_the_room_for_drawing_grows)
{
    const char *project = test_script_project(
        "local long = (' '):rep(3000)\n"
        "function Update()\n"
        "  collectgarbage('incremental', 100, 1000, 20) collectgarbage()\n"
        "  setmetatable({}, {__gc = function() UI.DrawText(long, 0, 0) print('drawn') end})\n"
        "  UI.DrawRect(0, 0, 1, 1, 1, 0, 0)\n"
        "  collectgarbage()\n"
        "end\n");
    const TestGame *game = test_both(project, .frames = 1);
    assert_string_equal(game->log, "drawn\n");
    assert_pixel(game, 0, 0, 0xFF0000);
}

TEST(a_loop_that_waits_for_a_card_is_soon_stopped)
{
    const char *project = test_script_project("\nfor _ = 1, 1000 do SaveData.Load() end");
    assert_contains(test_play(project, .status = 1, .extra = {"--card-fault", "missing"})->errors,
                    "Assets/main.lua:2: the script ran too long");
}

/* Leaving a trigger calls back from within Destroy, which must count what is on the stack. */
TEST(recursion_through_a_coroutine_and_a_trigger_has_the_usual_limit)
{
    const char *project =
        test_project("{'name': 'Main', 'components': {'Script': {'script': 'main.lua'},"
                     " 'Collider': {'trigger': true}}}, {'name': 'Guest', 'components': "
                     "{'CharacterController': {}}}");
    test_write(project, "Assets/main.lua",
               "local levels = 0\n"
               "local function dive(left, action)\n"
               "  levels = levels + 1\n"
               "  if left == 0 then action() else pcall(dive, left - 1, action) end\n"
               "end\n"
               "function OnTriggerExit() dive(-1) print(levels > 50, levels < 64) end\n"
               "function OnTriggerEnter(_, guest)\n"
               "  coroutine.wrap(dive)(40, function() GameObject.Destroy(guest) end)\n"
               "end\n");
    assert_string_equal(test_both(project, 0)->log, "true\ttrue\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_finds_a_function_in_any_letter_case_and_nothing_else),
        cmocka_unit_test(modules_that_require_each_other_are_named),
        cmocka_unit_test(a_persistent_table_that_only_one_script_has_is_reported),
        cmocka_unit_test(each_pool_reports_once_and_a_new_copy_does_not_inherit_the_pause),
        cmocka_unit_test(a_sound_ends_with_an_object_that_was_active_for_less_than_a_frame),
        cmocka_unit_test(a_finalizer_may_draw_while_the_room_for_drawing_grows),
        cmocka_unit_test(a_loop_that_waits_for_a_card_is_soon_stopped),
        cmocka_unit_test(recursion_through_a_coroutine_and_a_trigger_has_the_usual_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
