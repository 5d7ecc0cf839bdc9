/* Arguments that the Renderer and Effects tables share. */
#pragma once

#include "engine/lua/binding.h"

/* A number that is no less than 0 and no more than `most`, with FIXED_SHIFT bits of fraction. */
int32_t colors_amount(lua_State *lua, int argument, int32_t most);

/* Three channels from `argument` on, as 0x00BBGGRR in which `most` is 255. */
uint32_t colors_read(lua_State *lua, int argument, int32_t most);
