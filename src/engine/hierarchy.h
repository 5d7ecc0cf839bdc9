/* The part of the world that follows from who is whose parent: placements, and what is hidden or
 * frozen. These calls are for world.c and the hottest bindings; the rest are in world.h. */
#pragma once

#include "engine/world.h"

/* For an object that has no parent now. `parent` may be NULL. */
void hierarchy_link(World *world, Object *object, Object *parent);
void hierarchy_unlink(World *world, Object *object);

static inline void hierarchy_note_index(World *world, uint32_t index)
{
    world->changed[index / 32] |= 1U << index % 32;
    world->stale[index / 32] |= 1U << index % 32;
}

static inline void hierarchy_note_change(World *world, const Object *object)
{
    hierarchy_note_index(world, world_index(world, object));
}
