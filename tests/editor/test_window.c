/* The window's own parts: the start page, the Console, Build, and that no work is lost. */
#include "authoring/organize/removal.h"
#include "editor/shell/application.h"
#include "editor/support/user.h"
#include "project/edit/file.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/files.h"
#include "project/library.h"

#define SCENE "Assets/Main.scene"

static const char *scene_text(const char *project)
{
    return g_bytes_get_data(test_keep(test_read(project, SCENE)), NULL);
}

static void open_and_rename(const char *project, const char *name)
{
    Edit *edit = editor_model(user_open(project));
    edit_rename(edit, edit_next(edit->root)->id, name);
}

TEST(the_start_page_makes_a_project_that_builds_and_lists_it)
{
    const char *folder = test_folder();
    application_open(NULL, NULL);
    user_click("new-project");
    GtkWidget *list = gtk_widget_get_ancestor(user_find("Island"), GTK_TYPE_LIST_BOX);
    assert_true(gtk_widget_get_height(list) <= gtk_widget_get_height(gtk_widget_get_parent(list)));
    user_click("project-location");
    user_keys("ctrl+a");
    user_type(folder);
    user_screenshot("start-new");
    user_fill("project-name", "Cats & <Dogs>");
    USER_AWAIT(user_editor() != NULL);
    user_find("No problems");
    user_click("build");
    user_find("Built Build/*");
    assert_true(g_file_test(editor_compiled(user_editor())->cue, G_FILE_TEST_EXISTS));

    user_click("File");
    user_screenshot("menu");
    user_click("Recent Projects…");
    user_find("Cats & <Dogs*");
    user_screenshot("start");
    user_click("Cats & <Dogs*");
    USER_AWAIT(user_peek("new-project") == NULL);
}

TEST(an_error_in_the_console_leads_to_its_object)
{
    const char *project = test_project("{'name': 'Good'},\n{'name': 'Parent', 'children': [\n"
                                       "{'name': 'Bad',\n'components': {'Camera': {'fov': 1}}}]}");
    const Edit *edit = editor_model(user_open(project));
    user_keys("ctrl+b");
    user_find("The project has 1 error; see the Console");
    user_double_click("console>" SCENE ":*");
    assert_string_equal(edit_name(edit_node(edit, edit_selected(edit))), "Bad");
    user_find("inspector>Camera › Field of View is 1; it must be*");
    user_screenshot("console");
}

TEST(a_broken_scene_opens_and_another_is_made_and_returned_to)
{
    const char *project = test_project("{'name': }");
    const Edit *edit = editor_model(user_open(project));
    user_find("Mend It as Text");
    user_screenshot("broken");
    user_keys("ctrl+n");
    user_find("Create");
    user_type("Cave");
    user_screenshot("new-scene");
    user_keys("Return");
    user_find("objects>Camera");
    assert_string_equal(edit->scene->path, "Assets/Cave.scene");
    user_keys("F1");
    user_find("Duplicate");
    user_screenshot("shortcuts");
    user_keys("Escape");
    assert_string_equal(editor_model(user_open(project))->scene->path, "Assets/Cave.scene");
}

static void note_outcome(void *outcome, Build *build)
{
    *(const char **)outcome = build != NULL ? "built" : "given up";
}

TEST(a_build_that_waits_leaves_the_window_alive_and_can_be_cancelled)
{
    const char *project = test_project("{'name': 'A'}");
    Editor *editor = user_open(project);
    LibraryLock *lock = library_lock(project, NULL);
    const char *outcome = NULL;
    editor_package(editor, note_outcome, &outcome);
    int place = user_point("cancel-build", 0, 0).x;
    user_click("cancel-build");
    user_find("Cancelling…");
    assert_int_equal(user_point("cancel-build", 0, 0).x, place);
    library_unlock(lock);
    user_find("Cancelled");
    assert_string_equal(outcome, "given up");
    assert_false(g_file_test(test_path(project, "Build"), G_FILE_TEST_EXISTS));
}

TEST(tabs_beside_a_divider_can_be_clicked_and_sizes_are_remembered)
{
    const char *project = test_project("");
    user_open(project);
    user_click("console-tab");
    int before = gtk_widget_get_width(user_find("hierarchy"));
    user_find("clear-console");
    UserPoint divider = user_point("hierarchy", 1, 0.5);
    user_drag(divider, (UserPoint){divider.x + 40, divider.y});
    int after = gtk_widget_get_width(user_find("hierarchy"));
    assert_true(after > before + 30);
    user_open(project);
    assert_int_equal(gtk_widget_get_width(user_find("hierarchy")), after);
}

TEST(no_two_of_the_windows_shortcuts_have_the_same_keys)
{
    g_autoptr(GListModel) controllers =
        gtk_widget_observe_controllers(GTK_WIDGET(user_open(test_project(""))));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        GListModel *list = GTK_IS_SHORTCUT_CONTROLLER(controller) ? (void *)controller : NULL;
        for (guint j = 0; list != NULL && j < g_list_model_get_n_items(list); j++) {
            g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(list, j);
            char *keys = gtk_shortcut_trigger_to_string(gtk_shortcut_get_trigger(shortcut));
            test_keep(keys);
            if (GTK_IS_NAMED_ACTION(gtk_shortcut_get_action(shortcut)) &&
                !g_hash_table_add(taken, g_strdup(keys))) {
                fail_msg("%s has two meanings", keys);
            }
        }
    }
    assert_true(g_hash_table_contains(taken, "<Control>s"));
}

