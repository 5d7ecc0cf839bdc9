#include <string.h>

#include "engine/hierarchy.h"
#include "engine/lua/plain.h"

enum { TURN = 360 * FIXED_ONE };

/* The three vectors of an object, by their offsets in it. */
typedef enum Vector {
    POSITION = offsetof(Object, position),
    ROTATION = offsetof(Object, rotation),
    SCALE = offsetof(Object, scale),
} Vector;

static int32_t *vector_of(Object *object, Vector vector)
{
    return (int32_t *)(void *)((char *)object + vector);
}

static __attribute__((cold, noinline)) int get_checked(lua_State *lua, Vector vector, int shift)
{
    return binding_push_vector(lua, vector_of(binding_object(lua, 1), vector), shift);
}

BESIDE_INTERPRETER static int get(lua_State *lua, Vector vector, int shift)
{
    Object *object = plain_object(lua, stack_argument(lua, 1));
    return object != NULL ? binding_push_vector(lua, vector_of(object, vector), shift)
                          : get_checked(lua, vector, shift);
}

/* An angle that keeps growing is as good as any other. */
static int32_t check_angle(lua_State *lua, int argument)
{
    int32_t angle = 0;
    if (!fixed_from_float(luaL_checknumber(lua, argument), FIXED_SHIFT, &angle)) {
        lua_pushvalue(lua, argument);
        lua_pushinteger(lua, 360);
        lua_arith(lua, LUA_OPMOD);
        lua_replace(lua, argument);
        angle = binding_fixed(lua, argument, FIXED_SHIFT);
    }
    return fixed_abs(angle) > TURN ? angle % TURN : angle;
}

/* Nothing changes unless all three arguments are good. */
static __attribute__((cold, noinline)) int set_checked(lua_State *lua, Vector vector, int shift,
                                                       uint32_t change)
{
    Object *object = binding_movable(lua, 1);
    int32_t values[3];
    for (int axis = 0; axis < 3; axis++) {
        values[axis] =
            vector == ROTATION ? check_angle(lua, 2 + axis) : binding_fixed(lua, 2 + axis, shift);
    }
    memcpy(vector_of(object, vector), values, sizeof values);
    world_changed(&binding_game(lua)->world, object, change);
    return 0;
}

static __attribute__((noinline)) int change_family(World *world, Object *object, uint32_t change)
{
    world_changed(world, object, change);
    return 0;
}

/* The usual case of set_checked, which calls nothing and so has no registers to save. */
BESIDE_INTERPRETER static int set(lua_State *lua, Vector vector, int shift, uint32_t change)
{
    World *world = &binding_game(lua)->world;
    const TValue *arguments = stack_arguments(lua, 4);
    Object *object = arguments != NULL ? plain_object(lua, arguments) : NULL;
    if (object == NULL || object->flags & SCENE_OBJECT_STATIC) {
        return set_checked(lua, vector, shift, change);
    }
    int32_t x = 0, y = 0, z = 0;
    for (const TValue *number = arguments + 1; number != arguments + 4; number++) {
        x = y;
        y = z;
        if (!plain_fixed(number, shift, &z)) {
            return set_checked(lua, vector, shift, change);
        }
        if (__builtin_expect(vector == ROTATION, 0) && fixed_abs(z) > TURN) {
            z %= TURN;
        }
    }
    int32_t *target = vector_of(object, vector);
    target[0] = x;
    target[1] = y;
    target[2] = z;
    if (object->child != SCENE_NONE) {
        return change_family(world, object, change);
    }
    hierarchy_note_index(world, (uint16_t)(arguments->value_.i - 1));
    object->flags |= change | OBJECT_MOVED;
    return 0;
}

BESIDE_INTERPRETER static int get_position(lua_State *lua)
{
    return get(lua, POSITION, FIXED_SHIFT);
}

BESIDE_INTERPRETER static int set_position(lua_State *lua)
{
    return set(lua, POSITION, FIXED_SHIFT, OBJECT_MOVED);
}

