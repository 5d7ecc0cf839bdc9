/* Merges prefabs into the objects that are copies of them, in JSON, before any field is read. So
 * an object can override whatever a prefab can say. */
#pragma once

#include "project/field.h"

/* The prefab's JSON with its own prefabs merged in, or NULL if it is broken or holds itself. */
typedef json_t *PrefabLookup(void *user, const Asset *prefab);

/* Works on `object` and all below it, in place. Bad references are left for field_read to report.
 */
void prefab_merge(json_t *object, const Assets *assets, PrefabLookup *lookup, void *user);
