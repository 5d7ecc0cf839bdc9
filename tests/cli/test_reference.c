/* The texts that are made from the tables of bindings and fields. */
#include "support/game.h"

static const char *reference(const char *name)
{
    const TestCommand *command = test_command(TRIGON_COMMAND, "reference", name, NULL);
    assert_int_equal(command->status, 0);
    return command->out;
}

TEST(the_manual_holds_what_the_tables_say)
{
    static const char *const pages[][2] = {{"lua", "docs/lua.md"}, {"fields", "docs/fields.md"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(GBytes) page = test_read(TRIGON_ROOT, pages[i][1]);
        if (!g_str_equal(g_bytes_get_data(page, NULL), reference(pages[i][0]))) {
            fail_msg("%s is out of date; run `make docs`", pages[i][1]);
        }
    }
    assert_contains(reference("lua"), "| `GameObject.GetName(id: Id)` | `name: string` | ");
    assert_contains(reference("fields"), "| `fov` | a number from 10 to 140 | `60` | ");
    assert_contains(reference("fields"), "| `input.actions[].name` | text | required | ");
}

/* The definitions are Lua, so a game can run them and compare them with what it really has. */
TEST(a_new_project_has_definitions_of_all_that_scripts_can_call)
{
    const char *made = test_path(test_folder(), "New");
    assert_int_equal(test_command(TRIGON_COMMAND, "new", made, NULL)->status, 0);
    g_autoptr(GBytes) file = test_read(made, "trigon.d.lua");
    const char *definitions = g_bytes_get_data(file, NULL);
    assert_contains(definitions, "---@param name string\n---@param near? Id\n---@return Id? id\n"
                                 "function GameObject.Find(name, near) end\n");

    g_autofree char *script = g_strconcat(
        "local defined = {}\n"
        "do local _ENV = defined\n",
        definitions,
        "end\n"
        "local standard = {_G = 1, coroutine = 1, math = 1, string = 1, table = 1, utf8 = 1}\n"
        "for name, real in pairs(_G) do\n"
        "  if type(real) == 'table' and not standard[name] then\n"
        "    for key, value in pairs(real) do\n"
        "      assert(type(defined[name][key]) == type(value), name .. '.' .. key)\n"
        "    end\n"
        "  end\n"
        "end\n"
        "print(defined.Input.CROSS == Input.CROSS, type(defined.OnTriggerEnter))\n",
        NULL);
    assert_string_equal(test_play(test_script_project(script), 0)->log, "true\tfunction\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_holds_what_the_tables_say),
        cmocka_unit_test(a_new_project_has_definitions_of_all_that_scripts_can_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
