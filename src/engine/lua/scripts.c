#include "engine/lua/scripts.h"

#include "engine/lua/binding.h"
#include "format/path.h"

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
}

/* Pushes registry[key][name], and returns its type. */
static int get_kept(lua_State *lua, ScriptsKey key, const char *name)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
    int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

/* Sets registry[key][name] to the value on top of the stack, which stays there. */
static void keep(lua_State *lua, ScriptsKey key, const char *name)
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

static void push_chunk(lua_State *lua, const ScriptEntry *entry)
{
    if (get_kept(lua, SCRIPTS_CHUNKS, scripts_path(&binding_game(lua)->world, entry)) == LUA_TNIL) {
        lua_pop(lua, 1);
        scripts_push_compiled(lua, entry);
        scripts_keep_chunk(lua, entry);
    }
}

void scripts_run_instance(lua_State *lua, int chunk)
{
    chunk = lua_absindex(lua, chunk);
    lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INHERIT);
    lua_setmetatable(lua, -2);
    vm_push_instance(lua, chunk, lua_gettop(lua));
    lua_call(lua, 0, 1);
}

static const ScriptEntry *find_module(lua_State *lua, const char *name)
{
    const World *world = &binding_game(lua)->world;
    const ScriptEntry *best = NULL;
    PathMatch best_match = PATH_DIFFERS;
    for (uint32_t i = 0; i < world->scripts->scripts.count; i++) {
        PathMatch match = path_match(scripts_path(world, scripts_entry(world, i)), name);
        if (match > best_match) {
            best = scripts_entry(world, i);
            best_match = match;
        }
    }
    if (best == NULL) {
        luaL_error(lua,
                   "the module \"%s\" is not in this scene; name it in a string literal, or add it "
                   "to the scene's \"preload\" list",
                   name);
    }
    return best;
}

void scripts_require(lua_State *lua, const char *name)
{
    if (get_kept(lua, SCRIPTS_REQUIRED, name) != LUA_TNIL) {
        return;
    }
    const ScriptEntry *entry = find_module(lua, name);
    const char *path = scripts_path(&binding_game(lua)->world, entry);
    if (get_kept(lua, SCRIPTS_MODULES, path) == LUA_TNIL) {
        push_chunk(lua, entry);
        lua_pushstring(lua, name);
        lua_call(lua, 1, 1);
        if (lua_isnil(lua, -1)) {
            lua_pushboolean(lua, true);
        }
        keep(lua, SCRIPTS_MODULES, path);
    }
    keep(lua, SCRIPTS_REQUIRED, name);
}

/* Calls the function under `argument_count` values, as scripts_protect does. */
static bool call(Game *game, const Object *object, int argument_count)
{
    lua_State *lua = game->scripts.lua;
    vm_reset_guard(lua);
    if (vm_call(lua, argument_count, 0) == LUA_OK) {
        return true;
    }
    if (object == NULL) {
        game_report(game, MONITOR_ERROR, "%s", lua_tostring(lua, -1));
    } else {
        game_report(game, MONITOR_ERROR, "%s (the script of \"%s\" has stopped)",
                    lua_tostring(lua, -1), world_name(&game->world, object));
    }
    lua_pop(lua, 1);
    return false;
}

bool scripts_protect(Game *game, const Object *object, lua_CFunction function, int argument_count)
{
    lua_pushcfunction(game->scripts.lua, function);
    lua_insert(game->scripts.lua, -1 - argument_count);
    return call(game, object, argument_count);
}

static int open_tables(lua_State *lua)
{
    binding_open(lua);
    for (int key = SCRIPTS_CHUNKS; key <= SCRIPTS_INHERIT; key++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, key);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INHERIT);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, "Update");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPTS_UPDATE);
    return 0;
}

void scripts_open(Game *game)
{
    const ManifestGame *settings = &game->settings;
    game->scripts = (Scripts){
        .lua = vm_open(game->lua_heap, settings->lua_heap, game),
        .scene_is_new = true,
        .dt = (lua_Number)(int32_t)settings->frame_vblanks / (settings->pal ? 50.0F : 60.0F),
    };
    scripts_protect(game, NULL, open_tables, 0);
}

/* Takes an object's id. */
static int make_instance(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const SceneScript *script = world_component(world, binding_object(lua, 1), COMPONENT_SCRIPT);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    push_chunk(lua, scripts_entry(world, script->script));
    scripts_run_instance(lua, -1);
    lua_pop(lua, 1);
    lua_rawseti(lua, 2, lua_tointeger(lua, 1));
    return 0;
}

/* Takes an object's id. */
static int call_start(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    lua_rawgeti(lua, -1, lua_tointeger(lua, 1));
    lua_pushliteral(lua, "Start");
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 0);
    }
    return 0;
}

/* Moves an object's script on to the state `reached`, or stops it. */
static void advance(Game *game, Object *object, lua_CFunction step, uint32_t reached)
{
    lua_pushinteger(game->scripts.lua, binding_id(game, object));
    object->flags |= scripts_protect(game, object, step, 1) ? reached : OBJECT_SCRIPT_FAILED;
}

static void update_sound(Game *game, Object *object)
{
    bool awake = !(object->flags & OBJECT_HIDDEN);
    if (awake == !!(object->flags & OBJECT_AWAKE)) {
        return;
    }
    object->flags ^= OBJECT_AWAKE;
    if (!awake) {
        audio_stop(&game->audio, &object->sound);
    } else if (object->sound.flags & SOUND_PLAY_ON_START) {
        audio_play(&game->audio, &object->sound, (uint32_t)(object - game->world.objects));
    }
}

void scripts_start(Game *game)
{
    const uint32_t state =
        OBJECT_HIDDEN | OBJECT_SCRIPT_FAILED | OBJECT_SCRIPT_MADE | OBJECT_SCRIPT_STARTED;
    World *world = &game->world;
    game->scripts.scene_is_new = false;
    game->scripts.activity_changed = false;
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        update_sound(game, object);
        if ((object->flags & state) == 0 && world_component(world, object, COMPONENT_SCRIPT)) {
            advance(game, object, make_instance, OBJECT_SCRIPT_MADE);
        }
    }
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if ((object->flags & state) == OBJECT_SCRIPT_MADE) {
            advance(game, object, call_start, OBJECT_SCRIPT_STARTED);
        }
    }
}

void scripts_update(Game *game)
{
    const uint32_t state = OBJECT_HIDDEN | OBJECT_SCRIPT_FAILED | OBJECT_SCRIPT_STARTED;
    enum { INSTANCES = 1, UPDATE };
    lua_State *lua = game->scripts.lua;
    World *world = &game->world;
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
    /* Nothing here allocates, so only the calls need protecting. */
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_UPDATE);
    for (uint32_t i = 0; i < world->count; i++) {
        Object *object = &world->objects[i];
        if ((object->flags & state) != OBJECT_SCRIPT_STARTED) {
            continue;
        }
        lua_Integer id = binding_id(game, object);
        lua_rawgeti(lua, INSTANCES, id);
        lua_pushvalue(lua, UPDATE);
        if (lua_rawget(lua, -2) != LUA_TNIL) {
            lua_pushinteger(lua, id);
            lua_pushnumber(lua, game->scripts.dt);
            if (!call(game, object, 2)) {
                object->flags |= OBJECT_SCRIPT_FAILED;
            }
        }
        lua_settop(lua, UPDATE);
    }
    lua_settop(lua, 0);
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
}
