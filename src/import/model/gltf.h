/* Finds in a glTF file what Assimp would misread, or refuse without saying why. */
#pragma once

#include "import/job.h"

/* Returns the file for Assimp to read, or NULL. Assimp does not say which channels jump from key to
 * key, so this adds the key of each to the set `stepped`. */
GBytes *gltf_prepare(ImportJob *job, GHashTable *stepped, GError **error);

/* `path` is "translation", "rotation" or "scale". */
char *gltf_channel_key(gsize animation, const char *node, const char *path);
