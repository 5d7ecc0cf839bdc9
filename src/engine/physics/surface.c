/* Finds the surfaces of a body that lie in a box. */
#include "engine/physics/body.h"

typedef struct Search {
    const Body *body;
    const Box *box;
    SurfaceVisitor *visit;
    void *user;
    const CollisionMesh *mesh;
    Surface surface;
} Search;

/* Bounds the surface, and says whether it is in the box. */
static bool bound(Search *search)
{
    Surface *surface = &search->surface;
    for (int axis = 0; axis < 3; axis++) {
        int32_t a = surface->corners[0][axis];
        int32_t b = surface->corners[1][axis];
        int32_t c = surface->corners[2][axis];
        int32_t d = surface->corners[3][axis];
        int32_t low = fixed_min(fixed_min(a, b), fixed_min(c, d));
        int32_t high = fixed_max(fixed_max(a, b), fixed_max(c, d));
        if (low > search->box->high[axis] || high < search->box->low[axis]) {
            return false;
        }
        surface->bounds.low[axis] = low;
        surface->bounds.high[axis] = high;
    }
    return true;
}

/* How far from the body's centre the box begins and ends along each of `across`. */
static void measure(const Body *body, const Box *box, Box *span)
{
    int32_t middle[3];
    int32_t half[3];
    int32_t doubt = 0;
    for (int i = 0; i < 3; i++) {
        half[i] = (box->high[i] - box->low[i] + 1) >> 1;
        middle[i] = box->low[i] + half[i] - body->center[i];
        doubt += fixed_abs(middle[i]) + half[i] + (body->depth[i] >> 1);
    }
    /* The normals are good to about one part in 2,048. */
    doubt = 4 + (doubt >> 11);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t *across = body->across[axis];
        int32_t along = across[axis] < 0 ? -middle[axis] : middle[axis];
        int32_t spread = half[axis] + 2;
        if (!(body->flags & BODY_ALIGNED)) {
            const int32_t size[3] = {fixed_abs(across[X]), fixed_abs(across[Y]),
                                     fixed_abs(across[Z])};
            along = vector_along(across, middle);
            spread = vector_along(size, half) + doubt;
        }
        span->low[axis] = along - spread;
        span->high[axis] = along + spread;
    }
}

static void visit_side(Search *search, int axis, int32_t sign)
{
    const Body *body = search->body;
    Surface *surface = &search->surface;
    const int32_t *first = body->basis[axis == Z ? X : axis + 1];
    const int32_t *second = body->basis[axis == X ? Z : axis - 1];
    for (int i = 0; i < 3; i++) {
        int32_t middle = body->center[i] + sign * body->basis[axis][i];
        surface->corners[0][i] = middle - first[i] - second[i];
        surface->corners[1][i] = middle + first[i] - second[i];
        surface->corners[2][i] = middle + first[i] + second[i];
        surface->corners[3][i] = middle - first[i] + second[i];
        surface->normal[i] = sign * body->across[axis][i];
    }
    if (bound(search)) {
        search->visit(search->user, surface);
    }
}

