#include "engine/physics/ray.h"

enum {
    /* A slanting ray is looked up in pieces, since the box around all of it is mostly empty. */
    PIECE_SHIFT = FIXED_SHIFT + 1,
    /* What rounding may put a point that is on a surface behind it. */
    ROUNDING = 3,
    MOST_STEPS = 12, /* of a ball towards one surface */
};

typedef struct Cast {
    const Ray *ray;
    RayHit *hit;
    int main, sides[2]; /* the axis that the ray most nearly follows, and the others */
    int32_t slants[2];  /* wide: how far it goes along those for each step along `main` */
} Cast;

static void note(Cast *cast, const Body *body, int32_t distance, const int32_t normal[3])
{
    RayHit *hit = cast->hit;
    if (distance >= -ROUNDING && distance < hit->distance) {
        hit->body = body;
        hit->distance = fixed_max(distance, 0);
        vector_copy(hit->normal, normal);
    }
}

/* Seen along the ray, whether the face covers its origin. A corner lands in the same place for
 * every face that shares it, and the signs are exact, so no ray slips between two faces. */
static bool covers(const Cast *cast, const Surface *face)
{
    const int32_t *origin = cast->ray->origin;
    int32_t seen[4][2];
    for (int corner = 0; corner < 4; corner++) {
        const int32_t *place = face->corners[corner];
        int32_t ahead = place[cast->main] - origin[cast->main];
        for (int i = 0; i < 2; i++) {
            int side = cast->sides[i];
            seen[corner][i] = place[side] - origin[side] - vector_wide_part(ahead, cast->slants[i]);
        }
    }
    int turns = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t *a = seen[corner];
        const int32_t *b = seen[(corner + 1) % 4];
        int64_t turn = (int64_t)a[0] * b[1] - (int64_t)a[1] * b[0];
        turns |= turn > 0 ? 1 : turn < 0 ? 2 : 0;
    }
    return turns == 1 || turns == 2;
}

static void cast_at_face(Cast *cast, const Surface *face)
{
    const Ray *ray = cast->ray;
    int32_t approach = -(int32_t)vector_dot(face->normal, ray->direction);
    if (approach == 0 || (approach < 0 && face->body->shape == SHAPE_BOX)) {
        return;
    }
    int32_t side = approach > 0 ? 1 : -1;
    const int32_t normal[3] = {side * face->normal[X], side * face->normal[Y],
                               side * face->normal[Z]};
    int32_t offset[3];
    vector_between(offset, face->corners[0], ray->origin);
    int64_t height = vector_dot(normal, offset);
    if (height < (side > 0 ? -ROUNDING : ROUNDING) * FIXED_ONE) {
        return;
    }
    int32_t distance = vector_ratio(height > 0 ? height * FIXED_ONE : 0, side * approach);
    if (distance < cast->hit->distance && covers(cast, face)) {
        note(cast, face->body, distance, normal);
    }
}

/* Where a ray from `offset` enters and leaves a ball around the origin, if it does. */
static bool cross_ball(const int32_t offset[3], const int32_t direction[3], int32_t radius,
                       int32_t span[2])
{
    int32_t nearest[3];
    int32_t middle = -vector_along(direction, offset);
    vector_copy(nearest, offset);
    vector_advance(nearest, direction, middle);
    int32_t miss = fixed_length(nearest);
    int32_t half = vector_leg(radius, miss);
    span[0] = middle - half;
    span[1] = middle + half;
    return miss <= radius;
}

static void cast_at_sphere(Cast *cast, const Body *body)
{
    const Ray *ray = cast->ray;
    int32_t offset[3];
    int32_t span[2];
    vector_between(offset, body->center, ray->origin);
    if (cross_ball(offset, ray->direction, body->depth[X], span) && span[1] > ROUNDING) {
        vector_advance(offset, ray->direction, span[0]);
        fixed_normalize(offset);
        note(cast, body, span[0], offset);
    }
}

/* Narrows `span` to where the ray is within the character's radius of its axis. */
static bool cross_column(const Ray *ray, const Body *body, const int32_t offset[3], int32_t span[2])
{
    int32_t pace = vector_hypotenuse(ray->direction[X], ray->direction[Z]);
    if (pace == 0) {
        return vector_hypotenuse(offset[X], offset[Z]) <= body->depth[X];
    }
    int32_t heading[3] = {ray->direction[X], 0, ray->direction[Z]};
    fixed_normalize(heading);
    if (!cross_ball((const int32_t[3]){offset[X], 0, offset[Z]}, heading, body->depth[X], span)) {
        return false;
    }
    span[0] = vector_ratio((int64_t)span[0] * FIXED_ONE, pace);
    span[1] = vector_ratio((int64_t)span[1] * FIXED_ONE, pace);
    return true;
}

