/* The interpreter's instructions that allocate, as short paths to what Lua's own would do: the same
 * blocks in the same order, and the same keys in the same nodes. The call's position is saved
 * beforehand, and the stack may move. */
#pragma once

#include <stdbool.h>

#include <lstate.h>

/* With 2^(node_bits - 1) nodes, or none for 0. */
void making_table(lua_State *lua, StkId result, unsigned node_bits, unsigned array_size);

/* Adds a name that the table lacks. Returns false, with nothing done, where that needs more room, a
 * metamethod or the collector. The stack stays where it is. */
bool making_field(Table *table, TString *name, const TValue *value);

/* Of the inner function `index` of the one whose registers start at `base`. */
void making_closure(lua_State *lua, StkId result, StkId base, unsigned index);

void making_concatenation(lua_State *lua, StkId first, int count);
