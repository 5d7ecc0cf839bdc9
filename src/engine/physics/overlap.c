/* Whether two convex bodies overlap: they do unless some direction parts them. */
#include "engine/physics/body.h"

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
