/* The part of the world that follows from who is whose parent: placements, and what is hidden or
 * frozen. These calls are for world.c; the rest are in world.h. */
#pragma once

#include "engine/world.h"

/* For an object that has no parent now. `parent` may be NULL. */
void hierarchy_link(World *world, Object *object, Object *parent);
void hierarchy_unlink(World *world, Object *object);

static inline void hierarchy_note_change(World *world, const Object *object)
{
    uint32_t index = world_index(world, object);
    world->changed[index / 32] |= 1U << index % 32;
}

void hierarchy_choose_camera(World *world);
