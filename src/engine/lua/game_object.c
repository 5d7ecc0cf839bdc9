#include "engine/lua/binding.h"
#include "format/name.h"
#include "format/path.h"
#include "vm/guard.h"

/* In Lua instructions, for each object or global that a search looks at. */
enum { WORK_PER_OBJECT = 2, WORK_PER_GLOBAL = 8 };

static World *searched_world(lua_State *lua)
{
    World *world = &binding_game(lua)->world;
    guard_spend(lua, WORK_PER_OBJECT * world->count);
    return world;
}

static int find(lua_State *lua)
{
    const Object *near = lua_isnoneornil(lua, 2) ? NULL : binding_object(lua, 2);
    return binding_push_object(lua,
                               world_find(searched_world(lua), luaL_checkstring(lua, 1), near));
}

static int find_with_tag(lua_State *lua)
{
    const World *world = searched_world(lua);
    const char *tag = luaL_checkstring(lua, 1);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (const Object *object = world->objects; object < world->objects + world->count; object++) {
        if (!(object->flags & OBJECT_HIDDEN) && world_has_tag(world, object, tag)) {
            binding_push_object(lua, object);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int has_tag(lua_State *lua)
{
    const Object *object = binding_object(lua, 1);
    lua_pushboolean(lua,
                    world_has_tag(&binding_game(lua)->world, object, luaL_checkstring(lua, 2)));
    return 1;
}

static int exists(lua_State *lua)
{
    lua_pushboolean(lua,
                    world_object(&binding_game(lua)->world, luaL_optinteger(lua, 1, 0)) != NULL);
    return 1;
}

static int get_name(lua_State *lua)
{
    lua_pushstring(lua, world_name(&binding_game(lua)->world, binding_object(lua, 1)));
    return 1;
}

static int set_active(lua_State *lua)
{
    Game *game = binding_game(lua);
    Object *object = binding_object(lua, 1);
    uint32_t before = object->flags;
    world_set_active(&game->world, object, binding_boolean(lua, 2));
    game->scripts.activity_changed |= object->flags != before;
    return 0;
}

static int is_active(lua_State *lua)
{
    lua_pushboolean(lua, !(binding_object(lua, 1)->flags & OBJECT_HIDDEN));
    return 1;
}

static uint32_t check_prefab(lua_State *lua, const World *world)
{
    const char *name = luaL_checkstring(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_PREFABS);
    lua_pushvalue(lua, 1);
    int32_t index = lua_rawget(lua, -2) != LUA_TNIL ? lua_tointeger(lua, -1) : -1;
    if (index < 0) {
        index = path_find(world->scene, world_prefab(world, 0), world->scene->prefabs.count,
                          sizeof(ScenePrefab), name);
        if (index < 0) {
            luaL_error(lua, "the prefab \"%s\" " SCRIPTS_NOT_IN_SCENE, name);
        }
        lua_pushinteger(lua, index);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 2);
    return (uint32_t)index;
}

static int spawn(lua_State *lua)
{
    Game *game = binding_game(lua);
    World *world = searched_world(lua);
    uint32_t index = check_prefab(lua, world);
    const ScenePrefab *prefab = world_prefab(world, index);
    int32_t position[3];
    binding_vector(lua, 2, FIXED_SHIFT, position);
    Object *root = world_spawn(world, index);
    binding_push_object(lua, root);
    if (root == NULL) {
        uint32_t bit = 1U << index % 32;
        if (!(game->scripts.pools_reported & bit)) {
            game_report(game, MONITOR_WARNING,
                        "%s:1: all %u copies are in use, so Spawn returns nil; destroy some, or "
                        "raise \"pool\"",
                        (const char *)file_at(world->scene, prefab->path), (unsigned)prefab->pool);
        }
        game->scripts.pools_reported |= bit;
        return 1;
    }
    world_move_to(world, root, position);
    for (uint32_t i = 0; i < prefab->count; i++) {
        root[i].flags |= OBJECT_NEW;
    }
    game->scripts.spawned = true;
    scripts_start_objects(lua, root, prefab->count);
    return 1;
}

static void doom(World *world, Object *object)
{
    object->flags |= OBJECT_DYING;
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        doom(world, &world->objects[i]);
    }
}

/* Calls OnDestroy for one object that is doomed and has not heard it. Returns whether there was
 * one. */
static int take_leave(lua_State *lua)
{
    const World *world = searched_world(lua);
    physics_take_leave(binding_game(lua));
    WORLD_EACH (world, COMPONENT_SCRIPT, OBJECT_DEAD, member) {
        Object *object = member_object(world, member);
        if (object->flags & OBJECT_DYING && object->flags & OBJECT_SCRIPT_STARTED) {
            bool listens = scripts_push_global(lua, object, "OnDestroy");
            object->flags &= ~(uint32_t)OBJECT_SCRIPT_STARTED;
            if (listens) {
                scripts_call(lua, object, binding_push_object(lua, object));
            }
            lua_pushboolean(lua, true);
            return 1;
        }
    }
    return 0;
}

/* Lets go of all that a doomed object has, and those that were put below it since. */
static void release(lua_State *lua, Object *object)
{
    Game *game = binding_game(lua);
    World *world = &game->world;
    audio_stop(&game->audio, &object->sound);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, scripts_key(world, object));
    lua_pop(lua, 1);
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        release(lua, &world->objects[i]);
    }
}

