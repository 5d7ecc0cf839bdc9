/* Collision in a running game: a body for each collider and character that the scene can ever have.
 * All that lasts is in the scene's memory, and so outlives a live reload. */
#pragma once

#include "engine/physics/space_tables.h"
#include "engine/world.h"

typedef struct Game Game;

typedef struct PhysicsCounts {
    uint32_t objects, triggers, colliders, characters;
} PhysicsCounts;

typedef struct Physics {
    Space space;
    struct PhysicsState *state;
    struct Slots *slots; /* of each object */
    uint32_t *stirred;   /* a bit for each body whose contacts may have changed */
    /* Rows of a bit for each trigger: for each body, those before it that it has entered; and for
     * each character, those that its moves have touched in this frame. */
    uint32_t *entered, *crossed;

    /* The second half of an event, while the first object's script is hearing of it. */
    const char *callback;
    Object *listener, *other;

    uint32_t shifted_first, shifted_end; /* the colliders that may be MARK_SHIFTED */
    uint32_t strides;                    /* of characters, for the guard against endless loops */
} Physics;

/* The sizes of state: for the scene's section of collision, and for each of the three components.
 */
uint64_t physics_state_size(PhysicsCounts counts);
uint32_t physics_member_size(Component kind);

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool physics_load(Game *game);

/* After a new scene's scripts have started. What they have moved was only being set up. */
void physics_start(Game *game);

/* Once a frame, after the scripts: reports to triggers, and moves follow cameras. */
void physics_update(Game *game);

/* Ends the contacts of objects that are OBJECT_DYING, while scripts can still use their ids. */
void physics_take_leave(Game *game);
