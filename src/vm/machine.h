/* What a machine keeps beside Lua's own state, at the start of its block. Private to src/vm. */
#pragma once

#include <stdbool.h>

#include "vm/guard.h"
#include "vm/heap.h"
#include "vm/vm.h"

#include <lstate.h>

typedef struct Machine {
    Heap heap;
    lua_State *running; /* the innermost coroutine, or the main thread */
    StkId stack_home;   /* in the heap, while the main thread's stack is elsewhere */
    unsigned refusals;  /* of faster memory, by a stack too large for it */
    int library_work;   /* what is left of the guard's allowance for Lua's C functions */
    bool stopped;       /* the guard has struck, and its message stands in `spare` */
    bool passing_on;    /* the next error only repeats the last, and keeps its place */
    int outsider_count;
    size_t size;                 /* of the whole block, on the console */
    TString *spare;              /* a string to write a message into when none can be made */
    char place[LUA_IDSIZE + 16]; /* "file:line: " of the latest error, or empty */
} Machine;

static inline Machine *machine_of(lua_State *lua)
{
    return lua->l_G->ud;
}

static inline void machine_reset_guard(Machine *machine, lua_State *lua)
{
    lua->hookcount = GUARD_INSTRUCTIONS * (int)sizeof(Instruction);
    machine->library_work = GUARD_LIBRARY_WORK;
    machine->stopped = false;
}
