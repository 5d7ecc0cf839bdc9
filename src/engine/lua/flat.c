#include "engine/lua/flat.h"

Object *flat_object(lua_State *lua, int argument, uint32_t kinds, const char *names)
{
    Object *object = binding_object(lua, argument);
    if (!(object->components & kinds)) {
        binding_member(lua, argument, (Component)(fixed_bit_count(kinds) - 1), names);
    }
    return object;
}

uint32_t flat_color(lua_State *lua, int argument)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) {
        int32_t part = fixed_clamp(binding_fixed(lua, argument + i, FIXED_SHIFT), 0, FIXED_ONE);
        color |= (uint32_t)fixed_multiply(part, 255, FIXED_SHIFT) << 8 * i;
    }
    return color;
}

UiBlend flat_blend(lua_State *lua, int argument)
{
    static const char *const names[] = {UI_BLEND_NAMES, NULL};
    return (UiBlend)luaL_checkoption(lua, argument, names[UI_OPAQUE], names);
}

uint16_t flat_frame(lua_State *lua, int argument, const UiSheet *sheet)
{
    lua_Integer frame = luaL_checkinteger(lua, argument);
    if ((uint32_t)frame >= ui_sheet_frames(sheet)) {
        luaL_argerror(lua, argument,
                      lua_pushfstring(lua, "the picture has the frames 0 to %d",
                                      (int)ui_sheet_frames(sheet) - 1));
    }
    return (uint16_t)frame;
}

int flat_set_frame(lua_State *lua)
{
    const uint32_t kinds = 1 << COMPONENT_SPRITE | 1 << COMPONENT_IMAGE;
    const World *world = &binding_game(lua)->world;
    const Object *object = flat_object(lua, 1, kinds, "Sprite or Image");
    UiSheet *sheet = sheet_of(world, ui_first_member(world, object, kinds));
    sheet->frame = flat_frame(lua, 2, sheet);
    sheet->clip = UI_NONE;
    return 0;
}
