#include "engine/render/subdivide.h"

#include <stddef.h>

#include "engine/render/faces.h"
#include "engine/render/pieces.h"

enum {
    MAX_DEPTH = 48,
    /* Above any score for warping. */
    SCORE_UNSAFE = 1 << 30,
    /* What is left to clip at the near plane spans at most this many pixels. */
    SLIVER_PIXELS = 128,
};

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

enum {
    BENCH_ROOM = GTE_SCRATCHPAD_SIZE - offsetof(Scratch, depths),
    NEAR_LEVELS = (BENCH_ROOM - 4 * sizeof(Point) - 2 * sizeof(int32_t)) / sizeof(Level),
};

/* Deeper levels go on the stack. */
typedef struct Bench {
    Level levels[NEAR_LEVELS];
    Point points[4];
    int32_t focal;
    int32_t sliver; /* a length */
} Bench;
_Static_assert(sizeof(Bench) <= BENCH_ROOM, "it fits the scratchpad");

RENDER_INLINE Bench *bench_of(const Pen *pen)
{
    return (Bench *)((char *)pen + GTE_SCRATCHPAD_SIZE - sizeof(Bench));
}

/* With V0 at zero, the GTE projects its translation. `z` is positive. */
RENDER_INLINE uint32_t project(Gte *gte, int32_t x, int32_t y, int32_t z)
{
    const uint32_t shift =
        gte_leading_zeros(gte, (uint32_t)((x ^ x >> 31) | (y ^ y >> 31) | z)) - 1;
    MATRIX_SET_VECTOR(gte, GTE_TRANSLATION, (int32_t)((uint32_t)x << shift) >> 16,
                      (int32_t)((uint32_t)y << shift) >> 16, (uint32_t)z << shift >> 16);
    gte_set(gte, GTE_VXY0, 0);
    gte_set(gte, GTE_VZ0, 0);
    gte_run(gte, GTE_RTPS);
    return gte_get(gte, GTE_SXY2);
}

/* The sides of the screen that a place is beyond. */
RENDER_INLINE uint32_t sides_of(const Pen *pen, uint32_t xy)
{
    const uint32_t after = pen->screen - xy;
    return (xy >> 15 & POINT_LEFT) | (after >> 14 & POINT_RIGHT) | (xy >> 29 & POINT_ABOVE) |
           (after >> 28 & POINT_BELOW);
}

RENDER_INLINE bool is_guarded(const Pen *pen, uint32_t xy)
{
    const uint32_t middle = (pen->screen + 1) >> 1;
    const uint32_t guard = GUARD_Y << 16 | GUARD_X;
    return polygon_within(xy, middle - guard, middle + guard);
}

/* Fills in a point's flags, and its place on the screen if it has one. */
RENDER_PASS(c3) RENDER_APART void locate(Gte *gte, Point *point)
{
    const Pen *pen = pen_of(gte);
    const int32_t z = point->z;
    uint32_t flags = z >> POINT_SHIFT > pen->far ? POINT_BEYOND : 0;
    if (z >> POINT_SHIFT >= pen->near) {
        const uint32_t xy = point->xy = project(gte, point->x, point->y, z);
        if (!polygon_within(xy, 0, pen->screen)) {
            flags |= sides_of(pen, xy) | (is_guarded(pen, xy) ? 0 : POINT_UNSAFE);
        }
    } else {
        const int32_t focal = bench_of(pen)->focal;
        const int64_t side = (int64_t)z * (int32_t)((pen->screen & 0xFFFF) / 2 + 2);
        const int64_t top = (int64_t)z * (SCREEN_HEIGHT / 2 + 1);
        const int64_t x = (int64_t)point->x * focal;
        const int64_t y = (int64_t)point->y * focal;
        flags = POINT_UNSAFE | POINT_BEHIND | (x + side < 0 ? POINT_LEFT : 0) |
                (side - x < 0 ? POINT_RIGHT : 0) | (y + top < 0 ? POINT_ABOVE : 0) |
                (top - y < 0 ? POINT_BELOW : 0);
    }
    point->flags = (uint8_t)flags;
}

