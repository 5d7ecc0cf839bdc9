#include "engine/lua/binding.h"
#include "vm/guard.h"

static int push_object(lua_State *lua, const Object *object)
{
    if (object == NULL) {
        lua_pushnil(lua);
    } else {
        lua_pushinteger(lua, binding_id(binding_game(lua), object));
    }
    return 1;
}

static int find(lua_State *lua)
{
    World *world = &binding_game(lua)->world;
    guard_spend(lua, world->count);
    return push_object(lua, world_find(world, luaL_checkstring(lua, 1)));
}

static int get_name(lua_State *lua)
{
    lua_pushstring(lua, world_name(&binding_game(lua)->world, binding_object(lua, 1)));
    return 1;
}

static int set_active(lua_State *lua)
{
    Game *game = binding_game(lua);
    world_set_active(&game->world, binding_object(lua, 1), binding_boolean(lua, 2));
    game->scripts.activity_changed = true;
    return 0;
}

static int is_active(lua_State *lua)
{
    lua_pushboolean(lua, !(binding_object(lua, 1)->flags & OBJECT_HIDDEN));
    return 1;
}

static const Binding functions[] = {
    BINDING("Find", find, "name: string -> id: Id?",
            "The first object of that name, active or not, or nil."),
    BINDING("GetName", get_name, "id: Id -> name: string", "The object's name."),
    BINDING("SetActive", set_active, "id: Id, on: boolean",
            "An inactive object and all below it are not drawn, heard or updated. A script starts "
            "when its object is first active."),
    BINDING("IsActive", is_active, "id: Id -> active: boolean",
            "Whether the object and all above it are active."),
    {0},
};

const BindingTable binding_game_object = {
    "GameObject", functions, NULL,
    BINDING_HELP("Objects are known by ids, which last until the next scene loads.")};
