/* Prefabs, pools, messages, properties and timers, on the console and in Play Mode. */
#include "support/game.h"
#include "support/sound.h"

static const char *errors_of(const char *project)
{
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    return build->err;
}

TEST(an_instance_overrides_its_prefab_field_by_field)
{
    const char *project =
        test_project("{'prefab': 'Guard.prefab'},"
                     "{'prefab': 'Guard.prefab', 'name': 'Chief', 'position': [5, 0, 0],"
                     " 'components': {'Script': {'properties': {'health': 9}}},"
                     " 'children': [{'name': 'hat', 'position': [0, 3, 0]}]},"
                     "{'prefab': 'Guard.prefab', 'name': 'Dummy', 'components': {'Script': null}},"
                     "{'prefab': 'Veteran.prefab'}");
    test_write_json(project, "Assets/Guard.prefab",
                    "{'tags': ['enemy'], 'position': [1, 0, 0], 'components': {'Script': {"
                    "'script': 'guard.lua', 'properties': {'health': 3, 'cry': 'Halt'}}},"
                    "'children': [{'name': 'Hat', 'position': [0, 2, 0]}]}");
    test_write_json(project, "Assets/Veteran.prefab",
                    "{'prefab': 'Guard.prefab', 'components': {'Script': {'properties': "
                    "{'cry': 'Again?'}}}}");
    test_write(
        project, "Assets/guard.lua",
        "local my = Script.Properties { health = 1, cry = '', hat = Script.Object('Hat') }\n"
        "function Start(id)\n"
        "  print(GameObject.GetName(id), my.health, my.cry, #GameObject.FindWithTag('ENEMY'),\n"
        "        Transform.GetWorldPosition(my.hat))\n"
        "end\n");
    assert_string_equal(test_both(project, 0)->log, "Guard\t3\tHalt\t4\t1.0\t2.0\t0.0\n"
                                                    "Chief\t9\tHalt\t4\t5.0\t3.0\t0.0\n"
                                                    "Veteran\t3\tAgain?\t4\t1.0\t2.0\t0.0\n");

    test_write_json(project, "Assets/Guard.prefab", "{'children': [{'prefab': 'Veteran.prefab'}]}");
    assert_contains(errors_of(project), "itself");
}

TEST(a_pool_is_bounded_and_a_destroyed_id_stays_dead)
{
    const char *project = test_script_project(
        "local first\n"
        "function Update()\n"
        "  if first then return end\n"
        "  first = GameObject.Spawn('Shot', 1, 2, 3)\n"
        "  print(GameObject.Spawn('shot', 4, 5, 6) ~= nil, GameObject.Spawn('Shot', 0, 0, 0))\n"
        "  Transform.SetScale(first, 2, 2, 2)\n"
        "  GameObject.Destroy(first)\n"
        "  local again = GameObject.Spawn('Assets/Shot.prefab', 7, 8, 9)\n"
        "  print(again ~= first, GameObject.Exists(first), GameObject.Exists(again),\n"
        "        Transform.GetScale(again))\n"
        "  print(pcall(GameObject.Spawn, 'Sh' .. 'ield', 0, 0, 0))\n"
        "  Transform.GetPosition(first)\n"
        "end\n");
    test_write_json(project, "Assets/Shot.prefab",
                    "{'pool': 2, 'components': {'Script': {'script': 'shot.lua'}}, 'children': "
                    "[{'name': 'Trail', 'components': {'Script': {'script': 'trail.lua'}}}]}");
    test_write_json(project, "Assets/Shield.prefab", "{}");
    test_write(project, "Assets/shot.lua",
               "local age = 0\n"
               "function Start(id) print('start', Transform.GetPosition(id)) end\n"
               "function Update() age = age + 1 print('age', age, Time.GetFrame()) end\n"
               "function OnDestroy(id) print('gone', (Transform.GetPosition(id))) end\n");
    test_write(project, "Assets/trail.lua", "function OnDestroy() print('trail gone') end");
    const TestGame *game = test_both(project, .status = 1);
    assert_string_equal(game->log,
                        "start\t1.0\t2.0\t3.0\nstart\t4.0\t5.0\t6.0\ntrue\tnil\n"
                        "gone\t1.0\ntrail gone\nstart\t7.0\t8.0\t9.0\n"
                        "true\tfalse\ttrue\t1.0\t1.0\t1.0\n"
                        "false\tthe prefab \"Shield\" is not in this scene; name it in a string "
                        "literal, or add it to the scene's \"preload\" list\n"
                        "age\t1\t2\nage\t1\t2\n");
    assert_contains(game->errors, "Assets/Shot.prefab:1: all 2 copies are in use");
    assert_contains(game->errors, "Assets/main.lua:12: bad argument #1 to 'GetPosition'");
    assert_contains(game->errors, "destroyed");
}

