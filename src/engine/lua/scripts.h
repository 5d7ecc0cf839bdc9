/* Runs a scene's scripts: an instance for each object that has one, and the modules that they
 * share. Each scene has a fresh Lua machine. An error stops only the instance that raised it. */
#pragma once

#include <stdbool.h>

#include "engine/world.h"
#include "vm/vm.h"

typedef struct Game Game;

typedef struct Scripts {
    lua_State *lua;
    bool scene_is_new;     /* scripts_start has not run since scripts_open */
    bool activity_changed; /* some object may have to start, or fall silent */
    bool muted;            /* the log takes nothing */
    lua_Number dt;
} Scripts;

/* What the engine keeps in Lua's registry, clear of the keys that Lua has there. */
typedef enum ScriptsKey {
    SCRIPTS_CHUNKS = 8, /* by path */
    SCRIPTS_CHECKSUMS,  /* of those chunks, by path */
    SCRIPTS_MODULES,    /* what each returned, by path */
    SCRIPTS_REQUIRED,   /* the same, by the names that they were required by */
    SCRIPTS_INSTANCES,  /* the environment of each, by id */
    SCRIPTS_INHERIT,    /* the metatable of an environment */
    SCRIPTS_UPDATE,     /* the string "Update" */
} ScriptsKey;

/* Makes the machine for a scene that has just loaded. No script runs yet. */
void scripts_open(Game *game);

/* Starts each active object that has not started: runs all their files, then calls each Start. */
void scripts_start(Game *game);

void scripts_update(Game *game);

/* Swaps in the scripts that have changed, after their file has been read again. */
void scripts_reload(Game *game);

/* Pushes a module, or raises an error. */
void scripts_require(lua_State *lua, const char *name);

/* Runs `function` with the `argument_count` values on top of the stack, from outside any script.
 * Reports an error, naming `object` if that is not NULL, and returns whether there was none. */
bool scripts_protect(Game *game, const Object *object, lua_CFunction function, int argument_count);

/* For reload.c: these may raise errors. */
const ScriptEntry *scripts_entry(const World *world, uint32_t index);
const char *scripts_path(const World *world, const ScriptEntry *entry);
void scripts_push_compiled(lua_State *lua, const ScriptEntry *entry);
/* Makes the chunk on top of the stack the one that `entry` stands for. */
void scripts_keep_chunk(lua_State *lua, const ScriptEntry *entry);
/* Runs the chunk at `chunk` in a new environment. Pushes that, and what the chunk returned. */
void scripts_run_instance(lua_State *lua, int chunk);
