#include "support/playground.h"

#include "pipeline/collision/mesh.h"

void playground_to_fixed(Triple point, int32_t vector[3])
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = (int32_t)lround(point.axis[axis] * FIXED_ONE);
    }
}

Triple playground_from_fixed(const int32_t vector[3])
{
    return triple_scale(triple(vector[X], vector[Y], vector[Z]), 1.0 / FIXED_ONE);
}

Triple playground_random(GRand *random, double least, double most)
{
    Triple point;
    for (int axis = 0; axis < 3; axis++) {
        point.axis[axis] = g_rand_double_range(random, least, most);
    }
    return point;
}

Playground *playground_new(void)
{
    Playground *playground = g_new0(Playground, 1);
    playground->space = (Space){.bodies = playground->bodies, .columns = playground->columns};
    playground->meshes = g_byte_array_new();
    playground->triangles = g_array_new(FALSE, FALSE, sizeof(Triple));
    playground->character = (SceneCharacter){
        .radius = 1229, .height = 6554, .step = 1229, .slope = FIXED_ONE, .level = 2890};
    return playground;
}

void playground_free(Playground *playground)
{
    g_byte_array_unref(playground->meshes);
    g_array_unref(playground->triangles);
    g_free(playground);
}

/* `corners` are the collider's triangles in its own space. */
static const Body *add(Playground *playground, const SceneCollider *collider, Pose pose,
                       const Triple *corners, guint count)
{
    int32_t position[3];
    int32_t rotation[3];
    int32_t scale[3];
    playground_to_fixed(pose.position, position);
    playground_to_fixed(pose.rotation, rotation);
    playground_to_fixed(triple_scale(pose.scale, 1 << (WIDE_SHIFT - FIXED_SHIFT)), scale);
    Placement placement;
    placement_make(&placement, position, rotation, scale);
    for (guint i = 0; i < count; i++) {
        Triple corner = pose.position;
        for (int axis = 0; axis < 3; axis++) {
            corner.axis[axis] +=
                triple_dot(playground_from_fixed(placement.basis[axis]), corners[i]) * FIXED_ONE /
                WIDE_ONE;
        }
        g_array_append_val(playground->triangles, corner);
    }
    Space *space = &playground->space;
    assert_true(space->count < PLAYGROUND_BODIES);
    Body *body = &space->bodies[space->count];
    space->colliders = ++space->count;
    space->meshes = playground->meshes->data;
    body_place(body, collider, &placement, space->meshes);
    body->layer = 1;
    space_moved(space, body);
    return body;
}

const Body *playground_box(Playground *playground, Triple center, Triple size, Triple rotation)
{
    static const int around[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    Triple corners[36];
    for (int i = 0; i < 36; i++) {
        int axis = i / 12;
        corners[i].axis[axis] = i / 6 % 2 != 0 ? 0.5 : -0.5;
        corners[i].axis[(axis + 1) % 3] = around[i % 6][0] * 0.5;
        corners[i].axis[(axis + 2) % 3] = around[i % 6][1] * 0.5;
    }
    const SceneCollider collider = {.shape = SHAPE_BOX,
                                    .size = {FIXED_ONE / 2, FIXED_ONE / 2, FIXED_ONE / 2}};
    return add(playground, &collider, (Pose){center, rotation, size}, corners, 36);
}

const Body *playground_sphere(Playground *playground, Triple center, double radius)
{
    const SceneCollider collider = {.shape = SHAPE_SPHERE, .size = {(int32_t)(radius * FIXED_ONE)}};
    return add(playground, &collider, PLAYGROUND_AT(center.x, center.y, center.z), NULL, 0);
}

const Body *playground_mesh(Playground *playground, const Triple *corners, guint count, Pose pose)
{
    g_autofree ModelVertex *vertices = g_new0(ModelVertex, count);
    g_autofree guint32 *indices = g_new(guint32, count);
    for (guint i = 0; i < 3 * count; i++) {
        vertices[i / 3].position[i % 3] = (float)corners[i / 3].axis[i % 3];
        indices[i / 3] = i / 3;
    }
    ModelPart part = {.vertices = vertices,
                      .indices = indices,
                      .vertex_count = count,
                      .triangle_count = count / 3};
    SceneCollider collider = {.shape = SHAPE_MESH};
    GByteArray *meshes = playground->meshes;
    assert_true(collision_mesh_add(meshes, &(Model){.parts = &part, .part_count = 1}, &collider));
    assert_true(collision_mesh_valid(meshes->data, meshes->len, collider.mesh));
    return add(playground, &collider, pose, corners, count);
}

void playground_put(Playground *playground, Triple feet)
{
    playground->footing = (Footing){0};
    playground_to_fixed(feet, playground->footing.position);
}

Triple playground_move(Playground *playground, Triple motion)
{
    const Walker walker = {.character = &playground->character, .filter = {.layers = 1}};
    int32_t vector[3];
    playground_to_fixed(motion, vector);
    walk_move(&playground->space, &walker, &playground->footing, vector);
    return playground_from_fixed(playground->footing.position);
}

double playground_crossing(const Playground *playground, Triple from, Triple to, double margin)
{
    double first = 2;
    for (guint i = 0; i < playground->triangles->len; i += 3) {
        const Triple *corners = &g_array_index(playground->triangles, Triple, i);
        Triple normal = triple_facing(corners[0], corners[1], corners[2]);
        double before = triple_dot(normal, triple_subtract(from, corners[0]));
        double after = triple_dot(normal, triple_subtract(to, corners[0]));
        if (before * after >= 0) {
            continue;
        }
        double share = before / (before - after);
        Triple point = triple_mix(from, to, share);
        gboolean inside = TRUE;
        for (int edge = 0; edge < 3 && inside; edge++) {
            Triple along = triple_subtract(corners[(edge + 1) % 3], corners[edge]);
            Triple inward = triple_unit(triple_cross(normal, along));
            inside = triple_dot(inward, triple_subtract(point, corners[edge])) >= -margin;
        }
        first = inside ? MIN(first, share) : first;
    }
    return first;
}
