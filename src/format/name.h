/* Names of scenes, objects, tracks and the like, which match in any letter case. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Compares UTF-8 names, ignoring case in the Latin, Greek and Cyrillic alphabets. The build and
 * the runtime both ask here, so they agree on which names collide. */
bool name_equal(const char *a, const char *b);

/* Names that are equal have the same hash. */
uint32_t name_hash(const char *name);