TEST(a_scene_holds_the_prefabs_that_literals_may_name_and_no_others)
{
    const char *project =
        test_script_project("local loot, state = {'Listed', rare = 'Valued'}, {Keyed = 1}\n"
                            "GameObject.Find('Found')\n"
                            "require('Shared')\n"
                            "for name in ('Listed Valued Keyed Found Shared'):gmatch('%a+') do\n"
                            "  print((pcall(GameObject.Spawn, name, 0, 0, 0)))\n"
                            "end\n");
    static const char *const paths[] = {"Assets/Listed.prefab", "Assets/Valued.prefab",
                                        "Assets/Keyed.prefab", "Assets/Found.prefab",
                                        "Assets/Shared.prefab"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        test_write(project, paths[i], "{}");
    }
    test_write(project, "Assets/Shared.lua", "return {}");
    assert_string_equal(test_play(project, 0)->log, "true\ntrue\nfalse\nfalse\nfalse\n");
}

TEST(files_whose_accents_were_saved_apart_are_found_by_the_names_that_people_type)
{
    const char *project = test_script_project(
        "print(require('cl\u00E9'), Audio.PlayOneShot('h\u00E9t'), Music.Play('\u00E9t\u00E9'))\n"
        "function Start() print(GameObject.GetName(GameObject.Spawn('\u00E9p\u00E9e', 0, 0, 0))) "
        "end");
    test_write(project, "Assets/cle\u0301.lua", "return 7");
    test_write(project, "Assets/e\u0301pe\u0301e.prefab", "{}");
    tone_write(project, "Assets/he\u0301t.wav", (Tone){440, .seconds = 0.1});
    tone_write(project, "Assets/e\u0301te\u0301.wav", (Tone){440, .seconds = 0.1});
    test_stream(project, "Assets/e\u0301te\u0301.wav");
    assert_string_equal(test_both(project, 0)->log, "7\ttrue\ttrue\n\u00E9p\u00E9e\n");
}

TEST(a_sound_that_is_played_the_wrong_way_is_named_with_the_remedy)
{
    const char *project = test_script_project("Music.Play('hit') Audio.PlayOneShot('song')");
    tone_write(project, "Assets/hit.wav", (Tone){440, .seconds = 0.1});
    tone_write(project, "Assets/song.wav", (Tone){440, .seconds = 0.1});
    test_stream(project, "Assets/song.wav");
    const char *errors = test_build(project)->err;
    assert_contains(errors, "play Assets/hit.wav with Audio.PlayOneShot, or turn \"streaming\" on");
    assert_contains(errors, "play Assets/song.wav with Music.Play, or turn \"streaming\" off");
}

TEST(spawning_and_destroying_without_end_leaks_nothing)
{
    const char *project = test_script_project(
        "function Update()\n"
        "  for _ = 1, 4 do GameObject.Spawn('Spark', 0, 0, 0) end\n"
        "  if Time.GetFrame() % 100 == 0 then collectgarbage() print(collectgarbage('count')) end\n"
        "end\n");
    test_project_settings(project, "'budgets': {'luaHeap': 98304}");
    test_write_json(project, "Assets/Spark.prefab",
                    "{'components': {'Script': {'script': 'spark.lua'}}}");
    test_write(project, "Assets/spark.lua",
               "local ballast = {string.rep('x', 100), {}, {}}\n"
               "function Start(id)\n"
               "  Time.Every(0.01, function() return ballast end)\n"
               "  Time.After(0.1, function() GameObject.Destroy(id) end)\n"
               "end\n");
    const TestGame *game = test_both(project, .frames = 200);
    char *second = NULL;
    double first = g_ascii_strtod(game->log, &second);
    assert_true(first > 10 && g_ascii_strtod(second, NULL) < first + 0.5);
    assert_string_equal(game->errors, "");
}

