#include "engine/lua/colors.h"

int32_t colors_amount(lua_State *lua, int argument, int32_t most)
{
    int32_t value = binding_fixed(lua, argument, FIXED_SHIFT);
    if (value < 0 || value > most * FIXED_ONE) {
        luaL_argerror(lua, argument, lua_pushfstring(lua, "it must be from 0 to %d", (int)most));
    }
    return value;
}

uint32_t colors_read(lua_State *lua, int argument, int32_t most)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) {
        int32_t level = colors_amount(lua, argument + i, most) * 255 / most;
        color |= (uint32_t)(level + FIXED_ONE / 2) >> FIXED_SHIFT << 8 * i;
    }
    return color;
}
