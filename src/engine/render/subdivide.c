#include "engine/render/subdivide.h"

#include "engine/render/faces.h"

enum {
    FINE_SHIFT = SUBDIVIDE_SHIFT,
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
    uint32_t uv; /* two halves, each with UV_SHIFT bits of fraction */
    uint32_t color;
    uint8_t flags, veil;
} Point;

/* Each score is that of the edge from its corner to the next. */
typedef struct Triangle {
    const Point *a, *b, *c;
    uint32_t ab, bc, ca;
} Triangle;

/* A halving, and the half that waits for the other to be drawn. */
typedef struct Level {
    Point middle;
    const Point *b, *c; /* `b` is NULL once that half is under way */
    uint32_t ab, bc, ca;
} Level;

typedef struct Bench {
    Pen pen;
    int32_t near, far, half_width;
    bool lax; /* faces may warp */
    Corners corners;
    Point points[4];
} Bench;

enum { NEAR_LEVELS = (GTE_SCRATCHPAD_SIZE - sizeof(Bench) - sizeof(void *)) / sizeof(Level) };

/* The scratchpad, while faces are divided. Deeper levels go on the stack. */
typedef struct Workshop {
    Bench bench;
    Level levels[NEAR_LEVELS];
} Workshop;
_Static_assert(sizeof(Workshop) <= GTE_SCRATCHPAD_SIZE, "it fits the scratchpad");

/* The GTE divides: with V0 at zero, it projects its translation. `x` and `y` are within `z`. */
RENDER_INLINE uint32_t project(Gte *gte, int32_t x, int32_t y, int32_t z)
{
    uint32_t shift = gte_leading_zeros(gte, (uint32_t)z) - 1;
    MATRIX_SET_VECTOR(gte, GTE_TRANSLATION, (int32_t)((uint32_t)x << shift) >> 16,
                      (int32_t)((uint32_t)y << shift) >> 16, (uint32_t)z << shift >> 16);
    gte_run(gte, GTE_RTPS);
    return gte_get(gte, GTE_SXY2);
}

RENDER_INLINE void start_projecting(Gte *gte)
{
    gte_set(gte, GTE_VXY0, 0);
    gte_set(gte, GTE_VZ0, 0);
}

RENDER_INLINE uint32_t veil_at(const Bench *bench, int32_t z)
{
    return pen_veils(&bench->pen, z >> FINE_SHIFT) ? pen_veil(&bench->pen, z >> FINE_SHIFT) : 0;
}

/* Fills in a point's flags and veil, and its place on the screen if it has one. */
RENDER_PASS(c2) RENDER_APART void locate(Gte *gte, const Bench *bench, Point *point)
{
    const int32_t x = point->x;
    const int32_t y = point->y;
    const int32_t z = point->z;
    uint32_t flags = z > bench->far ? VERTEX_BEYOND : 0;
    int32_t guard = z - (z >> 7);
    if (z >= bench->near && fixed_abs(x) < guard && fixed_abs(y) < guard >> 1) {
        uint32_t xy = project(gte, x, y, z);
        point->xy = xy;
        flags |= polygon_on_screen(xy, bench->pen.screen)
                     ? 0
                     : polygon_screen_flags(xy, bench->pen.screen);
    } else {
        int32_t side = ((z >> PIXEL_SHIFT) + 1) * (bench->half_width + 1);
        int32_t top = ((z >> PIXEL_SHIFT) + 1) * (SCREEN_HEIGHT / 2 + 1);
        flags |= VERTEX_UNSAFE | (z < bench->near ? VERTEX_BEHIND : 0) |
                 (x < -side ? VERTEX_LEFT : 0) | (x > side ? VERTEX_RIGHT : 0) |
                 (y < -top ? VERTEX_ABOVE : 0) | (y > top ? VERTEX_BELOW : 0);
    }
    point->flags = (uint8_t)flags;
    point->veil = (uint8_t)veil_at(bench, z);
}

