/* The Script panel, under real keys. */
#include <string.h>

#include "editor/preferences.h"
#include "editor/support/user.h"
#include "project/edit/file.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"

#define SCRIPT "Assets/main.lua"

static const char *project;
static Edit *edit;

static const char *typed(void)
{
    return edit_text_file(edit, SCRIPT)->text;
}

static const char *saved(void)
{
    return g_bytes_get_data(test_keep(test_read(project, SCRIPT)), NULL);
}

static void open_script(const char *text)
{
    project = test_script_project(text);
    edit = editor_model(user_open(project));
    user_double_click("assets>main.lua");
    user_find("script-text");
}

TEST(typing_is_completed_checked_and_saved_as_the_file_was)
{
    open_script("\xEF\xBB\xBF-- Moves.\r\n");
    edit_rename(edit, edit_next(edit->root)->id, "Kept");
    user_keys("ctrl+z ctrl+End");
    assert_string_equal(edit_name(edit_next(edit->root)), "Kept");
    user_type("function Upd");
    user_find("Update");
    user_keys("Tab");
    user_type("Transform.SetP");
    user_find("SetPosition");
    user_screenshot("script-completion");
    user_keys("Tab");
    user_type("id, 0,");
    user_find("script-hint>Transform.SetPosition(id: Id, x: number*");
    user_find("script-problem>Line 3: *");
    user_screenshot("script-error");
    user_type(" 1, 2");
    USER_AWAIT(user_peek("script-problem") == NULL);
    user_find("• main.lua");
    user_keys("ctrl+s");
    assert_string_equal(saved(), "\xEF\xBB\xBF-- Moves.\r\nfunction Update(id, dt)\r\n"
                                 "    Transform.SetPosition(id, 0, 1, 2)\r\nend");

    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()),
                           "a = 1\r\nb = 2\n");
    user_keys("ctrl+a ctrl+v");
    USER_AWAIT(strstr(typed(), "b = 2") != NULL);
    assert_string_equal(typed(), "\xEF\xBB\xBF"
                                 "a = 1\r\nb = 2\r\n");
}

TEST(text_is_found_replaced_and_commented)
{
    open_script("a = 1\n  b = a\nc = a\n");
    user_keys("ctrl+h");
    user_type("a");
    user_keys("Return");
    user_find("2 of 3");
    user_fill("replace-text", "aa");
    assert_string_equal(typed(), "a = 1\n  b = aa\nc = a\n");
    user_screenshot("script-find");
    user_click("Replace All");
    user_keys("Escape ctrl+g");
    user_type("2");
    user_keys("Return");
    user_find("Line 2, column 1");
    user_keys("ctrl+slash ctrl+d ctrl+slash");
    assert_string_equal(typed(), "aa = 1\n  -- b = aaaa\n  b = aaaa\nc = aa\n");
    user_keys("ctrl+w");
    user_click("Discard");
    USER_AWAIT(user_peek("script-text") == NULL);
    assert_int_equal(edit_count_unsaved(edit), 0);
}

TEST(a_long_script_opens_at_its_line_and_enter_after_a_whole_word_makes_a_line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 200; i++) {
        g_string_append(text, "ending = 1\n");
    }
    project = test_script_project(text->str);
    edit = editor_model(user_open(project));
    editor_open(user_editor(), SCRIPT, 150);
    GtkAdjustment *scroll =
        gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(user_find("script-text")));
    USER_AWAIT(gtk_adjustment_get_value(scroll) > gtk_adjustment_get_upper(scroll) / 2);
    user_type("do en");
    user_find("ending");
    user_xdotool("key", "--delay", "0", "d", "Return", NULL);
    assert_contains(typed(), "\ndo end\nending");
}

TEST(errors_of_the_build_and_the_game_are_marked)
{
    open_script("function Start()\n    Scene.Load('Mian')\nend\n");
    user_find("script-problem>Line 2: Scene.Load: there is no scene*");
    test_write(project, SCRIPT, "function Start()\n\n    error('<b>oh</b> & no')\nend\n");
    USER_AWAIT(strstr(typed(), "error") != NULL && user_peek("script-problem") == NULL);
    user_click("play");
    USER_AWAIT(editor_logged_errors(user_editor())->len > 0);
    user_click("script-tab");
    user_click("script-problem>Line 3: <b*");
    user_find("Line 3, column 1");
}

TEST(unsaved_text_survives_a_crash_and_another_program)
{
    open_script("");
    user_type("-- mine");
    edit = editor_model(user_crash_and_open(project));
    user_click("Recover");
    user_click("script-tab");
    user_find("• main.lua");
    test_write(project, SCRIPT, "-- theirs");
    user_find("Keep Mine");
    user_keys("ctrl+s");
    assert_string_equal(saved(), "-- theirs");
    user_click("Load Theirs");
    assert_string_equal(typed(), "-- theirs");
    user_click("script-text");
    user_keys("ctrl+z");
    assert_string_equal(typed(), "-- mine");
}

TEST(an_outside_editor_gets_the_name_as_it_is)
{
    project = test_project("");
    test_write(project, "Assets/$(x) {line};.lua", "");
    user_open(project);
    user_click("Edit");
    user_click("Script Editor…");
    user_click("outside-script-editor");
    user_fill("script-editor-program", "touch");
    user_fill("script-editor-arguments", "{file}.{line}");
    user_screenshot("script-outside");
    user_keys("Escape");
    editor_open(user_editor(), "Assets/$(x) {line};.lua", 7);
    USER_AWAIT(g_file_test(test_path(project, "Assets/$(x) {line};.lua.7"), G_FILE_TEST_EXISTS));
    g_key_file_remove_group(preferences_get(), "script-editor", NULL);
}

TEST(blocks_are_indented_as_they_are_typed)
{
    static const char *const lines[] = {"if a then", "ending = {", "1,", "}", "else", "b()", "end"};
    open_script("");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        user_keys(i > 0 ? "Return" : "End");
        user_type(lines[i]);
    }
    assert_string_equal(typed(),
                        "if a then\n    ending = {\n        1,\n    }\nelse\n    b()\nend");
    user_keys("ctrl+a BackSpace");
    user_type("word");
    user_keys("ctrl+z");
    assert_string_equal(typed(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_is_completed_checked_and_saved_as_the_file_was),
        cmocka_unit_test(text_is_found_replaced_and_commented),
        cmocka_unit_test(a_long_script_opens_at_its_line_and_enter_after_a_whole_word_makes_a_line),
        cmocka_unit_test(errors_of_the_build_and_the_game_are_marked),
        cmocka_unit_test(unsaved_text_survives_a_crash_and_another_program),
        cmocka_unit_test(an_outside_editor_gets_the_name_as_it_is),
        cmocka_unit_test(blocks_are_indented_as_they_are_typed),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
