#include "engine/physics/contact.h"

#include "engine/game.h"
#include "engine/physics/ray.h"

enum {
    /* A collider that goes farther in a frame has been put somewhere else. */
    LONGEST_SWEEP = 16 * FIXED_ONE,
    SHORTEST_STEP = FIXED_ONE / 128,
};

typedef struct Bit {
    uint32_t *word, mask;
} Bit;

static Bit bit_in(const Physics *physics, uint32_t *rows, uint32_t row, uint32_t trigger)
{
    return (Bit){&rows[row * space_words(physics->space.triggers) + trigger / 32],
                 1U << trigger % 32};
}

/* One of the two is a trigger. */
static Bit contact_of(const Physics *physics, uint32_t a, uint32_t b)
{
    return bit_in(physics, physics->entered, a > b ? a : b, a > b ? b : a);
}

static bool in_contact(const Physics *physics, uint32_t a, uint32_t b)
{
    if (a >= physics->space.triggers && b >= physics->space.triggers) {
        return false;
    }
    Bit bit = contact_of(physics, a, b);
    return *bit.word & bit.mask;
}

/* The last body before `end` that is in contact with this one, or NULL. Characters come last, and
 * most contacts are theirs. */
static Body *last_contact(const Physics *physics, const Body *body, uint32_t end)
{
    const Space *space = &physics->space;
    uint32_t index = physics_index(physics, body);
    uint32_t row = space_words(space->triggers);
    if (index >= space->triggers) {
        end = end < space->triggers ? end : space->triggers;
    }
    for (; end > index + 1; end--) {
        if (physics->entered[(end - 1) * row + index / 32] >> index % 32 & 1) {
            return &space->bodies[end - 1];
        }
    }
    while (end-- > 0) {
        uint32_t word = physics->entered[index * row + end / 32];
        if (word >> end % 32 & 1) {
            return &space->bodies[end];
        }
        end &= word == 0 ? ~31U : ~0U;
    }
    return NULL;
}

static void flip(Physics *physics, Body *a, Body *b)
{
    Bit bit = contact_of(physics, physics_index(physics, a), physics_index(physics, b));
    *bit.word ^= bit.mask;
    int change = *bit.word & bit.mask ? 1 : -1;
    a->contacts = (uint16_t)(a->contacts + change);
    b->contacts = (uint16_t)(b->contacts + change);
}

void contact_forget(Physics *physics, Body *body)
{
    const Space *space = &physics->space;
    for (Body *other;
         body->contacts > 0 && (other = last_contact(physics, body, space->count)) != NULL;) {
        flip(physics, body, other);
    }
    uint32_t index = physics_index(physics, body);
    for (uint32_t row = 0; row < space->count - space->colliders && index < space->triggers;
         row++) {
        Bit bit = bit_in(physics, physics->crossed, row, index);
        *bit.word &= ~bit.mask;
    }
}

/* Telling the scripts. */

/* An object may have two bodies, and still enters once. */
static bool objects_in_contact(const Physics *physics, const Body *a, const Body *b)
{
    const Slots *first = &physics->slots[a->object];
    const Slots *second = &physics->slots[b->object];
    for (int i = 0; i < 4; i++) {
        uint32_t one = i & 1 ? first->collider : first->character;
        uint32_t other = i & 2 ? second->collider : second->character;
        if (one != 0 && other != 0 && in_contact(physics, one - 1, other - 1)) {
            return true;
        }
    }
    return false;
}

static void finish_event(Game *game)
{
    Physics *physics = &game->physics;
    const char *callback = physics->callback;
    if (callback != NULL) {
        physics->callback = NULL;
        scripts_notify(game, physics->listener, callback, physics->other, NULL);
    }
}

/* Begins or ends a contact. The trigger hears first. */
static void change(Game *game, Body *a, Body *b)
{
    Physics *physics = &game->physics;
    bool before = objects_in_contact(physics, a, b);
    flip(physics, a, b);
    if (before != objects_in_contact(physics, a, b)) {
        physics->callback = before ? "OnTriggerExit" : "OnTriggerEnter";
        physics->other = &game->world.objects[(a < b ? a : b)->object];
        physics->listener = &game->world.objects[(a < b ? b : a)->object];
        scripts_notify(game, physics->other, physics->callback, physics->listener, NULL);
        finish_event(game);
    }
}

void physics_take_leave(Game *game)
{
    Physics *physics = &game->physics;
    finish_event(game);
    /* A script that hears of it may doom any other object. */
    for (uint32_t i = 0; i < physics->space.count;) {
        Body *body = &physics->space.bodies[i++];
        if (body->contacts > 0 && game->world.objects[body->object].flags & OBJECT_DYING) {
            change(game, body, last_contact(physics, body, physics->space.count));
            i = 0;
        }
    }
}

