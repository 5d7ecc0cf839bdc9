/* The guard against endless loops. It counts work, so it strikes at the same point everywhere.
 *
 * A callback has two allowances: one of Lua instructions, which vm/interpreter.h counts, and one
 * for the loops inside Lua's C functions, in units that take about as long as an instruction. Once
 * either is spent, every call and loop raises the error again until vm_reset_guard. */
#pragma once

#include <lua.h>

enum { GUARD_INSTRUCTIONS = 6000000, GUARD_LIBRARY_WORK = 8000000 };

/* Counts library work. If it is too much, the script stops at its next call or loop. */
void guard_charge(lua_State *lua, size_t work);

/* Counts library work, and stops the script at once if either allowance is spent. */
void guard_spend(lua_State *lua, size_t work);

_Noreturn void guard_stop(lua_State *lua);
