#include "vm/quick.h"

#include "vm/float_parts.h"
#include "vm/stack.h"

#include <lauxlib.h>

lua_Number luaL_checknumber(lua_State *L, int arg)
{
    const TValue *value = stack_argument(L, arg);
    return ttisfloat(value)     ? value->value_.n
           : ttisinteger(value) ? (lua_Number)value->value_.i
                                : quick_check_any_number(L, arg);
}

lua_Integer luaL_checkinteger(lua_State *L, int arg)
{
    const TValue *value = stack_argument(L, arg);
    return ttisinteger(value) ? value->value_.i : quick_check_any_integer(L, arg);
}

bool quick_floor(lua_State *lua)
{
    const TValue *value = stack_arguments(lua, 1);
    if (value == NULL || !ttisfloat(value)) {
        return false;
    }
    /* From 2^-8 up to 2^23, so that the signed significand need only be shifted. */
    uint32_t shift = 150 - (float_magnitude(value->value_.n) >> 23);
    int32_t significand = (int32_t)((float_bits(value->value_.n) & 0x7FFFFF) | 0x800000);
    if (shift > 31) {
        return false;
    }
    int32_t whole = (float_is_negative(value->value_.n) ? -significand : significand) >> shift;
    setivalue(s2v(stack_push(lua, 1)), whole);
    return true;
}

bool quick_abs(lua_State *lua)
{
    const TValue *value = stack_arguments(lua, 1);
    if (value == NULL || !ttisfloat(value)) {
        return false;
    }
    setfltvalue(s2v(stack_push(lua, 1)), float_of_bits(float_magnitude(value->value_.n)));
    return true;
}

/* Integers that a float holds exactly compare as that float would. */
static bool take_number(const TValue *value, float *number)
{
    bool exact = ttisinteger(value) && (uint32_t)value->value_.i + (1U << 24) <= 1U << 25;
    *number = exact ? (float)value->value_.i : value->value_.n;
    return exact || ttisfloat(value);
}

bool quick_extreme(lua_State *lua, bool largest)
{
    const TValue *values = stack_arguments(lua, 2);
    if (values == NULL) {
        return false;
    }
    const TValue *lower = &values[!largest], *higher = &values[largest];
    bool second = false;
    float low = 0, high = 0;
    if (ttisinteger(lower) && ttisinteger(higher)) {
        second = lower->value_.i < higher->value_.i;
    } else if (take_number(lower, &low) && take_number(higher, &high)) {
        second = low < high;
    } else {
        return false;
    }
    stack_copy(s2v(stack_push(lua, 1)), &values[second]);
    return true;
}
