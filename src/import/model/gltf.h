/* Refuses the glTF files that Assimp would misread, or reject without saying why. */
#pragma once

#include <glib.h>

#include "import/job.h"

gboolean gltf_check(ImportJob *job, GError **error);