/* How badly an edge needs halving; 0 if it does not. */
RENDER_PASS(c2) RENDER_APART uint32_t score(const Bench *bench, const Point *a, const Point *b)
{
    int32_t depth = fixed_abs(a->z - b->z);
    if ((a->flags | b->flags) & VERTEX_UNSAFE) {
        /* At the near plane, what is left spans at most 128 pixels. */
        int32_t length =
            fixed_max(fixed_max(fixed_abs(a->x - b->x), fixed_abs(a->y - b->y)), depth >> 2);
        return length > bench->near >> 2 ? SCORE_UNSAFE + (uint32_t)length : 0;
    }
    /* The middle of the edge is out of place by pixels * depth / (2 * sum). */
    uint32_t pixels = (uint32_t)fixed_max(fixed_abs(polygon_x(a->xy) - polygon_x(b->xy)),
                                          fixed_abs(polygon_y(a->xy) - polygon_y(b->xy)));
    uint32_t warp = pixels * ((uint32_t)depth >> FINE_SHIFT);
    uint32_t sum = (uint32_t)(a->z + b->z) >> FINE_SHIFT;
    return warp > 2 * VIEW_WARP * sum && !bench->lax ? warp >> 2 : 0;
}

RENDER_INLINE bool is_back(Gte *gte, const Bench *bench, const Point *a, const Point *b,
                           const Point *c)
{
    polygon_measure(gte, a->xy, b->xy, c->xy);
    int32_t area = (int32_t)gte_get(gte, GTE_MAC0);
    return bench->pen.front != 0 && (area ^ bench->pen.front) < 0 && area != 0;
}

RENDER_INLINE uint32_t whole_uv(const Point *point)
{
    uint32_t uv = (point->uv + (0x10001 << (UV_SHIFT - 1))) >> UV_SHIFT;
    return (uv & 0xFF) | (uv >> 8 & 0xFF00);
}

/* A triangle has `d` the same as `c`. */
RENDER_PASS(c2)
RENDER_APART
    void draw(const Easel *easel, const Point *a, const Point *b, const Point *c, const Point *d)
{
    Gte *gte = easel->gte;
    Bench *bench = gte_scratchpad(gte);
    Corners *corners = &bench->corners;
    const Point *points[] = {a, b, c, d};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        corners->xy[i] = points[i]->xy;
        corners->color[i] = points[i]->color;
        corners->veil[i] = points[i]->veil;
    }
    corners->uv[0] = whole_uv(a) | whole_uv(b) << 16;
    corners->uv[1] = whole_uv(c) | whole_uv(d) << 16;
    uint32_t key = (uint32_t)a->z + (uint32_t)b->z + (uint32_t)c->z;
    if (bench->pen.ground) {
        key = 4 * (uint32_t)fixed_max(fixed_max(a->z, b->z), fixed_max(c->z, d->z));
    } else {
        key = c == d ? polygon_key_of_three(key) : key + (uint32_t)d->z;
    }
    polygon_draw(gte, easel->list, corners, c == d ? 3 : 4, key >> FINE_SHIFT);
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
static Point cross(const Bench *bench, const Point *front, const Point *behind)
{
    int32_t part =
        (int32_t)((int64_t)(front->z - bench->near) * FIXED_ONE / (front->z - behind->z));
    return (Point){
        .x = front->x + fixed_multiply(behind->x - front->x, part, FIXED_SHIFT),
        .y = front->y + fixed_multiply(behind->y - front->y, part, FIXED_SHIFT),
        .z = bench->near,
        .flags = VERTEX_UNSAFE,
        .veil = front->veil,
        .uv = mix_fields(front->uv, behind->uv, part, 16),
        .color = mix_fields(front->color, behind->color, part, 8),
    };
}

RENDER_APART void clip(const Easel *easel, const Point *a, const Point *b, const Point *c)
{
    Gte *gte = easel->gte;
    const Bench *bench = gte_scratchpad(gte);
    const Point *points[] = {a, b, c, a};
    Point kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        bool behind = points[i]->flags & VERTEX_BEHIND;
        if (!behind) {
            kept[count++] = *points[i];
        }
        if ((points[i]->flags ^ points[i + 1]->flags) & VERTEX_BEHIND) {
            kept[count++] = cross(bench, points[i + behind], points[i + !behind]);
        }
    }
    for (int i = 0; i < count; i++) {
        Point *point = &kept[i];
        int32_t guard = point->z - point->z / 256;
        if (point->flags & VERTEX_UNSAFE) {
            point->xy = project(gte, fixed_clamp(point->x, -guard, guard),
                                fixed_clamp(point->y, -guard / 2, guard / 2), point->z);
        }
        if (i >= 2 && !is_back(gte, bench, kept, point - 1, point)) {
            draw(easel, kept, point - 1, point, point);
        }
    }
}

