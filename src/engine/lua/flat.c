#include "engine/lua/flat.h"

Object *flat_object(lua_State *lua, uint32_t kinds, const char *names)
{
    Object *object = binding_object(lua, 1);
    if (!(object->components & kinds)) {
        binding_member(lua, 1, (Component)(fixed_bit_count(kinds) - 1), names);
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

const Member *flat_animated(lua_State *lua)
{
    const uint32_t kinds = 1 << COMPONENT_SPRITE | 1 << COMPONENT_IMAGE;
    return ui_first_member(&binding_game(lua)->world, flat_object(lua, kinds, "Sprite or Image"),
                           kinds);
}

int flat_set_frame(lua_State *lua)
{
    UiSheet *sheet = sheet_of(&binding_game(lua)->world, flat_animated(lua));
    sheet->frame = ranges_frame(lua, 2, ui_sheet_frames(sheet));
    sheet->clip = UI_NONE;
    return 0;
}