/* The same from contact_update, which goes on with the world as the scripts leave it. */
static void announce(Game *game, Body *a, Body *b)
{
    MonitorStage stage = profiler_enter(game, STAGE_SCRIPT);
    change(game, a, b);
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
    profiler_enter(game, stage);
    physics_track(game);
}

/* Finding what has changed. */

/* One of the two is a trigger. */
static bool may_meet(const Game *game, const Body *a, const Body *b)
{
    const Body *trigger = a < b ? a : b;
    const Body *other = a < b ? b : a;
    uint32_t marks = (trigger->marks & MARK_SCENERY) | other->marks;
    if (physics_is_trigger(&game->physics, other)) {
        marks = other->meets & trigger->layer ? marks | trigger->marks : 0;
    }
    return marks & (MARK_MOBILE | MARK_SCENERY) && trigger->layer != 0 &&
           trigger->meets & other->layer && !world_is_within(&game->world, a->object, b->object) &&
           !world_is_within(&game->world, b->object, a->object);
}

/* A mesh that is a trigger holds what is inside it. */
static bool overlap(const Physics *physics, const Body *trigger, const Body *other)
{
    const void *meshes = physics->space.meshes;
    return (trigger->shape == SHAPE_MESH && body_encloses(trigger, meshes, other->center)) ||
           body_touches(other, trigger, meshes);
}

static bool touching(const Physics *physics, const Body *a, const Body *b)
{
    bool first =
        physics_is_trigger(physics, a) &&
        (!physics_is_trigger(physics, b) || (a->shape != b->shape ? a->shape > b->shape : a < b));
    return first ? overlap(physics, a, b) : overlap(physics, b, a);
}

/* For the first body that another enters: by how far along its way, and then by index. */
typedef struct Search {
    Game *game;
    const Body *body;
    Ray way;        /* of no length, for where it is */
    uint64_t after; /* the rank of the last that was found */
    uint64_t rank;
    Body *found;
} Search;

static void cross(void *user, Body *trigger)
{
    const Search *search = user;
    Physics *physics = &search->game->physics;
    uint32_t index = physics_index(physics, search->body);
    if (!(trigger->meets & search->body->layer) ||
        in_contact(physics, index, physics_index(physics, trigger))) {
        return;
    }
    physics_rouse(search->game, trigger);
    if (overlap(physics, trigger, search->body)) {
        Bit bit = bit_in(physics, physics->crossed, index - physics->space.colliders,
                         physics_index(physics, trigger));
        *bit.word |= bit.mask;
        physics_stir(physics, search->body);
    }
}

void contact_cross(Game *game, const Body *body)
{
    const Space *space = &game->physics.space;
    Search search;
    search.game = game;
    search.body = body;
    space_visit(space, 0, space->triggers, COLLISION_ALL_LAYERS, &body->bounds, cross, &search);
}

static int32_t thickness(const Body *body)
{
    return body->shape == SHAPE_MESH
               ? 0
               : fixed_min(fixed_min(body->depth[X], body->depth[Y]), body->depth[Z]);
}

static bool is_another(const void *user, const Body *body)
{
    return body != user;
}

/* How far along its way the body first touches another, or -1. */
static int32_t first_touch(const Search *search, const Body *other)
{
    const Physics *physics = &search->game->physics;
    const Ray *way = &search->way;
    if (way->length == 0) {
        return touching(physics, search->body, other) ? 0 : -1;
    }
    if (other->shape == SHAPE_MESH) {
        const SpaceFilter filter = {COLLISION_ALL_LAYERS, false, true, is_another, other};
        RayHit hit;
        return ray_cast(&physics->space, &filter, way, &hit) ? hit.distance : -1;
    }
    /* In steps too short for the two to pass through each other. */
    int32_t step = fixed_max(way->radius + thickness(other), SHORTEST_STEP);
    Body ghost = *search->body;
    int32_t extent[3];
    vector_between(extent, ghost.center, ghost.bounds.high);
    for (int32_t distance = step / 2; distance < way->length; distance += step) {
        vector_copy(ghost.center, way->origin);
        vector_advance(ghost.center, way->direction, distance);
        body_bound(&ghost, extent);
        if (body_touches(other, &ghost, physics->space.meshes)) {
            return distance;
        }
    }
    return touching(physics, search->body, other) ? way->length : -1;
}

static void consider(void *user, Body *other)
{
    Search *search = user;
    const Physics *physics = &search->game->physics;
    uint32_t index = physics_index(physics, other);
    if (other == search->body || !may_meet(search->game, search->body, other) ||
        in_contact(physics, physics_index(physics, search->body), index)) {
        return;
    }
    physics_rouse(search->game, other);
    int32_t distance = first_touch(search, other);
    uint64_t rank = (uint64_t)distance << 32 | (index + 1);
    if (distance >= 0 && rank > search->after && rank < search->rank) {
        search->rank = rank;
        search->found = other;
    }
}

