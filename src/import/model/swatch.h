/* What a triangle sees of its texture, and whether colours at its corners would show the same. */
#pragma once

#include <glib.h>

#include "import/model/model.h"
#include "import/picture/raster.h"

typedef struct Swatch {
    RasterPixel corners[3];
    int error; /* the most that a channel strays from the blend of the corners, of 255 */
    guint8 least_alpha;
    double clear_share, hazy_share; /* of the texels: hardly there, and about half there */
} Swatch;

/* Looks at every texel under the triangle, or at an even spread of `most_samples` of them. */
Swatch swatch_measure(const Raster *raster, const ModelWrap wrap[2], const ModelVertex corners[3],
                      double most_samples);
