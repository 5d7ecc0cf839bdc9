#include "engine/render/subdivide.h"

enum {
    /* Points have this many more bits than view units. */
    FINE_SHIFT = 6,
    /* A point whose x equals its z is 2^PIXEL_SHIFT pixels from the middle. */
    PIXEL_SHIFT = 9,
    UV_SHIFT = 7,
    MAX_DEPTH = 48,
    /* Above any score for warping. */
    SCORE_UNSAFE = 1 << 30,
};

typedef struct Point {
    int32_t x, y, z;
    uint32_t xy; /* on the screen, unless it is VERTEX_UNSAFE */
    uint32_t flags;
    uint32_t uv; /* two halves, each with UV_SHIFT bits of fraction */
    uint32_t color;
} Point;

typedef struct Divider {
    const Brush *brush;
    int32_t near, far, half_width;
    bool smooth;
} Divider;

/* Holds a point in front of the camera within the guard, and gives its place on the screen. */
static uint32_t project(const Divider *divider, const Point *point)
{
    int32_t x = point->x;
    int32_t y = point->y;
    int32_t z = point->z;
    for (; z >= 1 << 21; z >>= 3) {
        x >>= 3;
        y >>= 3;
    }
    /* Adding z makes both positive, so that they round as the GTE's do. */
    const int32_t middle = 1 << PIXEL_SHIFT;
    uint32_t half = (uint32_t)z / 2;
    x = (int32_t)((((uint32_t)(fixed_clamp(x, -z, z) + z) << PIXEL_SHIFT) + half) / (uint32_t)z);
    y = (int32_t)((((uint32_t)(fixed_clamp(y, -z, z) + z) << PIXEL_SHIFT) + half) / (uint32_t)z);
    x = fixed_clamp(x - middle, -GUARD_X, GUARD_X) + divider->half_width;
    y = fixed_clamp(y - middle, -GUARD_Y, GUARD_Y) + SCREEN_HEIGHT / 2;
    uint32_t xy = (uint32_t)y << 16 | ((uint32_t)x & 0xFFFF);
    gte_note_point(divider->brush->gte, xy, point->x, point->y, point->z, middle);
    return xy;
}

/* Fills in a point's flags, and its place on the screen if it has one. */
static void locate(const Divider *divider, Point *point)
{
    int32_t z = point->z;
    uint32_t flags = z > divider->far ? VERTEX_BEYOND : 0;
    if (z >= divider->near && fixed_abs(point->x) < z - z / 256 &&
        fixed_abs(point->y) < z / 2 - z / 256) {
        point->xy = project(divider, point);
        point->flags = flags | polygon_screen_flags(point->xy, divider->half_width);
        return;
    }
    int32_t side = (int32_t)((int64_t)z * (divider->half_width + 1) >> PIXEL_SHIFT);
    int32_t top = (int32_t)((int64_t)z * (SCREEN_HEIGHT / 2 + 1) >> PIXEL_SHIFT);
    point->flags = flags | VERTEX_UNSAFE | (z < divider->near ? VERTEX_BEHIND : 0) |
                   (point->x < -side ? VERTEX_LEFT : 0) | (point->x > side ? VERTEX_RIGHT : 0) |
                   (point->y < -top ? VERTEX_ABOVE : 0) | (point->y > top ? VERTEX_BELOW : 0);
}

/* How badly an edge needs halving; 0 if it does not. */
static uint32_t score(const Divider *divider, const Point *a, const Point *b)
{
    int32_t depth = fixed_abs(a->z - b->z);
    if ((a->flags | b->flags) & VERTEX_UNSAFE) {
        /* At the near plane, what is left spans at most 128 pixels. */
        int32_t length =
            fixed_max(fixed_max(fixed_abs(a->x - b->x), fixed_abs(a->y - b->y)), depth / 4);
        return length > divider->near / 4 ? SCORE_UNSAFE + (uint32_t)length : 0;
    }
    /* The middle of the edge is out of place by pixels * depth / (2 * sum). */
    uint32_t pixels = (uint32_t)fixed_max(fixed_abs(polygon_x(a->xy) - polygon_x(b->xy)),
                                          fixed_abs(polygon_y(a->xy) - polygon_y(b->xy)));
    uint32_t warp = pixels * ((uint32_t)depth >> FINE_SHIFT);
    uint32_t sum = (uint32_t)(a->z + b->z) >> FINE_SHIFT;
    return warp > 2 * VIEW_WARP * sum ? warp / sum : 0;
}

