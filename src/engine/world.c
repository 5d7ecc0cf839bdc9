#include "engine/world.h"

#include <string.h>

#include "format/name.h"

static const Placement identity = {
    .basis = {{WIDE_ONE, 0, 0}, {0, WIDE_ONE, 0}, {0, 0, WIDE_ONE}},
    .stretch = WIDE_ONE,
    .axes = {{FIXED_ONE, 0, 0}, {0, FIXED_ONE, 0}, {0, 0, FIXED_ONE}},
};

static void choose_camera(World *world)
{
    world->camera = SCENE_NONE;
    for (uint32_t i = 0; i < world->count && world->camera == SCENE_NONE; i++) {
        const Object *object = &world->objects[i];
        if (!(object->flags & OBJECT_HIDDEN) && world_component(world, object, COMPONENT_CAMERA)) {
            world->camera = i;
        }
    }
}

static void update_hidden(World *world, Object *object)
{
    bool hidden =
        object->flags & SCENE_OBJECT_INACTIVE ||
        (object->parent != SCENE_NONE && world->objects[object->parent].flags & OBJECT_HIDDEN);
    object->flags = (object->flags & ~(uint32_t)OBJECT_HIDDEN) | (hidden ? OBJECT_HIDDEN : 0);
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        update_hidden(world, &world->objects[i]);
    }
}

void world_start(World *world)
{
    const SceneObject *records = file_at(world->scene, world->scene->objects.offset);
    world->count = world->scene->objects.count;
    for (uint32_t i = 0; i < world->count; i++) {
        const SceneObject *record = &records[i];
        Object *object = &world->objects[i];
        *object = (Object){
            .record = (uint16_t)i,
            .parent = record->parent,
            .child = SCENE_NONE,
            .sibling = SCENE_NONE,
            .flags = record->flags | (uint32_t)(OBJECT_MOVED | OBJECT_TURNED),
        };
        memcpy(object->position, record->position, sizeof object->position);
        memcpy(object->rotation, record->rotation, sizeof object->rotation);
        memcpy(object->scale, record->scale, sizeof object->scale);
        const SoundSource *sound = world_component(world, object, COMPONENT_AUDIO_SOURCE);
        if (sound != NULL) {
            object->sound = *sound;
        }
        if (record->parent != SCENE_NONE) {
            object->sibling = world->objects[record->parent].child;
            world->objects[record->parent].child = (uint16_t)i;
        }
        update_hidden(world, object);
    }
    choose_camera(world);
}

const char *world_name(const World *world, const Object *object)
{
    return file_at(world->scene, world_record(world, object)->name);
}

Object *world_find(World *world, const char *name)
{
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if (name_equal(world_name(world, object), name)) {
            return object;
        }
    }
    return NULL;
}

void world_changed(World *world, Object *object, uint32_t change)
{
    /* If it is out of date already, so is all below it. */
    if ((object->flags & change) != change) {
        object->flags |= change | OBJECT_MOVED;
        for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
            world_changed(world, &world->objects[i], change);
        }
    }
}

static int32_t wide_multiply(int32_t a, int32_t b)
{
    return fixed_multiply(a, b, WIDE_SHIFT);
}

void world_place(Placement *placement, const int32_t position[3], const int32_t rotation[3],
                 const int32_t scale[3])
{
    int32_t sx = fixed_sine(rotation[0]);
    int32_t cx = fixed_cosine(rotation[0]);
    int32_t sy = fixed_sine(rotation[1]);
    int32_t cy = fixed_cosine(rotation[1]);
    int32_t sz = fixed_sine(rotation[2]);
    int32_t cz = fixed_cosine(rotation[2]);
    int32_t sy_sx = wide_multiply(sy, sx);
    int32_t cy_sx = wide_multiply(cy, sx);
    /* About Z, then X, then Y. */
    const int32_t axes[3][3] = {
        {wide_multiply(cy, cz) + wide_multiply(sy_sx, sz), wide_multiply(cx, sz),
         wide_multiply(cy_sx, sz) - wide_multiply(sy, cz)},
        {wide_multiply(sy_sx, cz) - wide_multiply(cy, sz), wide_multiply(cx, cz),
         wide_multiply(sy, sz) + wide_multiply(cy_sx, cz)},
        {wide_multiply(sy, cx), -sx, wide_multiply(cy, cx)},
    };
    placement->stretch = 0;
    placement->mirrored = false;
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < 3; row++) {
            int32_t unit = fixed_round(axes[axis][row], WIDE_SHIFT - FIXED_SHIFT);
            placement->axes[axis][row] = (int16_t)(scale[axis] < 0 ? -unit : unit);
            placement->basis[row][axis] = wide_multiply(axes[axis][row], scale[axis]);
        }
        placement->origin[axis] = position[axis];
        placement->stretch = fixed_max(placement->stretch, fixed_abs(scale[axis]));
        placement->mirrored ^= scale[axis] < 0;
    }
}

