/* Texts that are made from the tables of bindings and fields, so that they cannot fall behind. */
#pragma once

#include <glib.h>

/* The Lua API, in Markdown. */
char *reference_lua(void);

/* The same as annotations for lua-language-server. */
char *reference_definitions(void);

/* Every field of every kind of file, in Markdown. */
char *reference_fields(void);

/* For a cell of a Markdown table. */
void reference_append_cell(GString *page, const char *text);
