#include "engine/physics/character.h"

#include "engine/lua/binding.h"
#include "vm/guard.h"

/* In Lua instructions. */
enum { WORK_PER_STRIDE = 40 };

static const Member *check_character(lua_State *lua)
{
    return binding_member(lua, 1, COMPONENT_CHARACTER, "CharacterController");
}

static const Footing *footing_of(const World *world, const Member *member)
{
    return &((const CharacterState *)member_state(world, member))->footing;
}

static const Footing *check_footing(lua_State *lua)
{
    Game *game = binding_game(lua);
    const Member *member = check_character(lua);
    MonitorStage stage = profiler_enter(game, STAGE_PHYSICS);
    physics_track(game);
    profiler_enter(game, stage);
    return footing_of(&game->world, member);
}

static int move(lua_State *lua)
{
    Game *game = binding_game(lua);
    const Member *member = check_character(lua);
    int32_t motion[3];
    binding_movable(lua, 1);
    binding_vector(lua, 2, FIXED_SHIFT, motion);
    MonitorStage stage = profiler_enter(game, STAGE_PHYSICS);
    game->physics.strides = 0;
    character_move(game, member, motion);
    profiler_enter(game, stage);
    guard_spend(lua, WORK_PER_STRIDE * game->physics.strides);
    lua_pushboolean(lua, footing_of(&game->world, member)->touches & WALK_GROUND);
    return 1;
}

static int is_grounded(lua_State *lua)
{
    lua_pushboolean(lua, check_footing(lua)->touches & WALK_GROUND);
    return 1;
}

/* `number` is as a Footing has it. `normal` may be NULL. */
static int push_touch(lua_State *lua, uint32_t number, const int32_t normal[3])
{
    const Game *game = binding_game(lua);
    if (number == 0) {
        return binding_push_object(lua, NULL);
    }
    binding_push_object(lua, &game->world.objects[game->physics.space.bodies[number - 1].object]);
    return normal != NULL ? 1 + binding_push_vector(lua, normal, FIXED_SHIFT) : 1;
}

static int get_ground(lua_State *lua)
{
    const Footing *footing = check_footing(lua);
    const Body *bodies = binding_game(lua)->physics.space.bodies;
    int32_t normal[3];
    /* A mesh can be stood on from behind. */
    for (int axis = 0; axis < 3; axis++) {
        normal[axis] = footing->ground_normal[axis] * (footing->ground_normal[Y] < 0 ? -1 : 1);
    }
    if (footing->ground != 0 && bodies[footing->ground - 1].shape == SHAPE_SPHERE) {
        vector_between(normal, bodies[footing->ground - 1].center, footing->position);
        fixed_normalize(normal);
    }
    return push_touch(lua, footing->ground, normal);
}

static int get_wall(lua_State *lua)
{
    const Footing *footing = check_footing(lua);
    return push_touch(lua, footing->wall, footing->wall_normal);
}

static int get_ceiling(lua_State *lua)
{
    return push_touch(lua, check_footing(lua)->ceiling, NULL);
}

#define TOUCH "id: Id -> other: Id?, nx: number, ny: number, nz: number"

static const Binding functions[] = {
    BINDING("Move", move, "id: Id, dx: number, dy: number, dz: number -> grounded: boolean",
            "Moves by so many metres in the world, as far as there is room. Gravity is the "
            "script's: it belongs in `dy`."),
    BINDING("IsGrounded", is_grounded, "id: Id -> grounded: boolean",
            "Whether the last move ended on ground that is no steeper than the slope limit."),
    BINDING("GetGround", get_ground, TOUCH, "What it stands on and the normal there, or nil."),
    BINDING("GetWall", get_wall, TOUCH,
            "What the last move met at the side and the level direction away from it, or nil."),
    BINDING("GetCeiling", get_ceiling, "id: Id -> other: Id?",
            "What the last move met overhead, or nil."),
    {0},
};

const BindingTable binding_character = {
    "Character", functions, NULL,
    BINDING_HELP("For objects that have a CharacterController. `Transform.SetPosition` puts one "
                 "somewhere else, with no collision on the way.")};
