#include "vm/nesting.h"

#include "vm/machine.h"

enum { HANDLER_LEVELS = 12 };

/* These call back into Lua from above a buffer, the state of a match or their own recursion. */
static const struct {
    const char *library, *name;
    int extra_levels;
} heavy_functions[] = {
    {"string", "gsub", 2},
    {"string", "format", 1},
    {"table", "concat", 1},
    {"table", "sort", 3},
};

/* An error restores the count by itself. */
static int call_heavy(lua_State *lua)
{
    lua_CFunction function = lua_tocfunction(lua, lua_upvalueindex(1));
    l_uint32 count = lua->nCcalls;
    for (lua_Integer levels = lua_tointeger(lua, lua_upvalueindex(2)); levels > 0; levels--) {
        luaE_incCstack(lua);
    }
    int result_count = function(lua);
    lua->nCcalls = count;
    return result_count;
}

void nesting_open(lua_State *lua)
{
    for (size_t i = 0; i < sizeof heavy_functions / sizeof *heavy_functions; i++) {
        lua_getglobal(lua, heavy_functions[i].library);
        lua_getfield(lua, -1, heavy_functions[i].name);
        lua_pushinteger(lua, heavy_functions[i].extra_levels);
        lua_pushcclosure(lua, call_heavy, 2);
        lua_setfield(lua, -2, heavy_functions[i].name);
        lua_pop(lua, 1);
    }
}

bool nesting_admit_handler(lua_State *lua)
{
    if (getCcalls(lua) + HANDLER_LEVELS + 1 >= LUAI_MAXCCALLS) {
        return false;
    }
    lua->nCcalls += HANDLER_LEVELS;
    return true;
}

int nesting_close_coroutine(lua_State *coroutine, lua_State *caller)
{
    luaE_incCstack(caller);
    coroutine->nCcalls = getCcalls(caller);
    coroutine->hookcount = caller->hookcount;
    coroutine->errfunc = 0;
    caller->nCcalls--;
    int status = luaE_resetthread(coroutine, coroutine->status);
    caller->hookcount = coroutine->hookcount;
    return status;
}
