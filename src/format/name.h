/* Names of scenes, objects, tracks and the like, which match in any letter case. */
#pragma once

#include <stdbool.h>

/* Compares UTF-8 names, ignoring case in the Latin, Greek and Cyrillic alphabets. The build and
 * the runtime both ask here, so they agree on which names collide. */
bool name_equal(const char *a, const char *b);