TEST(messages_carry_arguments_and_results_and_errors_stay_with_the_receiver)
{
    const char *project = test_project(
        "{'name': 'Main', 'components': {'Script': {'script': 'main.lua'}}},"
        "{'name': 'Door', 'components': {'Script': {'script': 'door.lua'}}}, {'name': 'Rock'},"
        "{'name': 'Room', 'active': false, 'children': ["
        "  {'name': 'Ghost', 'components': {'Script': {'script': 'ghost.lua'}}}]}");
    test_write(project, "Assets/main.lua",
               "local find, send = GameObject.Find, GameObject.Send\n"
               "function Update()\n"
               "  local frame = Time.GetFrame()\n"
               "  if frame == 1 then\n"
               "    print(send(find('Door'), 'Open', {key = 'brass'}, nil, 3))\n"
               "    print(send(find('Door'), 'Sing'), send(find('Rock'), 'Open'), 'unheard')\n"
               "    send(find('Door'), 'Slam')\n"
               "    print(GameObject.IsActive(find('Ghost')))\n"
               "  end\n"
               "  GameObject.SetActive(find('Room'), frame == 2)\n"
               "end\n");
    test_write(project, "Assets/door.lua",
               "function Open(id, bag, none, turns) return GameObject.GetName(id), bag.key, none, "
               "turns end\n"
               "function Slam() error('hinge') end\n"
               "function Update() print('creak') end\n");
    test_write(project, "Assets/ghost.lua",
               "function Start() print('boo', Time.GetFrame()) end\n"
               "function Update() print('haunt') end\n");
    const TestGame *game = test_both(project, .frames = 4, .status = 1);
    assert_string_equal(game->log, "Door\tbrass\tnil\t3\nnil\tnil\tunheard\nfalse\nboo\t2\n");
    assert_contains(game->errors, "Assets/door.lua:2: hinge (the script of \"Door\" has stopped)");
}

#define DECLARATIONS                                                                               \
    "local my = Script.Properties {\n"                                                             \
    "  speed = 1.5, lives = 3, label = 'none', armed = false, wind = Script.Vector(0, 1, 0),\n"    \
    "  target = Script.Object(), drop = Script.Asset(),\n"                                         \
    "}\n"

static const char *project_with_properties(const char *properties)
{
    g_autofree char *objects =
        g_strdup_printf("{'name': 'Plain', 'components': {'Script': {'script': 'main.lua'}}},\n"
                        "{'name': 'Set', "
                        " 'components': {'Script': {'script': 'main.lua', 'properties': {%s}}}}",
                        properties);
    const char *project = test_project(objects);
    test_write_json(project, "Assets/Items/Coin.prefab", "{}");
    test_write(project, "Assets/main.lua",
               DECLARATIONS
               "function Start()\n"
               "  print(my.speed, my.lives, my.label, my.armed, my.wind.x, my.wind.y,\n"
               "        my.target and GameObject.GetName(my.target),\n"
               "        my.drop and GameObject.GetName(GameObject.Spawn(my.drop, 0, 0, 0)))\n"
               "end\n");
    return project;
}

TEST(properties_of_every_kind_reach_the_script)
{
    const char *project = project_with_properties(
        "'speed': 2, 'lives': 5, 'label': 'Zoë ]] \\\\n', 'armed': true, 'wind': [0.5, 2, 3],"
        "'target': 'plain', 'drop': 'Assets/Items/Coin.prefab'");
    assert_string_equal(test_both(project, 0)->log,
                        "1.5\t3\tnone\tfalse\t0.0\t1.0\tnil\tnil\n"
                        "2.0\t5\tZoë ]] \\n\ttrue\t0.5\t2.0\tPlain\tCoin\n");
}

TEST(a_wrong_property_stops_the_build)
{
    const char *errors = errors_of(project_with_properties(
        "'sped': 2, 'armed': 1, 'wind': [1, 2], 'target': 'Nobody', 'drop': 'Gem.prefab'"));
    assert_contains(errors, "Assets/Main.scene:3: object \"Set\": ");
    assert_contains(errors, "did you mean \"speed\"?");
    assert_contains(errors, "true or false");
    assert_contains(errors, "[x, y, z]");
    assert_contains(errors, "has no object named \"Nobody\"");
    assert_contains(errors, "Gem.prefab");

    const TestCommand *left_over = test_build(project_with_properties("'altitude': 2"));
    assert_int_equal(left_over->status, 0);
    assert_contains(left_over->err, "its script has no property \"altitude\"");
}

