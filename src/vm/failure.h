/* Gives every error a file and a line, even when there is no memory left to say so. */
#pragma once

#include <lua.h>

/* Sets aside the spare string: the one message that is written in place instead of allocated. */
void failure_open(lua_State *lua);

/* Remembers where the innermost script is. Lua calls this as it throws any error. */
void failure_note_place(lua_State *lua);

/* lua_error for an error that came out of a coroutine, which keeps the place where it arose. */
int failure_pass_on(lua_State *lua);

/* Makes the spare string read as the remembered place followed by `text`. */
void failure_write_spare(lua_State *lua, const char *text);
void failure_push_spare(lua_State *lua);
