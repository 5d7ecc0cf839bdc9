#include "engine/lua/binding.h"

#include "engine/lua/plain.h"

const BindingTable *const binding_tables[] = {
    &binding_globals,     &binding_log,       &binding_scene,
    &binding_game_object, &binding_transform, &binding_script,
    &binding_time,        &binding_input,     &binding_audio,
    &binding_music,       &binding_save_data, &binding_physics,
    &binding_character,   &binding_camera,    &binding_animator,
    &binding_effects,     &binding_renderer,  &binding_ui,
    &binding_sprite,      &binding_profiler,  NULL,
};

void binding_open(lua_State *lua)
{
    for (const BindingTable *const *entry = binding_tables; *entry != NULL; entry++) {
        const BindingTable *table = *entry;
        if (table->name == NULL) {
            lua_pushglobaltable(lua);
        } else {
            lua_newtable(lua);
            lua_pushvalue(lua, -1);
            lua_setglobal(lua, table->name);
        }
        for (const Binding *binding = table->functions; binding->name != NULL; binding++) {
            lua_pushcfunction(lua, binding->function);
            lua_setfield(lua, -2, binding->name);
        }
        for (const BindingConstant *constant = table->constants;
             constant != NULL && constant->name != NULL; constant++) {
            lua_pushinteger(lua, constant->value);
            lua_setfield(lua, -2, constant->name);
        }
        lua_pop(lua, 1);
    }
}

int binding_push_object(lua_State *lua, const Object *object)
{
    if (object == NULL) {
        lua_pushnil(lua);
    } else {
        lua_pushinteger(lua, world_id(&binding_game(lua)->world, object));
    }
    return 1;
}

static __attribute__((cold, noinline)) Object *check_object(lua_State *lua, int argument)
{
    const World *world = &binding_game(lua)->world;
    int is_integer = 0;
    lua_Integer id = lua_tointegerx(lua, argument, &is_integer);
    Object *object = world_object(world, id);
    if (object != NULL) {
        return object;
    }
    if (!is_integer) {
        luaL_typeerror(lua, argument, "an object's id");
    }
    uint32_t index = ((uint32_t)id & 0xFFFF) - 1;
    bool existed = id > 0 && index < world->count && id >> 16 < world->objects[index].generation;
    luaL_argerror(lua, argument,
                  existed ? lua_pushfstring(lua, "the object \"%s\" has been destroyed",
                                            world_name(world, &world->objects[index]))
                          : "no object has this id");
    __builtin_unreachable();
}

Object *binding_object(lua_State *lua, int argument)
{
    Object *object = plain_object(lua, stack_argument(lua, argument));
    return object != NULL ? object : check_object(lua, argument);
}

Object *binding_movable(lua_State *lua, int argument)
{
    Object *object = binding_object(lua, argument);
    if (object->flags & SCENE_OBJECT_STATIC) {
        luaL_error(
            lua,
            "\"%s\" is static, or something below it is; turn that off in the scene to move it",
            world_name(&binding_game(lua)->world, object));
    }
    return object;
}

const Member *binding_member(lua_State *lua, int argument, Component kind, const char *name)
{
    const World *world = &binding_game(lua)->world;
    const Object *object = binding_object(lua, argument);
    const Member *member = world_member(world, object, kind);
    if (member == NULL) {
        luaL_error(lua, "\"%s\" has no %s; add one to it in the scene", world_name(world, object),
                   name);
    }
    return member;
}

bool binding_boolean(lua_State *lua, int argument)
{
    luaL_checktype(lua, argument, LUA_TBOOLEAN);
    return lua_toboolean(lua, argument);
}

static __attribute__((cold, noinline)) int32_t check_fixed(lua_State *lua, int argument, int shift)
{
    int32_t value = 0;
    if (!fixed_from_float(luaL_checknumber(lua, argument), shift, &value)) {
        luaL_argerror(
            lua, argument,
            lua_pushfstring(lua, "%s is out of range", luaL_tolstring(lua, argument, NULL)));
    }
    return value;
}

int32_t binding_fixed(lua_State *lua, int argument, int shift)
{
    int32_t value = 0;
    return plain_fixed(stack_argument(lua, argument), shift, &value)
               ? value
               : check_fixed(lua, argument, shift);
}

bool binding_optional_boolean(lua_State *lua, int argument, bool otherwise)
{
    return lua_isnoneornil(lua, argument) ? otherwise : binding_boolean(lua, argument);
}

int32_t binding_optional_fixed(lua_State *lua, int argument, int32_t otherwise)
{
    return lua_isnoneornil(lua, argument) ? otherwise : binding_fixed(lua, argument, FIXED_SHIFT);
}

void binding_vector(lua_State *lua, int argument, int shift, int32_t vector[3])
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = binding_fixed(lua, argument + axis, shift);
    }
}

void binding_push_fixed(lua_State *lua, int32_t value, int shift)
{
    setfltvalue(s2v(stack_push(lua, 1)), fixed_to_float(value, shift));
}

BESIDE_INTERPRETER int binding_push_vector(lua_State *lua, const int32_t vector[3], int shift)
{
    StkId slot = stack_push(lua, 3);
    for (const int32_t *value = vector; value != vector + 3; value++, slot++) {
        setfltvalue(s2v(slot), fixed_to_float(*value, shift));
    }
    return 3;
}
