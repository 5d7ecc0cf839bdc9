#include "import/picture/picture.h"

#include <math.h>

#include "import/picture/quantize.h"

/* Width, height, bits, palette, rows, and the artifact of `whole` or nothing. */
#define ARTIFACT_TYPE "(uuuaqaqay)"

/* Whether the automatic depth settles for a palette. Errors are of 255; rounding to 15 bits alone
 * makes a mean one of 2.4, and a worst one of 4. */
static gboolean is_good_enough(const Quantized *trial, gboolean drawn)
{
    if (trial->exact) {
        return TRUE;
    }
    if (trial->bits == 4) {
        return !drawn && trial->mean_error <= 3.5 && trial->worst_error <= 32;
    }
    return trial->mean_error <= 6 && (!drawn || trial->worst_flat_error <= 16);
}

static guint choose_bits(const Raster *raster, PictureDepth depth, gboolean drawn)
{
    if (depth != PICTURE_DEPTH_AUTO) {
        return depth == PICTURE_DEPTH_4 ? 4 : depth == PICTURE_DEPTH_8 ? 8 : 15;
    }
    for (guint bits = 4; bits <= 8; bits *= 2) {
        g_autoptr(Quantized) trial = quantize(raster, bits, FALSE);
        if (is_good_enough(trial, drawn)) {
            return bits;
        }
    }
    return 15;
}

static GVariant *halfwords_variant(const guint16 *halfwords, gsize count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT16, halfwords, count, sizeof *halfwords);
}

/* `whole` may be NULL. */
static GBytes *write_artifact(const Picture *shape, const guint16 *texels, guint texel_stride,
                              GBytes *whole)
{
    guint stride = picture_stride(shape);
    guint packed = picture_texels_per_halfword(shape);
    g_autofree guint16 *rows = g_new0(guint16, stride * shape->height);
    for (guint y = 0; y < shape->height; y++) {
        for (guint x = 0; x < shape->width; x++) {
            rows[y * stride + x / packed] |=
                (guint16)(texels[y * texel_stride + x] << x % packed * shape->bits);
        }
    }
    gsize size = 0;
    const void *nested = whole != NULL ? g_bytes_get_data(whole, &size) : NULL;
    g_autoptr(GVariant) artifact = g_variant_ref_sink(
        g_variant_new("(uuu@aq@aq@ay)", shape->width, shape->height, shape->bits,
                      halfwords_variant(shape->palette, shape->palette_size),
                      halfwords_variant(rows, stride * shape->height),
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, nested, size, 1)));
    return g_variant_get_data_as_bytes(artifact);
}

static GBytes *compile_at(const Raster *source, const PictureSettings *settings, guint max_size,
                          GBytes *whole)
{
    gboolean drawn = raster_is_drawn(source);
    g_autoptr(Raster) raster = raster_fit(source, max_size, settings->alpha_cutoff, drawn);
    gboolean dither =
        settings->dither == PICTURE_DITHER_AUTO ? !drawn : settings->dither == PICTURE_DITHER_ON;
    g_autoptr(Quantized) quantized =
        quantize(raster, choose_bits(raster, (PictureDepth)settings->depth, drawn), dither);
    const Picture shape = {.width = raster->width,
                           .height = raster->height,
                           .bits = quantized->bits,
                           .palette_size = quantized->palette_size,
                           .palette = quantized->palette};
    return write_artifact(&shape, quantized->texels, raster->width, whole);
}

/* The longer side of the picture where it is drawn flat, or 0 if the usual one serves. */
static guint flat_side(const Raster *source, const PictureSettings *settings)
{
    guint longer = MAX(source->width, source->height);
    double factor = MAX((double)settings->flat_size[0] / source->width,
                        (double)settings->flat_size[1] / source->height);
    guint side = (guint)lround(MIN(longer * MIN(factor, 1), PICTURE_FLAT_WHOLE));
    return settings->max_size >= PICTURE_MAX_SIZE && longer > PICTURE_MAX_SIZE ? side : 0;
}

GBytes *picture_compile(const Raster *source, const PictureSettings *settings)
{
    guint side = flat_side(source, settings);
    g_autoptr(GBytes) whole = side > 0 ? compile_at(source, settings, side, NULL) : NULL;
    return compile_at(source, settings, (guint)CLAMP(settings->max_size, 1, PICTURE_MAX_SIZE),
                      whole);
}

