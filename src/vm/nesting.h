/* Keeps recursion through C within the console's stack, and stops it at the same depth everywhere.
 *
 * Lua counts one level for each call from C back into Lua, and refuses the 200th. A machine starts
 * that count high, so that NESTING_LEVELS are left, and whatever needs more stack than an ordinary
 * level counts as several. docs/lua-runtime.md adds up the bytes. */
#pragma once

#include <stdbool.h>

#include <lua.h>

enum {
    NESTING_LEVELS = 64,
    /* Repetitions and captures in one pattern, each of which is a recursive call. */
    NESTING_PATTERN_DEPTH = 64,
};

/* Weights the library functions with large frames. */
void nesting_open(lua_State *lua);

/* A message handler runs on top of whatever failed. Counts that, and says whether there is room. */
bool nesting_admit_handler(lua_State *lua);

/* Closes `coroutine` on the stack and the allowance of `caller`, and returns its status. */
int nesting_close_coroutine(lua_State *coroutine, lua_State *caller);
