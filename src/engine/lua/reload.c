/* Live reload: puts a script's new code under its running instances, and keeps their state.
 *
 * State is merged three ways. The old file and the new are each run afresh; a variable or field
 * that starts out the same in both keeps its running value, and one that the author has changed
 * takes the new. Functions are always new. Start is not called again. */
#include <string.h>

#include "engine/lua/binding.h"

enum { MAX_DEPTH = 12, STACK_ROOM = 16 };

/* Indices of Lua's stack. */
typedef struct Merge {
    lua_State *lua;
    const char *source; /* the chunk's name */
    int merged;         /* the tables that are done */
} Merge;

static bool first_visit(lua_State *lua, int seen, int value)
{
    lua_pushvalue(lua, value);
    bool first = lua_rawget(lua, seen) == LUA_TNIL;
    lua_pushvalue(lua, value);
    lua_pushboolean(lua, true);
    lua_rawset(lua, seen);
    lua_pop(lua, 1);
    return first;
}

static const char *source_of(lua_State *lua, int function)
{
    lua_Debug about;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &about);
    return about.source;
}

/* Notes a use of a variable: found[name] is a list of functions, each with its upvalue's number.
 * A name that stands for several variables is false. */
static void note_variable(lua_State *lua, int found, const char *name, int function, int number)
{
    if (lua_getfield(lua, found, name) == LUA_TNIL) {
        lua_newtable(lua);
        lua_copy(lua, -1, -2);
        lua_setfield(lua, found, name);
    } else if (lua_istable(lua, -1)) {
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        if (lua_upvalueid(lua, -2, (int)lua_tointeger(lua, -1)) !=
            lua_upvalueid(lua, function, number)) {
            lua_pushboolean(lua, false);
            lua_setfield(lua, found, name);
        }
        lua_pop(lua, 2);
    }
    if (lua_istable(lua, -1)) {
        lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
        lua_pushvalue(lua, function);
        lua_rawseti(lua, -2, length + 1);
        lua_pushinteger(lua, number);
        lua_rawseti(lua, -2, length + 2);
    }
    lua_pop(lua, 1);
}

/* Notes the file's variables that can be reached from the value on top of the stack, and pops it.
 * The table of what has been seen lies just above `found`. */
static void find_variables(const Merge *merge, int found, int depth)
{
    lua_State *lua = merge->lua;
    int value = lua_gettop(lua);
    luaL_checkstack(lua, STACK_ROOM, NULL);
    bool is_ours = lua_isfunction(lua, value) && strcmp(source_of(lua, value), merge->source) == 0;
    if (depth < MAX_DEPTH && (is_ours || lua_istable(lua, value)) &&
        first_visit(lua, found + 1, value)) {
        const char *name = NULL;
        for (int number = 1; is_ours && (name = lua_getupvalue(lua, value, number)); number++) {
            note_variable(lua, found, name, value, number);
            find_variables(merge, found, depth + 1);
        }
        for (lua_pushnil(lua); !is_ours && lua_next(lua, value);) {
            find_variables(merge, found, depth + 1);
        }
    }
    lua_settop(lua, value - 1);
}

/* A run is an environment, and just above it what the file returned. Pushes its variables. */
static int push_variables(const Merge *merge, int run)
{
    lua_State *lua = merge->lua;
    lua_newtable(lua);
    int found = lua_gettop(lua);
    lua_newtable(lua);
    for (int i = 0; i < 2; i++) {
        lua_pushvalue(lua, run + i);
        find_variables(merge, found, 0);
    }
    lua_pop(lua, 1);
    return found;
}

static void merge_values(const Merge *merge, int depth);

static void merge_tables(const Merge *merge, int live, int depth)
{
    lua_State *lua = merge->lua;
    for (int side = live + 1; side <= live + 2; side++) {
        for (lua_pushnil(lua); lua_next(lua, side);) {
            int key = lua_gettop(lua) - 1;
            lua_copy(lua, key, key + 1);
            for (int table = live; table <= live + 2; table++) {
                lua_pushvalue(lua, key);
                lua_rawget(lua, table);
            }
            /* The old side has only its removed keys to tell. */
            if (side == live + 2 || lua_isnil(lua, -1)) {
                merge_values(merge, depth + 1);
                lua_rawset(lua, live);
            }
            lua_settop(lua, key);
        }
    }
}

/* Replaces the running, old and new values on top of the stack with the one to go on with. */
static void merge_values(const Merge *merge, int depth)
{
    lua_State *lua = merge->lua;
    int live = lua_gettop(lua) - 2;
    luaL_checkstack(lua, STACK_ROOM, NULL);
    /* A table that two runs share, such as a module, is not this file's to change. */
    if (lua_istable(lua, live + 1) && lua_istable(lua, live + 2) &&
        !lua_rawequal(lua, live, live + 1)) {
        if (lua_istable(lua, live) && !lua_rawequal(lua, live + 1, live + 2) && depth < MAX_DEPTH &&
            first_visit(lua, merge->merged, live + 2)) {
            merge_tables(merge, live, depth);
        }
    } else if (!lua_rawequal(lua, live + 1, live + 2) && !lua_isthread(lua, live + 2)) {
        lua_copy(lua, live + 2, live);
    }
    lua_settop(lua, live);
}

