/* Runs a scene's scripts: an instance for each object that has one, and the modules that they
 * share. Each scene has a fresh Lua machine. An error stops only the instance that raised it. */
#pragma once

#include <stdbool.h>

#include "engine/lua/timers.h"
#include "engine/world.h"
#include "vm/vm.h"

typedef struct Game Game;

#define SCRIPTS_NOT_IN_SCENE                                                                       \
    "is not in this scene; name it in a string literal, or add it to the scene's \"preload\" list"

typedef struct Scripts {
    lua_State *lua;
    bool scene_is_new;       /* scripts_start has not run since scripts_open */
    bool activity_changed;   /* some object may have to start, or fall silent */
    bool muted;              /* the log takes nothing */
    bool spawned;            /* some object is OBJECT_NEW */
    bool destroying;         /* an OnDestroy is running */
    uint32_t pools_reported; /* a bit for each prefab that has run out, by its index modulo 32 */
    uint32_t depth;          /* of the engine's calls into scripts */
    Object *running;         /* whose script is, or NULL */
    lua_Number dt;
    uint32_t first_frame;
    Timers timers;
} Scripts;

/* What the engine keeps in Lua's registry, clear of the keys that Lua has there. */
enum {
    SCRIPTS_CHUNKS = 8, /* by path */
    SCRIPTS_CHECKSUMS,  /* of those chunks, by path */
    SCRIPTS_MODULES,    /* what each returned, by path */
    SCRIPTS_REQUIRED,   /* the same, by the names that they were required by */
    SCRIPTS_INSTANCES,  /* the environment of each, by scripts_key */
    SCRIPTS_TIMERS,     /* the function or coroutine of each, by its slot from 1 */
    SCRIPTS_PREFABS,    /* the index of each, by the names that they were spawned by */
    SCRIPTS_TIMER_SLOTS,
    SCRIPTS_UPDATE, /* the string "Update" */
};

/* Makes the machine for a scene that has just loaded. No script runs yet. */
void scripts_open(Game *game);

/* Starts each active object that has not started: runs all their files, then calls each Start. */
void scripts_start(Game *game);

/* Runs the timers that are due, and each Update. Meanwhile Lua's stack lies in the scratchpad, so
 * no binding may use that. */
void scripts_update(Game *game);

/* After all that can call a script in a frame. Collects a little garbage. */
void scripts_end_frame(Game *game);

/* Calls a callback of the object's script, if it has that and is running,
 * with the object's id and then that of `other` or else `text`, if either is not NULL. The script
 * may destroy or spawn any object. */
void scripts_notify(Game *game, Object *object, const char *callback, const Object *other,
                    const char *text);

/* Swaps in the scripts that have changed, after their file has been read again. If one that is in
 * use has moved, asks for the scene afresh instead. */
void scripts_reload(Game *game);

/* NULL if the scene has no module of that name. */
const ScriptEntry *scripts_find_module(const World *world, const char *name);

/* Pushes a module, or raises an error. */
void scripts_require(lua_State *lua, const char *name);

/* Runs `function` with the `argument_count` values on top of the stack, from outside any script.
 * Reports an error as scripts_call does, and returns whether there was none. */
bool scripts_protect(Game *game, Object *object, lua_CFunction function, int argument_count);

/* The rest is for the other files of this folder. `lua` is the thread that is running. */

static inline lua_Integer scripts_key(const World *world, const Object *object)
{
    return (lua_Integer)world_index(world, object) + 1;
}

/* Calls the function under `argument_count` values as part of the object's script, which an error
 * stops. Leaves all results, and returns whether there was no error. `object` may be NULL. */
bool scripts_call(lua_State *lua, Object *object, int argument_count);

/* Starts those of `count` objects that are active and have not started. */
void scripts_start_objects(lua_State *lua, Object *first, uint32_t count);

/* Pushes the globals of the object's script, after running its file if need be. Returns false, with
 * some other value pushed, if it has no script or that has stopped. */
bool scripts_push_instance(lua_State *lua, Object *object);

/* Pushes one of those globals and returns true, or pushes nothing. */
bool scripts_push_global(lua_State *lua, Object *object, const char *name);

/* Tells a host that takes samples what the C functions in a new machine's globals are called. */
void scripts_name_library(lua_State *lua);

/* These may raise errors. */
const ScriptEntry *scripts_entry(const World *world, uint32_t index);
const char *scripts_path(const World *world, const ScriptEntry *entry);
void scripts_push_compiled(lua_State *lua, const ScriptEntry *entry);
void scripts_push_chunk(lua_State *lua, const ScriptEntry *entry); /* the same, kept */
/* Makes the chunk on top of the stack the one that `entry` stands for. */
void scripts_keep_chunk(lua_State *lua, const ScriptEntry *entry);
/* Runs the chunk at `chunk` in a new environment. Pushes that, and what the chunk returned. */
void scripts_run_instance(lua_State *lua, int chunk);
