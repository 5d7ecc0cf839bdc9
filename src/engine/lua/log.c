#include "device/monitor.h"
#include "engine/lua/binding.h"
#include "vm/guard.h"

/* In Lua instructions, which is what the console takes to pass the text on. */
enum { WORK_PER_PIECE = 50, WORK_PER_BYTE = 2 };

static int print(lua_State *lua)
{
    Game *game = binding_game(lua);
    int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++) {
        luaL_tolstring(lua, i, NULL);
        lua_replace(lua, i);
    }
    /* In pieces, which the host joins, so that logging makes no garbage. */
    for (int i = 1; i <= count || i == 1; i++) {
        size_t length = 0;
        const char *text = count > 0 ? lua_tolstring(lua, i, &length) : "";
        guard_spend(lua, WORK_PER_PIECE + WORK_PER_BYTE * length);
        if (!game->scripts.muted) {
            monitor_write(game->devices->monitor, MONITOR_LOG, game->frame, text, length);
            monitor_write(game->devices->monitor, MONITOR_LOG, game->frame, i < count ? "\t" : "\n",
                          1);
        }
    }
    return 0;
}

static const Binding log_functions[] = {
    BINDING(
        "Print", print, "...: any",
        "Writes a line to the log, with tabs between the values. `trigon run` and `trigon play` "
        "print it."),
    {0},
};

const BindingTable binding_log = {"Log", log_functions, NULL, BINDING_HELP("The game's log.")};

static int require(lua_State *lua)
{
    scripts_require(lua, luaL_checkstring(lua, 1));
    return 1;
}

static const Binding global_functions[] = {
    BINDING("print", print, "...: any", "The same as `Log.Print`."),
    BINDING("require", require, "name: string -> module: any",
            "Runs a script once in each scene and returns what it returns, so that all objects "
            "share it. `lib.maths` and `maths` both name `Assets/lib/maths.lua`."),
    {0},
};

const BindingTable binding_globals = {NULL, global_functions, NULL,
                                      BINDING_HELP("Functions that are in no table.")};
