#include "engine/lua/binding.h"

/* Names the C functions in the table on top of the stack, and in the tables within the globals. */
static void name_functions(lua_State *lua, const char *table)
{
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_tostring(lua, -2);
        if (lua_iscfunction(lua, -1)) {
            profiler_name(binding_game(lua), lua_topointer(lua, -1), table, name);
        } else if (table == NULL && lua_istable(lua, -1) && !lua_rawequal(lua, -1, -3)) {
            name_functions(lua, name);
        }
    }
}

/* Once is enough: every scene's machine opens alike, so its functions lie in the same places. */
void scripts_name_library(lua_State *lua)
{
    Game *game = binding_game(lua);
    if (profiler_is_sampling(game) && !game->profiler.library_named) {
        game->profiler.library_named = true;
        lua_pushglobaltable(lua);
        name_functions(lua, NULL);
        lua_pop(lua, 1);
    }
}

static int show(lua_State *lua)
{
    binding_game(lua)->profiler.shown = binding_boolean(lua, 1);
    return 0;
}

static int is_shown(lua_State *lua)
{
    lua_pushboolean(lua, binding_game(lua)->profiler.shown);
    return 1;
}

static const Binding functions[] = {
    BINDING("Show", show, "shown: boolean",
            "Shows or hides the overlay. It stays so from one scene to the next."),
    BINDING("IsShown", is_shown, "-> shown: boolean",
            "Whether the overlay is shown, by a script, `--overlay` or its key."),
    {0},
};

const BindingTable binding_profiler = {
    "Profiler", functions, NULL,
    BINDING_HELP("An overlay of where each frame's time goes. It works on a real console too.")};