/* Turns the triangle so that its worst edge is the first, and finds the middle of that. */
RENDER_INLINE void halve(Gte *gte, const Bench *bench, Triangle *at, Point *middle)
{
    if (at->bc > at->ab && at->bc >= at->ca) {
        *at = (Triangle){at->b, at->c, at->a, at->bc, at->ca, at->ab};
    } else if (at->ca > at->ab) {
        *at = (Triangle){at->c, at->a, at->b, at->ca, at->ab, at->bc};
    }
    const Point *from = at->a;
    const Point *to = at->b;

    middle->uv = (from->uv + to->uv) >> 1 & 0x7FFF7FFF;
    middle->color = (from->color & to->color) + ((from->color ^ to->color) >> 1 & 0x7F7F7F);
    middle->x = (from->x + to->x) >> 1;
    middle->y = (from->y + to->y) >> 1;
    middle->z = (from->z + to->z) >> 1;
    locate(gte, bench, middle);
}

RENDER_PASS(c2) RENDER_APART void divide(const Easel *easel, Triangle at)
{
    Gte *gte = easel->gte;
    Workshop *workshop = gte_scratchpad(gte);
    const Bench *bench = &workshop->bench;
    Level deep[MAX_DEPTH - NEAR_LEVELS];
    int depth = 0;
    /* From this depth on, triangles are parts of one that faces the camera. */
    int front_depth = MAX_DEPTH + 1;
    for (;;) {
        const bool unsafe = (at.a->flags | at.b->flags | at.c->flags) & VERTEX_UNSAFE;
        bool seen = !(at.a->flags & at.b->flags & at.c->flags & VERTEX_OUTSIDE);
        if (seen && depth < front_depth) {
            seen = unsafe || !is_back(gte, bench, at.a, at.b, at.c);
            front_depth = unsafe ? MAX_DEPTH + 1 : depth + 1;
        }
        if (seen && (at.ab | at.bc | at.ca) != 0 && depth < MAX_DEPTH) {
            Level *level =
                depth < NEAR_LEVELS ? &workshop->levels[depth] : &deep[depth - NEAR_LEVELS];
            const Point *middle = &level->middle;
            halve(gte, bench, &at, &level->middle);
            at.ab = score(bench, at.a, middle);
            level->ab = score(bench, middle, at.b);
            level->ca = score(bench, middle, at.c);
            if (unsafe || middle->flags & VERTEX_UNSAFE ||
                (at.ab | at.bc | at.ca | level->ab | level->ca) != 0) {
                level->b = at.b;
                level->c = at.c;
                level->bc = at.bc;
                at.b = middle;
                at.bc = level->ca;
                depth++;
                continue;
            }
            /* Two halves that need no more make one quad. */
            draw(easel, at.a, middle, at.c, at.b);
        } else if (seen && unsafe) {
            clip(easel, at.a, at.b, at.c);
        } else if (seen) {
            draw(easel, at.a, at.b, at.c, at.c);
        }

        Level *level = NULL;
        for (; depth > 0; depth--) {
            level = depth <= NEAR_LEVELS ? &workshop->levels[depth - 1]
                                         : &deep[depth - 1 - NEAR_LEVELS];
            if (level->b != NULL) {
                break;
            }
        }
        if (depth == 0) {
            return;
        }
        at = (Triangle){&level->middle, level->b, level->c, level->ab, level->bc, level->ca};
        level->b = NULL;
    }
}

/* Draws the bench's points. */
RENDER_PASS(c2) static void divide_face(const Easel *easel, bool quad)
{
    const Bench *bench = gte_scratchpad(easel->gte);
    const Point *point = bench->points;
    if (point[0].flags & point[1].flags & point[2].flags & point[2 + quad].flags & VERTEX_OUTSIDE) {
        return;
    }
    const uint32_t diagonal = score(bench, &point[1], &point[2]);
    const Triangle first = {&point[0], &point[1],
                            &point[2], score(bench, &point[0], &point[1]),
                            diagonal,  score(bench, &point[2], &point[0])};
    if (!quad) {
        divide(easel, first);
        return;
    }
    const Triangle second = {&point[2],
                             &point[1],
                             &point[3],
                             diagonal,
                             score(bench, &point[1], &point[3]),
                             score(bench, &point[3], &point[2])};
    if ((diagonal | first.ab | first.ca | second.bc | second.ca) == 0 &&
        !((point[0].flags | point[1].flags | point[2].flags | point[3].flags) & VERTEX_UNSAFE) &&
        !is_back(easel->gte, bench, &point[0], &point[1], &point[2])) {
        draw(easel, &point[0], &point[1], &point[2], &point[3]);
        return;
    }
    divide(easel, first);
    divide(easel, second);
}

