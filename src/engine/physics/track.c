#include "engine/physics/track.h"

#include "engine/game.h"
#include "engine/physics/character.h"
#include "engine/physics/contact.h"

/* How far a trigger may stray and still doze. Beyond twice that, it has left its place. */
enum { LEEWAY = FIXED_ONE / 2 };

Presence *physics_presence(const World *world, const Member *member)
{
    Presence *presence = member_state(world, member);
    if (presence->layer == 0) {
        const SceneCollider *collider = member_record(world, member);
        const SceneCharacter *character = member_record(world, member);
        bool walks = member->kind == COMPONENT_CHARACTER;
        presence->layer = walks ? character->layer : collider->layer;
        presence->meets = walks ? character->meets : collider->meets;
    }
    return presence;
}

void physics_jump(Game *game, const Object *object)
{
    const World *world = &game->world;
    uint32_t slot = game->physics.slots[world_index(world, object)].collider;
    if (slot != 0) {
        Body *body = &game->physics.space.bodies[slot - 1];
        body->marks |= MARK_JUMPED | (physics_is_trigger(&game->physics, body) ? 0 : MARK_MOBILE);
    }
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        physics_jump(game, &world->objects[i]);
    }
}

/* Sees to all but the body's place. Returns whether it takes part. */
static bool attend(Game *game, Body *body, const Member *member)
{
    Physics *physics = &game->physics;
    Presence *presence = physics_presence(&game->world, member);
    uint32_t flags = game->world.objects[body->object].flags;
    uint8_t layer = flags & OBJECT_HIDDEN || presence->off ? 0 : presence->layer;
    if (presence->known && layer != 0 && layer == body->layer && presence->meets == body->meets) {
        return true;
    }
    /* Its object may have died and been spawned again since it was last seen. */
    if (!presence->known || flags & OBJECT_DEAD) {
        contact_forget(physics, body);
    }
    if (body->layer != 0 && (layer == 0 || !presence->known)) {
        character_forget(game, body);
    }
    if (!presence->known) {
        bool thrown = physics->state->started && !physics_is_trigger(physics, body);
        body->marks = MARK_JUMPED | (thrown ? MARK_MOBILE : 0);
        presence->known = true;
    }
    if (layer == 0) {
        body->marks = (uint16_t)((body->marks & ~MARK_UNSEEN) | MARK_JUMPED);
    }
    body->layer = layer;
    body->meets = presence->meets;
    physics_stir(physics, body);
    character_wake(game, body);
    return layer != 0;
}

static void place(Game *game, Body *body, const SceneCollider *collider)
{
    const Space *space = &game->physics.space;
    SceneCollider model;
    if (collider->shape == SHAPE_MESH) {
        const FileTable *table = space->meshes;
        model = ((const SceneCollider *)file_at(table, table->offset))[collider->mesh];
        vector_add(model.center, collider->center);
    }
    body_place(body, collider->shape == SHAPE_MESH ? &model : collider,
               world_placement(&game->world, &game->world.objects[body->object]), space->meshes);
    body->marks = (uint16_t)((body->marks & ~MARK_DOZES) | (collider->flags & COLLIDER_SCENERY));
}

/* Around all that a box or sphere can reach, however it is turned. */
static Box bounds_around(Game *game, const Body *body, const SceneCollider *collider,
                         int32_t leeway)
{
    const Placement *placement = world_placement(&game->world, &game->world.objects[body->object]);
    int64_t wide = (int64_t)collider->reach * placement->stretch >> WIDE_SHIFT;
    int32_t reach = (wide < 1 << 28 ? (int32_t)wide : 1 << 28) + leeway;
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = fixed_subtract(placement->origin[axis], reach);
        box.high[axis] = fixed_add(placement->origin[axis], reach);
    }
    return box;
}

Box physics_roomy_bounds(Game *game, const Body *body)
{
    return bounds_around(game, body,
                         member_record(&game->world, physics_member(&game->world, body)), LEEWAY);
}

void physics_rouse(Game *game, Body *body)
{
    if (body->marks & MARK_DOZES) {
        place(game, body, member_record(&game->world, physics_member(&game->world, body)));
        space_moved(&game->physics.space, body);
    }
}

static bool dozes_on(Game *game, const Body *body, const SceneCollider *collider)
{
    const Box needed = bounds_around(game, body, collider, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (needed.low[axis] < body->bounds.low[axis] ||
            needed.high[axis] > body->bounds.high[axis]) {
            return false;
        }
    }
    return true;
}

