/* The two meshes of a sky, seen from within. */
#pragma once

#include "import/model/model.h"
#include "project/components/visuals.h"

Model *sky_gradient(const SkySource *sky);
Model *sky_panorama(const SkySource *sky);
