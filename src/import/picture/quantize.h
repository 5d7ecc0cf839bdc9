/* Brings a raster down to the GPU's colours, with a palette or without. */
#pragma once

#include <glib.h>

#include "import/picture/raster.h"

typedef struct Quantized {
    guint bits;
    guint palette_size;
    guint16 palette[256];
    gboolean exact;       /* 15 bits would show no more */
    double mean_error;    /* the root mean square over visible texels and channels, of 255 */
    int worst_error;      /* in any one channel */
    int worst_flat_error; /* the same where a texel repeats the one before it, as in a swatch */
    guint16 texels[];     /* indices, or at 15 bits colours */
} Quantized;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Quantized, g_free)

/* The alpha of `raster` is 0 or 255, and `bits` is 4, 8 or 15. */
Quantized *quantize(const Raster *raster, guint bits, gboolean dither);
