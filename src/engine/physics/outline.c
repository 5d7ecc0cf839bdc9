#include "engine/physics/outline.h"

/* Each of two cuts adds a corner to a convex face. Rounding may leave one not quite convex. */
enum { MOST_POINTS = 12 };

/* A convex polygon, which may be as thin as a line, around the place in question. */
typedef struct Outline {
    int32_t points[MOST_POINTS + 1][2];
    int count;
} Outline;

static void add(Outline *outline, int32_t x, int32_t z)
{
    int count = outline->count;
    if (count == 0 || outline->points[count - 1][0] != x || outline->points[count - 1][1] != z) {
        outline->points[count][0] = x;
        outline->points[count][1] = z;
        outline->count = count + 1;
    }
}

/* Adds the point of an edge that is at `height`. */
static void add_crossing(Outline *outline, const int32_t a[3], const int32_t b[3], int32_t height,
                         int32_t x, int32_t z)
{
    int32_t across = b[X] - a[X];
    int32_t along = b[Z] - a[Z];
    if ((across | along) != 0) {
        int32_t share = vector_ratio((int64_t)(height - a[Y]) * WIDE_ONE, b[Y] - a[Y]);
        across = vector_wide_part(across, share);
        along = vector_wide_part(along, share);
    }
    add(outline, a[X] + across - x, a[Z] + along - z);
}

static void cut(Outline *outline, const Surface *face, int32_t bottom, int32_t top, int32_t x,
                int32_t z)
{
    outline->count = 0;
    const int32_t *a = face->corners[3];
    int32_t from = fixed_clamp(a[Y], bottom, top);
    for (int corner = 0; corner < 4; corner++) {
        const int32_t *b = face->corners[corner];
        int32_t to = fixed_clamp(b[Y], bottom, top);
        if (from != a[Y] && (from != to || to == b[Y])) {
            add_crossing(outline, a, b, from, x, z);
        }
        if (to == b[Y]) {
            add(outline, b[X] - x, b[Z] - z);
        } else if (from != to) {
            add_crossing(outline, a, b, to, x, z);
        }
        a = b;
        from = to;
    }
}

/* `gap` holds the distance to beat. */
static void try_point(const int32_t point[2], int32_t circle, Gap *gap)
{
    int32_t within = gap->distance + circle;
    if (fixed_abs(point[0]) >= within || fixed_abs(point[1]) >= within) {
        return;
    }
    int32_t distance = vector_hypotenuse(point[0], point[1]);
    if (distance <= circle) {
        gap->distance = 0;
    } else if (distance < within) {
        gap->distance = distance - circle;
        gap->x = vector_ratio((int64_t)-point[0] * FIXED_ONE, distance);
        gap->z = vector_ratio((int64_t)-point[1] * FIXED_ONE, distance);
    }
}

/* `area` is a x b. */
static void try_edge(const int32_t a[2], const int32_t b[2], int64_t area, Gap *gap)
{
    int32_t x = b[0] - a[0];
    int32_t z = b[1] - a[1];
    int64_t size = area < 0 ? -area : area;
    if (size > (int64_t)gap->distance * (fixed_abs(x) + fixed_abs(z))) {
        return;
    }
    if ((int64_t)a[0] * x + (int64_t)a[1] * z >= 0) {
        try_point(a, 0, gap);
    } else if ((int64_t)b[0] * x + (int64_t)b[1] * z <= 0) {
        try_point(b, 0, gap);
    } else {
        int32_t length = vector_hypotenuse(x, z);
        int32_t distance = vector_ratio(size, length);
        if (distance < gap->distance) {
            length = area < 0 ? -length : length;
            gap->distance = distance;
            gap->x = vector_ratio((int64_t)-z * FIXED_ONE, length);
            gap->z = vector_ratio((int64_t)x * FIXED_ONE, length);
        }
    }
}

static void find_gap(Outline *outline, Gap *gap)
{
    int32_t(*points)[2] = outline->points;
    /* Closed, so that it has one edge fewer than it has points. */
    add(outline, points[0][0], points[0][1]);
    int edges = outline->count - 1;
    if (edges <= 2) {
        const int32_t *b = points[edges > 0];
        try_edge(points[0], b, (int64_t)points[0][0] * b[1] - (int64_t)points[0][1] * b[0], gap);
        return;
    }
    int64_t areas[MOST_POINTS];
    int turns = 0;
    for (int i = 0; i < edges; i++) {
        areas[i] =
            (int64_t)points[i][0] * points[i + 1][1] - (int64_t)points[i][1] * points[i + 1][0];
        turns |= areas[i] > 0 ? 1 : areas[i] < 0 ? 2 : 3;
    }
    if (turns != 3) {
        gap->distance = 0;
    }
    for (int i = 0; i < edges && gap->distance > 0; i++) {
        try_edge(points[i], points[i + 1], areas[i], gap);
    }
}

bool outline_circle_gap(const Body *body, int32_t circle, int32_t x, int32_t z, int32_t radius,
                        Gap *gap)
{
    *gap = (Gap){.distance = radius};
    try_point((const int32_t[2]){body->center[X] - x, body->center[Z] - z}, circle, gap);
    return gap->distance < radius;
}

bool outline_gap(const Surface *surface, int32_t bottom, int32_t top, int32_t x, int32_t z,
                 int32_t radius, Gap *gap)
{
    const Body *body = surface->body;
    if (body_is_round(body)) {
        int32_t circle = body->depth[X];
        if (body->shape == SHAPE_SPHERE) {
            circle =
                vector_leg(circle, fixed_clamp(body->center[Y], bottom, top) - body->center[Y]);
        }
        return outline_circle_gap(body, circle, x, z, radius, gap);
    }
    Outline outline;
    *gap = (Gap){.distance = radius};
    cut(&outline, surface, bottom, top, x, z);
    if (outline.count > 0) {
        find_gap(&outline, gap);
    }
    return gap->distance < radius;
}
