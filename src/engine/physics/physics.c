#include "engine/physics/physics.h"

#include "engine/game.h"
#include "engine/physics/contact.h"

/* The parts of the section's state, in their order. */
enum { STATE, BODIES, SLOTS, COLUMNS, STIRRED, ENTERED, CROSSED, END };

static void lay_out(PhysicsCounts counts, uint64_t offsets[END + 1])
{
    uint32_t bodies = counts.triggers + counts.colliders + counts.characters;
    uint64_t row = space_words(counts.triggers) * sizeof(uint32_t);
    const uint64_t sizes[END] = {
        [STATE] = sizeof(PhysicsState),
        [BODIES] = (uint64_t)bodies * sizeof(Body),
        [SLOTS] = (uint64_t)counts.objects * sizeof(Slots),
        [COLUMNS] = space_column_words(bodies) * sizeof(uint32_t),
        [STIRRED] = space_words(bodies) * sizeof(uint32_t),
        [ENTERED] = bodies * row,
        [CROSSED] = counts.characters * row,
    };
    offsets[0] = 0;
    for (int part = 0; part < END; part++) {
        offsets[part + 1] = offsets[part] + sizes[part];
    }
}

uint64_t physics_state_size(PhysicsCounts counts)
{
    uint64_t offsets[END + 1];
    lay_out(counts, offsets);
    return offsets[END];
}

uint32_t physics_member_size(Component kind)
{
    return kind == COMPONENT_COLLIDER    ? sizeof(Presence)
           : kind == COMPONENT_CHARACTER ? sizeof(CharacterState)
                                         : sizeof(FollowState);
}

static bool models_valid(const void *section, uint32_t size)
{
    const FileTable *table = section;
    if (size < sizeof *table ||
        !file_holds(&(FileHeader){.size = size}, *table, sizeof(SceneCollider))) {
        return false;
    }
    const SceneCollider *models = file_at(section, table->offset);
    for (uint32_t i = 0; i < table->count; i++) {
        if (!collision_mesh_valid(section, size, models[i].mesh)) {
            return false;
        }
    }
    return true;
}

/* Returns false if a record is damaged. */
static bool count_bodies(const World *world, uint32_t models, PhysicsCounts *counts)
{
    const int32_t least = CHARACTER_LEAST_SIZE * FIXED_ONE / 100;
    bool valid = true;
    WORLD_EACH (world, COMPONENT_COLLIDER, 0, member) {
        const SceneCollider *collider = member_record(world, member);
        valid &=
            collider->shape == SHAPE_MESH ? collider->mesh < models : collider->shape < SHAPE_MESH;
        ++*(collider->flags & COLLIDER_TRIGGER ? &counts->triggers : &counts->colliders);
    }
    WORLD_EACH (world, COMPONENT_CHARACTER, 0, member) {
        const SceneCharacter *character = member_record(world, member);
        valid &= character->radius >= least && character->height >= least && character->level > 0;
        counts->characters++;
    }
    return valid;
}

static uint16_t enlist(Game *game, const Member *member, uint32_t index)
{
    Body *body = &game->physics.space.bodies[index];
    body->object = member->object;
    body->shape = member->kind == COMPONENT_CHARACTER ? SHAPE_CHARACTER : body->shape;
    /* A model may have changed. */
    body->marks |= MARK_JUMPED;
    world_changed(&game->world, member_object(&game->world, member), OBJECT_MOVED);
    return (uint16_t)(index + 1);
}

static void enlist_all(Game *game)
{
    const World *world = &game->world;
    Physics *physics = &game->physics;
    uint32_t triggers = 0;
    uint32_t others = physics->space.triggers;
    WORLD_EACH (world, COMPONENT_COLLIDER, 0, member) {
        const SceneCollider *collider = member_record(world, member);
        physics->slots[member->object].collider =
            enlist(game, member, collider->flags & COLLIDER_TRIGGER ? triggers++ : others++);
    }
    WORLD_EACH (world, COMPONENT_CHARACTER, 0, member) {
        physics->slots[member->object].character = enlist(game, member, others++);
    }
}

bool physics_load(Game *game)
{
    const World *world = &game->world;
    uint32_t size = 0;
    const FileTable *section = world_section(world, SECTION_COLLISION, &size);
    PhysicsCounts counts = {.objects = world->count};
    if ((size > 0 && !models_valid(section, size)) || !camera_records_valid(world) ||
        !world_sizes_valid(world, COMPONENT_COLLIDER, sizeof(SceneCollider), sizeof(Presence)) ||
        !world_sizes_valid(world, COMPONENT_CHARACTER, sizeof(SceneCharacter),
                           sizeof(CharacterState)) ||
        !count_bodies(world, size > 0 ? section->count : 0, &counts)) {
        return false;
    }
    uint64_t offsets[END + 1];
    lay_out(counts, offsets);
    if (offsets[END] > world->scene->state_sizes[SECTION_COLLISION]) {
        return false;
    }
    void *parts[END];
    for (int part = 0; part < END; part++) {
        parts[part] = (uint8_t *)world->section_states[SECTION_COLLISION] + offsets[part];
    }
    uint32_t colliders = counts.triggers + counts.colliders;
    game->physics = (Physics){
        .space = {parts[BODIES], counts.triggers, colliders, colliders + counts.characters,
                  parts[COLUMNS], section},
        .state = parts[STATE],
        .slots = parts[SLOTS],
        .stirred = parts[STIRRED],
        .entered = parts[ENTERED],
        .crossed = parts[CROSSED],
    };
    enlist_all(game);
    physics_track(game);
    return true;
}

void physics_start(Game *game)
{
    physics_track(game);
    game->physics.state->started = true;
    /* The first contacts all have a trigger, so the other bodies need not look for theirs. */
    const Space *space = &game->physics.space;
    for (uint32_t word = space_words(space->triggers); word < space->colliders / 32; word++) {
        game->physics.stirred[word] = 0;
    }
}

void physics_update(Game *game)
{
    physics_track(game);
    contact_update(game);
    camera_update(game);
}
