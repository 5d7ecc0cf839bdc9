#include "engine/lua/scripts.h"

#include "engine/lua/binding.h"

/* The collector starts again once the heap has grown by half, and works in steps of 2^8 bytes'
 * worth, so that no allocation stalls a frame. */
enum { COLLECTOR_PAUSE = 150, COLLECTOR_SPEED = 100, COLLECTOR_STEP = 8 };

bool scripts_call(lua_State *lua, Object *object, int argument_count)
{
    Game *game = binding_game(lua);
    Scripts *scripts = &game->scripts;
    Object *outer = scripts->running;
    uint32_t generation = object != NULL ? object->generation : 0;
    if (scripts->depth++ == 0) {
        vm_reset_guard(lua);
    }
    scripts->running = object;
    int status = vm_call(lua, argument_count, LUA_MULTRET);
    scripts->running = outer;
    scripts->depth--;
    if (status == LUA_OK) {
        return true;
    }
    if (object == NULL) {
        game_report(game, MONITOR_ERROR, "%s", lua_tostring(lua, -1));
    } else {
        game_report(game, MONITOR_ERROR, "%s (the script of \"%s\" has stopped)",
                    lua_tostring(lua, -1), world_name(&game->world, object));
        object->flags |= object->generation == generation ? OBJECT_SCRIPT_FAILED : 0;
    }
    lua_pop(lua, 1);
    return false;
}

bool scripts_protect(Game *game, Object *object, lua_CFunction function, int argument_count)
{
    lua_State *lua = game->scripts.lua;
    int below = lua_gettop(lua) - argument_count;
    lua_pushcfunction(lua, function);
    lua_insert(lua, below + 1);
    bool succeeded = scripts_call(lua, object, argument_count);
    lua_settop(lua, below);
    return succeeded;
}

static int open_tables(lua_State *lua)
{
    lua_gc(lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, COLLECTOR_STEP);
    binding_open(lua);
    scripts_name_library(lua);
    for (int key = SCRIPTS_CHUNKS; key <= SCRIPTS_INHERIT; key++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, key);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INHERIT);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, "Update");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPTS_UPDATE);
    persistent_restore(lua);
    return 0;
}

void scripts_open(Game *game)
{
    const ManifestGame *settings = &game->settings;
    game->scripts = (Scripts){
        .lua = vm_open(game->lua_heap, settings->lua_heap, game),
        .scene_is_new = true,
        .dt = (lua_Number)(int32_t)settings->frame_vblanks / (settings->pal ? 50.0F : 60.0F),
        .first_frame = game->frame,
    };
    scripts_protect(game, NULL, open_tables, 0);
}

static int make_instance(lua_State *lua)
{
    Game *game = binding_game(lua);
    Object *object = game->scripts.running;
    const SceneScript *script = world_component(&game->world, object, COMPONENT_SCRIPT);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    /* Until its file has run, the object has no callbacks: not even those of the last in its place.
     */
    lua_pushnil(lua);
    lua_rawseti(lua, 1, scripts_key(&game->world, object));
    scripts_push_chunk(lua, scripts_entry(&game->world, script->script));
    scripts_run_instance(lua, -1);
    lua_pop(lua, 1);
    lua_rawseti(lua, 1, scripts_key(&game->world, object));
    return 0;
}

/* Runs the object's file, if it has one that has yet to run. */
static void make(lua_State *lua, Object *object)
{
    if (!(object->flags & OBJECT_SCRIPT_MADE) && object->components >> COMPONENT_SCRIPT & 1) {
        object->flags |= OBJECT_SCRIPT_MADE;
        lua_pushcfunction(lua, make_instance);
        scripts_call(lua, object, 0);
    }
}

bool scripts_push_callback(lua_State *lua, Object *object, const char *name)
{
    make(lua, object);
    if ((object->flags & (OBJECT_SCRIPT_MADE | OBJECT_SCRIPT_FAILED)) != OBJECT_SCRIPT_MADE) {
        return false;
    }
    int top = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    bool found =
        lua_rawgeti(lua, -1, scripts_key(&binding_game(lua)->world, object)) == LUA_TTABLE &&
        lua_pushstring(lua, name) && lua_rawget(lua, -2) != LUA_TNIL;
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + found);
    return found;
}

