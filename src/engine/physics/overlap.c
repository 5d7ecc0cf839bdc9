/* Whether bodies overlap. Two convex things do unless some direction parts them. */
#include "engine/physics/outline.h"

/* How far the body reaches from its centre in a direction. */
static int32_t reach(const Body *body, const int32_t direction[3])
{
    if (body->shape == SHAPE_SPHERE) {
        return body->depth[X];
    }
    if (body->shape == SHAPE_CHARACTER) {
        return vector_part(body->depth[X], vector_hypotenuse(direction[X], direction[Z])) +
               vector_part(body->depth[Y], fixed_abs(direction[Y]));
    }
    int32_t sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += fixed_abs(vector_along(direction, body->basis[axis]));
    }
    return sum;
}

static bool parts(const Body *a, const Body *b, const int32_t direction[3])
{
    int32_t apart[3];
    vector_between(apart, a->center, b->center);
    return fixed_abs(vector_along(direction, apart)) > reach(a, direction) + reach(b, direction);
}

static bool sides_part(const Body *box, const Body *other)
{
    for (int axis = 0; axis < 3 && box->shape == SHAPE_BOX; axis++) {
        if (!(box->flags & BODY_ALIGNED) && parts(box, other, box->across[axis])) {
            return true;
        }
    }
    return false;
}

/* Moves a point to the nearest one in the body, and says whether it had to. */
static bool enter(const Body *body, int32_t point[3])
{
    int32_t offset[3];
    int32_t before[3];
    vector_between(offset, body->center, point);
    vector_copy(before, point);
    if (body->shape == SHAPE_BOX) {
        for (int axis = 0; axis < 3; axis++) {
            int32_t along = vector_along(body->across[axis], offset);
            int32_t inside = fixed_clamp(along, -body->depth[axis], body->depth[axis]);
            vector_advance(point, body->across[axis], inside - along);
        }
        return !vector_equal(before, point);
    }
    if (body->shape == SHAPE_CHARACTER) {
        point[Y] = fixed_clamp(point[Y], body->bounds.low[Y], body->bounds.high[Y]);
        offset[Y] = 0;
    }
    int32_t distance = vector_hypotenuse(vector_hypotenuse(offset[X], offset[Z]), offset[Y]);
    for (int axis = 0; axis < 3 && distance > body->depth[X]; axis++) {
        point[axis] -= vector_ratio((int64_t)offset[axis] * (distance - body->depth[X]), distance);
    }
    return !vector_equal(before, point);
}

bool body_overlaps(const Body *a, const Body *b)
{
    if (!box_touches(&a->bounds, &b->bounds) || sides_part(a, b) || sides_part(b, a)) {
        return false;
    }
    if (a->shape == SHAPE_SPHERE) {
        const Body *sphere = a;
        a = b;
        b = sphere;
    }
    /* Going from each to the nearest point of the other closes in on the gap between them. A sphere
     * needs one round, if it comes second. */
    int32_t in_a[3];
    int32_t in_b[3];
    vector_copy(in_b, b->center);
    for (int round = b->shape == SHAPE_SPHERE ? 1 : 2; round > 0; round--) {
        vector_copy(in_a, in_b);
        enter(a, in_a);
        vector_copy(in_b, in_a);
        if (!enter(b, in_b)) {
            return true;
        }
    }
    int32_t gap[3];
    vector_between(gap, in_a, in_b);
    fixed_normalize(gap);
    return b->shape != SHAPE_SPHERE && !parts(a, b, gap);
}

/* The point of an edge that is nearest to the origin. */
static void nearest_of_edge(const int32_t a[3], const int32_t b[3], int32_t gap[3])
{
    int32_t edge[3];
    vector_between(edge, a, b);
    int64_t along = -vector_dot(a, edge);
    int64_t square = vector_dot(edge, edge);
    int32_t share = along <= 0 ? 0 : WIDE_ONE;
    if (along > 0 && along < square) {
        for (; square >> 30 != 0; square >>= 4) {
            along >>= 4;
        }
        share = vector_ratio(along * WIDE_ONE, (int32_t)square);
    }
    for (int axis = 0; axis < 3; axis++) {
        gap[axis] = a[axis] + vector_wide_part(edge[axis], share);
    }
}

