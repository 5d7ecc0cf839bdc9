#include "engine/lua/scripts.h"

#include "device/gte.h"
#include "engine/lua/binding.h"
#include "vm/callback.h"

/* Reports the error on top of the stack. `generation` is the object's from before the call. */
static void report_failure(lua_State *lua, Object *object, uint32_t generation)
{
    Game *game = binding_game(lua);
    if (object == NULL) {
        game_report(game, MONITOR_ERROR, "%s", lua_tostring(lua, -1));
    } else {
        game_report(game, MONITOR_ERROR, "%s (the script of \"%s\" has stopped)",
                    lua_tostring(lua, -1), world_name(&game->world, object));
        object->flags |= object->generation == generation ? OBJECT_SCRIPT_FAILED : 0;
    }
    lua_pop(lua, 1);
}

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
    if (status != LUA_OK) {
        report_failure(lua, object, generation);
    }
    return status == LUA_OK;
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
    binding_open(lua);
    vm_seal_libraries(lua);
    scripts_name_library(lua);
    for (int key = SCRIPTS_CHUNKS; key <= SCRIPTS_PREFABS; key++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, key);
    }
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
        .dt = (lua_Number)(int32_t)settings->frame_vblanks / (lua_Number)game_vblank_rate(game),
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
    /* Until its file has run, it has no callbacks: not even those of the last in its place. */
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

bool scripts_push_instance(lua_State *lua, Object *object)
{
    make(lua, object);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    int type = lua_rawgeti(lua, -1, scripts_key(&binding_game(lua)->world, object));
    lua_remove(lua, -2);
    return type == LUA_TTABLE &&
           (object->flags & (OBJECT_SCRIPT_MADE | OBJECT_SCRIPT_FAILED)) == OBJECT_SCRIPT_MADE;
}

bool scripts_push_global(lua_State *lua, Object *object, const char *name)
{
    int top = lua_gettop(lua);
    bool found = scripts_push_instance(lua, object) && lua_pushstring(lua, name) &&
                 lua_rawget(lua, -2) != LUA_TNIL;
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
    if (scripts_push_global(lua, object, notification->callback)) {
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
        notify(vm_running(game->scripts.lua), object, &(Notification){callback, other, text});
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
        audio_play(&game->audio, &object->sound, world_index(&game->world, object));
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

typedef struct Updates {
    Table *instances;
    TString *name;
    uint32_t next;       /* the member to go on with */
    uint32_t generation; /* of the object that is running */
} Updates;

BESIDE_INTERPRETER static void run_updates(lua_State *lua, void *user)
{
    const uint32_t state =
        OBJECT_HIDDEN | OBJECT_FROZEN | OBJECT_NEW | OBJECT_SCRIPT_FAILED | OBJECT_SCRIPT_STARTED;
    Updates *updates = user;
    Game *game = binding_game(lua);
    const World world = game->world;
    Table *instances = updates->instances;
    TString *name = updates->name;
    Machine *machine = machine_of(lua);
    for (uint32_t next = updates->next; next != SCENE_NONE;) {
        uint32_t index = world.members[next].object;
        Object *object = &world.objects[index];
        next = world.members[next].next;
        uint32_t generation = object->generation;
        StkId function = (object->flags & state) == OBJECT_SCRIPT_STARTED
                             ? callback_push(lua, instances, index + 1, name)
                             : NULL;
        if (function != NULL) {
            updates->next = next;
            updates->generation = generation;
            game->scripts.running = object;
            STACK_POINTER(lua->top) = function + 3;
            setivalue(s2v(function + 1), world_id_of(index, generation));
            setfltvalue(s2v(function + 2), game->scripts.dt);
            callback_run(lua, machine, function, 2);
        }
    }
}

static const void *kept_pointer(lua_State *lua, lua_Integer key)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
    const void *pointer = lua_topointer(lua, -1);
    lua_pop(lua, 1);
    return pointer;
}

void scripts_update(Game *game)
{
    Scripts *scripts = &game->scripts;
    lua_State *lua = scripts->lua;
    if (scripts->activity_changed) {
        scripts_start(game);
    }
    forget_spawning(game);
    Updates updates = {
        .instances = (Table *)kept_pointer(lua, SCRIPTS_INSTANCES),
        .name = (TString *)kept_pointer(lua, SCRIPTS_UPDATE),
        .next = game->world.first[COMPONENT_SCRIPT],
    };
    vm_lend(lua, gte_scratchpad(game->devices->gte), GTE_SCRATCHPAD_SIZE);
    timers_update(game);
    scripts->depth++;
    while (vm_protect(lua, run_updates, &updates) != LUA_OK) {
        report_failure(lua, scripts->running, updates.generation);
    }
    scripts->running = NULL;
    scripts->depth--;
    vm_reclaim(lua);
}

static int collect(lua_State *lua)
{
    lua_gc(lua, LUA_GCSTEP, 0);
    return 0;
}

void scripts_end_frame(Game *game)
{
    if (game->scripts.activity_changed) {
        scripts_start(game);
    }
    /* Allocating starts a cycle. This ends it, even if the scripts allocate no more. */
    if (vm_is_collecting(game->scripts.lua)) {
        scripts_protect(game, NULL, collect, 0);
    }
}