static bool is_back(const Brush *brush, const Point *a, const Point *b, const Point *c)
{
    return polygon_area(brush->gte, a->xy, b->xy, c->xy) * brush->front < 0;
}

static void draw(const Divider *divider, const Point *a, const Point *b, const Point *c)
{
    const Brush *brush = divider->brush;
    DrawList *list = brush->list;
    if (list->next > list->end - POLYGON_MAX_WORDS) {
        list->triangles_dropped++;
        return;
    }
    Corners corners;
    const Point *points[] = {a, b, c};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        uint32_t uv = (points[i]->uv + (0x10001 << (UV_SHIFT - 1))) >> UV_SHIFT;
        corners.xy[i] = points[i]->xy;
        corners.color[i] = points[i]->color;
        corners.uv[i] = (uv & 0xFF) | (uv >> 8 & 0xFF00);
    }
    int32_t depth =
        brush->ground ? fixed_max(fixed_max(a->z, b->z), c->z) : (a->z + b->z + c->z) / 3;
    uint32_t bucket = polygon_bucket(brush->gte, (uint32_t)depth >> (FINE_SHIFT - 2),
                                     brush->projection->bucket_bias, list->buckets);
    list->next = polygon_write(list->next, &list->table[bucket], brush, &corners, 3,
                               brush->textured, divider->smooth);
    list->triangles_drawn++;
}

static uint32_t mix_fields(uint32_t from, uint32_t to, int32_t part, int bits)
{
    uint32_t mask = (1U << bits) - 1;
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += bits) {
        int32_t start = (int32_t)(from >> shift & mask);
        int32_t change = (int32_t)(to >> shift & mask) - start;
        mixed |= (uint32_t)(start + fixed_multiply(change, part, FIXED_SHIFT)) << shift;
    }
    return mixed;
}

/* Where an edge meets the near plane. */
static Point cross(const Divider *divider, const Point *front, const Point *behind)
{
    int32_t part =
        (int32_t)((int64_t)(front->z - divider->near) * FIXED_ONE / (front->z - behind->z));
    return (Point){
        .x = front->x + fixed_multiply(behind->x - front->x, part, FIXED_SHIFT),
        .y = front->y + fixed_multiply(behind->y - front->y, part, FIXED_SHIFT),
        .z = divider->near,
        .flags = VERTEX_UNSAFE,
        .uv = mix_fields(front->uv, behind->uv, part, 16),
        .color = mix_fields(front->color, behind->color, part, 8),
    };
}

static void __attribute__((noinline))
clip(const Divider *divider, const Point *a, const Point *b, const Point *c)
{
    const Point *points[] = {a, b, c, a};
    Point kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        bool behind = points[i]->flags & VERTEX_BEHIND;
        if (!behind) {
            kept[count++] = *points[i];
        }
        if ((points[i]->flags ^ points[i + 1]->flags) & VERTEX_BEHIND) {
            kept[count++] = cross(divider, points[i + behind], points[i + !behind]);
        }
    }
    for (int i = 0; i < count; i++) {
        if (kept[i].flags & VERTEX_UNSAFE) {
            kept[i].xy = project(divider, &kept[i]);
        }
        if (i >= 2 && !is_back(divider->brush, &kept[0], &kept[i - 1], &kept[i])) {
            draw(divider, &kept[0], &kept[i - 1], &kept[i]);
        }
    }
}

/* A corner of a triangle, and the score of the edge from it to the next. */
typedef struct Side {
    const Point *start;
    uint32_t score;
} Side;