/* Pushes the function of a variable's use, counted from 0, and returns its upvalue's number. */
static int push_use(lua_State *lua, int uses, int use)
{
    lua_rawgeti(lua, uses, 2 * use + 1);
    lua_rawgeti(lua, uses, 2 * use + 2);
    int number = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return number;
}

/* From `uses` on, the stack holds one variable's uses in the running, old and new code. Merges its
 * value, and makes the new functions share it with whatever old ones still run. */
static void merge_variable(const Merge *merge, int uses)
{
    lua_State *lua = merge->lua;
    int number = push_use(lua, uses, 0);
    int owner = lua_gettop(lua);
    for (int side = uses; side <= uses + 2; side++) {
        int own_number = push_use(lua, side, 0);
        lua_getupvalue(lua, -1, own_number);
        lua_remove(lua, -2);
    }
    merge_values(merge, 0);
    lua_setupvalue(lua, owner, number);
    for (int use = 0; use < (int)lua_rawlen(lua, uses + 2) / 2; use++) {
        int own_number = push_use(lua, uses + 2, use);
        lua_upvaluejoin(lua, -1, own_number, owner, number);
        lua_pop(lua, 1);
    }
}

/* Runs `chunk`, and merges that into the run at `live`, whose result it may replace. */
static void merge_run(lua_State *lua, int live, int old, int chunk)
{
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 2 * STACK_ROOM, NULL);
    scripts_run_instance(lua, chunk);
    lua_newtable(lua);
    const Merge merge = {lua, source_of(lua, chunk), lua_gettop(lua)};
    const int runs[] = {live, old, top + 1};
    int variables = lua_gettop(lua) + 1;
    for (int side = 0; side < 3; side++) {
        push_variables(&merge, runs[side]);
    }
    for (lua_pushnil(lua); lua_next(lua, variables + 2);) {
        int name = lua_gettop(lua) - 1;
        bool everywhere = true;
        for (int side = 0; side < 3; side++) {
            lua_pushvalue(lua, name);
            everywhere = lua_rawget(lua, variables + side) == LUA_TTABLE && everywhere;
        }
        if (everywhere) {
            merge_variable(&merge, name + 2);
        } else if (lua_istable(lua, -1) && strcmp(lua_tostring(lua, name), "_ENV") == 0) {
            int number = push_use(lua, name + 4, 0);
            lua_pushvalue(lua, live);
            lua_setupvalue(lua, -2, number);
        }
        lua_settop(lua, name);
    }
    for (int part = 0; part < 2; part++) {
        for (int side = 0; side < 3; side++) {
            lua_pushvalue(lua, runs[side] + part);
        }
        merge_values(&merge, 0);
        lua_replace(lua, live + part);
    }
    lua_settop(lua, top);
}

/* The arguments of the two steps below: a script's index, and a table that the first fills with the
 * run of the old code, or leaves empty if that fails or was never loaded. */
enum { INDEX = 1, BASELINE, PATH };

static const ScriptEntry *take_script(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const ScriptEntry *entry = scripts_entry(world, (uint32_t)lua_tointeger(lua, INDEX));
    lua_pushstring(lua, scripts_path(world, entry));
    return entry;
}

static int push_by_path(lua_State *lua, lua_Integer key)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
    return lua_getfield(lua, -1, lua_tostring(lua, PATH));
}

static int run_old(lua_State *lua)
{
    take_script(lua);
    push_by_path(lua, SCRIPTS_CHUNKS);
    scripts_run_instance(lua, -1);
    lua_rawseti(lua, BASELINE, 2);
    lua_rawseti(lua, BASELINE, 1);
    return 0;
}

static void swap_instances(lua_State *lua, int old, int chunk)
{
    Game *game = binding_game(lua);
    World *world = &game->world;
    const uint32_t progress = OBJECT_SCRIPT_MADE | OBJECT_SCRIPT_STARTED;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    int instances = lua_gettop(lua);
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        const SceneScript *script = world_component(world, object, COMPONENT_SCRIPT);
        if (script == NULL || script->script != (uint32_t)lua_tointeger(lua, INDEX)) {
            continue;
        }
        if (object->flags & OBJECT_SCRIPT_STARTED && lua_istable(lua, old)) {
            lua_rawgeti(lua, instances, scripts_key(world, object));
            lua_pushnil(lua);
            game->scripts.running = object;
            merge_run(lua, instances + 1, old, chunk);
            game->scripts.running = NULL;
            lua_settop(lua, instances);
        } else {
            object->flags &= ~progress;
        }
        object->flags &= ~(uint32_t)OBJECT_SCRIPT_FAILED;
    }
}

