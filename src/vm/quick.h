/* The usual cases of the library functions that games call most. Lua's own open with these, and go
 * on only if they return false; otherwise the one result has been pushed. */
#pragma once

#include <stdbool.h>

#include <lua.h>

bool quick_floor(lua_State *lua);
bool quick_abs(lua_State *lua);
bool quick_extreme(lua_State *lua, bool largest);

/* Lua's own luaL_checknumber and luaL_checkinteger, whose names quick.c takes. */
lua_Number quick_check_any_number(lua_State *lua, int argument);
lua_Integer quick_check_any_integer(lua_State *lua, int argument);
