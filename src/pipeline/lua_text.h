/* Finds the engine's names in the text of a script, which need not compile. */
#pragma once

#include "engine/lua/binding.h"
#include "project/report.h"

/* What stands for the insides of strings and comments, once they are blanked. */
enum { LUA_TEXT_STRING = '\1', LUA_TEXT_COMMENT = '\2' };

/* A copy in which only code and line ends are left. A closing quote stays. */
char *lua_text_blank(const char *text, gsize length);

/* Whether a name may hold it. */
gboolean lua_text_is_letter(char c);

/* The name that ends at `end`, with its dots and colons. */
char *lua_text_name_before(const char *code, gsize end);

/* NULL if the engine has none of that name. An empty name gives the global functions. */
const BindingTable *lua_text_table(const char *name);
const Binding *lua_text_function(const BindingTable *table, const char *name);

/* Warns of each name that is nearly one of the engine's, such as Transform.SetPostion, unless
 * `known` defines it. That is this text, with those of any other scripts. */
void lua_text_check(const char *path, const char *text, const char *known, Report *report);