static void jump(Game *game, Body *body, const SceneCollider *collider)
{
    body->marks &= (uint16_t) ~(MARK_JUMPED | MARK_SWEEPS);
    character_wake(game, body);
    place(game, body, collider);
    space_moved(&game->physics.space, body);
    physics_stir(&game->physics, body);
    character_wake(game, body);
}

static bool same_axes(const Body *a, const Body *b)
{
    return vector_equal(a->depth, b->depth) && vector_equal(a->basis[X], b->basis[X]) &&
           vector_equal(a->basis[Y], b->basis[Y]);
}

/* Returns whether some character has to answer. */
static bool track_collider(Game *game, Body *body)
{
    const Member *member = physics_member(&game->world, body);
    Physics *physics = &game->physics;
    const SceneCollider *collider = member_record(&game->world, member);
    Presence *presence = member_state(&game->world, member);
    if (!attend(game, body, member)) {
        return false;
    }
    if (body->marks & MARK_JUMPED || !physics->state->started) {
        jump(game, body, collider);
        vector_copy(presence->home, body->center);
        return false;
    }
    if (body->marks & MARK_DOZES && dozes_on(game, body, collider)) {
        return false;
    }
    const Body before = *body;
    place(game, body, collider);
    bool travelled = !vector_equal(before.center, body->center);
    bool trigger = physics_is_trigger(physics, body);
    if (!trigger && !travelled && same_axes(&before, body)) {
        return false;
    }
    space_moved(&physics->space, body);
    physics_stir(physics, body);
    if (travelled && !(body->marks & MARK_SWEEPS)) {
        vector_copy(presence->from, before.center);
        body->marks |= MARK_SWEEPS;
    }
    if (trigger) {
        /* Or a row of bobbing coins would set each other off. */
        int32_t strayed[3];
        vector_between(strayed, presence->home, body->center);
        body->marks |= vector_span(strayed) > 2 * LEEWAY ? MARK_MOBILE : MARK_FIDGETS;
        return false;
    }
    body->marks |= MARK_MOBILE;
    return character_notice(game, &before, body);
}

/* Tracks the colliders of the objects that have changed, and marks their characters. Returns
 * whether some character has to answer. */
static bool track_colliders(Game *game, bool *characters)
{
    World *world = &game->world;
    Physics *physics = &game->physics;
    bool shoved = false;
    for (uint32_t word = 0; word < space_words(world->count); word++) {
        uint32_t bits = world->changed[word];
        world->changed[word] = 0;
        for (uint32_t index = word * 32; bits != 0; index++, bits >>= 1) {
            const Slots *slots = &physics->slots[index];
            if (bits % 2 != 0 && slots->collider != 0) {
                shoved |= track_collider(game, &physics->space.bodies[slots->collider - 1]);
            }
            if (bits % 2 != 0 && slots->character != 0) {
                physics->space.bodies[slots->character - 1].marks |= MARK_CHANGED;
                *characters = true;
            }
        }
    }
    return shoved;
}

/* After the colliders, so that one that a parent has taken along is not carried as well. */
static void track_characters(Game *game)
{
    const Space *space = &game->physics.space;
    for (Body *body = space->bodies + space->colliders; body < space->bodies + space->count;
         body++) {
        if (body->marks & MARK_CHANGED) {
            const Member *member = physics_member(&game->world, body);
            body->marks ^= MARK_CHANGED;
            attend(game, body, member);
            character_track(game, body, member);
        }
    }
}

void physics_track(Game *game)
{
    /* A character that gives way takes its own colliders along, which may meet the next. */
    for (int round = 0; round < 2; round++) {
        bool characters = false;
        bool shoved = track_colliders(game, &characters);
        if (characters) {
            track_characters(game);
        }
        if (!shoved) {
            return;
        }
        character_answer(game);
    }
}

const Member *physics_member(const World *world, const Body *body)
{
    return world_member(world, &world->objects[body->object],
                        body->shape == SHAPE_CHARACTER ? COMPONENT_CHARACTER : COMPONENT_COLLIDER);
}

void physics_stir(Physics *physics, const Body *body)
{
    uint32_t index = physics_index(physics, body);
    physics->stirred[index / 32] |= 1U << index % 32;
}
