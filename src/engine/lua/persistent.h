/* The global table `Persistent`, which is carried from one scene's Lua machine to the next. */
#pragma once

#include <stdint.h>

#include "format/limits.h"
#include "vm/vm.h"

typedef struct Game Game;

typedef struct Persistent {
    uint32_t size;
    uint8_t bytes[LIMIT_PERSISTENT];
} Persistent;

/* From a script: takes the table as it is now, or raises an error that says what it cannot hold. */
void persistent_take(lua_State *lua);

/* The same from outside any script, as a scene ends. After an error, the last that was taken stays.
 */
void persistent_store(Game *game);

/* Makes the table in a new machine. It may raise an error. */
void persistent_restore(lua_State *lua);
