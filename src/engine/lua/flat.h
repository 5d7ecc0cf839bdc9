/* What the tables UI and Sprite share. */
#pragma once

#include "engine/lua/ranges.h"
#include "engine/ui/parts.h"

#define FLAT_RGB "r: number, g: number, b: number"

/* These read an argument, or raise an error that says what is wrong with it. */
/* The first: an object that has one of `kinds`, a bit for each Component, which `names` lists. */
Object *flat_object(lua_State *lua, uint32_t kinds, const char *names);
/* The first, likewise: its Sprite or Image. */
const Member *flat_animated(lua_State *lua);
/* Three numbers, held to 0 to 1, from `argument` on. */
uint32_t flat_color(lua_State *lua, int argument);
UiBlend flat_blend(lua_State *lua, int argument);

/* Takes the id of a Sprite or an Image, and a frame. */
int flat_set_frame(lua_State *lua);
