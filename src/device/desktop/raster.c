/* Coverage is exact: a pixel is drawn if its top left corner lies inside the shape, or on a top or
 * left edge. psx-spx leaves the rounding of colours and texture coordinates open, so that follows
 * the emulator that `trigon run` uses, to which tests/device holds every pixel. */
#include "device/desktop/raster.h"

#include <glib.h>

/* For the parts of the pixel loop, of which each kind of texture gets its own copy. */
#define SPECIALISED static inline __attribute__((always_inline))

enum { FRACTION = 12, UNIT = 1 << FRACTION };

/* Each value in 20.12 as a linear function of the pixel. Far from the shape it may wrap. */
typedef struct Planes {
    uint32_t at_origin[VALUE_COUNT], per_x[VALUE_COUNT], per_y[VALUE_COUNT];
} Planes;

/* A column in 32.32, biased so that its whole part is the true column rounded up. */
typedef struct Edge {
    int64_t x, per_y;
} Edge;

/* The rows from `top` to before `bottom`, between two edges. */
typedef struct Band {
    int32_t top, bottom;
    Edge left, right;
} Band;

SPECIALISED uint32_t fetch_texel(const Brush *brush, TextureDepth depth, uint32_t u, uint32_t v)
{
    uint32_t bits = depth == TEXTURE_4 ? 4 : depth == TEXTURE_8 ? 8 : 16;
    uint32_t bit = ((u & brush->u.keep) | brush->u.set) * bits;
    const uint16_t *row = &brush->page_rows[((v & brush->v.keep) | brush->v.set) * VRAM_WIDTH];
    uint32_t halfword = row[(brush->page_x + bit / 16) % VRAM_WIDTH];
    if (depth == TEXTURE_15) {
        return halfword;
    }
    uint32_t index = halfword >> (bit % 16) & ((1U << bits) - 1);
    return brush->palette_row[(brush->palette_x + index) % VRAM_WIDTH];
}

SPECIALISED uint32_t clamp(int32_t value, int32_t most)
{
    return (uint32_t)MIN(MAX(value, 0), most);
}

/* Rounding may carry a value a little out of range. */
SPECIALISED uint32_t whole(uint32_t value)
{
    return clamp((int32_t)value >> FRACTION, UINT8_MAX);
}

/* Five bits of one channel. A texel of 16 gives the vertex colour as it is. */
SPECIALISED uint32_t shade(uint32_t texel, uint32_t value, int32_t dither)
{
    return clamp(((int32_t)((texel & 31) * whole(value) >> 4) + dither) >> 3, 31);
}

static uint32_t blend(Blending blending, uint32_t back, uint32_t front)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 15; shift += 5) {
        int32_t b = (int32_t)(back >> shift & 31);
        int32_t f = (int32_t)(front >> shift & 31);
        int32_t mixed = blending == BLENDING_AVERAGE    ? (b + f) / 2
                        : blending == BLENDING_ADD      ? b + f
                        : blending == BLENDING_SUBTRACT ? b - f
                                                        : b + f / 4;
        color |= clamp(mixed, 31) << shift;
    }
    return color;
}

SPECIALISED void draw_pixel(const Canvas *canvas, const Brush *brush, TextureDepth depth,
                            const uint32_t *values, int32_t dither, uint16_t *pixel)
{
    enum { NEUTRAL = 16 << 10 | 16 << 5 | 16 };
    uint32_t texel = depth == TEXTURE_NONE ? NEUTRAL
                                           : fetch_texel(brush, depth, whole(values[VALUE_U]),
                                                         whole(values[VALUE_V]));
    if (texel == 0 || (*pixel & canvas->protecting_mask) != 0) {
        return;
    }
    uint32_t color = shade(texel, values[VALUE_RED], dither) |
                     shade(texel >> 5, values[VALUE_GREEN], dither) << 5 |
                     shade(texel >> 10, values[VALUE_BLUE], dither) << 10;
    uint32_t mask = texel & PIXEL_MASK;
    if (brush->blending != BLENDING_NONE && (depth == TEXTURE_NONE || mask != 0)) {
        color = blend(brush->blending, *pixel, color);
    }
    *pixel = (uint16_t)(color | mask | canvas->forced_mask);
}

