/* The usual cases of binding_object and binding_fixed, inline for the hottest calls: an integer
 * that is a living object's id, and a number in range. Anything else gives NULL or false. */
#pragma once

#include "engine/lua/binding.h"
#include "vm/stack.h"

static inline Object *plain_object(lua_State *lua, const TValue *id)
{
    return ttisinteger(id) ? world_object(&binding_game(lua)->world, id->value_.i) : NULL;
}

static inline bool plain_fixed(const TValue *number, int shift, int32_t *value)
{
    if (__builtin_expect(ttisfloat(number), 1)) {
        return fixed_from_float(number->value_.n, shift, value);
    }
    /* Only as large as is surely exact and in range. */
    if (!ttisinteger(number) || (unsigned)shift > WIDE_SHIFT ||
        (uint32_t)number->value_.i + 4095 > 2 * 4095) {
        return false;
    }
    *value = (int32_t)((uint32_t)number->value_.i << shift);
    return true;
}
