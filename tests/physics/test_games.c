/* Collision and cameras in whole games, on the emulated console and in Play Mode. Each game's
 * script is in games/, and logs what is not as it should be. */
#include "support/game.h"

#define GAMES TRIGON_ROOT "/tests/physics/games"

#define OBJECT(name, position, more, components)                                                   \
    "{'name': '" name "', 'position': [" position "], " more "'components': {" components "}}, "
#define BOX(size, more) "'Collider': {'shape': 'box', 'size': [" size "]" more "}"
#define PYRAMID(more) "'Collider': {'shape': 'mesh', 'mesh': 'Assets/pyramid.obj'" more "}"
#define CHARACTER(members) "'CharacterController': {" members "}"
#define TRIGGER ", 'trigger': true"
#define LISTENS ", 'Script': {'script': 'Assets/listener.lua'}"
#define FLOOR OBJECT("Floor", "0, -0.5, 0", "", BOX("100, 1, 100", ""))
#define MAIN "{'name': 'Main', 'components': {'Script': {'script': 'Assets/main.lua'}}}"

static void copy_script(const char *project, const char *folder, const char *name)
{
    g_autoptr(GBytes) script = test_read(folder, name);
    test_write_bytes(project, test_path("Assets", name), script);
}

/* The pyramid is 8 m across and 2 m high. */
static const char *make_game(const char *name, const char *objects)
{
    const char *project = test_project(objects);
    copy_script(project, GAMES, "story.lua");
    copy_script(project, test_path(GAMES, name), "main.lua");
    test_write(project, "Assets/pyramid.obj",
               "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv 0 2 0\n"
               "f 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\nf 1 2 3 4\n");
    return project;
}

// clang-format off
static const char TRIGGER_OBJECTS[] =
    FLOOR
    OBJECT("Hero", "0, 0, 0", "", CHARACTER("") LISTENS)
    OBJECT("Twin", "0, 0, 30", "", CHARACTER("") ", " BOX("1, 1, 1", "") LISTENS)
    OBJECT("Zone", "5, 0.5, 0", "", BOX("2, 2, 2", TRIGGER) LISTENS)
    OBJECT("Late", "5, 0.5, 0", "'active': false, ", BOX("1, 1, 1", TRIGGER) LISTENS)
    OBJECT("Coin", "0, 0.2, 10", "'tags': ['brittle'], ",
           "'Collider': {'shape': 'sphere'" TRIGGER "}" LISTENS)
    OBJECT("Bar", "10, 1, 10", "'rotation': [0, 45, 0], ", BOX("6, 1, 0.5", TRIGGER) LISTENS)
    OBJECT("Tent", "-10, 0, -10", "'scale': [1, 3, 1], ", PYRAMID(TRIGGER) LISTENS)
    OBJECT("Crate", "2, 1, 0.8", "", BOX("0.2, 0.2, 0.2", "") LISTENS)
    OBJECT("Gem", "20.5, 1, 20", "", BOX("1, 1, 1", TRIGGER) LISTENS)
    OBJECT("Vane", "21, 1, 20", "", BOX("4, 1, 0.2", TRIGGER) LISTENS)
    OBJECT("Far", "14, 1, -20", "", BOX("0.1, 2, 2", ""))
    OBJECT("Tent2", "10, 0, -20", "", PYRAMID(""))
    OBJECT("Near", "4, 1, -20", "", BOX("0.02, 2, 2", ""))
    MAIN;

