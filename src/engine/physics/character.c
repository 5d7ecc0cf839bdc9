#include "engine/physics/character.h"

#include "engine/game.h"
#include "engine/physics/contact.h"

/* A collider that goes farther at once has been put somewhere else, and takes nobody along. */
enum { LONGEST_SHOVE = 4 * FIXED_ONE };

typedef struct Mover {
    Game *game;
    Body *body;
    const SceneCharacter *record;
    CharacterState *state;
    uint32_t unless; /* the marks of bodies that it passes through */
    bool probes;     /* it is only finding where it will be, and sets off nothing on the way */
} Mover;

static Mover mover_of(Game *game, const Member *member)
{
    Physics *physics = &game->physics;
    return (Mover){game,
                   &physics->space.bodies[physics->slots[member->object].character - 1],
                   member_record(&game->world, member),
                   member_state(&game->world, member),
                   0,
                   false};
}

static bool passes_through(const void *user, const Body *other)
{
    const Mover *mover = user;
    /* To each other, characters are only their cylinders, or one would push the other about. */
    bool worn =
        other->shape != SHAPE_CHARACTER && mover->game->physics.slots[other->object].character != 0;
    return worn || !(other->meets & mover->body->layer) || other->marks & mover->unless ||
           world_is_within(&mover->game->world, other->object, mover->body->object);
}

static void pass(void *user, const int32_t position[3])
{
    const Mover *mover = user;
    Physics *physics = &mover->game->physics;
    body_place_character(mover->body, mover->record, position);
    contact_cross(mover->game, mover->body);
    physics->strides++;
}

static void depart(Game *game, Body *body)
{
    if (body->marks & MARK_UNSEEN) {
        contact_cross(game, body);
    }
    body->marks &= (uint16_t) ~(MARK_UNSEEN | MARK_RESTS);
}

static void walk(Mover *mover, Footing *footing, const int32_t motion[3])
{
    depart(mover->game, mover->body);
    const Walker walker = {
        .character = mover->record,
        .filter = {.layers = mover->body->layer != 0 ? mover->body->meets : 0,
                   .characters = true,
                   .skip = passes_through,
                   .user = mover},
        .passed = mover->probes ? NULL : pass,
        .user = mover,
    };
    walk_move(&mover->game->physics.space, &walker, footing, motion);
}

/* Brings the body and the object to where the footing is. */
static void arrive(Mover *mover)
{
    World *world = &mover->game->world;
    CharacterState *state = mover->state;
    Object *object = &world->objects[mover->body->object];
    body_place_character(mover->body, mover->record, state->footing.position);
    if (!vector_equal(state->footing.position, state->origin)) {
        space_moved(&mover->game->physics.space, mover->body);
        physics_stir(&mover->game->physics, mover->body);
        mover->body->marks |= MARK_UNSEEN;
        world_move_to(world, object, state->footing.position);
        vector_copy(state->position, object->position);
        vector_copy(state->origin, world_placement(world, object)->origin);
    }
}

void character_move(Game *game, const Member *member, const int32_t motion[3])
{
    physics_track(game);
    Mover mover = mover_of(game, member);
    Footing *footing = &mover.state->footing;
    bool stands = (motion[X] | motion[Z]) == 0 && motion[Y] <= 0;
    if (stands && mover.body->marks & MARK_RESTS) {
        return;
    }
    int32_t before[3];
    vector_copy(before, footing->position);
    walk(&mover, footing, motion);
    arrive(&mover);
    /* What it stands on must be a collider, since those tell it when they move. */
    if (stands && footing->touches == WALK_GROUND && vector_equal(before, footing->position) &&
        footing->ground != 0 && footing->ground <= game->physics.space.colliders) {
        mover.body->marks |= MARK_RESTS;
    }
}

static void wake(void *user, Body *body)
{
    (void)user;
    body->marks &= (uint16_t)~MARK_RESTS;
}

