/* A picture in full colour: 8-bit sRGB with straight alpha, from the top row down. */
#pragma once

#include <glib.h>

typedef struct RasterPixel {
    guint8 rgb[3], alpha;
} RasterPixel;

typedef struct Raster {
    guint width, height;
    RasterPixel pixels[];
} Raster;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Raster, g_free)

Raster *raster_new(guint width, guint height);

/* Decodes a file and turns it upright. Errors open with `name`. */
Raster *raster_decode(const char *name, GBytes *file, GError **error);

/* Whether this is pixel art, an atlas of swatches or the like, whose exact colours matter. */
gboolean raster_is_drawn(const Raster *raster);

/* A copy of at most `max_size` a side, whose alpha is 0 or 255. With `keep_colors`, it has no
 * colour that `source` lacks. */
Raster *raster_fit(const Raster *source, guint max_size, double alpha_cutoff, gboolean keep_colors);

static inline const RasterPixel *raster_at(const Raster *raster, guint x, guint y)
{
    return &raster->pixels[(gsize)y * raster->width + x];
}

static inline gsize raster_area(const Raster *raster)
{
    return (gsize)raster->width * raster->height;
}
