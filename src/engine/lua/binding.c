#include "engine/lua/binding.h"

const BindingTable *const binding_tables[] = {
    &binding_globals, &binding_log,   &binding_scene, &binding_game_object, &binding_transform,
    &binding_input,   &binding_audio, &binding_music, &binding_save_data,   NULL,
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

Object *binding_object(lua_State *lua, int argument)
{
    World *world = &binding_game(lua)->world;
    int is_integer = 0;
    uint32_t index = (uint32_t)lua_tointegerx(lua, argument, &is_integer) - 1;
    if (!is_integer) {
        luaL_typeerror(lua, argument, "an object's id");
    }
    luaL_argcheck(lua, index < world->count, argument, "no object has this id");
    return &world->objects[index];
}

bool binding_boolean(lua_State *lua, int argument)
{
    luaL_checktype(lua, argument, LUA_TBOOLEAN);
    return lua_toboolean(lua, argument);
}

int32_t binding_fixed(lua_State *lua, int argument, int shift)
{
    int32_t value = 0;
    if (!fixed_from_float(luaL_checknumber(lua, argument), shift, &value)) {
        luaL_argerror(
            lua, argument,
            lua_pushfstring(lua, "%s is out of range", luaL_tolstring(lua, argument, NULL)));
    }
    return value;
}

void binding_vector(lua_State *lua, int argument, int shift, int32_t vector[3])
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = binding_fixed(lua, argument + axis, shift);
    }
}

int binding_push_vector(lua_State *lua, const int32_t vector[3], int shift)
{
    for (int axis = 0; axis < 3; axis++) {
        binding_push_fixed(lua, vector[axis], shift);
    }
    return 3;
}
