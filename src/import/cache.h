/* Imports a project's assets, each only when something that it depends on has changed.
 *
 * Library/records/GUID.json holds the digests of an asset's source, settings, dependencies and
 * importer, and names its artifact, Library/artifacts/DIGEST. An artifact is used only if all of
 * these still hold and its own bytes still have that digest. */
#pragma once

#include "project/assets.h"

typedef struct Artifact {
    GBytes *bytes; /* NULL if the import failed, or the asset has no importer */
    char *digest;
    gboolean fresh; /* imported just now */
} Artifact;

/* Returns an Artifact for each of assets->list. Uses every processor. */
GArray *cache_import(const Assets *assets, Report *report);