/* How badly an edge needs halving; 0 if it does not. */
RENDER_PASS(c4) RENDER_APART uint32_t score(const Pen *pen, const Point *a, const Point *b)
{
    const int32_t depth = fixed_abs(a->z - b->z);
    if (RENDER_RARELY((a->flags | b->flags) & POINT_UNSAFE)) {
        const int32_t length =
            fixed_max(fixed_max(fixed_abs(a->x - b->x), fixed_abs(a->y - b->y)), depth);
        return length > bench_of(pen)->sliver ? SCORE_UNSAFE + (uint32_t)length : 0;
    }
    /* The middle of the edge is out of place by pixels * depth / (2 * sum). */
    const uint32_t pixels = (uint32_t)fixed_max(fixed_abs(polygon_x(a->xy - b->xy)),
                                                fixed_abs(polygon_y(a->xy) - polygon_y(b->xy)));
    const uint32_t warp = ((uint32_t)depth >> POINT_SHIFT) * pixels;
    const uint32_t mean = (uint32_t)(a->z + b->z) >> (POINT_SHIFT + 1);
    return warp > mean * (4 * VIEW_WARP) && warp > mean * pen->warp ? warp >> 2 : 0;
}

RENDER_INLINE bool is_back(Gte *gte, const Pen *pen, const Point *a, const Point *b, const Point *c)
{
    const int32_t area = polygon_area(gte, a->xy, b->xy, c->xy);
    return pen->front != 0 && (area ^ pen->front) < 0 && area != 0;
}

/* Where an edge meets the near plane. */
static void cross(int32_t near, const Point *front, const Point *behind, Point *point)
{
    const int32_t part = (int32_t)((int64_t)(front->z - near) * FIXED_ONE / (front->z - behind->z));
    const int32_t share = part >> (FIXED_SHIFT - VEIL_SHIFT);
    point->x = front->x + fixed_multiply(behind->x - front->x, part, FIXED_SHIFT);
    point->y = front->y + fixed_multiply(behind->y - front->y, part, FIXED_SHIFT);
    point->z = near;
    point->uv =
        matrix_pair(polygon_x(front->uv) +
                        ((polygon_x(behind->uv) - polygon_x(front->uv)) * part >> FIXED_SHIFT),
                    polygon_y(front->uv) +
                        ((polygon_y(behind->uv) - polygon_y(front->uv)) * part >> FIXED_SHIFT));
    point->color = pen_mix(front->color, behind->color, (uint32_t)share);
    point->flags = POINT_UNSAFE;
}

RENDER_APART void clip(const Easel *easel, const Point *a, const Point *b, const Point *c)
{
    Gte *gte = easel->gte;
    const Pen *pen = pen_of(gte);
    const Point *points[] = {a, b, c, a};
    Point kept[4];
    Point *end = kept;
    for (int i = 0; i < 3; i++) {
        const bool behind = points[i]->flags & POINT_BEHIND;
        if (!behind) {
            *end++ = *points[i];
        }
        if ((points[i]->flags ^ points[i + 1]->flags) & POINT_BEHIND) {
            cross(pen->near << POINT_SHIFT, points[i + behind], points[i + !behind], end++);
        }
    }
    for (Point *point = kept; point != end; point++) {
        if (point->flags & POINT_UNSAFE) {
            const int32_t middle = easel->view->half_width;
            locate(gte, point);
            point->xy =
                matrix_pair(fixed_clamp(polygon_x(point->xy), middle - GUARD_X, middle + GUARD_X),
                            fixed_clamp(polygon_y(point->xy), SCREEN_HEIGHT / 2 - GUARD_Y,
                                        SCREEN_HEIGHT / 2 + GUARD_Y));
        }
        if (point >= kept + 2 && !is_back(gte, pen, kept, point - 1, point)) {
            pieces_add(easel, kept, point - 1, point, point);
        }
    }
}

/* Turns the triangle so that its worst edge is the first, and finds the middle of that. */
RENDER_INLINE void halve(Gte *gte, Triangle *at, Point *middle)
{
    if (at->bc > at->ab && at->bc >= at->ca) {
        *at = (Triangle){at->b, at->c, at->a, at->bc, at->ca, at->ab};
    } else if (at->ca > at->ab) {
        *at = (Triangle){at->c, at->a, at->b, at->ca, at->ab, at->bc};
    }
    const Point *from = at->a;
    const Point *to = at->b;
    middle->x = (from->x + to->x) >> 1;
    middle->y = (from->y + to->y) >> 1;
    middle->z = (from->z + to->z) >> 1;
    middle->uv = (from->uv + to->uv) >> 1 & 0x7FFF7FFF;
    middle->color = (from->color & to->color) + ((from->color ^ to->color) >> 1 & 0x7F7F7F);
    locate(gte, middle);
}