void body_approach(const Surface *surface, int32_t point[3])
{
    if (body_is_round(surface->body)) {
        enter(surface->body, point);
        return;
    }
    const int32_t *normal = surface->normal;
    int32_t corners[4][3];
    for (int corner = 0; corner < 4; corner++) {
        vector_between(corners[corner], point, surface->corners[corner]);
    }
    int32_t gap[3] = {0, 0, 0};
    vector_advance(gap, normal, vector_along(normal, corners[0]));
    int main = vector_main_axis(normal);
    int u = main == X ? Y : X;
    int v = main == Z ? Y : Z;
    int turns = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t *a = corners[corner];
        const int32_t *b = corners[(corner + 1) % 4];
        int64_t turn =
            (int64_t)(a[u] - gap[u]) * (b[v] - gap[v]) - (int64_t)(a[v] - gap[v]) * (b[u] - gap[u]);
        turns |= turn > 0 ? 1 : turn < 0 ? 2 : 0;
    }
    int64_t least = INT64_MAX;
    for (int corner = 0; corner < 4 && turns != 1 && turns != 2; corner++) {
        int32_t to_edge[3];
        nearest_of_edge(corners[corner], corners[(corner + 1) % 4], to_edge);
        int64_t square = vector_dot(to_edge, to_edge);
        if (square < least) {
            least = square;
            vector_copy(gap, to_edge);
        }
    }
    vector_add(point, gap);
}

typedef struct Touch {
    const Body *body;
    bool found;
} Touch;

static bool parts_face(const Body *body, const Surface *face, const int32_t direction[3])
{
    int32_t most = reach(body, direction);
    int sides = 0;
    for (int corner = 0; corner < 4; corner++) {
        int32_t offset[3];
        vector_between(offset, body->center, face->corners[corner]);
        int32_t along = vector_along(direction, offset);
        sides |= along > most ? 1 : along < -most ? 2 : 3;
    }
    return sides != 3;
}

static void touch_face(void *user, const Surface *face)
{
    Touch *touch = user;
    const Body *body = touch->body;
    if (touch->found || parts_face(body, face, face->normal)) {
        return;
    }
    if (body->shape == SHAPE_CHARACTER) {
        Gap gap;
        touch->found = outline_gap(face, body->bounds.low[Y], body->bounds.high[Y], body->center[X],
                                   body->center[Z], body->depth[X], &gap);
        return;
    }
    for (int axis = 0; axis < 3 && body->shape == SHAPE_BOX; axis++) {
        if (parts_face(body, face, body->across[axis])) {
            return;
        }
    }
    int32_t gap[3];
    vector_copy(gap, body->center);
    body_approach(face, gap);
    vector_between(gap, body->center, gap);
    fixed_normalize(gap);
    touch->found = !parts_face(body, face, gap);
}

bool body_touches(const Body *a, const Body *b, const void *meshes)
{
    if (a->shape != SHAPE_MESH) {
        return b->shape == SHAPE_MESH ? body_touches(b, a, meshes) : body_overlaps(a, b);
    }
    Body box;
    if (b->shape == SHAPE_MESH) {
        int32_t extent[3];
        vector_between(extent, b->center, b->bounds.high);
        body_make(&box, SHAPE_BOX, b->center, extent);
        b = &box;
    }
    Touch touch = {b, false};
    if (box_touches(&a->bounds, &b->bounds)) {
        body_visit(a, meshes, &b->bounds, touch_face, &touch);
    }
    return touch.found;
}

typedef struct Roof {
    const int32_t *point;
    int32_t height; /* above the point */
    bool faces_up;
} Roof;

static void try_roof(void *user, const Surface *face)
{
    Roof *roof = user;
    const int32_t *point = roof->point;
    Gap gap;
    if (face->normal[Y] != 0 &&
        outline_gap(face, INT32_MIN, INT32_MAX, point[X], point[Z], 1, &gap)) {
        int32_t offset[3];
        vector_between(offset, point, face->corners[0]);
        int32_t height = vector_ratio(vector_dot(face->normal, offset), face->normal[Y]);
        if (height >= 0 && height < roof->height) {
            *roof = (Roof){point, height, face->normal[Y] > 0};
        }
    }
}

bool body_encloses(const Body *body, const void *meshes, const int32_t point[3])
{
    Roof roof = {point, INT32_MAX, false};
    const Box above = {{point[X], point[Y], point[Z]}, {point[X], body->bounds.high[Y], point[Z]}};
    if (box_touches(&body->bounds, &above) && point[Y] <= body->bounds.high[Y]) {
        body_visit(body, meshes, &above, try_roof, &roof);
    }
    return roof.faces_up;
}