/* Puts the basis of `placement`, which is relative to `parent`, into the world. */
static void turn_with(Placement *placement, const Placement *parent)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t local[3] = {placement->basis[0][axis], placement->basis[1][axis],
                                  placement->basis[2][axis]};
        int32_t unit[3];
        for (int row = 0; row < 3; row++) {
            unit[row] = fixed_round(fixed_dot(parent->basis[row], local), WIDE_SHIFT);
            placement->basis[row][axis] = unit[row];
        }
        fixed_normalize(unit);
        for (int row = 0; row < 3; row++) {
            placement->axes[axis][row] = (int16_t)unit[row];
        }
    }
    placement->stretch = fixed_scale((int64_t)placement->stretch * parent->stretch, -WIDE_SHIFT);
    placement->mirrored ^= parent->mirrored;
}

const Placement *world_placement(World *world, Object *object)
{
    Placement *placement = &object->placement;
    if (!(object->flags & OBJECT_MOVED)) {
        return placement;
    }
    if (object->flags & OBJECT_TURNED) {
        world_place(placement, object->position, object->rotation, object->scale);
    }
    if (object->parent == SCENE_NONE) {
        memcpy(placement->origin, object->position, sizeof placement->origin);
    } else {
        const Placement *parent = world_placement(world, &world->objects[object->parent]);
        if (object->flags & OBJECT_TURNED) {
            turn_with(placement, parent);
        }
        for (int row = 0; row < 3; row++) {
            int32_t offset =
                fixed_round(fixed_dot(parent->basis[row], object->position), WIDE_SHIFT);
            placement->origin[row] = fixed_add(parent->origin[row], offset);
        }
    }
    object->flags &= ~(uint32_t)(OBJECT_MOVED | OBJECT_TURNED);
    return placement;
}

const Placement *world_camera_placement(World *world)
{
    return world->camera == SCENE_NONE ? &identity
                                       : world_placement(world, &world->objects[world->camera]);
}

SceneCamera world_camera_lens(const World *world)
{
    if (world->camera == SCENE_NONE) {
        return SCENE_DEFAULT_CAMERA;
    }
    const SceneCamera *lens =
        world_component(world, &world->objects[world->camera], COMPONENT_CAMERA);
    return *lens;
}

void world_set_active(World *world, Object *object, bool active)
{
    if (active == !(object->flags & SCENE_OBJECT_INACTIVE)) {
        return;
    }
    object->flags ^= SCENE_OBJECT_INACTIVE;
    update_hidden(world, object);
    choose_camera(world);
}

void world_look_at(World *world, Object *object, const int32_t target[3])
{
    const Placement *parent = object->parent == SCENE_NONE
                                  ? &identity
                                  : world_placement(world, &world->objects[object->parent]);
    const int32_t *origin = world_placement(world, object)->origin;
    int32_t toward[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += (int64_t)parent->axes[axis][i] * fixed_subtract(target[i], origin[i]);
        }
        toward[axis] = fixed_scale(sum, -FIXED_SHIFT);
    }
    int32_t level = fixed_length((const int32_t[3]){toward[0], 0, toward[2]});
    if (level > 0) {
        object->rotation[1] = fixed_arctangent(-toward[0], -toward[2]);
    }
    object->rotation[0] = fixed_arctangent(toward[1], level);
    object->rotation[2] = 0;
    world_changed(world, object, OBJECT_TURNED);
}
