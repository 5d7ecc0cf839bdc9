#include "engine/lua/binding.h"
#include "engine/physics/ray.h"
#include "engine/physics/track.h"
#include "vm/guard.h"

enum {
    TRIGGERS = COLLISION_ALL_LAYERS + 1,
    /* Across the whole world, from corner to corner. */
    LONGEST = 4 * LIMIT_POSITION * FIXED_ONE,
    /* In Lua instructions. */
    WORK_PER_QUERY = 200,
};

/* Anything beyond LONGEST, math.huge too, is that. */
static int32_t check_length(lua_State *lua, int argument)
{
    lua_Number number = luaL_checknumber(lua, argument);
    int32_t length = LONGEST;
    bool fits = fixed_from_float(number, FIXED_SHIFT, &length);
    luaL_argcheck(lua, fits ? length >= 0 : number > 0, argument, "it must be 0 or more");
    return fixed_min(length, LONGEST);
}

/* Takes any length, however short, by the numbers' own exponents. Returns false for none. */
static bool check_direction(lua_State *lua, int argument, int32_t direction[3])
{
    int exponent = 0;
    float numbers[3];
    for (int axis = 0; axis < 3; axis++) {
        numbers[axis] = luaL_checknumber(lua, argument + axis);
        uint32_t magnitude = float_magnitude(numbers[axis]);
        luaL_argcheck(lua, magnitude < FLOAT_INFINITY, argument + axis,
                      "it is not a finite number");
        exponent = fixed_max(exponent, (int)(magnitude >> FLOAT_MANTISSA_BITS));
    }
    if (exponent < 2 * WIDE_SHIFT) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        fixed_from_float(numbers[axis], WIDE_SHIFT + FLOAT_EXPONENT_BIAS - exponent,
                         &direction[axis]);
    }
    fixed_normalize(direction);
    return true;
}

static uint32_t check_mask(lua_State *lua, int argument)
{
    lua_Integer mask = luaL_checkinteger(lua, argument);
    luaL_argcheck(lua, mask >= 0 ? mask < 2 * TRIGGERS : mask >= -2 * TRIGGERS, argument,
                  "it must be layers, such as Physics.DEFAULT | Physics.ENEMY");
    /* ~Physics.PLAYER is all other layers, and says nothing of triggers. */
    return (uint32_t)(mask < 0 ? mask & COLLISION_ALL_LAYERS : mask);
}

typedef struct Query {
    lua_State *lua;
    Game *game;
    SpaceFilter filter;
    uint32_t ignored;
    MonitorStage stage; /* to go back to */
    Body shape;
} Query;

static bool is_ignored(const void *user, const Body *body)
{
    const Query *query = user;
    return query->ignored != SCENE_NONE &&
           world_is_within(&query->game->world, body->object, query->ignored);
}

/* Reads the mask and the object to ignore, from `argument` on. */
static void begin(Query *query, lua_State *lua, int argument)
{
    Game *game = binding_game(lua);
    uint32_t mask =
        lua_isnoneornil(lua, argument) ? COLLISION_ALL_LAYERS : check_mask(lua, argument);
    query->lua = lua;
    query->game = game;
    query->filter = (SpaceFilter){mask == TRIGGERS ? COLLISION_ALL_LAYERS : mask, true,
                                  mask >= TRIGGERS, is_ignored, query};
    query->ignored = lua_isnoneornil(lua, argument + 1)
                         ? SCENE_NONE
                         : world_index(&game->world, binding_object(lua, argument + 1));
    guard_spend(lua, WORK_PER_QUERY);
    query->stage = profiler_enter(game, STAGE_PHYSICS);
    physics_track(game);
    for (uint32_t i = 0; i < game->physics.space.triggers && query->filter.triggers; i++) {
        physics_rouse(game, &game->physics.space.bodies[i]);
    }
}

static void end(const Query *query)
{
    profiler_enter(query->game, query->stage);
}