TEST(the_command_says_why_it_cannot_open_a_project)
{
    const char *project = test_project("");
    user_open(project);
    const char *const cases[][3] = {
        {"DISPLAY=", project, "there is no display"},
        {"LANG=C", test_folder(), "project.json: there is no such file"},
        {"LANG=C", project, "another editor has this project open"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        /* The toolkit's own leaks would hide the status. */
        const TestCommand *run = test_command("env", "ASAN_OPTIONS=detect_leaks=0", cases[i][0],
                                              TRIGON_COMMAND, "edit", cases[i][1], NULL);
        assert_int_equal(run->status, 1);
        assert_contains(run->err, cases[i][2]);
    }
}

TEST(closing_asks_and_saves)
{
    const char *project = test_project("{'name': 'Old'}");
    open_and_rename(project, "New");
    user_keys("ctrl+q");
    user_screenshot("closing");
    user_click("Cancel");
    assert_contains(scene_text(project), "Old");
    user_keys("ctrl+q");
    user_click("Save");
    USER_AWAIT(user_editor() == NULL);
    assert_contains(scene_text(project), "New");
}

TEST(unsaved_work_outlasts_its_file)
{
    const char *project = test_project("{'name': 'Old'}");
    open_and_rename(project, "Mine");
    files_remove_tree(test_path(project, SCENE));
    user_find(SCENE " is gone from the disk*");
    user_click("Keep Mine");
    user_keys("ctrl+s");
    assert_contains(scene_text(project), "Mine");
}

/* The engine and the emulator's core run in the editor's own process. */
TEST(a_game_that_crashes_at_once_costs_no_work)
{
    const char *project = test_project("{'name': 'Old'}");
    open_and_rename(project, "Mine");
    gtk_widget_activate_action(GTK_WIDGET(user_editor()), "win.play", NULL);
    user_open(project);
    user_click("Recover");
    assert_non_null(user_object("Mine"));
}

TEST(work_is_offered_back_after_a_crash_and_not_saved_over_another_program)
{
    const char *project = test_project("{'name': 'Old'}");
    open_and_rename(project, "Mine");
    const Edit *edit = editor_model(user_crash_and_open(project));
    user_click("Recover");
    assert_string_equal(edit_name(edit_next(edit->root)), "Mine");

    test_write_json(project, SCENE, "{'objects': [{'name': 'Theirs'}]}");
    user_find("Keep Mine");
    user_keys("ctrl+s");
    user_screenshot("conflict");
    assert_contains(scene_text(project), "Theirs");
    user_click("Keep Mine");
    user_keys("ctrl+s");
    assert_contains(scene_text(project), "Mine");
}

TEST(a_file_from_a_newer_release_is_refused_and_left_alone)
{
    const char *project = test_project("");
    test_write(project, SCENE, "{\"version\": 2}");
    user_open(project);
    user_find("inspector>" SCENE ":1: this file is from a newer Trigon; update Trigon*");
    assert_null(user_peek("Mend It as Text"));
    editor_open(user_editor(), SCENE, 1);
    assert_contains(editor_model(user_editor())->refusal, "update Trigon");
    user_keys("ctrl+s");
    assert_null(user_peek("script-text"));
    assert_string_equal(scene_text(project), "{\"version\": 2}");
}

TEST(copies_for_undo_that_a_crash_left_are_dropped)
{
    const char *project = test_project("");
    test_write(project, "Assets/old.lua", "");
    library_vet(project, NULL);
    Removal *left = removal_new(project, (const char *const[]){"Assets/old.lua", NULL}, FALSE);
    assert_true(removal_run(left, NULL));
    user_open(project);
    assert_false(removal_restore(left, NULL));
    removal_free(left);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_start_page_makes_a_project_that_builds_and_lists_it),
        cmocka_unit_test(an_error_in_the_console_leads_to_its_object),
        cmocka_unit_test(a_broken_scene_opens_and_another_is_made_and_returned_to),
        cmocka_unit_test(a_build_that_waits_leaves_the_window_alive_and_can_be_cancelled),
        cmocka_unit_test(tabs_beside_a_divider_can_be_clicked_and_sizes_are_remembered),
        cmocka_unit_test(no_two_of_the_windows_shortcuts_have_the_same_keys),
        cmocka_unit_test(the_command_says_why_it_cannot_open_a_project),
        cmocka_unit_test(closing_asks_and_saves),
        cmocka_unit_test(unsaved_work_outlasts_its_file),
        cmocka_unit_test(a_game_that_crashes_at_once_costs_no_work),
        cmocka_unit_test(work_is_offered_back_after_a_crash_and_not_saved_over_another_program),
        cmocka_unit_test(a_file_from_a_newer_release_is_refused_and_left_alone),
        cmocka_unit_test(copies_for_undo_that_a_crash_left_are_dropped),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
