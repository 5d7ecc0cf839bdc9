#include "engine/lua/ranges.h"

enum { LONGEST_DURATION = 2 * 60 * 60 };

int32_t ranges_scaled(lua_State *lua, int argument, int32_t least, int32_t most, int shift)
{
    int32_t value = binding_fixed(lua, argument, shift);
    if (value < least * (1 << shift) || value > most * (1 << shift)) {
        luaL_argerror(lua, argument,
                      lua_pushfstring(lua, "it must be from %d to %d", (int)least, (int)most));
    }
    return value;
}

int32_t ranges_amount(lua_State *lua, int argument, int32_t most)
{
    return ranges_scaled(lua, argument, 0, most, FIXED_SHIFT);
}

int32_t ranges_duration(lua_State *lua, int argument)
{
    const Game *game = binding_game(lua);
    return ranges_amount(lua, argument, LONGEST_DURATION) * game_vblank_rate(game) /
           (int32_t)game->settings.frame_vblanks;
}

uint32_t ranges_color(lua_State *lua, int argument, int32_t most)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) {
        int32_t level = ranges_amount(lua, argument + i, most) * 255 / most;
        color |= (uint32_t)(level + FIXED_ONE / 2) >> FIXED_SHIFT << 8 * i;
    }
    return color;
}

uint16_t ranges_frame(lua_State *lua, int argument, uint32_t count)
{
    lua_Integer frame = luaL_checkinteger(lua, argument);
    if ((uint32_t)frame >= count) {
        luaL_argerror(lua, argument,
                      lua_pushfstring(lua, "the sheet's frames are 0 to %d", (int)count - 1));
    }
    return (uint16_t)frame;
}
