#include "import/model/swatch.h"

#include "import/model/triple.h"

enum { CLEAR_ALPHA = 16, SOLID_ALPHA = 192 };

static guint wrap_texel(double at, guint size, ModelWrap wrap)
{
    if (at >= 0 && at < size) {
        return (guint)at;
    }
    if (wrap != MODEL_WRAP_CLAMP) {
        double period = wrap == MODEL_WRAP_MIRROR ? 2.0 * size : size;
        at = floor(at) - period * floor(at / period);
        at = at < size ? at : period - 1 - at;
    }
    return (guint)CLAMP(at, 0, size - 1);
}

static const RasterPixel *sample(const Raster *raster, const ModelWrap wrap[2], Triple at)
{
    return raster_at(raster, wrap_texel(at.x, raster->width, wrap[0]),
                     wrap_texel(at.y, raster->height, wrap[1]));
}

/* The corners in texels, drawn in a little: one on the very border of a swatch belongs to it. */
static void place_corners(const Raster *raster, const ModelVertex corners[3], Triple points[3])
{
    Triple middle = triple(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        points[i] = triple((double)corners[i].uv[0] * raster->width,
                           (double)corners[i].uv[1] * raster->height, 0);
        middle = triple_add(middle, triple_scale(points[i], 1.0 / 3));
    }
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 2; axis++) {
            double inwards = (middle.axis[axis] - points[i].axis[axis]) / 16;
            points[i].axis[axis] += CLAMP(inwards, -0.5, 0.5);
        }
    }
}

static int corner_opposite_longest_side(const Triple points[3])
{
    double sides[3];
    for (int i = 0; i < 3; i++) {
        sides[i] = triple_distance(points[(i + 1) % 3], points[(i + 2) % 3]);
    }
    return sides[0] >= sides[1] && sides[0] >= sides[2] ? 0 : sides[1] >= sides[2] ? 1 : 2;
}

static void add_sample(Swatch *swatch, const RasterPixel *pixel, const double weights[3])
{
    for (int c = 0; c < 3; c++) {
        double blend = weights[0] * swatch->corners[0].rgb[c] +
                       weights[1] * swatch->corners[1].rgb[c] +
                       weights[2] * swatch->corners[2].rgb[c];
        swatch->error = MAX(swatch->error, (int)fabs(blend - pixel->rgb[c]));
    }
    swatch->least_alpha = MIN(swatch->least_alpha, pixel->alpha);
    swatch->clear_share += pixel->alpha < CLEAR_ALPHA;
    swatch->hazy_share += pixel->alpha >= CLEAR_ALPHA && pixel->alpha < SOLID_ALPHA;
}

Swatch swatch_measure(const Raster *raster, const ModelWrap wrap[2], const ModelVertex corners[3],
                      double most_samples)
{
    Swatch swatch = {.least_alpha = 255};
    Triple points[3];
    place_corners(raster, corners, points);
    for (int i = 0; i < 3; i++) {
        swatch.corners[i] = *sample(raster, wrap, points[i]);
    }

    /* A grid along the two shorter sides. The odd count keeps it out of step with tiles. */
    int a = corner_opposite_longest_side(points);
    int b = (a + 1) % 3;
    int c = (a + 2) % 3;
    double most_steps = sqrt(2 * most_samples);
    guint steps_b = (guint)MIN(1.5 * triple_distance(points[a], points[b]) + 1, most_steps) | 1;
    guint steps_c = (guint)MIN(1.5 * triple_distance(points[a], points[c]) + 1, most_steps) | 1;
    double samples = 0;
    for (guint i = 0; i <= steps_b; i++) {
        double weights[3];
        weights[b] = (double)i / steps_b;
        Triple start = triple_mix(points[a], points[b], weights[b]);
        for (guint j = 0; j <= (steps_b - i) * steps_c / steps_b; j++) {
            weights[c] = (double)j / steps_c;
            weights[a] = 1 - weights[b] - weights[c];
            Triple along = triple_scale(triple_subtract(points[c], points[a]), weights[c]);
            add_sample(&swatch, sample(raster, wrap, triple_add(start, along)), weights);
            samples++;
        }
    }
    swatch.clear_share /= samples;
    swatch.hazy_share /= samples;
    return swatch;
}
