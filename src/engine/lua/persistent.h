/* The global table `Persistent`, which is carried from one scene's Lua machine to the next. In
 * between, it lies at the end of the second packet buffer, which loading leaves alone. */
#pragma once

#include <stdint.h>

#include "format/limits.h"
#include "vm/vm.h"

typedef struct Game Game;

typedef struct Persistent {
    uint8_t *bytes; /* room for LIMIT_PERSISTENT */
    uint32_t size;
} Persistent;

/* From a script: raises an error if the table, as it is now, holds what cannot be carried. */
void persistent_check(lua_State *lua);

/* From outside any script, as a scene ends. */
void persistent_store(Game *game);

/* Call when the packet buffers have been given their places. */
void persistent_place(Game *game);

/* Makes the table in a new machine. It may raise an error. */
void persistent_restore(lua_State *lua);