/* Visits the characters that a body may have to do with, on its way from one place to another. */
static void visit_near(const Space *space, const Box *from, const Box *to, BodyVisitor *visit,
                       void *user)
{
    /* Feet are a little above a slope, or beside an edge. */
    const int32_t margin = FIXED_ONE / 16;
    Box swept;
    for (int axis = 0; axis < 3; axis++) {
        swept.low[axis] = fixed_min(from->low[axis], to->low[axis]) - margin;
        swept.high[axis] = fixed_max(from->high[axis], to->high[axis]) + margin;
    }
    space_visit(space, space->colliders, space->count, COLLISION_ALL_LAYERS, &swept, visit, user);
}

void character_wake(Game *game, Body *body)
{
    if (!physics_is_trigger(&game->physics, body)) {
        wake(NULL, body);
        visit_near(&game->physics.space, &body->bounds, &body->bounds, wake, NULL);
    }
}

void character_track(Game *game, Body *body, const Member *member)
{
    CharacterState *state = member_state(&game->world, member);
    Object *object = member_object(&game->world, member);
    const int32_t *origin = world_placement(&game->world, object)->origin;
    bool stays = vector_equal(origin, state->origin);
    /* If only its parent has moved, it may well be standing on that. */
    if (!stays && !vector_equal(object->position, state->position)) {
        state->footing = (Footing){0};
    }
    vector_copy(state->position, object->position);
    if (stays && !(body->marks & MARK_JUMPED)) {
        return;
    }
    depart(game, body);
    state->shove = (Shove){0};
    vector_copy(state->origin, origin);
    vector_copy(state->footing.position, origin);
    body->marks = MARK_MOBILE;
    body_place_character(body, member_record(&game->world, member), origin);
    space_moved(&game->physics.space, body);
    physics_stir(&game->physics, body);
    character_wake(game, body);
}

/* How far the body has taken a point that is fixed to it. */
static void find_drift(const Body *before, const Body *after, const int32_t point[3],
                       int32_t drift[3])
{
    int32_t offset[3];
    vector_between(offset, before->center, point);
    vector_between(drift, before->center, after->center);
    for (int axis = 0; axis < 3; axis++) {
        int32_t change[3];
        vector_between(change, before->across[axis], after->across[axis]);
        if ((change[X] | change[Y] | change[Z]) != 0) {
            vector_advance(drift, change, vector_along(before->across[axis], offset));
        }
    }
}

/* About the world's Y. */
static int32_t find_turn(const Body *before, const Body *after)
{
    int axis = fixed_abs(before->across[X][Y]) <= fixed_abs(before->across[Z][Y]) ? X : Z;
    const int32_t *a = before->across[axis];
    const int32_t *b = after->across[axis];
    return fixed_arctangent(a[Z] * b[X] - a[X] * b[Z], a[X] * b[X] + a[Z] * b[Z]);
}

typedef struct Shift {
    Game *game;
    const Body *before;
    Body *after;
    bool concerns;
} Shift;

static void notice(void *user, Body *body)
{
    Shift *shift = user;
    const Body *after = shift->after;
    const Mover mover = mover_of(shift->game, physics_member(&shift->game->world, body));
    if (!(body->meets & after->layer) || passes_through(&mover, after) ||
        shift->game->world.objects[body->object].flags & SCENE_OBJECT_STATIC) {
        return;
    }
    const Footing *footing = &mover.state->footing;
    Shove *shove = &mover.state->shove;
    int32_t drift[3];
    find_drift(shift->before, after, footing->position, drift);
    if (vector_span(drift) > LONGEST_SHOVE) {
        shove->touched = true;
    } else if (footing->ground == physics_index(&shift->game->physics, after) + 1) {
        shove->carried = true;
        vector_copy(shove->carry, drift);
        shove->turn = mover.record->turns ? find_turn(shift->before, after) : 0;
    } else {
        shove->touched = true;
        if (vector_span(drift) > vector_span(shove->push)) {
            vector_copy(shove->push, drift);
        }
    }
    shift->concerns = true;
}

