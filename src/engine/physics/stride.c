#include "engine/physics/stride.h"

enum { MOST_PUSHES = 6 };

static void keep(void *user, const Surface *surface)
{
    Stride *stride = user;
    if (stride->count < STRIDE_KEPT_SURFACES) {
        stride->kept[stride->count] = *surface;
    }
    stride->count++;
}

void stride_gather(Stride *stride, int32_t x, int32_t z, int32_t bottom, int32_t top)
{
    const int32_t *from = stride->from;
    int32_t reach = stride->character.radius + 4 * STRIDE_SKIN;
    stride->box = (Box){{fixed_min(from[X], x) - reach, bottom, fixed_min(from[Z], z) - reach},
                        {fixed_max(from[X], x) + reach, top, fixed_max(from[Z], z) + reach}};
    stride->count = 0;
    space_visit_surfaces(stride->space, stride->filter, &stride->box, keep, stride);
}

/* Visits the surfaces over or under a character at `place` that reach above `bottom`. */
static void visit_near(Stride *stride, const int32_t place[3], int32_t bottom,
                       SurfaceVisitor *visit, void *user)
{
    int32_t radius = stride->character.radius;
    const Box *known = &stride->box;
    const Box box = {{place[X] - radius, bottom, place[Z] - radius},
                     {place[X] + radius, known->high[Y], place[Z] + radius}};
    if (box.low[X] < known->low[X] || box.high[X] > known->high[X] || box.low[Z] < known->low[Z] ||
        box.high[Z] > known->high[Z]) {
        stride_gather(stride, place[X], place[Z], known->low[Y], known->high[Y]);
    }
    if (stride->count > STRIDE_KEPT_SURFACES) {
        space_visit_surfaces(stride->space, stride->filter, &box, visit, user);
        return;
    }
    const Surface *end = stride->kept + stride->count;
    for (const Surface *surface = stride->kept; surface < end; surface++) {
        if (surface->bounds.high[Y] >= bottom && box_touches(&surface->bounds, &box)) {
            visit(user, surface);
        }
    }
}

/* Walls. */

typedef struct WallSearch {
    const Stride *stride;
    const int32_t *place;
    bool lenient;
    bool trapped;  /* the character's axis is in something, or has gone through it */
    int32_t depth; /* of the deepest overlap... */
    Gap gap;       /* ...and the way out of it */
    const Body *body;
} WallSearch;

/* The height from which a surface is in the way, or INT32_MAX if it is too low to be. */
static int32_t knee_of(const Stride *stride, const Surface *surface, int32_t feet)
{
    const Body *body = surface->body;
    int32_t knee = stride->knee_wall;
    int32_t upward = body_is_round(body) ? 0 : fixed_abs(surface->normal[Y]);
    if (upward >= stride->character.level ||
        (body->shape == SHAPE_SPHERE && body->depth[X] > stride->character.height)) {
        knee = stride->knee_level;
    }
    if (surface->bounds.high[Y] <= feet + knee) {
        return INT32_MAX;
    }
    bool slope = upward < stride->character.level && upward > FIXED_ONE / 8;
    return feet + (slope ? stride->knee_slope : knee);
}

/* A quick test of the face's plane. The back of a box's face is in nobody's way, so that a
 * character inside a box can leave. */
static bool may_touch(const Stride *stride, const Surface *face, const int32_t place[3],
                      int32_t bottom, int32_t top)
{
    const int32_t *corner = face->corners[0];
    int32_t offset[3] = {place[X] - corner[X], bottom + (top - bottom) / 2 - corner[Y],
                         place[Z] - corner[Z]};
    int32_t doubt = (fixed_abs(offset[X]) + fixed_abs(offset[Y]) + fixed_abs(offset[Z])) >> 11;
    int32_t spread = ((top - bottom) * fixed_abs(face->normal[Y]) >> (FIXED_SHIFT + 1)) + doubt;
    int32_t height = vector_along(face->normal, offset);
    int32_t back = (stride->from[X] - place[X]) * face->normal[X] +
                   (stride->from[Z] - place[Z]) * face->normal[Z];
    return fixed_abs(height) < stride->character.radius + spread &&
           (face->body->shape != SHAPE_BOX || height + (back >> FIXED_SHIFT) >= -spread);
}

