/* Our part of Lua's configuration, read at the end of luaconf.h by Lua and by all who use it. */
#pragma once

/* Slots in the stack of one coroutine. */
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 10000

/* Room for a script's path in a message. */
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

/* These would follow the width of a pointer. */
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 256
#define LUAI_MEM int
#define LUAI_UMEM unsigned

/* The console aligns nothing to more than a word. */
#undef LUAI_MAXALIGN
#define LUAI_MAXALIGN                                                                              \
    lua_Number number;                                                                             \
    void *pointer

/* The console has no signals. Macros are in the case that Lua gives them. */
#define l_signalT int

#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'

#undef lua_number2str
#define lua_number2str(text, size, value) number_text_format(text, LUA_NUMBER_FMT, value)
#undef lua_integer2str
#define lua_integer2str(text, size, value) number_text_integer(text, value)
#undef lua_str2number
#define lua_str2number(text, end) number_text_parse(text, end)
#undef l_sprintf
#define l_sprintf(text, size, format, value)                                                       \
    _Generic((value), double: port_format_number, void *: port_format_address,                     \
             const void *: port_format_address, default: snprintf)(text, size, format, value)

/* Of the functions that raise errors. Their own files write `return` before each such call. */
#if defined(lapi_c) || defined(lauxlib_c)
#define NEVER_RETURNS
#else
#define NEVER_RETURNS _Noreturn
#endif
