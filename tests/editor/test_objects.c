/* The Hierarchy, the Inspector and Project Settings. */
#include <stdlib.h>
#include <string.h>

#include "editor/support/ui.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

static Edit *edit;

static void open_scene(const char *project)
{
    edit = editor_model(ui_open(project));
}

static EditNode *node_named(const char *name)
{
    EditNode *node = edit_next(edit->root);
    while (node != NULL && strcmp(edit_name(node), name) != 0) {
        node = edit_next(node);
    }
    return node;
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
    assert_string_equal(value_in(EDIT_OBJECT(node_named(name)->id), path), expected)

static void pick(const char *button, const char *search)
{
    ui_click(button);
    ui_find("picker");
    ui_type(search);
    ui_keys("Return");
}

TEST(objects_are_created_renamed_copied_dragged_found_and_deleted)
{
    open_scene(test_project("{'name': 'Parent', 'position': [1, 0, 0]}"));
    ui_click("create-object");
    ui_click("Shape");
    ui_screenshot("create");
    ui_click("Cube");
    ui_click("objects>Cube");
    ui_keys("F2");
    ui_type("Box");
    ui_keys("Return ctrl+d ctrl+c ctrl+v");
    UI_AWAIT(node_named("Box 3") != NULL);

    ui_drag(ui_point("objects>Box 2", 0.5, 0.5), ui_point("objects>Parent", 0.5, 0.5));
    UI_AWAIT(node_named("Box 2")->parent == node_named("Parent"));
    assert_value("Box 2", "position", "[-1,0,0]");
    ui_right_click("objects>Box 3");
    ui_screenshot("context");
    ui_click("Delete");
    assert_null(node_named("Box 3"));
    ui_keys("ctrl+z");
    ui_find("objects>Box 3");

    ui_keys("ctrl+f");
    ui_type("x 2");
    assert_null(ui_peek("objects>Parent"));
    ui_find("objects>Box 2");
}

TEST(the_inspector_edits_every_kind_of_value_of_several_objects)
{
    const char *project =
        test_project("{'name': 'A', 'position': [1, 2, 3], 'components': {'Light': {'mood': 1}}},"
                     "{'name': 'B', 'position': [4, 5, 6], 'components': {'Light': {}}}");
    open_scene(project);
    ui_click("objects>A");
    ui_screenshot("light");
    ui_click("remove-mood");
    assert_value("A", "components", "{'Light':{}}");
    ui_keys("ctrl+a");
    ui_find("2 objects");
    ui_fill("position.y", " 1,5");
    assert_value("A", "position", "[1,1.5,3]");
    assert_value("B", "position", "[4,1.5,6]");
    ui_keys("ctrl+z");
    assert_value("B", "position", "[4,5,6]");

    ui_fill("Light.intensity", "99");
    assert_value("B", "components.Light.intensity", "4");
    ui_fill("Light.intensity", "bright");
    ui_find("Intensity must be a number");
    UiPoint label = ui_point("Intensity", 0.3, 0.5);
    ui_drag(label, (UiPoint){label.x - 60, label.y});
    assert_value("A", "components.Light.intensity", "3.8");
    edit_undo(edit);
    assert_value("A", "components.Light.intensity", "4");
    ui_click("reset-Light.intensity");
    ui_click("Light.type");
    ui_screenshot("choice");
    ui_click("Ambient");
    ui_fill("tags", "lamp,  warm ,");
    ui_click("static");
    assert_value("B", "",
                 "{'name':'B','position':[4,5,6],'components':{'Light':{'type':'ambient'}},"
                 "'tags':['lamp','warm'],'static':true}");
    ui_click("Light.color");
    ui_screenshot("color");
    ui_keys("Escape");
    ui_click("remove-Light");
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
    ui_click("objects>A");
    ui_click("add-component");
    ui_screenshot("components");
    ui_keys("Escape");
    pick("add-component", "script");
    ui_find("inspector>Script.script is missing*");
    pick("Script.script", "walk");
    assert_string_equal(gtk_editable_get_text(GTK_EDITABLE(ui_find("Script.properties.speed"))),
                        "0.1");
    pick("choose-Script.properties.friend", "a");
    ui_click("Script.properties.offset.z");
    ui_keys("ctrl+a");
    ui_type("7");
    ui_keys("ctrl+s");
    assert_value("A", "components.Script.properties", "{'friend':'A','offset':[0,1,7]}");
    assert_int_equal(edit_count_unsaved(edit), 0);
    ui_find("No problems");
    ui_screenshot("properties");
}

TEST(overrides_of_a_prefab_are_marked_reverted_and_applied)
{
    open_scene(test_project("{'name': 'Lamp', 'components': {'Light': {'intensity': 2}}}"));
    ui_right_click("objects>Lamp");
    ui_click("Make Prefab");
    ui_find("inspector>Lamp.prefab");
    assert_null(ui_peek("reset-Light.intensity"));
    ui_fill("Light.intensity", "3");
    ui_screenshot("prefab");
    ui_click("reset-Light.intensity");
    assert_value("Lamp", "components.Light.intensity", "2");
    ui_fill("Light.intensity", "1");
    ui_click("inspector>Apply");
    ui_click("inspector>Open");
    assert_true(edit_shows_prefab(edit));
    assert_value("Lamp", "components.Light.intensity", "1");
    ui_click("back-to-scene");
    ui_find("Scene settings");
}

TEST(project_settings_edit_groups_and_lists)
{
    open_scene(test_project(""));
    ui_click("settings");
    ui_click("region");
    ui_click("PAL");
    ui_screenshot("settings");
    ui_click("Input");
    ui_click("add-input.actions");
    ui_fill("input.actions.0.name", "Jump");
    ui_click("input.actions.0.buttons");
    ui_click("Cross");
    ui_screenshot("settings-input");
    ui_keys("Escape");
    ui_keys("ctrl+s");
    assert_string_equal(value_in(EDIT_FILE(edit->settings), "input"),
                        "{'actions':[{'name':'Jump','buttons':['cross']}]}");
    ui_await_compile();
    assert_int_equal(editor_compiled(ui_editor())->settings->region, REGION_PAL);
    assert_int_equal(edit_count_unsaved(edit), 0);
}

TEST(every_component_has_a_form)
{
    open_scene(test_project("{'name': 'A'}"));
    ui_click("objects>A");
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        g_autofree char *remove = g_strconcat("remove-", field->name, NULL);
        edit_add_component(edit, edit_selected(edit), field->name);
        ui_find(remove);
        ui_screenshot(field->name);
        edit_undo(edit);
    }
    assert_value("A", "", "{'name':'A'}");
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
    };
    return cmocka_run_group_tests(tests, ui_start, ui_stop);
}
