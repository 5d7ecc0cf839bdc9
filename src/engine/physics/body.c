#include "engine/physics/body.h"

/* Nothing reaches farther than this, so that sums of a few lengths cannot overflow. */
enum { FARTHEST = 1 << 26 };

static int32_t __attribute__((noinline)) bounded(int64_t wide_length)
{
    int64_t length = (wide_length + WIDE_ONE / 2) >> WIDE_SHIFT;
    return length > FARTHEST ? FARTHEST : length < -FARTHEST ? -FARTHEST : (int32_t)length;
}

void body_bound(Body *body, const int32_t extent[3])
{
    for (int axis = 0; axis < 3; axis++) {
        body->center[axis] = fixed_clamp(body->center[axis], -FARTHEST, FARTHEST);
        body->bounds.low[axis] = body->center[axis] - extent[axis];
        body->bounds.high[axis] = body->center[axis] + extent[axis];
    }
}

void body_make(Body *body, ColliderShape shape, const int32_t center[3], const int32_t extent[3])
{
    *body = (Body){.shape = (uint8_t)shape, .flags = BODY_ALIGNED};
    for (int axis = 0; axis < 3; axis++) {
        body->center[axis] = center[axis];
        body->basis[axis][axis] = body->depth[axis] = fixed_min(extent[axis], FARTHEST);
        body->across[axis][axis] = FIXED_ONE;
    }
    body_bound(body, body->depth);
}

/* Under a parent that is scaled unevenly, the axes need not be square to each other. */
static bool find_sides(Body *body, const Placement *placement)
{
    int32_t axes[3][3];
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            body->across[axis][i] = axes[axis][i] = placement->axes[axis][i];
        }
    }
    int32_t skew = fixed_abs(vector_along(axes[X], axes[Y])) +
                   fixed_abs(vector_along(axes[Y], axes[Z])) +
                   fixed_abs(vector_along(axes[Z], axes[X]));
    bool square = skew <= 4;
    for (int axis = 0; axis < 3; axis++) {
        if (!square) {
            int turn = placement->mirrored ? 2 : 1;
            vector_perpendicular(body->across[axis], axes[(axis + turn) % 3],
                                 axes[(axis + 2 * turn) % 3]);
        }
        body->depth[axis] = fixed_abs(vector_along(body->across[axis], body->basis[axis]));
    }
    return square;
}

static void place_faces(Body *body, const SceneCollider *collider, const Placement *placement,
                        const int32_t own_extent[3])
{
    int32_t extent[3] = {1, 1, 1};
    int32_t askew = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            int32_t length = bounded((int64_t)placement->basis[i][axis] * collider->size[axis]);
            body->basis[axis][i] = length;
            extent[i] += bounded((int64_t)fixed_abs(length) * own_extent[axis]);
            askew |= i != axis ? length : 0;
        }
    }
    bool square = find_sides(body, placement);
    const int32_t *depth = body->depth;
    bool even = fixed_abs(depth[X] - depth[Y]) + fixed_abs(depth[X] - depth[Z]) <= depth[X] / 512;
    body->flags = (uint8_t)((askew == 0 ? BODY_ALIGNED : 0) | (square && even ? 0 : BODY_WARPED) |
                            (placement->mirrored ? BODY_MIRRORED : 0));
    body_bound(body, extent);
}

void body_place(Body *body, const SceneCollider *collider, const Placement *placement,
                const void *meshes)
{
    body->shape = collider->shape;
    body->mesh = collider->mesh;
    for (int axis = 0; axis < 3; axis++) {
        body->center[axis] = fixed_add(
            placement->origin[axis], bounded(vector_dot(placement->basis[axis], collider->center)));
    }
    if (collider->shape == SHAPE_SPHERE) {
        int32_t radius = bounded((int64_t)collider->size[X] * placement->stretch);
        body->depth[X] = body->depth[Y] = body->depth[Z] = radius;
        body_bound(body, body->depth);
        return;
    }
    static const int32_t whole[3] = {WIDE_ONE, WIDE_ONE, WIDE_ONE};
    const CollisionMesh *mesh = collider->shape == SHAPE_MESH ? file_at(meshes, body->mesh) : NULL;
    place_faces(body, collider, placement, mesh != NULL ? mesh->extent : whole);
}

void body_place_character(Body *body, const SceneCharacter *character, const int32_t feet[3])
{
    body->shape = SHAPE_CHARACTER;
    body->depth[X] = body->depth[Z] = character->radius;
    body->depth[Y] = character->height / 2;
    vector_copy(body->center, feet);
    body->center[Y] = fixed_add(feet[Y], body->depth[Y]);
    body_bound(body, body->depth);
}
