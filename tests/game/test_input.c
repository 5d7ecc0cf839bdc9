/* The Input table, in whole games on the emulated console and in Play Mode. */
#include "support/console.h"
#include "support/game.h"

#define CUE "Build/Test.cue"

/* Some frames run late, some load the scene again, and the card is kept busy. The frames are
 * counted in SaveData, which outlasts a scene. */
static const char *const UNEVEN_GAME =
    "function Update()\n"
    "    local frame = tonumber(SaveData.Read('frame') or 0) + 1\n"
    "    SaveData.Write('frame', frame)\n"
    "    SaveData.FlushAsync()\n"
    "    Log.Print(frame, Input.GetPadType(), Input.GetButtonDown(Input.CROSS),\n"
    "              Input.GetButton(Input.CROSS), Input.GetButtonUp(Input.CROSS),\n"
    "              Input.GetButton(Input.START, 2))\n"
    "    if frame % 7 == 0 then for i = 1, 4000 * frame do end end\n"
    "    if frame == 20 or frame == 21 or frame == 35 then Scene.Load('Main') end\n"
    "end\n";

enum { UNEVEN_FRAMES = 50 };

static const char *lua_boolean(bool value)
{
    return value ? "true" : "false";
}

static void make_uneven_input(GString *input, GString *log)
{
    static const char *const kinds[] = {"dualshock", "digital", "dualanalog", "joystick"};
    bool held = false;
    for (int frame = 1; frame <= UNEVEN_FRAMES; frame++) {
        bool before = held;
        held = frame % 5 == 0 ? held : !held;
        const char *kind = kinds[frame / 3 % 4];
        if (frame % 3 == 0) {
            g_string_append_printf(input, "%d pad1 connect %s\n", frame, kind);
        }
        g_string_append_printf(input, "%d pad1 %s cross\n%d pad2 %s start\n", frame,
                               held ? "press" : "release", frame, frame % 2 ? "press" : "release");
        g_string_append_printf(log, "%d\t%s\t%s\t%s\t%s\t%s\n", frame, kind,
                               lua_boolean(held && !before), lua_boolean(held),
                               lua_boolean(before && !held), lua_boolean(frame % 2));
    }
}

TEST(each_event_is_first_seen_by_its_frame_through_late_frames_loads_and_saves)
{
    static const char *const settings[] = {"'frameRate': 20", "'frameRate': 30", "'frameRate': 60",
                                           "'frameRate': 60, 'region': 'PAL'"};
    g_autoptr(GString) input = g_string_new("0 pad2 connect dualshock\n");
    g_autoptr(GString) log = g_string_new("");
    make_uneven_input(input, log);
    const char *project = test_script_project(UNEVEN_GAME);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        test_project_settings(project, settings[i]);
        const TestGame *game = test_both(project, .frames = UNEVEN_FRAMES, .input = input->str);
        assert_string_equal(game->log, log->str);
        assert_true(test_stat(game, "frames_late") > 0);
    }
}

TEST(each_kind_of_pad_shows_what_it_has)
{
    const char *project = test_script_project(
        "function Start() Log.Print(Input.IsConnected(), Input.GetPadType()) end\n"
        "function Update()\n"
        "    local x, y = Input.GetAxis(Input.LEFT_STICK)\n"
        "    Log.Print(Input.GetPadType(), Input.HasAnalog(), Input.GetButton(Input.L3), x, y,\n"
        "              Input.GetAxis(Input.RIGHT_STICK))\n"
        "end\n");
    static const char *const kinds[] = {"dualshock", "digital", "dualanalog", "joystick"};
    g_autoptr(GString) input = g_string_new("");
    for (int frame = 1; frame <= 4; frame++) {
        g_string_append_printf(input,
                               "%d pad1 connect %s\n%d pad1 press l3\n%d pad1 press down\n"
                               "%d pad1 left -1 0\n%d pad1 right 0 1\n",
                               frame, kinds[frame - 1], frame, frame, frame, frame);
    }
    g_string_append(input, "5 pad1 left 0.2 -0.2\n");
    assert_string_equal(test_both(project, .frames = 5, .input = input->str)->log,
                        "true\tdualshock\n"
                        "dualshock\ttrue\ttrue\t-1.0\t0.0\t0.0\t1.0\n"
                        "digital\tfalse\tfalse\t0.0\t-1.0\t0.0\t0.0\n"
                        "dualanalog\ttrue\ttrue\t-1.0\t0.0\t0.0\t1.0\n"
                        "joystick\ttrue\tfalse\t-1.0\t0.0\t0.0\t1.0\n"
                        "joystick\ttrue\tfalse\t0.0\t0.0\t0.0\t1.0\n");
    assert_string_equal(test_both(project, .frames = 1, .input = "0 pad1 disconnect\n")->log,
                        "false\tnone\nnone\tfalse\tfalse\t0.0\t0.0\t0.0\t0.0\n");
}

