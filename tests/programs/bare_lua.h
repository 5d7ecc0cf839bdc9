/* Runs a chunk in a machine with no engine, for tests on the desktop and on the console alike.
 *
 * Each function that the chunk returns is then run as a callback of its own. `print` and errors
 * go to a log, `heap()` gives vm_heap_used, and `work()` what is left of the guard's allowances. */
#pragma once

#include <string.h>

#include "device/gte.h"
#include "vm/machine.h"

enum { BARE_LUA_HEAP = 384 * 1024 };

typedef struct BareLua {
    void (*write)(void *user, const char *text, size_t size);
    void *user, *scratchpad;
} BareLua;

static inline void bare_lua_write(lua_State *lua, const char *text)
{
    const BareLua *host = vm_user(lua);
    host->write(host->user, text, strlen(text));
}

static inline int bare_lua_print(lua_State *lua)
{
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        bare_lua_write(lua, luaL_tolstring(lua, i, NULL));
        bare_lua_write(lua, i < count ? " " : "\n");
        lua_pop(lua, 1);
    }
    return 0;
}

static inline int bare_lua_heap(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)vm_heap_used(lua));
    return 1;
}

static inline int bare_lua_work(lua_State *lua)
{
    lua_pushinteger(lua, lua->hookcount + machine_of(lua)->library_work);
    return 1;
}

static inline void bare_lua_call(lua_State *lua, int result_count)
{
    const BareLua *host = vm_user(lua);
    vm_lend(lua, host->scratchpad, GTE_SCRATCHPAD_SIZE);
    vm_reset_guard(lua);
    if (vm_call(lua, 0, result_count) != LUA_OK) {
        bare_lua_write(lua, lua_tostring(lua, -1));
        bare_lua_write(lua, "\n");
        lua_pop(lua, 1);
    }
    vm_reclaim(lua);
}

static inline void bare_lua_run(BareLua *host, void *memory, const void *bytecode, size_t size)
{
    lua_State *lua = vm_open(memory, BARE_LUA_HEAP, host);
    lua_register(lua, "print", bare_lua_print);
    lua_register(lua, "heap", bare_lua_heap);
    lua_register(lua, "work", bare_lua_work);
    vm_load(lua, bytecode, size);
    bare_lua_call(lua, LUA_MULTRET);
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        lua_pushvalue(lua, i);
        bare_lua_call(lua, 0);
    }
}
