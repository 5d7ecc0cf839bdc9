#include "import/picture/raster.h"

#include <math.h>
#include <stb_image_resize.h>
#include <string.h>

enum {
    /* With no more colours than this, a picture counts as drawn: a small one, and any other. */
    SMALL_DRAWING_COLORS = 256,
    DRAWING_COLORS = 64,
    SMALL_AREA = 128 * 128,
};

/* So does one in which this share of the pixels repeats the one beside or above it. */
static const double FLAT_SHARE = 0.75;

Raster *raster_new(guint width, guint height)
{
    Raster *raster = g_malloc0(sizeof *raster + (gsize)width * height * sizeof(RasterPixel));
    raster->width = width;
    raster->height = height;
    return raster;
}

static guint pixel_rgb(const RasterPixel *pixel)
{
    return (guint)(pixel->rgb[0] | pixel->rgb[1] << 8 | pixel->rgb[2] << 16);
}

gboolean raster_is_drawn(const Raster *raster)
{
    guint most = raster_area(raster) <= SMALL_AREA ? SMALL_DRAWING_COLORS : DRAWING_COLORS;
    g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
    gsize visible = 0;
    gsize as_beside = 0;
    gsize as_above = 0;
    for (gsize i = 0; i < raster_area(raster); i++) {
        const RasterPixel *pixel = &raster->pixels[i];
        if (pixel->alpha == 0) {
            continue;
        }
        guint rgb = pixel_rgb(pixel);
        visible++;
        as_above += i >= raster->width && rgb == pixel_rgb(pixel - raster->width);
        as_beside += i > 0 && rgb == pixel_rgb(pixel - 1);
        if (g_hash_table_size(colors) <= most) {
            g_hash_table_add(colors, GUINT_TO_POINTER(rgb));
        }
    }
    return g_hash_table_size(colors) <= most ||
           (double)MAX(as_beside, as_above) >= FLAT_SHARE * (double)visible;
}

/* The colour of what cannot be seen doesn't count. */
static int pixel_distance(const RasterPixel *a, const RasterPixel *b)
{
    int distance = 3 * (a->alpha - b->alpha) * (a->alpha - b->alpha);
    for (int c = 0; c < 3; c++) {
        int difference = (a->rgb[c] - b->rgb[c]) * MIN(a->alpha, b->alpha) / 255;
        distance += difference * difference;
    }
    return distance;
}

/* Of the source's pixels under one pixel of the scaled picture, the one most like it. */
static RasterPixel most_alike(const Raster *source, const Raster *scaled, guint x, guint y)
{
    guint left = x * source->width / scaled->width;
    guint right = (x + 1) * source->width / scaled->width;
    guint top = y * source->height / scaled->height;
    guint bottom = (y + 1) * source->height / scaled->height;
    RasterPixel best = {0};
    int best_distance = G_MAXINT;
    for (guint row = top; row < bottom; row++) {
        for (guint column = left; column < right; column++) {
            const RasterPixel *pixel = raster_at(source, column, row);
            int distance = pixel_distance(pixel, raster_at(scaled, x, y));
            if (distance < best_distance) {
                best = *pixel;
                best_distance = distance;
            }
        }
    }
    return best;
}

/* Filters in linear light and weighs by alpha, so that hidden colours leave no fringe. */
static void shrink(const Raster *source, Raster *scaled, gboolean has_alpha, gboolean keep_colors)
{
    stbir_resize_uint8_srgb((const guint8 *)source->pixels, (int)source->width, (int)source->height,
                            0, (guint8 *)scaled->pixels, (int)scaled->width, (int)scaled->height, 0,
                            4, 3, has_alpha ? 0 : STBIR_FLAG_ALPHA_PREMULTIPLIED);
    for (guint y = 0; keep_colors && y < scaled->height; y++) {
        for (guint x = 0; x < scaled->width; x++) {
            scaled->pixels[y * scaled->width + x] = most_alike(source, scaled, x, y);
        }
    }
}

Raster *raster_fit(const Raster *source, guint max_size, double alpha_cutoff, gboolean keep_colors)
{
    double factor = MIN(1.0, (double)max_size / MAX(source->width, source->height));
    Raster *fitted = raster_new((guint)MAX(1, lround(source->width * factor)),
                                (guint)MAX(1, lround(source->height * factor)));
    if (factor < 1) {
        shrink(source, fitted, alpha_cutoff > 0, keep_colors);
    } else {
        memcpy(fitted->pixels, source->pixels, raster_area(source) * sizeof(RasterPixel));
    }
    for (gsize i = 0; i < raster_area(fitted); i++) {
        fitted->pixels[i].alpha = fitted->pixels[i].alpha < alpha_cutoff * 255 ? 0 : 255;
    }
    return fitted;
}