RENDER_INLINE Bench *open_bench(const Easel *easel)
{
    Bench *bench = gte_scratchpad(easel->gte);
    bench->near = bench->pen.near << FINE_SHIFT;
    bench->far = bench->pen.far << FINE_SHIFT;
    bench->half_width = easel->view->half_width;
    bench->lax = easel->view->calm == 0;
    gte_set_control(easel->gte, GTE_H, 1 << PIXEL_SHIFT);
    return bench;
}

RENDER_INLINE void place_point(Point *point, const int32_t seen[3], int32_t focal, uint32_t uv)
{
    point->x = (int32_t)((int64_t)seen[0] * focal >> PIXEL_SHIFT);
    point->y = (int32_t)((int64_t)seen[1] * focal >> PIXEL_SHIFT);
    point->z = seen[2];
    point->uv = ((uv & 0xFF00) << 8 | (uv & 0xFF)) << UV_SHIFT;
}

/* What the scratchpad knew of a face's corner. */
typedef struct Kept {
    uint32_t xy;
    VertexDepth depth;
    uint32_t color;
} Kept;

static void take_corners(const Easel *easel, const Projection *projection,
                         const MeshVector *vertices, const Word *face, const Kept *kept, int count)
{
    Gte *gte = easel->gte;
    Bench *bench = gte_scratchpad(gte);
    const bool textured = bench->pen.ink.command & GP0_TEXTURED;
    const int32_t focal = easel->view->focal;
    const uint32_t indices = face[0];
    int32_t origin[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        origin[row] = projection->translation[row] * (1 << FINE_SHIFT);
    }
    for (int i = 0; i < count; i++) {
        Point *point = &bench->points[i];
        int32_t seen[3];
        matrix_load_vector(gte, &vertices[indices >> 8 * i & 0xFF]);
        gte_run(gte, GTE_ROTATE_WIDE);
        /* Where the GTE has placed the vertex, that is where its other faces have it. */
        const VertexDepth vertex = kept[i].depth;
        point->xy = kept[i].xy;
        point->flags = vertex.flags & (VERTEX_OUTSIDE | VERTEX_UNSAFE);
        point->veil = vertex.veil;
        point->color = kept[i].color;
        matrix_result(gte, seen);
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            seen[row] = (seen[row] >> (FIXED_SHIFT - FINE_SHIFT)) + origin[row];
        }
        place_point(point, seen, focal,
                    textured ? (face[2 + i / 2] + bench->pen.scroll) >> 16 * (i & 1) : 0);
    }
    start_projecting(gte);
    for (int i = 0; i < count; i++) {
        if (bench->points[i].flags & VERTEX_UNSAFE) {
            locate(gte, bench, &bench->points[i]);
        }
    }
}

RENDER_PASS(c2)
void subdivide_faces(const Easel *easel, const Projection *projection, const MeshVector *vertices,
                     const Word *const *faces, uint32_t count, const Word *triangles)
{
    Gte *gte = easel->gte;
    const Scratch *scratch = gte_scratchpad(gte);
    Kept kept[CLUSTER_FACES][4];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t indices = faces[i][0];
        const uint32_t shades = faces[i][1];
#pragma GCC unroll 4
        for (int corner = 0; corner < 4; corner++) {
            const uint32_t vertex = indices >> 8 * corner & 0xFF;
            kept[i][corner].xy = scratch->places[vertex];
            kept[i][corner].depth = scratch->depths[vertex];
            kept[i][corner].color = scratch->shades[shades >> 8 * corner & 0xFF];
        }
    }
    /* The bench's members have other types than what it lies over. */
    __asm__ volatile("" : : : "memory");
    open_bench(easel);
    for (uint32_t i = 0; i < count; i++) {
        const bool quad = faces[i] < triangles;
        take_corners(easel, projection, vertices, faces[i], kept[i], quad ? 4 : 3);
        divide_face(easel, quad);
    }
    gte_set_control(gte, GTE_H, (uint32_t)easel->view->focal);
    view_load(gte, projection);
}

void subdivide_quad(const Easel *easel, int32_t corners[4][3], const uint32_t uv[2], uint32_t color)
{
    Gte *gte = easel->gte;
    Bench *bench = open_bench(easel);

    start_projecting(gte);
    for (int i = 0; i < 4; i++) {
        Point *point = &bench->points[i];
        place_point(point, corners[i], easel->view->focal, uv[i / 2] >> 16 * (i & 1));
        point->color = color;
        locate(gte, bench, point);
    }
    divide_face(easel, true);
    gte_set_control(gte, GTE_H, (uint32_t)easel->view->focal);
}
