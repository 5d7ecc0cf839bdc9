/* An import record: the hashes of all that an artifact was made from, and its own, which names it.
 *
 *     {path, kind, importer, source, settings, artifact, warnings,
 *      dependencies: [{name, path, digest}]}
 *
 * That of a failed import has only `error` and `warnings`. */
#pragma once

#include "import/digests.h"
#include "project/assets.h"
#include "project/document.h"

/* Runs the asset's importer here and now, and writes the artifact into Library/. Of `assets`, only
 * the folder and the files are needed. */
json_t *record_import(const Assets *assets, const Asset *asset);

json_t *record_of_failure(const char *message);

/* Whether importing again would give the same artifact, and that is still whole. */
gboolean record_is_current(const json_t *record, const Assets *assets, const Asset *asset,
                           Digests *digests);

/* An asset's import settings as text, and back for an asset whose kind is set. */
char *record_encode_settings(const Asset *asset);
void record_decode_settings(Asset *asset, const char *encoded);

/* "" if the record has no such text. */
const char *record_text(const json_t *record, const char *key);

/* From the project's folder. */
char *record_artifact_path(const char *project, const json_t *record);
