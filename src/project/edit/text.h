/* JSON as the editor writes it: a key to a line, lists of plain values on one, and every number in
 * the fewest digits that read back the same. */
#pragma once

#include "project/document.h"

char *edit_format(json_t *value);
