/* Merges prefabs into the objects that are copies of them, in JSON, before any field is read. So
 * an object can override whatever a prefab can say. */
#pragma once

#include "project/field.h"

/* The prefab's JSON with its own prefabs merged in, or NULL if it is broken or holds itself. */
typedef json_t *PrefabLookup(void *user, const Asset *prefab);

/* Prefabs within prefabs multiply. These are several times what a scene has room for. */
enum { PREFAB_MOST_OBJECTS = 20000, PREFAB_MOST_MEGABYTES = 64 };

/* An object and all below it. */
size_t prefab_count_objects(const json_t *object);

/* Works on an object, or a list of them, and all below, in place. Bad references are left for
 * field_read to report. Fails, with the rest unmerged, if it would add too much; the error is to
 * follow the file's name. */
gboolean prefab_merge(json_t *objects, const Assets *assets, PrefabLookup *lookup, void *user,
                      GError **error);
