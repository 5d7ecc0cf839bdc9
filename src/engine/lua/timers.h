/* Timers, and coroutines that wait. Each belongs to the object whose script began it: it counts the
 * frames in which that object is updated, and ends with it. */
#pragma once

#include <stdint.h>

#include "format/limits.h"
#include "vm/vm.h"

typedef struct Game Game;

typedef struct Timer {
    int32_t owner;  /* an object's id; 0 while the slot is free */
    int32_t serial; /* what scripts know it by */
    /* In 1/4096 of a frame, so that a period need not be whole frames. */
    int32_t left, period;
    uint32_t frame; /* in which it was last set */
} Timer;

typedef struct Timers {
    Timer *slots;       /* LIMIT_TIMERS of them in the Lua heap, once a script wants one */
    uint32_t used;      /* no slot from here on is */
    lua_State *resumed; /* the coroutine that may wait */
    int32_t serial;
} Timers;

void timers_update(Game *game);