static int swap(lua_State *lua)
{
    const ScriptEntry *entry = take_script(lua);
    lua_rawgeti(lua, BASELINE, 1);
    int old = lua_gettop(lua);
    lua_rawgeti(lua, BASELINE, 2);
    scripts_push_compiled(lua, entry);
    int chunk = lua_gettop(lua);
    if (push_by_path(lua, SCRIPTS_MODULES) != LUA_TNIL && lua_istable(lua, old)) {
        int modules = lua_gettop(lua) - 1;
        lua_pushglobaltable(lua);
        lua_insert(lua, -2);
        merge_run(lua, modules + 1, old, chunk);
        if (lua_toboolean(lua, -1)) {
            lua_setfield(lua, modules, lua_tostring(lua, PATH));
        }
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPTS_REQUIRED);
    }
    swap_instances(lua, old, chunk);
    lua_settop(lua, chunk);
    scripts_keep_chunk(lua, entry);
    return 0;
}

typedef enum Standing { NOT_LOADED, UNCHANGED, CHANGED } Standing;

static Standing standing_of(lua_State *lua, uint32_t index, bool *is_module)
{
    const World *world = &binding_game(lua)->world;
    const ScriptEntry *entry = scripts_entry(world, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_MODULES);
    *is_module = lua_getfield(lua, -1, scripts_path(world, entry)) != LUA_TNIL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_CHECKSUMS);
    bool loaded = lua_getfield(lua, -1, scripts_path(world, entry)) != LUA_TNIL;
    bool changed = (uint32_t)lua_tointeger(lua, -1) != entry->checksum;
    lua_pop(lua, 4);
    return !loaded ? NOT_LOADED : changed ? CHANGED : UNCHANGED;
}

/* Code is known by its path, so one that is in use and yet not loaded has been moved. */
static bool any_has_moved(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    bool moved = false;
    bool is_module = false;
    WORLD_EACH (world, COMPONENT_SCRIPT, OBJECT_DEAD, member) {
        const SceneScript *script = member_record(world, member);
        moved |= member_object(world, member)->flags & OBJECT_SCRIPT_MADE &&
                 standing_of(lua, script->script, &is_module) == NOT_LOADED;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_REQUIRED);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const ScriptEntry *entry = scripts_find_module(world, lua_tostring(lua, -2));
        moved |= entry != NULL && standing_of(lua, (uint32_t)(entry - scripts_entry(world, 0)),
                                              &is_module) == NOT_LOADED;
    }
    lua_pop(lua, 1);
    return moved;
}

static int call_step(lua_State *lua, lua_CFunction step, uint32_t index, int baselines)
{
    lua_pushcfunction(lua, step);
    lua_pushinteger(lua, (lua_Integer)index);
    lua_rawgeti(lua, baselines, (lua_Integer)index);
    int status = vm_call(lua, 2, 0);
    binding_game(lua)->scripts.running = NULL;
    return status;
}

static int reload_all(lua_State *lua)
{
    enum { BASELINES = 1 };
    Game *game = binding_game(lua);
    uint32_t count = game->world.scripts->scripts.count;
    bool is_module = false;
    if (any_has_moved(lua)) {
        game->next_scene = manifest_find_scene(&game->catalog.manifest, game->scene);
        return 0;
    }

    /* A script may have copied something from a module, so a changed module affects them all. */
    bool module_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        module_changed |= standing_of(lua, i, &is_module) == CHANGED && is_module;
    }
    lua_newtable(lua);
    for (uint32_t i = 0; i < count; i++) {
        Standing standing = standing_of(lua, i, &is_module);
        if (standing == CHANGED || (standing == UNCHANGED && module_changed && !is_module)) {
            lua_newtable(lua);
            lua_rawseti(lua, BASELINES, (lua_Integer)i);
            game->scripts.muted = true;
            call_step(lua, run_old, i, BASELINES);
            game->scripts.muted = false;
            lua_settop(lua, BASELINES);
        }
    }
    for (int modules_pass = 1; modules_pass >= 0; modules_pass--) {
        for (uint32_t i = 0; i < count; i++) {
            standing_of(lua, i, &is_module);
            if (is_module == modules_pass &&
                lua_rawgeti(lua, BASELINES, (lua_Integer)i) != LUA_TNIL &&
                call_step(lua, swap, i, BASELINES) != LUA_OK) {
                game_report(game, MONITOR_WARNING, "%s (the last good version goes on)",
                            lua_tostring(lua, -1));
            }
            lua_settop(lua, BASELINES);
        }
    }
    return 0;
}

void scripts_reload(Game *game)
{
    World *world = &game->world;
    scripts_protect(game, NULL, reload_all, 0);
    /* The load has silenced every voice. */
    for (Object *object = world->objects; object < world->objects + world->count; object++) {
        if (object->sound.flags & SOUND_LOOP) {
            object->flags &= ~(uint32_t)OBJECT_AWAKE;
        }
    }
    game->scripts.activity_changed = true;
}