/* Takes copies, which the compiler knows that no pixel can overwrite. */
SPECIALISED void draw_rows(Canvas canvas, Brush brush, TextureDepth depth, Planes planes, Band band)
{
    /* psx-spx: 24bit RGB to 15bit RGB Dithering. The last row is for none. */
    static const int32_t dithering[5][4] = {
        {-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}, {0, 0, 0, 0}};
    for (int32_t y = band.top; y < band.bottom; y++) {
        int32_t left = MAX((int32_t)(band.left.x >> 32), canvas.left);
        int32_t right = MIN((int32_t)(band.right.x >> 32), canvas.right);
        const int32_t *dither = dithering[brush.dithered ? y & 3 : 4];
        uint16_t *row = &canvas.pixels[y * VRAM_WIDTH];
        uint32_t values[VALUE_COUNT];
        for (int i = 0; i < VALUE_COUNT; i++) {
            values[i] = planes.at_origin[i] + planes.per_x[i] * (uint32_t)left +
                        planes.per_y[i] * (uint32_t)y;
        }
        for (int32_t x = left; x < right; x++) {
            draw_pixel(&canvas, &brush, depth, values, dither[x & 3], &row[x]);
            for (int i = 0; i < VALUE_COUNT; i++) {
                values[i] += planes.per_x[i];
            }
        }
        band.left.x += band.left.per_y;
        band.right.x += band.right.per_y;
    }
}

static Edge edge_below(Edge edge, int32_t rows)
{
    return (Edge){edge.x + edge.per_y * rows, edge.per_y};
}

static void draw_band(const Canvas *canvas, const Brush *brush, const Planes *planes, Band band)
{
    int32_t hidden = MAX(canvas->top - band.top, 0);
    band = (Band){band.top + hidden, MIN(band.bottom, canvas->bottom),
                  edge_below(band.left, hidden), edge_below(band.right, hidden)};
    switch (brush->depth) {
    case TEXTURE_NONE:
        draw_rows(*canvas, *brush, TEXTURE_NONE, *planes, band);
        break;
    case TEXTURE_4:
        draw_rows(*canvas, *brush, TEXTURE_4, *planes, band);
        break;
    case TEXTURE_8:
        draw_rows(*canvas, *brush, TEXTURE_8, *planes, band);
        break;
    case TEXTURE_15:
        draw_rows(*canvas, *brush, TEXTURE_15, *planes, band);
        break;
    }
}

static Edge upright_edge(int32_t x)
{
    return (Edge){(x + 1) * (INT64_C(1) << 32) - 1, 0};
}

/* The slope is rounded down, and its error over 511 rows is less than any true fraction. */
static Edge edge_between(const Vertex *top, const Vertex *bottom)
{
    Edge edge = upright_edge(top->x);
    int64_t run = (bottom->x - top->x) * (INT64_C(1) << 32);
    int32_t rise = MAX(bottom->y - top->y, 1);
    edge.per_y = run / rise - (run % rise < 0);
    return edge;
}

/* Moves the planes so that they have the values of `anchor` at its position. */
static void anchor_planes(Planes *planes, const Vertex *anchor)
{
    for (int i = 0; i < VALUE_COUNT; i++) {
        /* Texels are rounded to the nearest, and colours down. */
        uint32_t value = anchor->values[i] * (uint32_t)UNIT + (i >= VALUE_U ? UNIT / 2 : 0);
        planes->at_origin[i] =
            value - planes->per_x[i] * (uint32_t)anchor->x - planes->per_y[i] * (uint32_t)anchor->y;
    }
}