static const char CHARACTER_OBJECTS[] =
    FLOOR
    "{'name': 'Hero', 'components': {" CHARACTER("") ", " BOX("1, 1, 1", "") "}, 'children': ["
    "    {'name': 'Hat', 'position': [0, 1, 0], 'components': {" BOX("0.5, 1, 0.5", "") "}}]}, "
    "{'name': 'Group', 'position': [20, 1, 20], 'rotation': [0, 70, 0], 'scale': [2, 2, 2], "
    "    'children': [{'name': 'Child', 'components': {" CHARACTER("") "}}]}, "
    OBJECT("Foe", "-3, 0, 0", "", CHARACTER("'layer': 'enemy'"))
    OBJECT("Wall", "5, 2, 0", "'static': true, ", BOX("0.1, 4, 8", ""))
    OBJECT("Roof", "4, 3.5, 0", "", BOX("2, 1, 8", ""))
    OBJECT("Step", "2, 0, 10", "", BOX("2, 0.25, 2", ", 'center': [0, 0.125, 0]"))
    OBJECT("Hill", "-10, 0, 20", "",
           "'MeshRenderer': {'mesh': 'Assets/pyramid.obj'}, 'Collider': {'shape': 'mesh'}")
    OBJECT("Cliff", "-10, 0, 30", "'scale': [1, 4, 1], ", PYRAMID(""))
    OBJECT("Lift", "20, 1, 0", "", BOX("4, 0.2, 4", ""))
    OBJECT("Ram", "0, 1, -10", "", BOX("0.2, 2, 2", ""))
    OBJECT("Stop", "7, 1, -10", "", BOX("0.1, 2, 8", ""))
    OBJECT("Eye", "0, 0, 0", "", "'Camera': {}")
    MAIN;

static const char QUERY_OBJECTS[] =
    OBJECT("Box", "5, 0, 0", "", BOX("2, 2, 2", ""))
    OBJECT("Ball", "0, 0, 5", "'scale': [2, 2, 2], ", "'Collider': {'shape': 'sphere', 'radius': 1}")
    OBJECT("Hill", "0, -10, 0", "", PYRAMID(""))
    OBJECT("Zone", "2, 0, 0", "", "'Collider': {'trigger': true}")
    OBJECT("Foe", "9, -1, 0", "", CHARACTER("'layer': 'enemy'") ", " BOX("0.1, 2, 0.1", ""))
    "{'name': 'Body', 'rotation': [0, 90, 0], 'scale': [1, 3, 3], 'children': [{'name': 'Arm', "
    "    'position': [6, 0, 0], 'components': {" BOX("1, 1, 1", ", 'center': [1, 0, 0]") "}}]}, "
    MAIN;

static const char CAMERA_OBJECTS[] =
    FLOOR
    OBJECT("Hero", "0, 0, 0", "", CHARACTER("") ", " BOX("1, 4, 1", ""))
    OBJECT("Wall", "2.5, 0, 0", "", BOX("1, 8, 8", ""))
    OBJECT("Fence", "-2, 0, 0", "", BOX("1, 8, 8", ", 'layer': 'barrier'"))
    OBJECT("Eye", "0, 0, 0", "", "'Camera': {}, 'FollowCamera': "
           "{'target': 'hero', 'distance': 4, 'height': 1, 'pitch': 30, 'smoothing': 0.1}")
    "{'name': 'Rig', 'position': [3, 4, 5], 'rotation': [0, 50, 0], 'children': [{'name': "
    "    'Trailer', 'components': {'Camera': {}, 'FollowCamera': {'pitch': 0, 'swing': 1}}}]}, "
    OBJECT("Still", "50, 0, 10", "", "'Camera': {}")
    OBJECT("Hill", "50, -1, 0", "", "'MeshRenderer': {'mesh': 'Assets/pyramid.obj'}")
    MAIN;

static const char FAULTY_OBJECTS[] =
    OBJECT("A", "0, 0, 0", "", "'Collider': {'shape': 'mesh'}")
    OBJECT("B", "0, 0, 0", "", "'Collider': {'mesh': 'Assets/pyramid.obj'}")
    OBJECT("C", "0, 0, 0", "", "'FollowCamera': {'target': 'Nobody'}")
    OBJECT("D", "0, 0, 0", "'static': true, ", "'FollowCamera': {}")
    MAIN;
// clang-format on

