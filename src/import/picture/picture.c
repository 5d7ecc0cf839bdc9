#include "import/picture/picture.h"

#include "import/picture/quantize.h"

/* Width, height, bits, palette, rows. */
#define ARTIFACT_TYPE "(uuuaqaq)"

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

static GBytes *write_artifact(const Quantized *quantized, guint width, guint height)
{
    Picture shape = {.width = width, .height = height, .bits = quantized->bits};
    guint stride = picture_stride(&shape);
    guint packed = picture_texels_per_halfword(&shape);
    g_autofree guint16 *rows = g_new0(guint16, stride * height);
    for (guint y = 0; y < height; y++) {
        for (guint x = 0; x < width; x++) {
            rows[y * stride + x / packed] |=
                (guint16)(quantized->texels[y * width + x] << x % packed * shape.bits);
        }
    }
    g_autoptr(GVariant) artifact = g_variant_ref_sink(
        g_variant_new("(uuu@aq@aq)", width, height, shape.bits,
                      halfwords_variant(quantized->palette, quantized->palette_size),
                      halfwords_variant(rows, stride * height)));
    return g_variant_get_data_as_bytes(artifact);
}

GBytes *picture_compile(const Raster *source, const PictureSettings *settings)
{
    gboolean drawn = raster_is_drawn(source);
    g_autoptr(Raster) raster =
        raster_fit(source, (guint)CLAMP(settings->max_size, 1, PICTURE_MAX_SIZE),
                   settings->alpha_cutoff, drawn);
    gboolean dither =
        settings->dither == PICTURE_DITHER_AUTO ? !drawn : settings->dither == PICTURE_DITHER_ON;
    g_autoptr(Quantized) quantized =
        quantize(raster, choose_bits(raster, (PictureDepth)settings->depth, drawn), dither);
    return write_artifact(quantized, raster->width, raster->height);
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

Picture *picture_load(GBytes *artifact)
{
    g_autoptr(Picture) picture = g_new0(Picture, 1);
    picture->artifact = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(ARTIFACT_TYPE), artifact, FALSE));
    g_variant_get(picture->artifact, ARTIFACT_TYPE, &picture->width, &picture->height,
                  &picture->bits, NULL, NULL);
    gsize colors = 0;
    gsize halfwords = 0;
    picture->palette = halfwords_child(picture->artifact, 3, &colors);
    picture->rows = halfwords_child(picture->artifact, 4, &halfwords);
    picture->palette_size = (guint)colors;

    gboolean indexed = picture->bits == 4 || picture->bits == 8;
    gboolean valid = (indexed ? colors > 0 && colors <= 1U << picture->bits
                              : picture->bits == 15 && colors == 0) &&
                     picture->width <= PICTURE_MAX_SIZE && picture->height <= PICTURE_MAX_SIZE &&
                     halfwords > 0 && halfwords == picture_stride(picture) * picture->height;
    return valid ? g_steal_pointer(&picture) : NULL;
}

void picture_free(Picture *picture)
{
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
