/* A script's properties as a table of fields, so that a form can show them. */
#pragma once

#include "editor/editor.h"

/* A list of [name, PropertyType, default] in the script's order. NULL if the script has not been
 * imported yet, or is broken. */
json_t *properties_declared(Editor *editor, const char *reference);

/* One block of memory, for g_free. */
Field *properties_fields(const json_t *declared);