/* The direction is at `argument`. */
static int cast(lua_State *lua, int32_t radius, int argument)
{
    Ray ray = {.radius = radius};
    binding_vector(lua, 1, FIXED_SHIFT, ray.origin);
    bool aimed = check_direction(lua, argument, ray.direction);
    ray.length = lua_isnoneornil(lua, argument + 3) ? LONGEST : check_length(lua, argument + 3);
    Query query;
    RayHit hit;
    begin(&query, lua, argument + 4);
    bool found = aimed && ray_cast(&query.game->physics.space, &query.filter, &ray, &hit);
    end(&query);
    if (!found) {
        return binding_push_object(lua, NULL);
    }
    binding_push_object(lua, &query.game->world.objects[hit.body->object]);
    binding_push_fixed(lua, hit.distance, FIXED_SHIFT);
    return 2 + binding_push_vector(lua, hit.normal, FIXED_SHIFT);
}

static int raycast(lua_State *lua)
{
    return cast(lua, 0, 4);
}

static int sphere_cast(lua_State *lua)
{
    return cast(lua, check_length(lua, 4), 5);
}

static bool is_found(const Query *query, const Body *body)
{
    const Physics *physics = &query->game->physics;
    const void *meshes = physics->space.meshes;
    bool trigger = physics_is_trigger(physics, body);
    return body->layer & query->filter.layers && (query->filter.triggers || !trigger) &&
           !is_ignored(query, body) &&
           (body_touches(body, &query->shape, meshes) ||
            (trigger && body->shape == SHAPE_MESH &&
             body_encloses(body, meshes, query->shape.center)));
}

static void collect(void *user, Body *body)
{
    const Query *query = user;
    const Physics *physics = &query->game->physics;
    uint32_t twin = body->shape == SHAPE_CHARACTER ? physics->slots[body->object].collider : 0;
    if (is_found(query, body) &&
        (twin == 0 || !is_found(query, &physics->space.bodies[twin - 1]))) {
        binding_push_object(query->lua, &query->game->world.objects[body->object]);
        lua_rawseti(query->lua, -2, (lua_Integer)lua_rawlen(query->lua, -2) + 1);
    }
}

/* The mask is at `argument`. */
static int overlap(lua_State *lua, ColliderShape shape, const int32_t extent[3], int argument)
{
    Query query;
    int32_t center[3];
    binding_vector(lua, 1, FIXED_SHIFT, center);
    body_make(&query.shape, shape, center, extent);
    lua_settop(lua, argument + 1);
    lua_newtable(lua);
    begin(&query, lua, argument);
    const Space *space = &query.game->physics.space;
    space_visit(space, 0, space->count, query.filter.layers, &query.shape.bounds, collect, &query);
    end(&query);
    return 1;
}

static int overlap_sphere(lua_State *lua)
{
    int32_t radius = check_length(lua, 4);
    return overlap(lua, SHAPE_SPHERE, (const int32_t[3]){radius, radius, radius}, 5);
}

static int overlap_box(lua_State *lua)
{
    int32_t extent[3];
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] = check_length(lua, 4 + axis) / 2;
    }
    return overlap(lua, SHAPE_BOX, extent, 7);
}

/* Of the object's character and its collider, which the caller may change. If it has only one, both
 * are that. */
static void check_presences(lua_State *lua, Presence *presences[2])
{
    World *world = &binding_game(lua)->world;
    Object *object = binding_object(lua, 1);
    const Member *collider = world_member(world, object, COMPONENT_COLLIDER);
    const Member *character = world_member(world, object, COMPONENT_CHARACTER);
    if (character == NULL) {
        character = binding_member(lua, 1, COMPONENT_COLLIDER, "Collider or CharacterController");
    }
    presences[0] = physics_presence(world, character);
    presences[1] = collider != NULL ? physics_presence(world, collider) : presences[0];
    world_changed(world, object, OBJECT_MOVED);
}

static int set_enabled(lua_State *lua)
{
    Presence *presences[2];
    check_presences(lua, presences);
    presences[0]->off = presences[1]->off = !binding_boolean(lua, 2);
    return 0;
}