static int destroy(lua_State *lua)
{
    Game *game = binding_game(lua);
    World *world = &game->world;
    doom(world, binding_object(lua, 1));
    /* What an OnDestroy destroys goes with the rest, once all have heard. */
    if (game->scripts.destroying) {
        return 0;
    }
    game->scripts.destroying = true;
    int status = LUA_OK;
    do {
        lua_settop(lua, 0);
        lua_pushcfunction(lua, take_leave);
        status = vm_call(lua, 0, 1);
    } while (status == LUA_OK && lua_toboolean(lua, 1));
    game->scripts.destroying = false;
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if (object->flags & OBJECT_DYING) {
            release(lua, object);
            world_kill(world, object);
        }
    }
    return status == LUA_OK ? 0 : lua_error(lua);
}

/* Looks in the instance on top of the stack for `name`, which is argument 2. Leaves the function on
 * top if it finds one. */
static bool find_receiver(lua_State *lua, const char *name)
{
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
        return true;
    }
    lua_pop(lua, 1);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        guard_spend(lua, WORK_PER_GLOBAL);
        if (lua_isfunction(lua, -1) && lua_type(lua, -2) == LUA_TSTRING &&
            name_equal(lua_tostring(lua, -2), name)) {
            return true;
        }
    }
    return false;
}

static int send(lua_State *lua)
{
    Object *object = binding_object(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    int count = lua_gettop(lua);
    if (!scripts_push_instance(lua, object) || !find_receiver(lua, name)) {
        return 0;
    }
    /* From id, name, arguments to function, id, arguments. */
    lua_copy(lua, 1, 2);
    lua_replace(lua, 1);
    lua_settop(lua, count);
    scripts_call(lua, object, count - 1);
    return lua_gettop(lua);
}

static const Binding functions[] = {
    BINDING(
        "Find", find, "name: string, near?: Id -> id: Id?",
        "The first object of that name, active or not, or nil. With `near`, it looks below that "
        "object first, then below each of its parents."),
    BINDING("FindWithTag", find_with_tag, "tag: string -> ids: Id[]",
            "All active objects that have the tag."),
    BINDING("HasTag", has_tag, "id: Id, tag: string -> tagged: boolean", "Whether it has the tag."),
    BINDING("Exists", exists, "id: Id? -> exists: boolean",
            "Whether the id is that of an object that has not been destroyed."),
    BINDING("GetName", get_name, "id: Id -> name: string", "The object's name."),
    BINDING("SetActive", set_active, "id: Id, on: boolean",
            "An inactive object and all below it are not drawn, heard or updated. A script starts "
            "when its object is first active."),
    BINDING("IsActive", is_active, "id: Id -> active: boolean",
            "Whether the object and all above it are active."),
    BINDING("Spawn", spawn, "prefab: string, x: number, y: number, z: number -> id: Id?",
            "Makes a copy of a prefab, and calls its `Start` at once; its first `Update` is in the "
            "next frame. Returns nil if all of the prefab's pool is in use."),
    BINDING("Destroy", destroy, "id: Id",
            "Calls `OnDestroy` for the object and all below it, and removes them at once. Using "
            "their ids after that is an error."),
    BINDING("Send", send, "id: Id, name: string, ...: any -> ...: any",
            "Calls a global function of the object's script, with its id and the other arguments, "
            "and returns its results. The name may be in any letter case. If there is no such "
            "function, nothing happens."),
    {0},
};

const BindingTable binding_game_object = {
    "GameObject", functions, NULL,
    BINDING_HELP(
        "Objects are known by ids, which last until they are destroyed or another scene loads.")};