static void divide(const Divider *divider, Side a, Side b, Side c, int depth, bool faces_front)
{
    if (a.start->flags & b.start->flags & c.start->flags & VERTEX_OUTSIDE) {
        return;
    }
    bool unsafe = (a.start->flags | b.start->flags | c.start->flags) & VERTEX_UNSAFE;
    if (!unsafe && !faces_front && is_back(divider->brush, a.start, b.start, c.start)) {
        return;
    }
    if ((a.score | b.score | c.score) == 0 || depth == MAX_DEPTH) {
        (unsafe ? clip : draw)(divider, a.start, b.start, c.start);
        return;
    }
    while (a.score < b.score || a.score < c.score) {
        Side first = a;
        a = b;
        b = c;
        c = first;
    }
    const Point *from = a.start;
    const Point *to = b.start;
    Point middle = {
        .x = (from->x + to->x) >> 1,
        .y = (from->y + to->y) >> 1,
        .z = (from->z + to->z) >> 1,
        .uv = (from->uv + to->uv) >> 1 & 0x7FFF7FFF,
        .color = (from->color & to->color) + ((from->color ^ to->color) >> 1 & 0x7F7F7F),
    };
    locate(divider, &middle);
    uint32_t across = score(divider, &middle, c.start);
    divide(divider, (Side){from, score(divider, from, &middle)}, (Side){&middle, across}, c,
           depth + 1, !unsafe);
    divide(divider, (Side){&middle, score(divider, &middle, to)}, b, (Side){c.start, across},
           depth + 1, !unsafe);
}

static void make_point(const Divider *divider, const MeshFace *face, int corner, Point *point)
{
    const Brush *brush = divider->brush;
    const Projection *projection = brush->projection;
    const MeshVector *vertex = &brush->vertices[face->vertex[corner]];
    const int32_t local[3] = {vertex->x, vertex->y, vertex->z};
    int32_t seen[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        seen[row] =
            (int32_t)(fixed_dot(projection->matrix[row], local) >> (FIXED_SHIFT - FINE_SHIFT)) +
            projection->translation[row] * (1 << FINE_SHIFT);
    }
    point->x = fixed_multiply(seen[0], brush->view->focal, PIXEL_SHIFT);
    point->y = fixed_multiply(seen[1], brush->view->focal, PIXEL_SHIFT);
    point->z = seen[2];
    point->color = brush->shades[face->shade[corner]];
    point->uv = 0;
    if (brush->textured) {
        const uint8_t *uv = ((const MeshTexturedFace *)face)->uv[corner];
        point->uv = ((uint32_t)uv[1] << 16 | uv[0]) << UV_SHIFT;
    }

    /* Where the GTE has placed the vertex, that is where its other faces have it. */
    const Scratch *scratch = gte_scratchpad(brush->gte);
    const Projected *projected = &scratch->vertices[face->vertex[corner]];
    if (projected->depth & VERTEX_UNSAFE) {
        locate(divider, point);
    } else {
        point->xy = projected->xy;
        point->flags = projected->depth & VERTEX_OUTSIDE;
    }
}

void subdivide_face(const Brush *brush, const MeshFace *face, int corners)
{
    const Divider divider = {
        .brush = brush,
        .near = fixed_min(brush->projection->near, 1 << 22) << FINE_SHIFT,
        .far = fixed_min(brush->projection->far, 1 << 22) << FINE_SHIFT,
        .half_width = brush->view->half_width,
        .smooth = face->shade[0] != face->shade[1] || face->shade[0] != face->shade[2] ||
                  face->shade[0] != face->shade[3],
    };
    Point points[4];
    for (int i = 0; i < corners; i++) {
        make_point(&divider, face, i, &points[i]);
    }
    uint32_t diagonal = score(&divider, &points[1], &points[2]);
    divide(&divider, (Side){&points[0], score(&divider, &points[0], &points[1])},
           (Side){&points[1], diagonal},
           (Side){&points[2], score(&divider, &points[2], &points[0])}, 0, false);
    if (corners == 4) {
        divide(&divider, (Side){&points[2], diagonal},
               (Side){&points[1], score(&divider, &points[1], &points[3])},
               (Side){&points[3], score(&divider, &points[3], &points[2])}, 0, false);
    }
}
