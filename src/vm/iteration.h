/* `for` loops over `pairs` and `ipairs`, without a call for each element. */
#pragma once

#include <stdbool.h>

#include <lstate.h>

/* `loop` holds the iterator, its state, the last key and the value to close. If that is nil, its
 * unused half says where in the table the last key was; it starts as 0.
 *
 * Puts the `wanted` next values after them, or returns false if the iterator must be called. */
bool iteration_advance(lua_State *lua, StkId loop, int wanted);

/* Lua's own two iterators. */
int luaB_next(lua_State *lua);
int ipairsaux(lua_State *lua);
