/* What a script names, read from the compiled chunk on top of the stack. Reading bytecode, and not
 * text, leaves comments, escapes, constants and shadowing locals to the real compiler. */
#pragma once

#include <glib.h>
#include <lua.h>

/* A floating "aay" of Script.strings, and one of Script.names. */
GVariant *script_scan_strings(lua_State *lua);
GVariant *script_scan_names(lua_State *lua);

/* A floating "a(ayayi)" of the fields of each ScriptCall, by line. */
GVariant *script_scan_calls(lua_State *lua);

/* A floating "a(aybi)" of the fields of each ScriptDefinition. */
GVariant *script_scan_definitions(lua_State *lua);
