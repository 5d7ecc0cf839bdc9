#include "import/picture/quantize.h"

#include <libimagequant.h>
#include <math.h>
#include <string.h>

#include "import/picture/picture.h"

enum {
    COLORS = 1 << 15,
    /* A larger error is not passed on in full: it would sprinkle far colours over flat areas. */
    DITHER_REACH = 24,
};

static guint16 color_from_rgb(int red, int green, int blue)
{
    return (guint16)((red * 31 + 127) / 255 | (green * 31 + 127) / 255 << 5 |
                     (blue * 31 + 127) / 255 << 10);
}

static guint8 color_channel(guint color, int channel)
{
    return (guint8)(((color >> 5 * channel & 31) * 255 + 15) / 31);
}

/* The colours of 15 bits in a raster, as liq_histogram_entry. */
static GArray *count_colors(const Raster *raster, gboolean *has_cut_out)
{
    g_autofree guint *counts = g_new0(guint, COLORS);
    for (gsize i = 0; i < raster_area(raster); i++) {
        const RasterPixel *pixel = &raster->pixels[i];
        counts[color_from_rgb(pixel->rgb[0], pixel->rgb[1], pixel->rgb[2])] += pixel->alpha != 0;
        *has_cut_out |= pixel->alpha == 0;
    }
    GArray *colors = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    for (guint i = 0; i < COLORS; i++) {
        if (counts[i] > 0) {
            liq_histogram_entry entry = {
                {color_channel(i, 0), color_channel(i, 1), color_channel(i, 2), 255}, counts[i]};
            g_array_append_val(colors, entry);
        }
    }
    return colors;
}

static void add_to_palette(Quantized *result, liq_color rgb)
{
    guint16 color = color_from_rgb(rgb.r, rgb.g, rgb.b) | PICTURE_OPAQUE;
    for (guint i = 0; i < result->palette_size; i++) {
        if (result->palette[i] == color) {
            return;
        }
    }
    result->palette[result->palette_size++] = color;
}

static void add_best_colors(Quantized *result, const GArray *colors, guint room)
{
    liq_attr *options = liq_attr_create();
    liq_set_max_colors(options, (int)room);
    liq_histogram *histogram = liq_histogram_create(options);
    liq_result *chosen = NULL;
    if (liq_histogram_add_colors(histogram, options, (const void *)colors->data, (int)colors->len,
                                 0) != LIQ_OK ||
        liq_histogram_quantize(histogram, options, &chosen) != LIQ_OK) {
        g_error("out of memory for a palette");
    }
    const liq_palette *palette = liq_get_palette(chosen);
    for (guint i = 0; i < palette->count; i++) {
        add_to_palette(result, palette->entries[i]);
    }
    liq_result_destroy(chosen);
    liq_histogram_destroy(histogram);
    liq_attr_destroy(options);
}

/* Entry 0 is the cut-out, where there is one. */
static void choose_palette(Quantized *result, const Raster *raster)
{
    gboolean has_cut_out = FALSE;
    g_autoptr(GArray) colors = count_colors(raster, &has_cut_out);
    result->palette_size = has_cut_out ? 1 : 0;
    guint room = (1U << result->bits) - result->palette_size;
    result->exact = colors->len <= room;
    if (!result->exact) {
        add_best_colors(result, colors, room);
        return;
    }
    for (guint i = 0; i < colors->len; i++) {
        add_to_palette(result, g_array_index(colors, liq_histogram_entry, i).color);
    }
}

static guint16 nearest_entry(const Quantized *result, guint color)
{
    static const int weights[3] = {3, 4, 2};
    guint best = 0;
    int best_distance = G_MAXINT;
    for (guint i = result->palette[0] == 0; i < result->palette_size; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            int difference = (int)(color >> 5 * c & 31) - (result->palette[i] >> 5 * c & 31);
            distance += weights[c] * difference * difference;
        }
        if (distance < best_distance) {
            best = i;
            best_distance = distance;
        }
    }
    return (guint16)best;
}

typedef struct Mapper {
    Quantized *result;
    guint16 entries[COLORS]; /* one more than the nearest to each colour, once it is known */
    double squared_error;
    gsize visible;
    /* Sixteenths of error that wait for this row and the next, with a margin on each side. */
    int carried[2][PICTURE_FLAT_WHOLE + 2][3];
} Mapper;

/* Returns the texel for `pixel`. `debt` is what dithering adds, and comes back as what is left. */
static guint16 map_pixel(Mapper *mapper, const RasterPixel *pixel, gboolean flat, int debt[3])
{
    Quantized *result = mapper->result;
    int wanted[3];
    for (int c = 0; c < 3; c++) {
        wanted[c] = CLAMP(pixel->rgb[c] + debt[c], 0, 255);
    }
    guint16 color = color_from_rgb(wanted[0], wanted[1], wanted[2]);
    guint16 texel = color | PICTURE_OPAQUE;
    if (result->bits != 15) {
        if (mapper->entries[color] == 0) {
            mapper->entries[color] = nearest_entry(result, color) + 1;
        }
        texel = mapper->entries[color] - 1;
        color = result->palette[texel];
    }
    for (int c = 0; c < 3; c++) {
        int shown = color_channel(color, c);
        int error = ABS(shown - pixel->rgb[c]);
        mapper->squared_error += error * error;
        result->worst_error = MAX(result->worst_error, error);
        result->worst_flat_error = MAX(result->worst_flat_error, flat ? error : 0);
        debt[c] = CLAMP(wanted[c] - shown, -DITHER_REACH, DITHER_REACH);
    }
    mapper->visible++;
    return texel;
}

/* Floyd and Steinberg's error diffusion, with rows in alternating directions. */
static void map_row(Mapper *mapper, const Raster *raster, guint y, gboolean dither)
{
    int(*row)[3] = mapper->carried[y % 2] + 1;
    int(*below)[3] = mapper->carried[1 - y % 2] + 1;
    int step = y % 2 == 0 ? 1 : -1;
    for (guint i = 0; i < raster->width; i++) {
        int x = (int)(step > 0 ? i : raster->width - 1 - i);
        const RasterPixel *pixel = raster_at(raster, (guint)x, y);
        if (pixel->alpha == 0) {
            continue;
        }
        int debt[3] = {row[x][0] / 16, row[x][1] / 16, row[x][2] / 16};
        gboolean flat = x > 0 && memcmp(pixel, pixel - 1, sizeof *pixel) == 0;
        mapper->result->texels[y * raster->width + (guint)x] = map_pixel(mapper, pixel, flat, debt);
        for (int c = 0; dither && c < 3; c++) {
            row[x + step][c] += 7 * debt[c];
            below[x - step][c] += 3 * debt[c];
            below[x][c] += 5 * debt[c];
            below[x + step][c] += debt[c];
        }
    }
    memset(mapper->carried[y % 2], 0, (raster->width + 2) * sizeof mapper->carried[0][0]);
}

Quantized *quantize(const Raster *raster, guint bits, gboolean dither)
{
    Quantized *result = g_malloc0(sizeof *result + raster_area(raster) * sizeof(guint16));
    result->bits = bits;
    result->exact = TRUE;
    if (bits != 15) {
        choose_palette(result, raster);
    }
    g_autofree Mapper *mapper = g_new0(Mapper, 1);
    mapper->result = result;
    for (guint y = 0; y < raster->height; y++) {
        map_row(mapper, raster, y, dither);
    }
    result->mean_error = sqrt(mapper->squared_error / (3.0 * (double)MAX(mapper->visible, 1)));
    return result;
}
