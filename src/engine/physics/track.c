#include "engine/physics/track.h"

#include "engine/game.h"
#include "engine/physics/character.h"
#include "engine/physics/contact.h"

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
        game->physics.space.bodies[slot - 1].marks |= MARK_JUMPED | MARK_MOBILE;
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
    bool present = !(flags & OBJECT_HIDDEN) && !presence->off;
    /* Its object may have died and been spawned again since it was last seen. */
    if (!presence->known || flags & OBJECT_DEAD) {
        contact_forget(physics, body);
    }
    if (body->layer != 0 && (!present || !presence->known)) {
        character_forget(game, body);
    }
    if (!presence->known) {
        bool thrown = physics->state->started && !physics_is_trigger(physics, body);
        body->marks = MARK_JUMPED | (thrown ? MARK_MOBILE : 0);
        presence->known = true;
    }
    body->marks |= present ? 0 : MARK_JUMPED;
    body->layer = present ? presence->layer : 0;
    body->meets = presence->meets;
    if (physics->state->started || physics_is_trigger(physics, body)) {
        physics_stir(physics, body);
    }
    return present;
}

static void place(Game *game, Body *body, const SceneCollider *collider)
{
    Space *space = &game->physics.space;
    SceneCollider model;
    if (collider->shape == SHAPE_MESH) {
        const FileTable *table = space->meshes;
        model = ((const SceneCollider *)file_at(table, table->offset))[collider->mesh];
        vector_add(model.center, collider->center);
    }
    body_place(body, collider->shape == SHAPE_MESH ? &model : collider,
               world_placement(&game->world, &game->world.objects[body->object]), space->meshes);
    body->marks |= collider->flags & COLLIDER_SCENERY;
    space_moved(space, body);
}

static bool same_axes(const Body *a, const Body *b)
{
    return vector_equal(a->depth, b->depth) && vector_equal(a->basis[X], b->basis[X]) &&
           vector_equal(a->basis[Y], b->basis[Y]);
}

/* Returns whether some character has to answer. */
static bool track_collider(Game *game, Body *body, const Member *member)
{
    if (!attend(game, body, member)) {
        return false;
    }
    if (body->marks & MARK_JUMPED || !game->physics.state->started) {
        body->marks &= (uint16_t) ~(MARK_JUMPED | MARK_SWEEPS);
        place(game, body, member_record(&game->world, member));
        return false;
    }
    const Body before = *body;
    place(game, body, member_record(&game->world, member));
    bool travelled = !vector_equal(before.center, body->center);
    if (travelled && !(body->marks & MARK_SWEEPS)) {
        vector_copy(physics_presence(&game->world, member)->from, before.center);
        body->marks |= MARK_SWEEPS | MARK_MOBILE;
    }
    if (physics_is_trigger(&game->physics, body) || (!travelled && same_axes(&before, body))) {
        return false;
    }
    body->marks |= MARK_MOBILE;
    return character_notice(game, &before, body);
}

/* Returns whether some character has to answer. */
static bool track_changes(Game *game)
{
    World *world = &game->world;
    Physics *physics = &game->physics;
    bool shoved = false;
    for (uint32_t word = 0; word < space_words(world->count); word++) {
        uint32_t bits = world->changed[word];
        world->changed[word] = 0;
        for (uint32_t index = word * 32; bits != 0; index++, bits >>= 1) {
            if (bits % 2 == 0) {
                continue;
            }
            const Object *object = &world->objects[index];
            Slots slots = physics->slots[index];
            if (slots.collider != 0) {
                shoved |= track_collider(game, &physics->space.bodies[slots.collider - 1],
                                         world_member(world, object, COMPONENT_COLLIDER));
            }
            if (slots.character != 0) {
                Body *body = &physics->space.bodies[slots.character - 1];
                const Member *member = world_member(world, object, COMPONENT_CHARACTER);
                attend(game, body, member);
                character_track(game, body, member);
            }
        }
    }
    return shoved;
}

void physics_track(Game *game)
{
    /* A character that gives way takes its own colliders along, which may meet the next. */
    for (int round = 0; round < 2 && track_changes(game); round++) {
        character_answer(game);
    }
}
