/* What the tables UI and Sprite share. */
#pragma once

#include "engine/lua/binding.h"
#include "engine/ui/parts.h"

#define FLAT_RGB "r: number, g: number, b: number"

/* These read an argument, or raise an error that says what is wrong with it. */
/* An object that has one of `kinds`, a bit for each Component, which `names` lists. */
Object *flat_object(lua_State *lua, int argument, uint32_t kinds, const char *names);
/* Three numbers from 0 to 1, from `argument` on. */
uint32_t flat_color(lua_State *lua, int argument);
UiBlend flat_blend(lua_State *lua, int argument);
/* One of a sheet's. */
uint16_t flat_frame(lua_State *lua, int argument, const UiSheet *sheet);

/* Takes the id of a Sprite or an Image, and a frame. */
int flat_set_frame(lua_State *lua);