/* `area` is twice that of a, b and c, positive if they run clockwise. */
static Planes planes_through(const Vertex *a, const Vertex *b, const Vertex *c, int32_t area)
{
    Planes planes;
    int64_t reciprocal = ((int64_t)UNIT << 32) / area;
    for (int i = 0; i < VALUE_COUNT; i++) {
        int32_t to_b = b->values[i] - a->values[i];
        int32_t to_c = c->values[i] - a->values[i];
        planes.per_x[i] =
            (uint32_t)(reciprocal * (to_b * (c->y - a->y) - to_c * (b->y - a->y)) >> 32);
        planes.per_y[i] =
            (uint32_t)(reciprocal * (to_c * (b->x - a->x) - to_b * (c->x - a->x)) >> 32);
    }
    const Vertex *leftmost = b->x <= a->x ? b : a;
    anchor_planes(&planes, c->x <= leftmost->x ? c : leftmost);
    return planes;
}

static void order_by_row(const Vertex **upper, const Vertex **lower)
{
    if ((*lower)->y < (*upper)->y) {
        const Vertex *swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

void raster_triangle(const Canvas *canvas, const Brush *brush, const Vertex *vertices)
{
    const Vertex *top = &vertices[0];
    const Vertex *middle = &vertices[1];
    const Vertex *bottom = &vertices[2];
    order_by_row(&top, &middle);
    order_by_row(&middle, &bottom);
    order_by_row(&top, &middle);
    int32_t width = MAX(top->x, MAX(middle->x, bottom->x)) - MIN(top->x, MIN(middle->x, bottom->x));
    int32_t area =
        (middle->x - top->x) * (bottom->y - top->y) - (bottom->x - top->x) * (middle->y - top->y);
    if (area == 0 || width >= VRAM_WIDTH || bottom->y - top->y >= VRAM_HEIGHT) {
        return;
    }
    Planes planes = planes_through(top, middle, bottom, area);
    Edge tall = edge_between(top, bottom);
    const Vertex *const corners[] = {top, middle, bottom};
    for (int half = 0; half < 2; half++) {
        const Vertex *from = corners[half];
        const Vertex *to = corners[half + 1];
        if (from->y < to->y) {
            Edge side = edge_between(from, to);
            Edge opposite = edge_below(tall, from->y - top->y);
            draw_band(canvas, brush, &planes,
                      area > 0 ? (Band){from->y, to->y, opposite, side}
                               : (Band){from->y, to->y, side, opposite});
        }
    }
}

/* How many of the `remaining` pixels come before a texture coordinate wraps. */
static int32_t until_wrap(uint8_t coordinate, bool flipped, int32_t remaining)
{
    return MIN(flipped ? coordinate + 1 : 256 - coordinate, remaining);
}

/* Drawn as tiles, within each of which the texture coordinates are linear. */
void raster_rectangle(const Canvas *canvas, const Brush *brush, const Rectangle *rectangle)
{
    const Vertex *corner = &rectangle->corner;
    int32_t right = corner->x + rectangle->width;
    int32_t bottom = corner->y + rectangle->height;
    Planes planes = {
        .per_x[VALUE_U] = (uint32_t)(rectangle->flip_x ? -UNIT : UNIT),
        .per_y[VALUE_V] = (uint32_t)(rectangle->flip_y ? -UNIT : UNIT),
    };
    for (Vertex row = *corner; row.y < bottom;) {
        int32_t height = until_wrap(row.values[VALUE_V], rectangle->flip_y, bottom - row.y);
        for (Vertex tile = row; tile.x < right;) {
            int32_t width = until_wrap(tile.values[VALUE_U], rectangle->flip_x, right - tile.x);
            anchor_planes(&planes, &tile);
            draw_band(canvas, brush, &planes,
                      (Band){tile.y, tile.y + height, upright_edge(tile.x),
                             upright_edge(tile.x + width)});
            tile.x += width;
            tile.values[VALUE_U] = rectangle->flip_x ? UINT8_MAX : 0;
        }
        row.y += height;
        row.values[VALUE_V] = rectangle->flip_y ? UINT8_MAX : 0;
    }
}