static void cast_at_character(Cast *cast, const Body *body)
{
    const Ray *ray = cast->ray;
    int32_t offset[3];
    int32_t span[2] = {INT32_MIN, INT32_MAX};
    vector_between(offset, body->center, ray->origin);
    int32_t rise = ray->direction[Y];
    int32_t end = rise > 0 ? -body->depth[Y] : body->depth[Y];
    if (!cross_column(ray, body, offset, span) ||
        (rise == 0 && fixed_abs(offset[Y]) > body->depth[Y])) {
        return;
    }
    int32_t enters = INT32_MIN;
    if (rise != 0) {
        enters = vector_ratio((int64_t)(end - offset[Y]) * FIXED_ONE, rise);
        span[1] = fixed_min(span[1], vector_ratio((int64_t)(-end - offset[Y]) * FIXED_ONE, rise));
    }
    int32_t distance = fixed_max(enters, span[0]);
    /* A ray from a character's own feet or head starts in it. */
    if (distance <= ROUNDING || distance > span[1]) {
        return;
    }
    vector_advance(offset, ray->direction, distance);
    int32_t normal[3] = {offset[X], 0, offset[Z]};
    if (enters > span[0]) {
        vector_copy(normal, (const int32_t[3]){0, end, 0});
    }
    fixed_normalize(normal);
    note(cast, body, distance, normal);
}

/* How far a ball can go before it reaches the plane of a face. */
static int32_t room_before_plane(const Ray *ray, const Surface *face)
{
    int32_t offset[3];
    vector_between(offset, face->corners[0], ray->origin);
    int32_t height = vector_along(face->normal, offset);
    int32_t approach = vector_along(face->normal, ray->direction) * (height < 0 ? 1 : -1);
    int32_t clear = fixed_abs(height) - ray->radius;
    if ((height < -ROUNDING && face->body->shape == SHAPE_BOX) || (clear > 0 && approach <= 0)) {
        return INT32_MAX;
    }
    return clear > 0 ? vector_ratio((int64_t)clear * FIXED_ONE, approach) : 0;
}

/* The gap to something convex is a convex function of the way gone, so Newton's steps close it
 * without ever passing the hit. */
static void cast_ball_at(Cast *cast, const Surface *surface)
{
    const Ray *ray = cast->ray;
    int32_t distance = body_is_round(surface->body) ? 0 : room_before_plane(ray, surface);
    for (int step = 1; distance < cast->hit->distance; step++) {
        int32_t center[3];
        int32_t away[3];
        vector_copy(center, ray->origin);
        vector_advance(center, ray->direction, distance);
        vector_copy(away, center);
        body_approach(surface, away);
        vector_between(away, away, center);
        int32_t clear = fixed_length(away) - ray->radius;
        fixed_normalize(away);
        int32_t approach = -vector_along(away, ray->direction);
        if (approach <= ROUNDING) {
            return;
        }
        if (clear <= ROUNDING || step == MOST_STEPS) {
            note(cast, surface->body, distance, away);
            return;
        }
        distance += vector_ratio((int64_t)clear * FIXED_ONE, approach);
    }
}

static void cast_at(void *user, const Surface *surface)
{
    if (((Cast *)user)->ray->radius > 2 * ROUNDING) {
        cast_ball_at(user, surface);
    } else if (surface->body->shape == SHAPE_SPHERE) {
        cast_at_sphere(user, surface->body);
    } else if (surface->body->shape == SHAPE_CHARACTER) {
        cast_at_character(user, surface->body);
    } else {
        cast_at_face(user, surface);
    }
}

/* Returns how far the ray goes sideways from its main axis. */
static int32_t aim(Cast *cast)
{
    const int32_t *direction = cast->ray->direction;
    cast->main = vector_main_axis(direction);
    cast->sides[0] = cast->main == X ? Y : X;
    cast->sides[1] = cast->main == Z ? Y : Z;
    int32_t sideways = 0;
    for (int i = 0; i < 2; i++) {
        int32_t part = direction[cast->sides[i]];
        cast->slants[i] = part == 0 ? 0 : vector_ratio(part * WIDE_ONE, direction[cast->main]);
        sideways = fixed_max(sideways, fixed_abs(part));
    }
    return vector_part(cast->ray->length, sideways);
}

bool ray_cast(const Space *space, const SpaceFilter *filter, const Ray *ray, RayHit *hit)
{
    Cast cast = {.ray = ray, .hit = hit};
    hit->body = NULL;
    hit->distance = ray->length + 1;
    int32_t pieces = (aim(&cast) >> PIECE_SHIFT) + 1;
    /* They grow, so that a ray of kilometres is still quick to find what is near. */
    int32_t piece = ray->length / pieces + 1;
    for (int32_t start = 0; start < hit->distance; start += piece) {
        piece = fixed_max(piece, start / 4);
        int32_t end = fixed_min(start + piece, hit->distance);
        Box box;
        for (int axis = 0; axis < 3; axis++) {
            int32_t a = vector_part(start, ray->direction[axis]);
            int32_t b = vector_part(end, ray->direction[axis]);
            box.low[axis] = ray->origin[axis] + fixed_min(a, b) - ray->radius - ROUNDING;
            box.high[axis] = ray->origin[axis] + fixed_max(a, b) + ray->radius + ROUNDING;
        }
        space_visit_surfaces(space, filter, &box, cast_at, &cast);
    }
    return hit->body != NULL;
}