static int get_rotation(lua_State *lua)
{
    return get(lua, ROTATION, FIXED_SHIFT);
}

static int set_rotation(lua_State *lua)
{
    return set(lua, ROTATION, FIXED_SHIFT, OBJECT_TURNED);
}

static int get_scale(lua_State *lua)
{
    return get(lua, SCALE, WIDE_SHIFT);
}

static int set_scale(lua_State *lua)
{
    return set(lua, SCALE, WIDE_SHIFT, OBJECT_TURNED);
}

static const Placement *check_placement(lua_State *lua, int argument)
{
    return world_placement(&binding_game(lua)->world, binding_object(lua, argument));
}

static int get_world_position(lua_State *lua)
{
    return binding_push_vector(lua, check_placement(lua, 1)->origin, FIXED_SHIFT);
}

static int get_forward(lua_State *lua)
{
    const int16_t *back = check_placement(lua, 1)->axes[2];
    return binding_push_vector(lua, (const int32_t[3]){-back[0], -back[1], -back[2]}, FIXED_SHIFT);
}

static int look_at(lua_State *lua)
{
    Object *object = binding_movable(lua, 1);
    int32_t target[3];
    if (lua_gettop(lua) == 2) {
        memcpy(target, check_placement(lua, 2)->origin, sizeof target);
    } else {
        binding_vector(lua, 2, FIXED_SHIFT, target);
    }
    world_look_at(&binding_game(lua)->world, object, target);
    return 0;
}

static int get_parent(lua_State *lua)
{
    const Object *object = binding_object(lua, 1);
    const Object *objects = binding_game(lua)->world.objects;
    return binding_push_object(lua, object->parent != SCENE_NONE ? &objects[object->parent] : NULL);
}

static int set_parent(lua_State *lua)
{
    Game *game = binding_game(lua);
    Object *object = binding_movable(lua, 1);
    luaL_checkany(lua, 2);
    Object *parent = lua_isnil(lua, 2) ? NULL : binding_object(lua, 2);
    luaL_argcheck(lua, world_set_parent(&game->world, object, parent), 2,
                  "it is the object itself or lies below it, or the hierarchy would be too deep");
    game->scripts.activity_changed = true;
    return 0;
}

#define XYZ "x: number, y: number, z: number"

static const Binding functions[] = {
    BINDING("GetPosition", get_position, "id: Id -> " XYZ, "In metres."),
    BINDING("SetPosition", set_position, "id: Id, " XYZ, "Rounds to 1/4096 m."),
    BINDING("GetRotation", get_rotation, "id: Id -> " XYZ,
            "In degrees, applied about Z, then X, then Y."),
    BINDING("SetRotation", set_rotation, "id: Id, " XYZ, "Whole turns beyond 360 are dropped."),
    BINDING("GetScale", get_scale, "id: Id -> " XYZ, "Along the object's own axes."),
    BINDING("SetScale", set_scale, "id: Id, " XYZ, "A negative scale mirrors."),
    BINDING("GetWorldPosition", get_world_position, "id: Id -> " XYZ,
            "Where the object is in the world, whatever its parents."),
    BINDING("GetForward", get_forward, "id: Id -> " XYZ,
            "The direction of the object's -Z in the world, of length 1."),
    BINDING("LookAt", look_at, "id: Id, x: number|Id, y?: number, z?: number",
            "Turns the object's -Z, the way that cameras and lights face, to a place in the world "
            "or to another object."),
    BINDING("GetParent", get_parent, "id: Id -> parent: Id?", "nil if the object has none."),
    BINDING("SetParent", set_parent, "id: Id, parent: Id?",
            "Moves the object to another parent, or with nil to none. It stays where it is in the "
            "world."),
    {0},
};

const BindingTable binding_transform = {
    "Transform", functions, NULL,
    BINDING_HELP("Position, rotation and scale are relative to the object's parent.")};
