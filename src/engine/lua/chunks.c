/* Loads a scene's compiled scripts into Lua, each once, as instances or as modules. */
#include "engine/lua/binding.h"
#include "format/path.h"
#include "vm/sample.h"

const ScriptEntry *scripts_entry(const World *world, uint32_t index)
{
    const ScriptEntry *entries = file_at(world->scripts, world->scripts->scripts.offset);
    return &entries[index];
}

const char *scripts_path(const World *world, const ScriptEntry *entry)
{
    return file_at(world->scripts, entry->path);
}

void scripts_push_compiled(lua_State *lua, const ScriptEntry *entry)
{
    const World *world = &binding_game(lua)->world;
    if (vm_load(lua, file_at(world->scripts, entry->bytecode.offset), entry->bytecode.count) !=
        LUA_OK) {
        luaL_error(lua, "%s:1: %s", scripts_path(world, entry), lua_tostring(lua, -1));
    }
    if (profiler_is_sampling(binding_game(lua))) {
        profiler_name(binding_game(lua), vm_script(lua, -1), NULL, scripts_path(world, entry));
    }
}

/* Pushes registry[key][name], and returns its type. */
static int get_kept(lua_State *lua, lua_Integer key, const char *name)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
    int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

/* Sets registry[key][name] to the value on top of the stack, which stays there. */
static void keep(lua_State *lua, lua_Integer key, const char *name)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void scripts_keep_chunk(lua_State *lua, const ScriptEntry *entry)
{
    const char *path = scripts_path(&binding_game(lua)->world, entry);
    keep(lua, SCRIPTS_CHUNKS, path);
    lua_pushinteger(lua, (lua_Integer)entry->checksum);
    keep(lua, SCRIPTS_CHECKSUMS, path);
    lua_pop(lua, 1);
}

void scripts_push_chunk(lua_State *lua, const ScriptEntry *entry)
{
    if (get_kept(lua, SCRIPTS_CHUNKS, scripts_path(&binding_game(lua)->world, entry)) == LUA_TNIL) {
        lua_pop(lua, 1);
        scripts_push_compiled(lua, entry);
        scripts_keep_chunk(lua, entry);
    }
}

void scripts_run_instance(lua_State *lua, int chunk)
{
    vm_push_instance(lua, chunk);
    lua_call(lua, 0, 1);
}

const ScriptEntry *scripts_find_module(const World *world, const char *name)
{
    int32_t index = path_find(world->scripts, scripts_entry(world, 0),
                              world->scripts->scripts.count, sizeof(ScriptEntry), name);
    return index >= 0 ? scripts_entry(world, (uint32_t)index) : NULL;
}

/* Whether the chunk on top of the stack is among the calls in progress. */
static bool is_running(lua_State *lua)
{
    lua_Debug call;
    bool found = false;
    for (int level = 0; !found && lua_getstack(lua, level, &call); level++) {
        lua_getinfo(lua, "f", &call);
        found = lua_rawequal(lua, -1, -2);
        lua_pop(lua, 1);
    }
    return found;
}

void scripts_require(lua_State *lua, const char *name)
{
    if (get_kept(lua, SCRIPTS_REQUIRED, name) != LUA_TNIL) {
        return;
    }
    const World *world = &binding_game(lua)->world;
    const ScriptEntry *entry = scripts_find_module(world, name);
    if (entry == NULL) {
        luaL_error(lua, "the module \"%s\" " SCRIPTS_NOT_IN_SCENE, name);
    }
    const char *path = scripts_path(world, entry);
    if (get_kept(lua, SCRIPTS_MODULES, path) == LUA_TNIL) {
        scripts_push_chunk(lua, entry);
        if (is_running(lua)) {
            luaL_error(lua,
                       "the module \"%s\" is required while it is still loading; require it later, "
                       "inside a function",
                       name);
        }
        lua_pushstring(lua, name);
        lua_call(lua, 1, 1);
        if (lua_isnil(lua, -1)) {
            lua_pushboolean(lua, true);
        }
        keep(lua, SCRIPTS_MODULES, path);
    }
    keep(lua, SCRIPTS_REQUIRED, name);
}