static void visit_box(Search *search, const Box *span)
{
    const int32_t *depth = search->body->depth;
    for (int axis = 0; axis < 3; axis++) {
        if (span->low[axis] > depth[axis] || span->high[axis] < -depth[axis]) {
            return;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (span->high[axis] >= depth[axis]) {
            visit_side(search, axis, 1);
        }
        if (span->low[axis] <= -depth[axis]) {
            visit_side(search, axis, -1);
        }
    }
}

static void place_corners(Search *search, const CollisionFace *face)
{
    const Body *body = search->body;
    const int16_t *vertices = file_at(search->mesh, search->mesh->vertices.offset);
    const int16_t *a = vertices + 3 * face->corners[0];
    const int16_t *b = vertices + 3 * face->corners[1];
    const int16_t *c = vertices + 3 * face->corners[2];
    const int16_t *d = vertices + 3 * face->corners[3];
    int32_t(*corners)[3] = search->surface.corners;
    for (int i = 0; i < 3; i++) {
        int32_t center = body->center[i];
        if (body->flags & BODY_ALIGNED) {
            int32_t scale = body->basis[i][i];
            corners[0][i] = center + fixed_multiply(scale, a[i], COLLISION_UNIT_SHIFT);
            corners[1][i] = center + fixed_multiply(scale, b[i], COLLISION_UNIT_SHIFT);
            corners[2][i] = center + fixed_multiply(scale, c[i], COLLISION_UNIT_SHIFT);
            corners[3][i] = center + fixed_multiply(scale, d[i], COLLISION_UNIT_SHIFT);
            continue;
        }
        const int32_t row[3] = {body->basis[X][i], body->basis[Y][i], body->basis[Z][i]};
        for (int corner = 0; corner < 4; corner++) {
            const int16_t *vertex = vertices + 3 * face->corners[corner];
            const int32_t own[3] = {vertex[X], vertex[Y], vertex[Z]};
            corners[corner][i] = center + fixed_round(fixed_dot(row, own), COLLISION_UNIT_SHIFT);
        }
    }
}

static void place_normal(Search *search, const CollisionFace *face)
{
    const Body *body = search->body;
    Surface *surface = &search->surface;
    if (body->flags & BODY_WARPED) {
        int32_t diagonals[2][3];
        int first = body->flags & BODY_MIRRORED ? 1 : 0;
        vector_between(diagonals[first], surface->corners[0], surface->corners[2]);
        vector_between(diagonals[1 - first], surface->corners[1], surface->corners[3]);
        vector_perpendicular(surface->normal, diagonals[0], diagonals[1]);
        return;
    }
    for (int i = 0; i < 3; i++) {
        int32_t sum = body->flags & BODY_ALIGNED ? face->normal[i] * body->across[i][i]
                                                 : face->normal[X] * body->across[X][i] +
                                                       face->normal[Y] * body->across[Y][i] +
                                                       face->normal[Z] * body->across[Z][i];
        surface->normal[i] = (sum + FIXED_ONE / 2) >> FIXED_SHIFT;
    }
}

static void __attribute__((noinline)) visit_face(Search *search, uint32_t index)
{
    const CollisionFace *faces = file_at(search->mesh, search->mesh->faces.offset);
    place_corners(search, &faces[index]);
    if (bound(search)) {
        place_normal(search, &faces[index]);
        search->visit(search->user, &search->surface);
    }
}

/* Walks the tree depth first. `high` has its guards set. */
static void visit_tree(Search *search, uint32_t low, uint32_t high)
{
    const CollisionMesh *mesh = search->mesh;
    const FileTable *top = &mesh->levels[mesh->level_count - 1];
    const FileTable *level = top;
    uint32_t index = 0;
    for (;;) {
        const CollisionBounds *items = file_at(mesh, level->offset);
        uint32_t end = (index | (COLLISION_BRANCHES - 1)) + 1;
        end = end < level->count ? end : level->count;
        while (index < end &&
               (((high - items[index].low) & COLLISION_GUARDS) != COLLISION_GUARDS ||
                (~((items[index].high | COLLISION_GUARDS) - low) & COLLISION_GUARDS) != 0)) {
            index++;
        }
        if (index < end && level > mesh->levels) {
            level--;
            index *= COLLISION_BRANCHES;
            continue;
        }
        if (index < end) {
            visit_face(search, index++);
            if (index < end) {
                continue;
            }
        }
        /* On to the next sibling of the nearest item above that has one. */
        do {
            if (level == top) {
                return;
            }
            level++;
            index = (index - 1) / COLLISION_BRANCHES + 1;
        } while (index % COLLISION_BRANCHES == 0);
    }
}

static void visit_mesh(Search *search, Box *span)
{
    for (int axis = 0; axis < 3; axis++) {
        /* A mesh that is scaled flat is all in the one place. */
        int32_t depth = fixed_max(search->body->depth[axis], 1);
        int32_t low = vector_ratio((int64_t)span->low[axis] * WIDE_ONE, depth) - 4;
        int32_t high = vector_ratio((int64_t)span->high[axis] * WIDE_ONE, depth) + 4;
        span->low[axis] = fixed_clamp(low, INT16_MIN, INT16_MAX);
        span->high[axis] = fixed_clamp(high, INT16_MIN, INT16_MAX);
    }
    visit_tree(search, collision_cell(span->low), collision_cell(span->high) | COLLISION_GUARDS);
}

void body_visit(const Body *body, const void *meshes, const Box *box, SurfaceVisitor *visit,
                void *user)
{
    Search search;
    search.surface.body = body;
    if (body_is_round(body)) {
        search.surface.bounds = body->bounds;
        visit(user, &search.surface);
        return;
    }
    search.body = body;
    search.box = box;
    search.visit = visit;
    search.user = user;
    Box span;
    measure(body, box, &span);
    if (body->shape == SHAPE_BOX) {
        visit_box(&search, &span);
    } else {
        search.mesh = file_at(meshes, body->mesh);
        visit_mesh(&search, &span);
    }
}
