/* Finds the files that use an asset. */
#pragma once

#include "pipeline/content.h"

typedef struct AssetUser {
    char *path;
    /* It has the asset's name where renaming cannot change it: inside a model, or in a string that
     * only reaches its function while the game runs. */
    gboolean by_name;
} AssetUser;

/* An AssetUser for each file outside `paths`, files or folders, that uses something within them. It
 * may run on any thread. */
GArray *users_find(const Project *project, const char *const *paths);
