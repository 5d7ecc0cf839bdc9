/* Writes DATA/MANIFEST.JSN. */
#pragma once

#include "format/manifest.h"
#include "pipeline/content.h"

/* Fills in the settings and the scenes, and reports what is wrong with them. */
void manifest_describe(Manifest *manifest, const Project *project, Report *report);

/* Notes that a file on the disc holds an asset. `assets` is a JSON object. */
void manifest_note_asset(json_t *assets, const Asset *asset, const char *file);

/* Returns NULL after reporting that the runtime's part is too large. */
GBytes *manifest_write(const Manifest *manifest, const json_t *assets, Report *report);