TEST(each_enter_has_one_exit_for_both_objects)
{
    const char *project = make_game("triggers", TRIGGER_OBJECTS);
    copy_script(project, GAMES "/triggers", "listener.lua");
    test_write_json(project, "Assets/Shot.prefab",
                    "{'version': 1, 'pool': 1, 'name': 'Shot', 'tags': ['brittle'], 'components': "
                    "{'Collider': {'shape': 'sphere', 'radius': 0.05, 'scenery': true" TRIGGER
                    "}" LISTENS "}}");
    assert_string_equal(test_both(project, .frames = 70)->log, "done\n");
}

TEST(enters_and_exits_alternate_whatever_the_scripts_do)
{
    static const char *const kinds[] = {
        BOX("2, 2, 1", TRIGGER),
        "'Collider': {'shape': 'sphere', 'scenery': true" TRIGGER "}",
        PYRAMID(TRIGGER),
        BOX("1, 1, 3", ""),
        PYRAMID(""),
        CHARACTER(""),
        CHARACTER("") ", " BOX("1, 1, 1", TRIGGER),
    };
    const char *project =
        make_game("chaos", FLOOR OBJECT("Eye", "0, 0, 0", "",
                                        "'Camera': {}, 'FollowCamera': {'swing': 1}") MAIN);
    copy_script(project, GAMES "/chaos", "listener.lua");
    copy_script(project, GAMES "/chaos", "chaos.lua");
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = g_strdup_printf("Assets/Kind%u.prefab", i + 1);
        test_write_json(project, path, "{'version': 1, 'pool': 6, 'components': {%s" LISTENS "}}",
                        kinds[i]);
    }
    assert_string_equal(test_play(project, .frames = 1000)->log, "busy\n");
    assert_string_equal(test_both(project, .frames = 60)->log, "");
}

TEST(characters_walk_ride_and_are_pushed)
{
    const char *project = make_game("characters", CHARACTER_OBJECTS);
    assert_string_equal(test_both(project, .frames = 50)->log, "done\n");
}

TEST(queries_see_the_world_as_scripts_have_just_left_it)
{
    assert_string_equal(test_both(make_game("queries", QUERY_OBJECTS), 0)->log, "done\n");
}

TEST(cameras_follow_keep_out_of_walls_switch_and_shake)
{
    const char *project = make_game("camera", CAMERA_OBJECTS);
    const char *input = "76 pad1 press cross\n";
    const TestGame *shaken = test_both(project, .frames = 76, .input = input);
    const TestGame *calm = test_play(project, .frames = 84, .input = input);
    assert_string_equal(shaken->log, "done\n");
    /* The pyramid's peak is where WorldToScreen says. */
    assert_int_not_equal(test_pixel(calm, 160, 110), test_pixel(calm, 0, 0));
    assert_int_equal(test_pixel(calm, 160, 106), test_pixel(calm, 0, 0));
    assert_memory_not_equal(shaken->pixels, calm->pixels, (size_t)calm->width * 240 * 3);
}

TEST(components_that_cannot_work_stop_the_build)
{
    const TestCommand *build = test_build(make_game("queries", FAULTY_OBJECTS));
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "\"A\": Collider.shape is \"mesh\", but there is no model");
    assert_contains(build->err, "\"B\": Collider.mesh is set, but the shape is not");
    assert_contains(build->err, "\"C\": FollowCamera.target: the scene has no object named");
    assert_contains(build->err, "\"D\": a FollowCamera moves, but");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_enter_has_one_exit_for_both_objects),
        cmocka_unit_test(enters_and_exits_alternate_whatever_the_scripts_do),
        cmocka_unit_test(characters_walk_ride_and_are_pushed),
        cmocka_unit_test(queries_see_the_world_as_scripts_have_just_left_it),
        cmocka_unit_test(cameras_follow_keep_out_of_walls_switch_and_shake),
        cmocka_unit_test(components_that_cannot_work_stop_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
