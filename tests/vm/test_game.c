/* The machine's promises, kept inside a whole game: on a built disc and in Play Mode alike. */
#include <string.h>

#include "support/game.h"

/* Each script gets an object, and is named after its place in the list. */
static const char *project_of(const char *const *scripts, size_t count)
{
    g_autoptr(GString) objects = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(
            objects, "%s{'name': '%zu', 'components': {'Script': {'script': 'Assets/%zu.lua'}}}",
            i == 0 ? "" : ",", i, i);
    }
    const char *project = test_project(objects->str);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("Assets/%zu.lua", i);
        test_write(project, path, scripts[i]);
    }
    return project;
}

TEST(a_runaway_script_stops_alone_and_at_the_same_point)
{
    static const char *const scripts[] = {
        "function Start()\n while true do _G.loops = (loops or 0) + 1 pcall(pcall, error) end end",
        "local function f() _G.calls = (calls or 0) + 1\n return 1 + f() end Start = f",
        "local t = {} setmetatable(t, {__tostring = function() _G.prints = (prints or 0) + 1\n"
        " print(t) end}) function Start() print(t) end",
        "function Start()\n require 'cycle' end",
        "function Start() local kept\n while true do _G.made = (made or 0) + 1 kept = {kept, 'a' "
        ".. made} end end",
        "function Update() print('alive', loops, calls, prints, made, {}, math.random(), "
        "collectgarbage('count')) end",
    };
    const char *project = project_of(scripts, G_N_ELEMENTS(scripts));
    test_write(project, "Assets/cycle.lua", "\n\nrequire 'cycle'");
    const TestGame *game = test_both(project, .status = 1);
    assert_contains(game->errors, "Assets/0.lua:2: the script ran too long");
    assert_contains(game->errors, "Assets/1.lua:2: stack overflow");
    assert_contains(game->errors, "Assets/2.lua:2: C stack overflow");
    assert_contains(game->errors, "Assets/cycle.lua:3: ");
    assert_contains(game->errors, "Assets/4.lua:2: not enough memory in the Lua heap");
    assert_contains(game->log, "alive");
    assert_null(strstr(game->log, "nil"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runaway_script_stops_alone_and_at_the_same_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