static void try_wall(void *user, const Surface *surface)
{
    WallSearch *search = user;
    const Stride *stride = search->stride;
    const int32_t *place = search->place;
    const int32_t *from = stride->from;
    int32_t bottom = knee_of(stride, surface, place[Y]);
    int32_t top = place[Y] + stride->character.height - STRIDE_SKIN;
    int32_t radius = stride->character.radius;
    if (bottom == INT32_MAX || surface->bounds.low[Y] >= top ||
        (!body_is_round(surface->body) && !may_touch(stride, surface, place, bottom, top))) {
        return;
    }
    Gap gap;
    if (search->lenient && outline_gap(surface, bottom, top, from[X], from[Z], radius, &gap)) {
        radius = gap.distance;
    }
    if (radius <= STRIDE_ROUNDING ||
        !outline_gap(surface, bottom, top, place[X], place[Z], radius - STRIDE_ROUNDING, &gap)) {
        return;
    }
    int32_t back = ((from[X] - place[X]) * gap.x + (from[Z] - place[Z]) * gap.z) >> FIXED_SHIFT;
    search->trapped |= gap.distance == 0 || gap.distance + back < 0;
    if (radius - gap.distance > search->depth) {
        search->depth = radius - gap.distance;
        search->gap = gap;
        search->body = surface->body;
    }
}

/* Leaves the overlap that was found. With the wall that was `last` left it makes a corner, so the
 * way out is along that one. */
static bool push(const WallSearch *search, const Gap *last, int32_t place[3])
{
    int32_t way[3] = {search->gap.x, 0, search->gap.z};
    int32_t length = search->depth;
    int32_t sine = (last->x * way[Z] - last->z * way[X]) >> FIXED_SHIFT;
    if (fixed_abs(sine) > FIXED_ONE / 32) {
        int32_t along = vector_ratio(length * FIXED_ONE, sine);
        /* Between walls that nearly agree, the corner may be far off and is not needed. */
        if (last->x * way[X] + last->z * way[Z] < 0 ||
            fixed_abs(along) < search->stride->character.radius / 2) {
            way[X] = -last->z;
            way[Z] = last->x;
            length = along;
        }
    }
    if (fixed_abs(length) > 2 * search->stride->character.radius) {
        return false;
    }
    vector_advance(place, way, length);
    return true;
}

bool stride_clear(Stride *stride, int32_t place[3], bool lenient)
{
    const int32_t *from = stride->from;
    int32_t radius = stride->character.radius;
    Gap last = {0};
    for (int pushes = 0; pushes < MOST_PUSHES; pushes++) {
        WallSearch search = {.stride = stride, .place = place, .lenient = lenient};
        visit_near(stride, place, place[Y] + stride->knee_wall + 1, try_wall, &search);
        if (search.depth == 0) {
            return pushes == 0 ||
                   vector_hypotenuse(place[X] - from[X], place[Z] - from[Z]) <= radius;
        }
        if (pushes == 0) {
            stride->wall = search.body;
            stride->wall_gap = search.gap;
        }
        if (search.trapped || !push(&search, &last, place) ||
            fixed_max(fixed_abs(place[X] - from[X]), fixed_abs(place[Z] - from[Z])) > 2 * radius) {
            return false;
        }
        last = search.gap;
    }
    return false;
}

/* Floors and ceilings. */

typedef struct FloorSearch {
    const Stride *stride;
    const int32_t *place;
    Clearance *clearance;
    int32_t contact, tilt; /* the height and the slope of the point that carries the cone */
    int32_t under;         /* the highest ground right under the axis */
    int32_t rim;           /* and the highest anywhere under the character */
} FloorSearch;

/* The tangent of a surface's slope, or up to 12% more. */
static int32_t tilt_of(const int32_t normal[3])
{
    int32_t x = fixed_abs(normal[X]);
    int32_t z = fixed_abs(normal[Z]);
    return (x | z) == 0
               ? 0
               : (fixed_max(x, z) + fixed_min(x, z) / 2) * FIXED_ONE / fixed_abs(normal[Y]);
}

