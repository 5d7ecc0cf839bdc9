/* Arguments that have a range. Each of these reads one, or raises an error that gives the range. */
#pragma once

#include "engine/lua/binding.h"

/* With `shift` bits of fraction. The two ends are whole numbers. */
int32_t ranges_scaled(lua_State *lua, int argument, int32_t least, int32_t most, int shift);

/* From 0 to `most`, with FIXED_SHIFT bits of fraction. */
int32_t ranges_amount(lua_State *lua, int argument, int32_t most);

/* Up to two hours of seconds, as game frames with FIXED_SHIFT bits of fraction. */
int32_t ranges_duration(lua_State *lua, int argument);

/* Three channels from `argument` on, as 0x00BBGGRR in which `most` is 255. */
uint32_t ranges_color(lua_State *lua, int argument, int32_t most);

/* One of a sheet's `count` frames. */
uint16_t ranges_frame(lua_State *lua, int argument, uint32_t count);