static gboolean shows_anything(const Raster *raster, double alpha_cutoff)
{
    for (gsize i = 0; i < raster_area(raster); i++) {
        if (raster->pixels[i].alpha >= alpha_cutoff * 255) {
            return TRUE;
        }
    }
    return FALSE;
}

GBytes *picture_import(ImportJob *job, const PictureSettings *settings, GError **error)
{
    g_autoptr(Raster) source = raster_decode(job->path, job->source, error);
    if (source == NULL) {
        return NULL;
    }
    if (!shows_anything(source, settings->alpha_cutoff)) {
        import_job_warn(job, "the whole picture is cut out by its alpha; lower its \"alphaCutoff\" "
                             "setting, to 0 if the alpha means nothing");
    }
    return picture_compile(source, settings);
}

static const guint16 *halfwords_child(GVariant *artifact, gsize index, gsize *count)
{
    g_autoptr(GVariant) child = g_variant_get_child_value(artifact, index);
    return g_variant_get_fixed_array(child, count, sizeof(guint16));
}

static Picture *load(GBytes *artifact, guint max_size)
{
    g_autoptr(Picture) picture = g_new0(Picture, 1);
    picture->artifact = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(ARTIFACT_TYPE), artifact, FALSE));
    g_variant_get(picture->artifact, ARTIFACT_TYPE, &picture->width, &picture->height,
                  &picture->bits, NULL, NULL, NULL);
    g_autoptr(GVariant) nested = g_variant_get_child_value(picture->artifact, 5);
    g_autoptr(GBytes) whole = g_variant_get_data_as_bytes(nested);
    picture->whole = g_bytes_get_size(whole) > 0 ? load(whole, PICTURE_FLAT_WHOLE) : NULL;
    gsize colors = 0;
    gsize halfwords = 0;
    picture->palette = halfwords_child(picture->artifact, 3, &colors);
    picture->rows = halfwords_child(picture->artifact, 4, &halfwords);
    picture->palette_size = (guint)colors;

    gboolean indexed = picture->bits == 4 || picture->bits == 8;
    gboolean valid = (indexed ? colors > 0 && colors <= 1U << picture->bits
                              : picture->bits == 15 && colors == 0) &&
                     picture->width <= max_size && picture->height <= max_size && halfwords > 0 &&
                     halfwords == picture_stride(picture) * picture->height;
    return valid ? g_steal_pointer(&picture) : NULL;
}

Picture *picture_load(GBytes *artifact)
{
    return load(artifact, PICTURE_MAX_SIZE);
}

Picture *picture_from_texels(const Picture *shape, const guint16 *texels, guint stride)
{
    g_autoptr(GBytes) artifact = write_artifact(shape, texels, stride, NULL);
    return load(artifact, PICTURE_FLAT_WHOLE);
}

Picture *picture_crop(const Picture *picture, guint x, guint y, guint width, guint height)
{
    Picture shape = *picture;
    shape.width = width;
    shape.height = height;
    g_autofree guint16 *texels = g_new0(guint16, width * height);
    for (guint i = 0; i < width * height; i++) {
        texels[i] = picture_texel(picture, x + i % width, y + i / width);
    }
    return picture_from_texels(&shape, texels, width);
}

void picture_free(Picture *picture)
{
    g_clear_pointer(&picture->whole, picture_free);
    g_variant_unref(picture->artifact);
    g_free(picture);
}

guint16 picture_texel(const Picture *picture, guint x, guint y)
{
    guint packed = picture_texels_per_halfword(picture);
    guint halfword = picture->rows[y * picture_stride(picture) + x / packed];
    return (guint16)(halfword >> x % packed * picture->bits & 0xFFFFU >> (16 - 16 / packed));
}

guint16 picture_color(const Picture *picture, guint x, guint y)
{
    guint16 texel = picture_texel(picture, x, y);
    if (picture->bits == 15) {
        return texel;
    }
    return texel < picture->palette_size ? picture->palette[texel] : 0;
}

gboolean picture_has_cut_out(const Picture *picture)
{
    gboolean indexed = picture->bits != 15;
    const guint16 *colors = indexed ? picture->palette : picture->rows;
    guint count = indexed ? picture->palette_size : picture->width * picture->height;
    for (guint i = 0; i < count; i++) {
        if (colors[i] == 0) {
            return TRUE;
        }
    }
    return FALSE;
}
