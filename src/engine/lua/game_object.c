#include "engine/lua/binding.h"
#include "format/path.h"
#include "vm/guard.h"

/* In Lua instructions, for each object that a search looks at. */
enum { WORK_PER_OBJECT = 2 };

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

static const ScenePrefab *check_prefab(lua_State *lua, const SceneFile *scene)
{
    const char *name = luaL_checkstring(lua, 1);
    const ScenePrefab *prefabs = file_at(scene, scene->prefabs.offset);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_PREFABS);
    lua_pushvalue(lua, 1);
    int32_t index = lua_rawget(lua, -2) != LUA_TNIL ? lua_tointeger(lua, -1) : -1;
    if (index < 0) {
        index = path_find(scene, prefabs, scene->prefabs.count, sizeof *prefabs, name);
        if (index < 0) {
            luaL_error(lua, "the prefab \"%s\" " SCRIPTS_NOT_IN_SCENE, name);
        }
        lua_pushinteger(lua, index);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 2);
    return &prefabs[index];
}

static int spawn(lua_State *lua)
{
    Game *game = binding_game(lua);
    World *world = searched_world(lua);
    const ScenePrefab *prefab = check_prefab(lua, world->scene);
    const ScenePrefab *prefabs = file_at(world->scene, world->scene->prefabs.offset);
    int32_t position[3];
    binding_vector(lua, 2, FIXED_SHIFT, position);
    Object *root = world_spawn(world, (uint32_t)(prefab - prefabs));
    binding_push_object(lua, root);
    if (root == NULL) {
        if (!game->scripts.pool_reported) {
            game_report(game, MONITOR_WARNING,
                        "%s:1: all %u copies are in use, so Spawn returns nil; destroy some, or "
                        "raise \"pool\"",
                        (const char *)file_at(world->scene, prefab->path), (unsigned)prefab->pool);
        }
        game->scripts.pool_reported = true;
        return 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        root->position[axis] = position[axis];
    }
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
            bool listens = scripts_push_callback(lua, object, "OnDestroy");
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

static int send(lua_State *lua)
{
    Object *object = binding_object(lua, 1);
    if (!scripts_push_callback(lua, object, luaL_checkstring(lua, 2))) {
        return 0;
    }
    /* From id, name, arguments, function to function, id, arguments. */
    lua_copy(lua, 1, 2);
    lua_replace(lua, 1);
    scripts_call(lua, object, lua_gettop(lua) - 1);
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
            "and returns its results. If there is none, nothing happens."),
    {0},
};

const BindingTable binding_game_object = {
    "GameObject", functions, NULL,
    BINDING_HELP(
        "Objects are known by ids, which last until they are destroyed or another scene loads.")};