/* Enters all that the body meets on a way, as long as the scripts leave it where it is. */
static void enter_along(Game *game, Body *body, Search *search, const Box *box)
{
    const Physics *physics = &game->physics;
    const Space *space = &physics->space;
    bool trigger = physics_is_trigger(physics, body);
    int32_t center[3];
    vector_copy(center, body->center);
    search->game = game;
    search->body = body;
    search->after = 0;
    while (body->layer != 0 && vector_equal(center, body->center)) {
        search->rank = UINT64_MAX;
        search->found = NULL;
        space_visit(space, 0, trigger ? space->count : space->triggers,
                    trigger ? body->meets : COLLISION_ALL_LAYERS, box, consider, search);
        if (search->found == NULL) {
            return;
        }
        search->after = search->rank;
        announce(game, body, search->found);
    }
}

static void sweep(Game *game, Body *body)
{
    const int32_t *from = physics_presence(&game->world, physics_member(&game->world, body))->from;
    int32_t back[3];
    vector_between(back, body->center, from);
    body->marks &= (uint16_t)~MARK_SWEEPS;
    if (vector_span(back) <= thickness(body) || vector_span(back) > LONGEST_SWEEP) {
        return;
    }
    Box box = body->bounds;
    box_sweep(&box, back);
    Search search;
    search.way.length = fixed_length(back);
    search.way.radius = thickness(body);
    vector_copy(search.way.origin, from);
    vector_between(search.way.direction, from, body->center);
    fixed_normalize(search.way.direction);
    enter_along(game, body, &search, &box);
}

/* Enters the triggers that a character has gone right through. */
static void enter_crossed(Game *game, Body *body)
{
    Physics *physics = &game->physics;
    const Space *space = &physics->space;
    uint32_t index = physics_index(physics, body);
    uint32_t generation = game->world.objects[body->object].generation;
    for (uint32_t i = 0; i < space->triggers; i++) {
        Bit bit = bit_in(physics, physics->crossed, index - space->colliders, i);
        Body *trigger = &space->bodies[i];
        if (*bit.word == 0) {
            i |= 31;
        } else if (*bit.word & bit.mask) {
            *bit.word ^= bit.mask;
            physics_rouse(game, trigger);
            if (game->world.objects[body->object].generation == generation &&
                may_meet(game, body, trigger) && !in_contact(physics, index, i) &&
                !touching(physics, body, trigger)) {
                announce(game, body, trigger);
            }
        }
    }
}

static void leave(Game *game, Body *body)
{
    const Physics *physics = &game->physics;
    uint32_t end = physics->space.count;
    for (uint32_t left = body->contacts; left > 0; left--) {
        Body *other = last_contact(physics, body, end);
        if (other == NULL) {
            return;
        }
        end = physics_index(physics, other);
        if (!may_meet(game, body, other) || !touching(physics, body, other)) {
            announce(game, body, other);
        }
    }
}

static void look_for_company(void *user, Body *other)
{
    Search *search = user;
    if (other != search->body && may_meet(search->game, search->body, other)) {
        search->found = other;
    }
}

static void try_dozing(Game *game, Body *body)
{
    Space *space = &game->physics.space;
    const Box roomy = physics_roomy_bounds(game, body);
    Search search = {.game = game, .body = body};
    space_visit(space, 0, space->count, body->meets, &roomy, look_for_company, &search);
    if (search.found == NULL) {
        body->marks |= MARK_DOZES;
        body->bounds = roomy;
        space_moved(space, body);
    }
}

static void examine(Game *game, Body *body)
{
    physics_rouse(game, body);
    if (body->shape == SHAPE_CHARACTER) {
        body->marks &= (uint16_t)~MARK_UNSEEN;
        enter_crossed(game, body);
    } else if (body->marks & MARK_SWEEPS) {
        sweep(game, body);
    }
    leave(game, body);
    Search search;
    search.way.length = 0;
    enter_along(game, body, &search, &body->bounds);
    if ((body->marks & (MARK_FIDGETS | MARK_MOBILE | MARK_SCENERY)) == MARK_FIDGETS &&
        body->contacts == 0 && body->shape != SHAPE_MESH && body->layer != 0) {
        try_dozing(game, body);
    }
    body->marks &= (uint16_t)~MARK_FIDGETS;
}

void contact_update(Game *game)
{
    Physics *physics = &game->physics;
    const Space *space = &physics->space;
    /* An object that has just become active must be listening. */
    if (game->scripts.activity_changed && space->triggers > 0) {
        scripts_start(game);
        physics_track(game);
    }
    for (uint32_t word = 0; word < space_words(space->count) && space->triggers > 0; word++) {
        uint32_t bits = physics->stirred[word];
        physics->stirred[word] = 0;
        for (Body *body = &space->bodies[word * 32]; bits != 0; body++, bits >>= 1) {
            if (bits % 2 != 0) {
                examine(game, body);
            }
        }
    }
}