typedef struct Notification {
    const char *callback;
    const Object *other;
    const char *text;
} Notification;

static int deliver(lua_State *lua)
{
    const Notification *notification = lua_touserdata(lua, 1);
    Object *object = binding_game(lua)->scripts.running;
    if (scripts_push_callback(lua, object, notification->callback)) {
        binding_push_object(lua, object);
        if (notification->other != NULL) {
            binding_push_object(lua, notification->other);
        } else if (notification->text != NULL) {
            lua_pushstring(lua, notification->text);
        }
        lua_call(lua, lua_gettop(lua) - 2, 0);
    }
    return 0;
}

static bool notify(lua_State *lua, Object *object, const Notification *notification)
{
    lua_pushcfunction(lua, deliver);
    lua_pushlightuserdata(lua, (void *)notification);
    return scripts_call(lua, object, 1);
}

void scripts_notify(Game *game, Object *object, const char *callback, const Object *other,
                    const char *text)
{
    if (object->flags & OBJECT_SCRIPT_STARTED) {
        notify(game->scripts.lua, object, &(Notification){callback, other, text});
    }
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

void scripts_start_objects(lua_State *lua, Object *first, uint32_t count)
{
    const uint32_t state =
        OBJECT_HIDDEN | OBJECT_SCRIPT_FAILED | OBJECT_SCRIPT_MADE | OBJECT_SCRIPT_STARTED;
    for (Object *object = first; object < first + count; object++) {
        update_sound(binding_game(lua), object);
        if (!(object->flags & OBJECT_HIDDEN)) {
            make(lua, object);
        }
    }
    for (Object *object = first; object < first + count; object++) {
        if ((object->flags & state) == OBJECT_SCRIPT_MADE) {
            object->flags |= OBJECT_SCRIPT_STARTED;
            if (!notify(lua, object, &(Notification){.callback = "Start"})) {
                /* So that a live reload starts it afresh. */
                object->flags &= ~(uint32_t)OBJECT_SCRIPT_STARTED;
            }
        }
    }
}

void scripts_start(Game *game)
{
    game->scripts.scene_is_new = false;
    game->scripts.activity_changed = false;
    scripts_start_objects(game->scripts.lua, game->world.objects, game->world.count);
}

static void forget_spawning(Game *game)
{
    if (game->scripts.spawned) {
        game->scripts.spawned = false;
        WORLD_EACH (&game->world, COMPONENT_SCRIPT, OBJECT_DEAD, member) {
            member_object(&game->world, member)->flags &= ~(uint32_t)OBJECT_NEW;
        }
    }
}

void scripts_update(Game *game)
{
    enum { INSTANCES = 1, UPDATE };
    const uint32_t idle = OBJECT_HIDDEN | OBJECT_FROZEN | OBJECT_NEW | OBJECT_SCRIPT_FAILED;
    lua_State *lua = game->scripts.lua;
    World *world = &game->world;
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
    forget_spawning(game);
    timers_update(game);
    /* Nothing here allocates, so only the calls need protecting. */
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_UPDATE);
    WORLD_EACH (world, COMPONENT_SCRIPT, idle, member) {
        Object *object = member_object(world, member);
        if (!(object->flags & OBJECT_SCRIPT_STARTED)) {
            continue;
        }
        lua_rawgeti(lua, INSTANCES, member->object + 1);
        lua_pushvalue(lua, UPDATE);
        if (lua_rawget(lua, -2) != LUA_TNIL) {
            lua_pushinteger(lua, world_id(world, object));
            lua_pushnumber(lua, game->scripts.dt);
            scripts_call(lua, object, 2);
        }
        lua_settop(lua, UPDATE);
    }
    lua_settop(lua, 0);
}

static int collect(lua_State *lua)
{
    if (lua_gc(lua, LUA_GCSTEP, 0)) {
        binding_game(lua)->scripts.heap_when_clean = vm_heap_used(lua);
    }
    return 0;
}

void scripts_end_frame(Game *game)
{
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
    /* Scripts that make no garbage pay nothing. */
    if (vm_heap_used(game->scripts.lua) != game->scripts.heap_when_clean) {
        scripts_protect(game, NULL, collect, 0);
    }
}
