/* Coverage is exact: a pixel is drawn if its top left corner lies inside the shape, or on a top or
 * left edge. psx-spx leaves the rounding of colours and texture coordinates open, so that follows
 * the emulator that `trigon run` uses, to which tests/device holds every pixel. */
#include "device/desktop/raster.h"

#include <glib.h>

#include "device/desktop/span.h"

/* Each value as a linear function of the pixel. Far from the shape it may wrap. */
typedef struct Planes {
    uint32_t at_origin[VALUE_COUNT], per_y[VALUE_COUNT];
    SpanSlopes along_x;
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

static uint32_t change_over(const Planes *planes, int value, int32_t x, int32_t y)
{
    return planes->along_x.per_pixel[value] * (uint32_t)x + planes->per_y[value] * (uint32_t)y;
}

static Edge edge_below(Edge edge, int32_t rows)
{
    return (Edge){edge.x + edge.per_y * rows, edge.per_y};
}

static void draw_band(const Canvas *canvas, const Brush *brush, const Planes *planes, Band band)
{
    for (int32_t y = MAX(band.top, canvas->top); y < MIN(band.bottom, canvas->bottom); y++) {
        Span span = {
            .y = y,
            .left = MAX((int32_t)(edge_below(band.left, y - band.top).x >> 32), canvas->left),
            .right = MIN((int32_t)(edge_below(band.right, y - band.top).x >> 32), canvas->right),
        };
        if (span.left < span.right) {
            for (int i = 0; i < VALUE_COUNT; i++) {
                span.values[i] = planes->at_origin[i] + change_over(planes, i, span.left, y);
            }
            span_draw(canvas, brush, &planes->along_x, &span);
        }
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
        uint32_t value = anchor->values[i] * (uint32_t)SPAN_ONE + (i >= VALUE_U ? SPAN_ONE / 2 : 0);
        planes->at_origin[i] = value - change_over(planes, i, anchor->x, anchor->y);
    }
}

/* `area` is twice that of a, b and c, positive if they run clockwise. */
static Planes planes_through(const Vertex *a, const Vertex *b, const Vertex *c, int32_t area)
{
    Planes planes;
    uint64_t reciprocal = (uint64_t)(((int64_t)SPAN_ONE << 32) / area);
    for (int i = 0; i < VALUE_COUNT; i++) {
        int32_t to_b = b->values[i] - a->values[i];
        int32_t to_c = c->values[i] - a->values[i];
        int32_t along_x = to_b * (c->y - a->y) - to_c * (b->y - a->y);
        int32_t along_y = to_c * (b->x - a->x) - to_b * (c->x - a->x);
        span_set_slope(&planes.along_x, i, (uint32_t)(reciprocal * (uint64_t)along_x >> 32));
        planes.per_y[i] = (uint32_t)(reciprocal * (uint64_t)along_y >> 32);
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
    int32_t area =
        (middle->x - top->x) * (bottom->y - top->y) - (bottom->x - top->x) * (middle->y - top->y);
    if (area == 0) {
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
    Planes planes = {.per_y[VALUE_V] = (uint32_t)(rectangle->flip_y ? -SPAN_ONE : SPAN_ONE)};
    span_set_slope(&planes.along_x, VALUE_U, (uint32_t)(rectangle->flip_x ? -SPAN_ONE : SPAN_ONE));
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

void raster_stretched(const Canvas *canvas, const Brush *brush, const Rectangle *rectangle,
                      RasterArea area)
{
    if (area.left >= area.right || area.top >= area.bottom) {
        return;
    }
    int32_t along_x = (rectangle->flip_x ? -SPAN_ONE : SPAN_ONE) * rectangle->width;
    int32_t along_y = (rectangle->flip_y ? -SPAN_ONE : SPAN_ONE) * rectangle->height;
    Planes planes = {.per_y[VALUE_V] = (uint32_t)(along_y / (area.bottom - area.top))};
    span_set_slope(&planes.along_x, VALUE_U, (uint32_t)(along_x / (area.right - area.left)));
    Vertex anchor = rectangle->corner;
    anchor.x = area.left;
    anchor.y = area.top;
    anchor_planes(&planes, &anchor);
    /* From the middle of the first texel to its edge. */
    planes.at_origin[VALUE_U] += (uint32_t)(rectangle->flip_x ? SPAN_ONE / 2 - 1 : -SPAN_ONE / 2);
    planes.at_origin[VALUE_V] += (uint32_t)(rectangle->flip_y ? SPAN_ONE / 2 - 1 : -SPAN_ONE / 2);
    draw_band(canvas, brush, &planes,
              (Band){area.top, area.bottom, upright_edge(area.left), upright_edge(area.right)});
}
