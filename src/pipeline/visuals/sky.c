#include "pipeline/visuals/sky.h"

#include "format/visuals.h"

enum { GRADIENT_SEGMENTS = 12, LEAST_SEGMENTS = 24, MOST_BAND_DEGREES = 15 };

/* Below 1, it brings the colour of the zenith down to where a level camera looks. */
static const double GRADIENT_CURVE = 0.7;

/* A circle of the sphere. */
typedef struct Ring {
    double degrees, v;
    Triple color;
} Ring;

/* `turn` counts from -Z towards +X, which is from left to right. */
static ModelVertex vertex_at(const Ring *ring, double turn, int repeat)
{
    const double up = ring->degrees * G_PI / 180;
    const double out = SKY_RADIUS * cos(up);
    ModelVertex vertex = {
        .position = {(float)(out * sin(2 * G_PI * turn)), (float)(SKY_RADIUS * sin(up)),
                     (float)(-out * cos(2 * G_PI * turn))},
        .normal = {0, 1, 0},
        .uv = {(float)(turn * repeat), (float)ring->v},
        .swatch = {255, 255, 255},
    };
    for (int c = 0; c < 3; c++) {
        vertex.color[c] = (guint8)lround(ring->color.axis[c] * 255);
    }
    return vertex;
}

/* The rings go upwards. */
static Model *join_rings(const Ring *rings, int count, int segments, int repeat)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(ModelVertex));
    for (int i = 0; i < (count - 1) * segments * 6; i++) {
        const int *corner = corners[i % 6];
        const int segment = i / 6 % segments + corner[0];
        const ModelVertex vertex =
            vertex_at(&rings[i / 6 / segments + corner[1]], (double)segment / segments, repeat);
        g_array_append_val(vertices, vertex);
    }
    return model_from_triangles(vertices);
}

Model *sky_gradient(const SkySource *sky)
{
    static const double heights[] = {-90, -50, -15, 0, 8, 24, 52, 90};
    Ring rings[G_N_ELEMENTS(heights)];
    for (gsize i = 0; i < G_N_ELEMENTS(heights); i++) {
        const double *pole = heights[i] < 0 ? sky->bottom : sky->top;
        const double share = pow(sin(fabs(heights[i]) * G_PI / 180), GRADIENT_CURVE);
        rings[i] =
            (Ring){heights[i], 0,
                   triple_mix(triple_from_doubles(sky->horizon), triple_from_doubles(pole), share)};
    }
    return join_rings(rings, G_N_ELEMENTS(rings), GRADIENT_SEGMENTS, 1);
}

Model *sky_panorama(const SkySource *sky)
{
    Ring rings[180 / MOST_BAND_DEGREES + 1] = {0};
    const double span = sky->picture_top - sky->picture_bottom;
    const int bands = (int)ceil(span / MOST_BAND_DEGREES);
    for (int i = 0; i <= bands; i++) {
        rings[i] =
            (Ring){sky->picture_bottom + span * i / bands, 1 - (double)i / bands, triple(1, 1, 1)};
    }
    const int segments = (LEAST_SEGMENTS + sky->repeat - 1) / sky->repeat * sky->repeat;
    return join_rings(rings, bands + 1, segments, sky->repeat);
}
