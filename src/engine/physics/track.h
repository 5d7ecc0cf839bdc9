/* Keeps bodies where their objects are.
 *
 * Scripts move objects, not bodies. Before each question, and once a frame, physics_track brings
 * the bodies of the objects that have changed up to date, so those that stand still cost nothing.
 *
 * A trigger that spins or bobs in its place, with nothing near that could set it off, dozes: its
 * bounds are made roomy, and the rest of its body is left out of date until something comes. */
#pragma once

#include "engine/physics/camera.h"
#include "engine/physics/physics.h"
#include "engine/physics/walk.h"

/* Body.marks. */
enum {
    MARK_SCENERY = COLLIDER_SCENERY,
    MARK_MOBILE = 4,  /* it is a character or has moved, and so sets triggers off */
    MARK_SHIFTED = 8, /* a solid collider whose move the characters have yet to answer */
    MARK_JUMPED = 16, /* its next move passes nothing on the way */
    MARK_SWEEPS = 32, /* it has travelled from Presence.from since the triggers were seen to */
    MARK_UNSEEN = 64, /* a character that has walked to where it is since then */
    MARK_RESTS = 128, /* a character that gravity does not move, until something near it changes */
    MARK_FIDGETS = 256, /* a trigger that has turned or bobbed since the triggers were seen to */
    MARK_DOZES = 512,
    MARK_CHANGED = 1024, /* a character whose object has, while the colliders are tracked */
};

/* The state of a collider, and the start of a character's. */
typedef struct Presence {
    bool known; /* its body is no longer that of the last object in its place */
    bool off;
    uint8_t layer, meets;     /* from the record, while `layer` is 0 */
    int32_t home[3], from[3]; /* its centre: when it was put there, and before this frame */
} Presence;

/* What moving colliders have done to a character, and it has yet to answer. */
typedef struct Shove {
    bool carried, touched;
    int32_t carry[3], turn;
    int32_t push[3];
} Shove;

typedef struct CharacterState {
    Presence presence;
    Footing footing;
    /* Its object's, as the physics last left them. */
    int32_t position[3], origin[3];
    Shove shove;
} CharacterState;

/* An object's bodies, each plus 1; or 0. */
typedef struct Slots {
    uint16_t collider, character;
} Slots;

typedef struct PhysicsState {
    uint32_t started; /* the scene's scripts have */
    CameraShake shake;
} PhysicsState;

void physics_track(Game *game);

/* The bounds that a trigger needs, to doze. */
Box physics_roomy_bounds(Game *game, const Body *body);

/* Brings a body up to date, if it dozes. */
void physics_rouse(Game *game, Body *body);

/* Of one of an object's components. Call world_changed after changing it. */
Presence *physics_presence(const World *world, const Member *member);

/* Makes the next move of an object and all below it a jump, which passes nothing on the way. */
void physics_jump(Game *game, const Object *object);

static inline uint32_t physics_index(const Physics *physics, const Body *body)
{
    return (uint32_t)(body - physics->space.bodies);
}

static inline bool physics_is_trigger(const Physics *physics, const Body *body)
{
    return body < physics->space.bodies + physics->space.triggers;
}

/* Has contact_update look at the body. */
void physics_stir(Physics *physics, const Body *body);

/* The component that a body stands for. */
const Member *physics_member(const World *world, const Body *body);