/* Returns false if the point, `distance` from the axis, is too high to be ground. */
static bool stand_on(FloorSearch *search, const Surface *surface, int32_t height, int32_t distance,
                     int32_t tilt)
{
    const Stride *stride = search->stride;
    Clearance *clearance = search->clearance;
    int32_t most = distance == 0 ? stride->character.height / 2 : stride->knee_level;
    if (height > search->place[Y] + most) {
        return false;
    }
    search->rim = fixed_max(search->rim, height);
    if (distance == 0) {
        search->under = fixed_max(search->under, height);
    }
    int32_t floor = height - vector_part(distance, stride->character.slope);
    if (floor > clearance->floor) {
        clearance->floor = floor;
        static const int32_t up[3] = {0, FIXED_ONE, 0};
        clearance->ground = surface->body;
        vector_copy(clearance->normal,
                    tilt == 0 || body_is_round(surface->body) ? up : surface->normal);
        search->contact = height;
        search->tilt = tilt;
    }
    return true;
}

static void lower_ceiling(FloorSearch *search, const Body *body, int32_t height)
{
    if (height < search->clearance->ceiling) {
        search->clearance->ceiling = height;
        search->clearance->roof = body;
    }
}

/* A sphere is ground, or a ceiling, as far from its poles as it can be walked on. */
static void try_round_floor(FloorSearch *search, const Surface *surface)
{
    const Body *body = surface->body;
    const SceneCharacter *character = &search->stride->character;
    const int32_t *place = search->place;
    bool sphere = body->shape == SHAPE_SPHERE;
    int32_t size = body->depth[X];
    int32_t cap =
        sphere ? vector_part(size, vector_part(character->slope, character->level)) : size;
    Gap gap;
    if (!outline_circle_gap(body, cap, place[X], place[Z], character->radius - STRIDE_SKIN, &gap)) {
        return;
    }
    int32_t out = vector_hypotenuse(place[X] - body->center[X], place[Z] - body->center[Z]);
    int32_t up = sphere ? fixed_max(vector_leg(size, fixed_min(out, cap)), 1) : body->depth[Y];
    int32_t tilt = sphere ? vector_ratio((int64_t)fixed_min(out, cap) * FIXED_ONE, up) : 0;
    if (!stand_on(search, surface, body->center[Y] + up, gap.distance, tilt)) {
        int32_t down = sphere ? vector_leg(size, fixed_max(out - character->radius, 0)) : up;
        /* One that is lower than that is beside the character, not above it. */
        if (body->center[Y] - down > place[Y] + character->height / 2) {
            lower_ceiling(search, body, body->center[Y] - down);
        }
    }
}

static void try_floor(void *user, const Surface *surface)
{
    FloorSearch *search = user;
    const SceneCharacter *character = &search->stride->character;
    const Box *bounds = &surface->bounds;
    const int32_t *normal = surface->normal;
    const int32_t *place = search->place;
    if (bounds->high[Y] <= search->under) {
        return;
    }
    if (body_is_round(surface->body)) {
        try_round_floor(search, surface);
        return;
    }
    Gap gap;
    if (fixed_abs(normal[Y]) < character->level ||
        !outline_gap(surface, INT32_MIN, INT32_MAX, place[X], place[Z],
                     character->radius - STRIDE_SKIN, &gap)) {
        return;
    }
    int32_t height = bounds->low[Y];
    int32_t tilt = 0;
    if (height != bounds->high[Y]) {
        const int32_t *corner = surface->corners[0];
        int32_t x = place[X] - (gap.x * gap.distance >> FIXED_SHIFT) - corner[X];
        int32_t z = place[Z] - (gap.z * gap.distance >> FIXED_SHIFT) - corner[Z];
        height =
            corner[Y] - vector_ratio((int64_t)x * normal[X] + (int64_t)z * normal[Z], normal[Y]);
        height = fixed_clamp(height, bounds->low[Y], bounds->high[Y]);
        tilt = tilt_of(normal);
    }
    if (!stand_on(search, surface, height, gap.distance, tilt)) {
        lower_ceiling(search, surface->body,
                      fixed_max(bounds->low[Y], height - vector_part(character->radius, tilt)));
    }
}

void stride_measure(Stride *stride, const int32_t place[3], Clearance *clearance)
{
    const int32_t none = -(1 << 30);
    *clearance = (Clearance){.floor = none, .ceiling = -none};
    FloorSearch search = {stride, place, clearance, .under = none, .rim = none};
    visit_near(stride, place, stride->box.low[Y], try_floor, &search);
    /* Over a drop, the cone would let the character sink over the edge. */
    if (search.contact - search.under > stride->character.step + STRIDE_SKIN &&
        clearance->ground != NULL) {
        clearance->floor = search.contact;
    }
    clearance->lean = fixed_max(search.rim - clearance->floor,
                                vector_part(stride->character.radius * 7 / 4, search.tilt));
}