TEST(actions_come_from_the_project_and_reading_input_makes_no_garbage)
{
    const char *project = test_script_project(
        "function Update()\n"
        "    Log.Print(Input.GetButtonDown('jump'), Input.GetAxis('Turn'), Input.GetAxis('Move'))\n"
        "    local before = collectgarbage('count')\n"
        "    Input.GetButtonUp('JUMP') Input.GetButton(Input.R2, 2) Input.GetAxis('move')\n"
        "    assert(Input.GetPadType() == 'dualshock' and collectgarbage('count') == before)\n"
        "end\n");
    test_project_settings(project, "'input': {'deadZone': 0, 'actions': ["
                                   "{'name': 'Jump', 'buttons': ['cross', 'circle']},"
                                   "{'name': 'Turn', 'left': ['l1'], 'right': ['r1']},"
                                   "{'name': 'Move', 'stick': 'right', 'up': ['up']}]}");
    const char *input = "1 pad1 press cross\n1 pad1 press l1\n2 pad1 press circle\n"
                        "2 pad1 press up\n2 pad1 right -0.25 0\n";
    assert_string_equal(test_both(project, .input = input)->log,
                        "true\t-1.0\t0.0\t0.0\nfalse\t-1.0\t-0.2912598\t1.0\n");
}

TEST(mistakes_are_explained)
{
    const char *project = test_script_project("Log.Print(pcall(Input.GetButton, 'Fly'))\n"
                                              "Log.Print(pcall(Input.GetButton, Input.X))\n"
                                              "Log.Print(pcall(Input.GetAxis, Input.CROSS))\n"
                                              "Log.Print(pcall(Input.IsConnected, 3))\n");
    const char *log = test_play(project, 0)->log;
    assert_contains(log, "no input action \"Fly\"; add it to input.actions");
    assert_contains(log, "expected a button such as Input.CROSS");
    assert_contains(log, "expected Input.LEFT_STICK");
    assert_contains(log, "the pad must be 1 or 2");
}

static void tap(TestConsole *console, unsigned times)
{
    for (unsigned change = 0; change < 2 * times; change++) {
        uint16_t held = change % 2 == 0 ? 1 << BUTTON_CROSS : 0;
        core_set_pad(console->core, 0,
                     (PadState){PAD_DUALSHOCK, true, held, {128, 128}, {128, 128}});
        test_console_run(console, 1);
    }
}

TEST(taps_inside_one_late_frame_are_each_seen_once_and_the_motors_turn)
{
    const char *project = test_script_project(
        "local frame = 0\n"
        "function Update()\n"
        "    frame = frame + 1\n"
        "    if Input.GetButtonDown(Input.CROSS) then Log.Print('down', frame) end\n"
        "    if Input.GetButtonUp(Input.CROSS) then Log.Print('up', frame) end\n"
        "    if frame == 2 then Log.Print('late') for i = 1, 200000 do end end\n"
        "    if frame == 12 then Input.Rumble(true, 1, 0.2) Log.Print('rumble') end\n"
        "end\n");
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(TestConsole) console = test_console_boot(test_path(project, CUE), "late");
    tap(console, 2);
    test_console_run_until(console, "rumble");
    assert_string_equal(console->log->str, "late\ndown\t3\nup\t4\ndown\t5\nup\t6\nrumble\n");

    test_console_run(console, 4);
    assert_true(core_rumble(console->core, 0).small);
    assert_int_equal(core_rumble(console->core, 0).large, 255);
    test_console_run(console, 12);
    assert_int_equal(core_rumble(console->core, 0).large, 0);
}

TEST(port_2_starts_empty_and_pads_come_and_go_in_the_frame_that_is_named)
{
    const char *project = test_script_project(
        "function Update() Log.Print(Input.GetPadType(), Input.GetPadType(2)) end\n");
    static const char *const settings[] = {"'frameRate': 30", "'frameRate': 60"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        test_project_settings(project, settings[i]);
        const char *input = "2 pad2 connect digital\n3 pad1 disconnect\n4 pad2 disconnect\n"
                            "4 pad1 connect dualshock\n5 pad2 connect dualshock\n";
        assert_string_equal(test_both(project, .frames = 5, .input = input)->log,
                            "dualshock\tnone\ndualshock\tdigital\nnone\tdigital\n"
                            "dualshock\tnone\ndualshock\tdualshock\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_is_first_seen_by_its_frame_through_late_frames_loads_and_saves),
        cmocka_unit_test(each_kind_of_pad_shows_what_it_has),
        cmocka_unit_test(actions_come_from_the_project_and_reading_input_makes_no_garbage),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(taps_inside_one_late_frame_are_each_seen_once_and_the_motors_turn),
        cmocka_unit_test(port_2_starts_empty_and_pads_come_and_go_in_the_frame_that_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