TEST(timers_and_waits_count_game_time_in_either_region)
{
    const char *project = test_script_project(
        "local function note(what) print(what, Time.GetFrame()) end\n"
        "function Start()\n"
        "  Time.After(0.2, function() note('after') end)\n"
        "  Time.Cancel(Time.After(0.1, function() note('never') end))\n"
        "  local tick = Time.Every(0.4, function() note('every') end)\n"
        "  Time.Run(function(word)\n"
        "    note(word) Time.Wait() note('next') Time.Wait(1) note('waited') Time.Cancel(tick)\n"
        "  end, 'run')\n"
        "  print(pcall(Time.Wait, 1))\n"
        "end\n");
#define REFUSED "false\tonly a function that Time.Run has started can wait\n"
    assert_string_equal(test_both(project, .frames = 40)->log,
                        "run\t1\n" REFUSED "next\t2\nafter\t7\nevery\t13\nevery\t25\nwaited\t32\n");
    test_project_settings(project, "'region': 'PAL'");
    assert_string_equal(test_both(project, .frames = 40)->log,
                        "run\t1\n" REFUSED "next\t2\nafter\t6\nevery\t11\nevery\t21\nwaited\t27\n");
}

TEST(a_pause_stops_all_but_its_own_object_and_those_that_ignore_it)
{
    const char *project =
        test_project("{'name': 'Menu', 'components': {'Script': {'script': 'menu.lua'}}},"
                     "{'name': 'World', 'components': {'Script': {'script': 'tick.lua'}}},"
                     "{'name': 'Clock', 'ignoresPause': true,"
                     " 'components': {'Script': {'script': 'tick.lua'}}}");
    test_write(project, "Assets/menu.lua",
               "function Update() Time.SetPaused(Time.GetFrame() < 4) end");
    test_write(
        project, "Assets/tick.lua",
        "local ticks = 0\n"
        "function Start(id)\n"
        "  Time.After(0.2, function() print(GameObject.GetName(id), Time.GetFrame(), ticks) end)\n"
        "end\n"
        "function Update() ticks = ticks + 1 end\n");
    assert_string_equal(test_both(project, .frames = 12)->log, "Clock\t7\t6\nWorld\t10\t6\n");
}

TEST(a_wrong_argument_says_what_is_wrong)
{
    const char *project =
        test_project("{'name': 'Wall', 'static': true},"
                     "{'name': 'Main', 'components': {'Script': {'script': 'main.lua'}}}");
    test_write(project, "Assets/main.lua",
               "local function try(...) print(select(2, pcall(...))) end\n"
               "function Start(id)\n"
               "  try(Transform.GetPosition, nil)\n"
               "  try(Transform.GetPosition, 12345)\n"
               "  try(Transform.SetPosition, id, 0 / 0, 0, 0)\n"
               "  try(Transform.SetPosition, GameObject.Find('Wall'), 0, 0, 0)\n"
               "  try(GameObject.SetActive, id, 0)\n"
               "  try(Scene.Load, 'No' .. 'where')\n"
               "  Persistent.trick = print\n"
               "  try(Scene.Load, 'Main')\n"
               "end\n");
    assert_string_equal(
        test_both(project, 0)->log,
        "bad argument #1 to '?' (an object's id expected, got nil)\n"
        "bad argument #1 to '?' (no object has this id)\n"
        "bad argument #2 to '?' (nan is out of range)\n"
        "\"Wall\" is static, or something below it is; turn that off in the scene to move it\n"
        "bad argument #2 to '?' (boolean expected, got number)\n"
        "there is no scene named \"Nowhere\"\n"
        "Persistent holds a function; keep only numbers, strings, booleans and tables in it\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_overrides_its_prefab_field_by_field),
        cmocka_unit_test(a_pool_is_bounded_and_a_destroyed_id_stays_dead),
        cmocka_unit_test(a_scene_holds_the_prefabs_that_literals_may_name_and_no_others),
        cmocka_unit_test(
            files_whose_accents_were_saved_apart_are_found_by_the_names_that_people_type),
        cmocka_unit_test(a_sound_that_is_played_the_wrong_way_is_named_with_the_remedy),
        cmocka_unit_test(spawning_and_destroying_without_end_leaks_nothing),
        cmocka_unit_test(messages_carry_arguments_and_results_and_errors_stay_with_the_receiver),
        cmocka_unit_test(properties_of_every_kind_reach_the_script),
        cmocka_unit_test(a_wrong_property_stops_the_build),
        cmocka_unit_test(timers_and_waits_count_game_time_in_either_region),
        cmocka_unit_test(a_pause_stops_all_but_its_own_object_and_those_that_ignore_it),
        cmocka_unit_test(a_wrong_argument_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