static int is_enabled(lua_State *lua)
{
    Presence *presences[2];
    check_presences(lua, presences);
    lua_pushboolean(lua, !presences[0]->off);
    return 1;
}

static int set_layer(lua_State *lua)
{
    Presence *presences[2];
    check_presences(lua, presences);
    lua_Integer layer = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, layer > 0 && layer < TRIGGERS && (layer & (layer - 1)) == 0, 2,
                  "it must be one layer, such as Physics.ENEMY");
    presences[0]->layer = presences[1]->layer = (uint8_t)layer;
    return 0;
}

static int get_layer(lua_State *lua)
{
    Presence *presences[2];
    check_presences(lua, presences);
    lua_pushinteger(lua, presences[0]->layer);
    return 1;
}

static int set_mask(lua_State *lua)
{
    Presence *presences[2];
    check_presences(lua, presences);
    presences[0]->meets = presences[1]->meets = (uint8_t)check_mask(lua, 2);
    return 0;
}

static int teleport(lua_State *lua)
{
    Game *game = binding_game(lua);
    Object *object = binding_movable(lua, 1);
    int32_t place[3];
    binding_vector(lua, 2, FIXED_SHIFT, place);
    world_move_to(&game->world, object, place);
    physics_jump(game, object);
    physics_track(game);
    return 0;
}

#define PLACE "x: number, y: number, z: number"
#define FILTER "mask?: integer, ignore?: Id"
#define CAST                                                                                       \
    "dx: number, dy: number, dz: number, maxDistance?: number, " FILTER                            \
    " -> id: Id?, distance: number, nx: number, ny: number, nz: number"

static const Binding functions[] = {
    BINDING(
        "Raycast", raycast, PLACE ", " CAST,
        "The first thing along a ray, its distance and the normal there; or nil. The direction "
        "may have any length. A ray passes out of a box, sphere or character that it starts in."),
    BINDING("SphereCast", sphere_cast, PLACE ", radius: number, " CAST,
            "The same for a ball. The distance is how far its centre gets."),
    BINDING("OverlapSphere", overlap_sphere, PLACE ", radius: number, " FILTER " -> ids: Id[]",
            "All that a ball touches."),
    BINDING("OverlapBox", overlap_box,
            PLACE ", width: number, height: number, depth: number, " FILTER " -> ids: Id[]",
            "All that a box touches, which is centred on the place and not turned."),
    BINDING("SetEnabled", set_enabled, "id: Id, on: boolean",
            "Turns the object's collider and character controller on or off. A character that is "
            "off moves through everything."),
    BINDING("IsEnabled", is_enabled, "id: Id -> on: boolean", "Whether they are on."),
    BINDING("SetLayer", set_layer, "id: Id, layer: integer", "Puts them on another layer."),
    BINDING("GetLayer", get_layer, "id: Id -> layer: integer", "Such as `Physics.ENEMY`."),
    BINDING("SetMask", set_mask, "id: Id, mask: integer", "Changes the layers that they meet."),
    BINDING("Teleport", teleport, "id: Id, " PLACE,
            "Puts an object at a place in the world. Its colliders set off, carry and push nothing "
            "on the way."),
    {0},
};

/* In the order of COLLISION_LAYERS. */
static const BindingConstant constants[] = {
    {"DEFAULT", 1 << 0},
    {"PLAYER", 1 << 1},
    {"ENEMY", 1 << 2},
    {"ITEM", 1 << 3},
    {"SHOT", 1 << 4},
    {"PROP", 1 << 5},
    {"WATER", 1 << 6},
    {"BARRIER", 1 << 7},
    {"ALL", COLLISION_ALL_LAYERS},
    {"TRIGGERS", TRIGGERS},
    {0},
};

const BindingTable binding_physics = {
    "Physics", functions, constants,
    BINDING_HELP("Places and directions are the world's. A `mask` is layers joined with `|`, by "
                 "default all; a query finds triggers only if it includes `Physics.TRIGGERS`. A "
                 "query passes over `ignore` and all below it.")};
