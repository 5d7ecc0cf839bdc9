/* Between Lua values and the bytes of format/value.h. Both directions may raise errors. */
#pragma once

#include <stdint.h>

#include "engine/world.h"
#include "vm/vm.h"

/* Pushes the value that opens `size` bytes. Objects are found by name, starting from `near`. */
void values_push(lua_State *lua, const uint8_t *bytes, size_t size, const Object *near);

/* Writes the value on top of the stack, and returns its size. Errors call it `name`. */
size_t values_store(lua_State *lua, const char *name, uint8_t *bytes, size_t room);
