/* Play Mode, Run on Console and the Save Data Simulator, worked with the pointer and the keys. */
#include <stdlib.h>

#include "editor/preferences.h"
#include "editor/support/user.h"
#include "project/edit/file.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"

#define SCRIPT                                                                                     \
    "local frames = 0\n"                                                                           \
    "function Start(id) Log.Print(Scene.GetName() .. ' has ' .. GameObject.GetName(id)) end\n"     \
    "function Update(id)\n"                                                                        \
    "  frames = frames + 1\n"                                                                      \
    "  Transform.SetRotation(id, 0, frames, 0)\n"                                                  \
    "  if Input.GetButtonDown(Input.SQUARE) then %s end\n"                                         \
    "  if Input.GetButtonDown(Input.CIRCLE) then\n"                                                \
    "    SaveData.Write('level', '<3') \n"                                                         \
    "    Log.Print(SaveData.Flush() and 'saved' or select(2, SaveData.GetLastError()))\n"          \
    "  end\n"                                                                                      \
    "end\n"

static const char *project;
static Editor *editor;

static void write_script(const char *on_square)
{
    g_autofree char *text = g_strdup_printf(SCRIPT, on_square);
    test_write(project, "Assets/spin.lua", text);
}

static int set_up(void **state)
{
    user_start(state);
    project = test_path(test_folder(), "A $Game");
    test_command(TRIGON_COMMAND, "new", project, NULL);
    write_script("Log.Print('square')");
    test_write_json(
        project, "Assets/Other.scene",
        "{'objects': [{'name': 'Box', 'components': {'Script': {'script': 'spin.lua'}}}]}");
    editor = user_open(project);
    /* The other tests have the dark style. */
    user_click("View");
    user_click("Light");
    assert_false(adw_style_manager_get_dark(adw_style_manager_get_default()));
    return 0;
}

static const char *text_of(const char *name)
{
    return gtk_label_get_text(GTK_LABEL(user_find(name)));
}

static void stop(void)
{
    user_click("play");
    USER_AWAIT(user_can("run-console"));
}

TEST(unsaved_work_plays_pauses_steps_reloads_and_is_left_as_it_was)
{
    Edit *edit = editor_model(editor);
    user_click("hierarchy>Crate");
    edit_rename(edit, edit_selected(edit), "Spinner");
    g_autoptr(GBytes) before = edit_file_bytes(edit->scene);
    user_keys("ctrl+p");
    user_find("console>Main has Spinner");
    user_keys("z");
    user_find("console>square");

    user_click("pause");
    user_find("Paused*");
    user_find("running-objects>Spinner");
    USER_AWAIT(g_strtod(text_of("running-frames-0"), NULL) > 0);
    user_settle();
    long frames = strtol(text_of("running-frames-0"), NULL, 10);
    user_click("step");
    USER_AWAIT(strtol(text_of("running-frames-0"), NULL, 10) != frames);
    assert_int_equal(strtol(text_of("running-frames-0"), NULL, 10), frames + 1);
    assert_float_equal(g_strtod(text_of("running-Rotation-1"), NULL), frames + 1, 0);
    user_screenshot("game");

    user_click("scene-tab");
    assert_null(user_peek("running-objects"));
    user_click("game-tab");
    user_click("running-objects>Camera");
    user_find("running-object>Camera");
    user_click("game-view");
    user_keys("p");
    write_script("error('oops')");
    user_find("console>Reloaded");
    USER_AWAIT((user_keys("z"), user_peek("console>Assets/spin.lua:6: oops*") != NULL));

    user_keys("Escape");
    user_find("scene-view");
    assert_null(user_peek("running-objects"));
    g_autoptr(GBytes) after = edit_file_bytes(edit->scene);
    assert_true(g_bytes_equal(before, after));
}

TEST(play_starts_with_the_scene_in_view_and_not_at_all_after_an_error)
{
    editor_open(editor, "Assets/Other.scene", 0);
    user_click("play");
    user_find("console>Other has Box");
    stop();
    editor_open(editor, "Assets/Main.scene", 0);
    write_script("(");
    user_click("play");
    user_find("The project has 1 error*");
    assert_true(user_can("run-console"));
    write_script("Log.Print('square')");
}

static void simulate(const char *state)
{
    user_click("View");
    user_click("Save Data Simulator…");
    user_click(state);
}

TEST(the_simulator_gives_the_card_faults_and_shows_what_is_saved)
{
    simulate("Full");
    user_keys("Escape");
    user_click("play");
    user_find("running-objects");
    user_find("Card: Full");
    user_keys("c");
    user_find("console>card_full");
    simulate("Working");
    user_find("saves>Slot 1: 15 of 15*");
    user_keys("Escape");
    user_click("game-view");
    user_keys("c");
    user_find("console>saved");
    user_click("save-simulator");
    user_find("saves>Slot 1: 14 of 15*");
    user_screenshot("simulator");
    user_keys("Escape");
    stop();

    simulate("Working");
    user_find("saves><3");
    /* A game that was being compiled starts while the question stands. */
    user_click("delete-save");
    gtk_widget_activate_action(GTK_WIDGET(editor), "win.play", NULL);
    user_find("saves>Slot 1: 14 of 15*");
    user_click("Delete");
    user_find("Not deleted*");
    user_keys("Escape");
    stop();

    simulate("Working");
    user_click("delete-save");
    user_click("Delete");
    user_find("saves>Nothing is saved*");
    user_keys("Escape");
}

TEST(run_on_console_boots_the_disc_and_times_its_frames)
{
    user_click("run-console");
    user_find("console>Main has Spinner");
    user_find("frame-graph");
    USER_AWAIT(g_strtod(text_of("cpu-time"), NULL) > 0);
    user_keys("z");
    user_find("console>square");
    user_screenshot("console-run");
    stop();
}

TEST(another_emulator_gets_its_arguments_and_the_disc_with_no_shell)
{
    const char *folder = test_folder();
    const char *copy = test_path(folder, "a copy; $(of) it");
    user_click("Play");
    user_click("Emulator…");
    user_click("outside-emulator");
    user_fill("emulator-program", "no-such-emulator");
    user_fill("emulator-arguments", test_keep(g_strdup_printf("{disc} '%s'", copy)));
    user_screenshot("emulator");
    user_keys("Escape");
    user_click("run-console");
    user_find("console>The emulator cannot be started*");

    g_key_file_set_string(preferences_get(), "emulator", "program", "cp");
    user_click("run-console");
    USER_AWAIT(g_file_test(copy, G_FILE_TEST_EXISTS));
    g_key_file_set_boolean(preferences_get(), "emulator", "outside", FALSE);
}

TEST(closing_the_window_ends_the_game)
{
    user_click("play");
    user_find("running-objects");
    user_click("save-simulator");
    editor = user_open(project);
    assert_null(user_peek("saves"));
    user_click("game-tab");
    user_find("The scene through its camera*");
    user_click("game-help");
    user_screenshot("game-stopped");
    user_keys("Escape");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsaved_work_plays_pauses_steps_reloads_and_is_left_as_it_was),
        cmocka_unit_test(play_starts_with_the_scene_in_view_and_not_at_all_after_an_error),
        cmocka_unit_test(the_simulator_gives_the_card_faults_and_shows_what_is_saved),
        cmocka_unit_test(run_on_console_boots_the_disc_and_times_its_frames),
        cmocka_unit_test(another_emulator_gets_its_arguments_and_the_disc_with_no_shell),
        cmocka_unit_test(closing_the_window_ends_the_game),
    };
    return cmocka_run_group_tests(tests, set_up, user_stop);
}
