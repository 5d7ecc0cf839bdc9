/* The Hierarchy, the Inspector and Project Settings. */
#include <stdlib.h>
#include <string.h>

#include "editor/support/user.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

static Edit *edit;

static void open_scene(const char *project)
{
    edit = editor_model(user_open(project));
}

/* As JSON with single quotes and no spaces. `path` has dots between its keys. */
static const char *value_in(EditTarget target, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    char *text = json_dumps(edit_get(edit, target, (EditPath)keys),
                            JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
    return text != NULL ? g_strdelimit(test_keep(text), "\"", '\'') : "none";
}

#define assert_value(name, path, expected)                                                         \
    assert_string_equal(value_in(EDIT_OBJECT(user_object(name)->id), path), expected)

TEST(objects_are_created_renamed_copied_dragged_found_and_deleted)
{
    open_scene(test_project("{'name': 'Parent', 'position': [1, 0, 0]}"));
    user_click("create-object");
    user_click("Shape");
    user_screenshot("create");
    user_click("Cube");
    user_click("objects>Cube");
    user_keys("F2");
    user_type("Box");
    user_keys("Return ctrl+d ctrl+c ctrl+v");
    USER_AWAIT(user_object("Box 3") != NULL);

    user_drag(user_point("objects>Box 2", 0.5, 0.5), user_point("objects>Parent", 0.5, 0.5));
    USER_AWAIT(user_object("Box 2")->parent == user_object("Parent"));
    assert_value("Box 2", "position", "[-1,0,0]");
    user_right_click("objects>Box 3");
    user_screenshot("context");
    user_click("Delete");
    assert_null(user_object("Box 3"));
    user_keys("ctrl+z");
    user_find("objects>Box 3");

    user_keys("ctrl+f");
    user_type("x 2");
    assert_null(user_peek("objects>Parent"));
    gtk_widget_activate_action(GTK_WIDGET(user_editor()), "win.select-all", NULL);
    assert_false(edit_is_selected(edit, user_object("Parent")->id));
    user_find("objects>Box 2");
}

TEST(the_inspector_edits_every_kind_of_value_of_several_objects)
{
    const char *project =
        test_project("{'name': 'A', 'position': [1, 2, 3], 'components': {'Light': {'mood': 1}}},"
                     "{'name': 'B', 'position': [4, 5, 6], 'components': {'Light': {}}}");
    open_scene(project);
    user_click("objects>A");
    user_screenshot("light");
    user_click("remove-mood");
    assert_value("A", "components", "{'Light':{}}");
    user_keys("ctrl+a");
    user_find("2 objects");
    user_fill("position.y", " 1,5");
    assert_value("A", "position", "[1,1.5,3]");
    assert_value("B", "position", "[4,1.5,6]");
    user_keys("ctrl+z");
    assert_value("B", "position", "[4,5,6]");

    user_fill("Light.intensity", "99");
    assert_value("B", "components.Light.intensity", "4");
    user_fill("Light.intensity", "bright");
    user_find("Intensity must be a number");
    UserPoint label = user_point("Intensity", 0.3, 0.5);
    user_drag(label, (UserPoint){label.x - 60, label.y});
    assert_contains(value_in(EDIT_OBJECT(user_object("A")->id), "components.Light.intensity"),
                    "3.8");
    edit_undo(edit);
    assert_value("A", "components.Light.intensity", "4");
    user_click("reset-Light.intensity");
    user_click("Light.type");
    user_screenshot("choice");
    user_click("Ambient");
    user_fill("tags", "lamp,  warm ,");
    user_click("static");
    assert_value("B", "",
                 "{'name':'B','position':[4,5,6],'components':{'Light':{'type':'ambient'}},"
                 "'tags':['lamp','warm'],'static':true}");
    user_click("Light.color");
    user_fill("Light.color>GtkEntry", "#00ff00");
    user_fill("Light.color>GtkEntry", "#ff0000");
    user_screenshot("color");
    user_keys("Escape");
    assert_value("A", "components.Light.color", "[1,0,0]");
    edit_undo(edit);
    assert_value("A", "components.Light.color", "none");
    user_click("remove-Light");
    assert_value("A", "components", "{}");
}

TEST(a_script_shows_its_properties_and_typing_is_saved)
{
    const char *project = test_project("{'name': 'A'}");
    test_write(
        project, "Assets/walker.lua",
        "local p = Script.Properties { speed = 0.1, lives = 3, title = 'Hi', angry = false,\n"
        "  offset = Script.Vector(0, 1), friend = Script.Object(), loot = Script.Asset() }\n");
    open_scene(project);
    user_click("objects>A");
    user_click("add-component");
    user_screenshot("components");
    user_keys("Escape");
    user_pick("add-component", "script");
    user_find("inspector>Choose a script for the Script component.");
    user_pick("Script.script", "walk");
    assert_string_equal(gtk_editable_get_text(GTK_EDITABLE(user_find("Script.properties.speed"))),
                        "0.1");
    user_pick("choose-Script.properties.friend", "a");
    user_click("Script.properties.offset.z");
    user_keys("ctrl+a");
    user_type("7");
    user_keys("ctrl+s");
    assert_value("A", "components.Script.properties", "{'friend':'A','offset':[0,1,7]}");
    assert_int_equal(edit_count_unsaved(edit), 0);
    user_find("No problems");
    user_screenshot("properties");
    assert_int_equal(remove(test_path(project, "Assets/walker.lua")), 0);
    user_find("Missing: walker.lua");
    user_find("inspector>Script › Script: no asset has*");
    assert_contains(editor_problems(user_editor())->errors->pdata[0], "that of Assets/walker.lua");
}

TEST(overrides_of_a_prefab_are_marked_reverted_and_applied)
{
    open_scene(test_project("{'name': 'Lamp', 'components': {'Light': {'intensity': 2}}}"));
    user_right_click("objects>Lamp");
    user_click("Make Prefab");
    user_find("inspector>Lamp.prefab");
    assert_true(
        gtk_widget_is_ancestor(gtk_root_get_focus(GTK_ROOT(user_editor())), user_find("objects")));
    assert_null(user_peek("reset-Light.intensity"));
    user_fill("Light.intensity", "3");
    user_screenshot("prefab");
    user_click("reset-Light.intensity");
    assert_value("Lamp", "components.Light.intensity", "2");
    user_fill("Light.intensity", "1");
    user_click("inspector>Apply");
    user_click("inspector>Open");
    assert_true(edit_shows_prefab(edit));
    assert_value("Lamp", "components.Light.intensity", "1");
    user_click("back-to-scene");
    user_find("Scene settings");
}

TEST(project_settings_edit_groups_and_lists)
{
    open_scene(test_project(""));
    user_click("settings");
    user_click("region");
    user_click("PAL");
    user_screenshot("settings");
    user_click("Input");
    user_click("add-input.actions");
    user_fill("input.actions.0.name", "Jump");
    user_click("input.actions.0.buttons");
    user_click("Cross");
    user_screenshot("settings-input");
    user_keys("Escape");
    user_keys("ctrl+s");
    assert_string_equal(value_in(EDIT_FILE(edit->settings), "input"),
                        "{'actions':[{'name':'Jump','buttons':['cross']}]}");
    user_await_compile();
    assert_int_equal(editor_compiled(user_editor())->settings->region, REGION_PAL);
    assert_int_equal(edit_count_unsaved(edit), 0);
}

TEST(every_component_has_a_form)
{
    open_scene(test_project("{'name': 'A'}"));
    user_click("objects>A");
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        g_autofree char *remove = g_strconcat("remove-", field->name, NULL);
        edit_add_component(edit, edit_selected(edit), field->name);
        user_find(remove);
        user_screenshot(field->name);
        edit_undo(edit);
    }
    assert_value("A", "", "{'name':'A'}");
}

TEST(a_new_menu_has_items_and_is_scrolled_into_sight)
{
    g_autoptr(GString) objects = g_string_new("{}");
    for (int i = 0; i < 40; i++) {
        g_string_append(objects, ",{}");
    }
    open_scene(test_project(objects->str));
    user_click("create-object");
    user_click("UI");
    user_click("Menu");
    assert_int_equal(user_object("Menu")->children->len, 2);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(user_find("objects")));
    USER_AWAIT(gtk_adjustment_get_value(scroll) + gtk_adjustment_get_page_size(scroll) + 8 >
               gtk_adjustment_get_upper(scroll));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_created_renamed_copied_dragged_found_and_deleted),
        cmocka_unit_test(the_inspector_edits_every_kind_of_value_of_several_objects),
        cmocka_unit_test(a_script_shows_its_properties_and_typing_is_saved),
        cmocka_unit_test(overrides_of_a_prefab_are_marked_reverted_and_applied),
        cmocka_unit_test(project_settings_edit_groups_and_lists),
        cmocka_unit_test(every_component_has_a_form),
        cmocka_unit_test(a_new_menu_has_items_and_is_scrolled_into_sight),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
