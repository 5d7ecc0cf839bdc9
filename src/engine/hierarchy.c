#include "engine/hierarchy.h"

#include <string.h>

#include "engine/vector.h"
#include "format/limits.h"

/* Works out what an object and all below it take from their parents. */
static __attribute__((noinline)) void inherit(World *world, Object *object)
{
    uint32_t above =
        object->parent != SCENE_NONE ? world->objects[object->parent].flags : OBJECT_FROZEN;
    bool frozen = world->paused && above & OBJECT_FROZEN &&
                  world_index(world, object) != world->pauser &&
                  !(object->flags & SCENE_OBJECT_IGNORES_PAUSE);
    bool hidden = above & OBJECT_HIDDEN || object->flags & SCENE_OBJECT_INACTIVE;
    hierarchy_note_change(world, object);
    object->flags &= ~(uint32_t)(OBJECT_HIDDEN | OBJECT_FROZEN);
    object->flags |= (hidden ? OBJECT_HIDDEN : 0) | (frozen ? OBJECT_FROZEN : 0);
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        inherit(world, &world->objects[i]);
    }
}

/* One of the parent's links to its children. An object's last sibling is mostly just before it, or
 * above the one that is, which spares a load a walk through all the others. */
static uint16_t *late_link(World *world, Object *parent, uint32_t index)
{
    for (uint32_t i = (uint16_t)(index - 1);
         i != SCENE_NONE && !(world->objects[i].flags & OBJECT_DEAD);
         i = world->objects[i].parent) {
        if (world->objects[i].parent == world_index(world, parent)) {
            return &world->objects[i].sibling;
        }
    }
    return &parent->child;
}

void hierarchy_link(World *world, Object *object, Object *parent)
{
    object->parent = object->sibling = SCENE_NONE;
    if (parent != NULL) {
        /* Children stay in the order in which they came. */
        uint16_t *link = late_link(world, parent, world_index(world, object));
        while (*link != SCENE_NONE) {
            link = &world->objects[*link].sibling;
        }
        *link = (uint16_t)world_index(world, object);
        object->parent = (uint16_t)world_index(world, parent);
    }
    inherit(world, object);
}

void hierarchy_unlink(World *world, Object *object)
{
    if (object->parent != SCENE_NONE) {
        uint16_t *link = &world->objects[object->parent].child;
        while (*link != world_index(world, object)) {
            link = &world->objects[*link].sibling;
        }
        *link = object->sibling;
    }
}

bool world_is_within(const World *world, uint32_t index, uint32_t above)
{
    while (index != above && index != SCENE_NONE) {
        index = world->objects[index].parent;
    }
    return index == above;
}

void world_set_active(World *world, Object *object, bool active)
{
    if (active != !(object->flags & SCENE_OBJECT_INACTIVE)) {
        object->flags ^= SCENE_OBJECT_INACTIVE;
        inherit(world, object);
        world_review_camera(world);
    }
}

void world_set_paused(World *world, bool paused, const Object *pauser)
{
    world->paused = paused;
    world->pauser = pauser != NULL ? world_index(world, pauser) : SCENE_NONE;
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if (!(object->flags & OBJECT_DEAD) && object->parent == SCENE_NONE) {
            inherit(world, object);
        }
    }
}

void world_changed(World *world, Object *object, uint32_t change)
{
    hierarchy_note_change(world, object);
    /* If it is out of date already, so is all below it. */
    if ((object->flags & change) != change) {
        object->flags |= change | OBJECT_MOVED;
        for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
            world_changed(world, &world->objects[i], change);
        }
    }
}

static const Placement *parent_placement(World *world, const Object *object)
{
    if (object->parent == SCENE_NONE) {
        return &placement_identity;
    }
    const Placement *parent = world_placement(world, &world->objects[object->parent]);
    const Member *member = world_member(world, object, COMPONENT_ATTACHMENT);
    Attachment *attachment = member != NULL ? member_state(world, member) : NULL;
    if (attachment == NULL || attachment->parent != object->parent + 1U) {
        return parent;
    }
    attachment->world = attachment->bone;
    placement_attach(&attachment->world, parent);
    return &attachment->world;
}

const Placement *world_placement(World *world, Object *object)
{
    Placement *placement = &object->placement;
    if (!(object->flags & OBJECT_MOVED)) {
        return placement;
    }
    if (object->flags & OBJECT_TURNED) {
        placement_make(placement, object->position, object->rotation, object->scale);
        if (object->parent != SCENE_NONE) {
            placement_attach(placement, parent_placement(world, object));
        }
    } else if (object->parent == SCENE_NONE) {
        memcpy(placement->origin, object->position, sizeof placement->origin);
    } else {
        placement_point(parent_placement(world, object), object->position, placement->origin);
    }
    object->flags &= ~(uint32_t)(OBJECT_MOVED | OBJECT_TURNED);
    return placement;
}

static int32_t levels_from(const World *world, const Object *object)
{
    int32_t below = 0;
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        below = fixed_max(below, levels_from(world, &world->objects[i]));
    }
    return below + 1;
}

bool world_set_parent(World *world, Object *object, Object *parent)
{
    int32_t levels = levels_from(world, object);
    for (uint32_t i = parent != NULL ? world_index(world, parent) : SCENE_NONE; i != SCENE_NONE;
         i = world->objects[i].parent) {
        if (i == world_index(world, object) || ++levels > LIMIT_HIERARCHY_DEPTH) {
            return false;
        }
    }
    const Placement *placement = world_placement(world, object);
    hierarchy_unlink(world, object);
    hierarchy_link(world, object, parent);
    placement_relative(placement, parent_placement(world, object), object->position,
                       object->rotation, object->scale);
    world_changed(world, object, OBJECT_TURNED);
    world_review_camera(world);
    return true;
}

void world_move_to(World *world, Object *object, const int32_t place[3])
{
    if (object->parent == SCENE_NONE) {
        memcpy(object->position, place, sizeof object->position);
    } else {
        /* By the difference, so that the rounding of the parent's axes does not add up. */
        const int32_t *origin = world_placement(world, object)->origin;
        int32_t offset[3];
        vector_between(offset, origin, place);
        placement_displace(parent_placement(world, object), offset, object->position);
    }
    world_changed(world, object, OBJECT_MOVED);
}

void world_look_at(World *world, Object *object, const int32_t target[3])
{
    const int32_t *origin = world_placement(world, object)->origin;
    int32_t offset[3];
    vector_between(offset, origin, target);
    int32_t toward[3];
    placement_along_axes(parent_placement(world, object), offset, toward);
    int32_t level = fixed_length((const int32_t[3]){toward[0], 0, toward[2]});
    if (level > 0) {
        object->rotation[1] =
            fixed_arctangent(fixed_subtract(0, toward[0]), fixed_subtract(0, toward[2]));
    }
    object->rotation[0] = fixed_arctangent(toward[1], level);
    object->rotation[2] = 0;
    world_changed(world, object, OBJECT_TURNED);
}