RENDER_PASS(c5) RENDER_APART void divide(const Easel *easel, const Triangle *whole)
{
    Gte *gte = easel->gte;
    const Pen *pen = pen_of(gte);
    Level *const near = bench_of(pen)->levels;
    Level deep[MAX_DEPTH - NEAR_LEVELS];
    Triangle at = *whole;
    int depth = 0;
    /* From this depth on, triangles are parts of one that faces the camera. */
    int front_depth = MAX_DEPTH + 1;
    for (;;) {
        const bool unsafe = (at.a->flags | at.b->flags | at.c->flags) & POINT_UNSAFE;
        bool seen = !(at.a->flags & at.b->flags & at.c->flags & POINT_OUTSIDE);
        if (seen && depth < front_depth) {
            seen = unsafe || !is_back(gte, pen, at.a, at.b, at.c);
            front_depth = unsafe ? MAX_DEPTH + 1 : depth + 1;
        }
        if (seen && (at.ab | at.bc | at.ca) != 0 && depth < MAX_DEPTH) {
            Level *level = depth < NEAR_LEVELS ? &near[depth] : &deep[depth - NEAR_LEVELS];
            const Point *middle = &level->middle;
            halve(gte, &at, &level->middle);
            at.ab = score(pen, at.a, middle);
            level->ab = score(pen, middle, at.b);
            level->ca = score(pen, middle, at.c);
            if (unsafe || middle->flags & POINT_UNSAFE ||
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
            pieces_add(easel, at.a, middle, at.c, at.b);
        } else if (seen && unsafe) {
            clip(easel, at.a, at.b, at.c);
        } else if (seen) {
            pieces_add(easel, at.a, at.b, at.c, at.c);
        }

        Level *level = NULL;
        for (; depth > 0; depth--) {
            level = depth <= NEAR_LEVELS ? &near[depth - 1] : &deep[depth - 1 - NEAR_LEVELS];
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
RENDER_PASS(c6) RENDER_APART void divide_face(const Easel *easel, bool quad)
{
    const Pen *pen = pen_of(easel->gte);
    const Point *point = bench_of(pen)->points;
    const Point *last = &point[2 + quad];
    if (point[0].flags & point[1].flags & point[2].flags & last->flags & POINT_OUTSIDE) {
        return;
    }
    const uint32_t diagonal = score(pen, &point[1], &point[2]);
    const Triangle first = {&point[0], &point[1],
                            &point[2], score(pen, &point[0], &point[1]),
                            diagonal,  score(pen, &point[2], &point[0])};
    if (quad) {
        const Triangle second = {&point[2],
                                 &point[1],
                                 last,
                                 diagonal,
                                 score(pen, &point[1], last),
                                 score(pen, last, &point[2])};
        if ((diagonal | first.ab | first.ca | second.bc | second.ca) == 0 &&
            !((point[0].flags | point[1].flags | point[2].flags | last->flags) & POINT_UNSAFE)) {
            pieces_add(easel, &point[0], &point[1], &point[2], last);
            return;
        }
        divide(easel, &second);
    }
    divide(easel, &first);
}

RENDER_INLINE void open_bench(const Pen *pen, int32_t focal)
{
    bench_of(pen)->focal = focal;
    bench_of(pen)->sliver =
        fixed_min((pen->near << POINT_SHIFT) / focal * SLIVER_PIXELS, pen->near << POINT_SHIFT);
}

RENDER_PASS(c7)
void subdivide_faces(const Easel *easel, const Projection *projection, const MeshVector *vertices,
                     const Word *const *faces, const Word *const *end, const Word *triangles)
{
    Gte *gte = easel->gte;
    const Scratch *scratch = gte_scratchpad(gte);
    const Pen *pen = &scratch->pen;
    open_bench(pen, easel->view->focal);
    for (; faces != end; faces++) {
        const Word *face = *faces;
        const bool quad = face < triangles;
        const int32_t *origin = projection->translation;
        const int32_t x = origin[0] * (1 << POINT_SHIFT);
        const int32_t y = origin[1] * (1 << POINT_SHIFT);
        const int32_t z = origin[2] * (1 << POINT_SHIFT);
        uint32_t indices = face[0];
        uint32_t shades = face[1];
        /* An untextured face has the next one there, which does no harm. */
        uint32_t uv = face[2] + pen->scroll;
        uint32_t later = face[3] + pen->scroll;
        Point *const first = bench_of(pen)->points;
        for (Point *point = first; point != first + 3 + quad; point++) {
            const uint32_t xy = scratch->places[indices & 0xFF];
            int32_t seen[3];
            matrix_load_vector(gte, &vertices[indices & 0xFF]);
            gte_run(gte, GTE_ROTATE_WIDE);
            point->xy = xy;
            point->uv = polygon_point_uv(uv);
            point->color = scratch->shades[shades & 0xFF];
            indices >>= 8;
            shades >>= 8;
            uv = uv >> 16 | later << 16;
            later >>= 16;
            matrix_result(gte, seen);
            point->x = (seen[0] >> (FIXED_SHIFT - POINT_SHIFT)) + x;
            point->y = (seen[1] >> (FIXED_SHIFT - POINT_SHIFT)) + y;
            point->z = (seen[2] >> (FIXED_SHIFT - POINT_SHIFT)) + z;
            /* Where the GTE could place the vertex, that is where its other faces have it. */
            const int32_t depth = point->z >> POINT_SHIFT;
            const uint32_t most = INT16_MAX << POINT_SHIFT;
            if (depth < pen->unsafe || depth >= UINT16_MAX || !is_guarded(pen, xy) ||
                (uint32_t)point->x + most > 2 * most || (uint32_t)point->y + most > 2 * most) {
                locate(gte, point);
            } else {
                point->flags = (uint8_t)(sides_of(pen, xy) | (depth > pen->far ? POINT_BEYOND : 0));
            }
        }
        divide_face(easel, quad);
    }
    pieces_draw(easel);
    MATRIX_SET_VECTOR(gte, GTE_TRANSLATION, projection->translation[0], projection->translation[1],
                      projection->translation[2]);
}

RENDER_PASS(c1) Point *subdivide_corners(const Easel *easel)
{
    return bench_of(pen_of(easel->gte))->points;
}

RENDER_PASS(c1) void subdivide_quad(const Easel *easel, bool upright)
{
    Gte *gte = easel->gte;
    const Pen *pen = pen_of(gte);
    Point *point = bench_of(pen)->points;
    uint32_t any = 0;
    int32_t nearest = INT32_MAX;
    int32_t farthest = 0;
    bench_of(pen)->focal = easel->view->focal;
    if (upright) {
        locate(gte, &point[0]);
        locate(gte, &point[3]);
        if (((point[0].flags | point[3].flags) &
             ~(POINT_LEFT | POINT_RIGHT | POINT_ABOVE | POINT_BELOW)) == 0) {
            point[1].xy = (point[0].xy & 0xFFFF0000) | (point[3].xy & 0xFFFF);
            point[2].xy = point[0].xy ^ point[3].xy ^ point[1].xy;
            pieces_add(easel, &point[0], &point[1], &point[2], &point[3]);
            return;
        }
    }
    for (int i = 0; i < 4; i++) {
        locate(gte, &point[i]);
        any |= point[i].flags;
        nearest = fixed_min(nearest, point[i].z);
        farthest = fixed_max(farthest, point[i].z);
    }
    /* No edge of a parallelogram is longer than both its diagonals. */
    uint32_t pixels = 0;
    for (int i = 0; i < 2; i++) {
        pixels |= (uint32_t)(fixed_abs(polygon_x(point[i].xy) - polygon_x(point[3 - i].xy)) |
                             fixed_abs(polygon_y(point[i].xy) - polygon_y(point[3 - i].xy)));
    }
    if (any == 0 && pixels * (uint32_t)((farthest - nearest) >> POINT_SHIFT) <=
                        (uint32_t)(nearest >> POINT_SHIFT) * pen->warp) {
        pieces_add(easel, &point[0], &point[1], &point[2], &point[3]);
    } else {
        open_bench(pen, easel->view->focal);
        divide_face(easel, true);
    }
}
