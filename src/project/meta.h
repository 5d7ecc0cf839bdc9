/* The .meta files: reading them, making them, and deciding whose a GUID is.
 *
 * Library/owners.json remembers the file that each GUID was last seen with. From that, a copy that
 * came with its original's .meta gets a GUID of its own, and a file that was moved without its
 * .meta gets it back. */
#pragma once

#include "project/assets.h"

#define META_SUFFIX ".meta"

/* Fills in each asset's GUID and settings. `has_meta` is the set of the paths that have a .meta,
 * whether or not they exist; it owns them. */
void meta_settle(Assets *assets, GHashTable *has_meta, Report *report);

/* Where the file with that GUID was last seen before this scan; NULL if it never was. */
const char *meta_last_path(const Assets *assets, const char *guid);

gboolean meta_is_guid(const char *text);