bool character_notice(Game *game, const Body *before, Body *after)
{
    Shift shift = {game, before, after, false};
    visit_near(&game->physics.space, &before->bounds, &after->bounds, notice, &shift);
    if (shift.concerns) {
        Physics *physics = &game->physics;
        uint32_t index = physics_index(physics, after);
        after->marks |= MARK_SHIFTED;
        /* Colliders are tracked in the order of their bodies. */
        physics->shifted_first = physics->shifted_end == 0 ? index : physics->shifted_first;
        physics->shifted_end = index + 1;
    }
    return shift.concerns;
}

/* Goes along with the colliders that have moved, stopped only by the others. Returns whether it got
 * all the way. */
static bool go_along(Mover *mover, const int32_t motion[3])
{
    Footing *footing = &mover->state->footing;
    Footing afloat = {.lean = footing->lean};
    int32_t goal[3];
    vector_copy(afloat.position, footing->position);
    vector_copy(goal, footing->position);
    vector_add(goal, motion);
    mover->unless = MARK_SHIFTED;
    walk(mover, &afloat, motion);
    mover->unless = 0;
    vector_copy(footing->position, afloat.position);
    return vector_equal(goal, afloat.position);
}

static void give_way(Mover *mover, const Shove *shove)
{
    Footing *footing = &mover->state->footing;
    bool settled = !shove->carried || go_along(mover, shove->carry);
    if (settled && !shove->touched) {
        return;
    }
    /* Any move leaves a shallow overlap. From something fast, the character goes all the way with
     * it and then back as far as it can, which is up against it. */
    int32_t push[3];
    int32_t back[3] = {0, 0, 0};
    vector_between(push, shove->carry, shove->push);
    if (vector_span(shove->push) > 0 && vector_span(push) > mover->record->radius / 2) {
        mover->probes = true;
        vector_copy(back, footing->position);
        go_along(mover, push);
        vector_between(back, footing->position, back);
    }
    const Footing before = *footing;
    walk(mover, footing, back);
    footing->ceiling = before.ceiling != 0 ? before.ceiling : footing->ceiling;
    if (footing->wall == 0) {
        footing->wall = before.wall;
        vector_copy(footing->wall_normal, before.wall_normal);
    }
}

void character_answer(Game *game)
{
    World *world = &game->world;
    WORLD_EACH (world, COMPONENT_CHARACTER, OBJECT_HIDDEN, member) {
        Mover mover = mover_of(game, member);
        Shove *shove = &mover.state->shove;
        if (!shove->carried && !shove->touched) {
            continue;
        }
        give_way(&mover, shove);
        if (shove->turn != 0) {
            Object *object = member_object(world, member);
            object->rotation[Y] = (object->rotation[Y] + shove->turn) % (360 * FIXED_ONE);
            world_changed(world, object, OBJECT_TURNED);
        }
        arrive(&mover);
        *shove = (Shove){0};
    }
    Physics *physics = &game->physics;
    for (uint32_t i = physics->shifted_first; i < physics->shifted_end; i++) {
        physics->space.bodies[i].marks &= (uint16_t)~MARK_SHIFTED;
    }
    physics->shifted_end = 0;
}

void character_forget(Game *game, const Body *gone)
{
    if (physics_is_trigger(&game->physics, gone)) {
        return;
    }
    uint32_t number = physics_index(&game->physics, gone) + 1;
    WORLD_EACH (&game->world, COMPONENT_CHARACTER, OBJECT_DEAD, member) {
        Footing *footing = &((CharacterState *)member_state(&game->world, member))->footing;
        if (footing->ground == number) {
            footing->ground = footing->touches = 0;
        }
        footing->wall = footing->wall == number ? 0 : footing->wall;
        footing->ceiling = footing->ceiling == number ? 0 : footing->ceiling;
    }
}
