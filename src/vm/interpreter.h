/* Counts instructions for the guard from inside luaV_execute, whose variables these macros use.
 *
 * `mark` trails `pc` by the number of instructions run since they were last counted, so whatever
 * moves `pc` without running anything moves `mark` as well. Only calls, returns and backward jumps
 * touch the count, which is kept in bytes of code in the thread's `hookcount`.
 *
 * There are no hooks, so `trap` is always 0 and the compiler drops it, which frees a register for
 * `mark`. Where Lua would read `trap` to learn whether the stack has moved, it reads `base`. */
#pragma once

#include "vm/iteration.h"

#ifdef TRIGON_CONSOLE
#include "vm/mips/step.h"
#else
#define INTERPRETER_FUNCTION void luaV_execute(lua_State *L, CallInfo *ci)
#define interpreter_begin() const Instruction *pc = NULL, *mark = NULL
#define interpreter_change_call() mark = pc = ci->u.l.savedpc
#define interpreter_end() return
#define interpreter_stepped()
#endif

#undef updatetrap
#define updatetrap(ci) updatebase(ci)
#undef updatestack
#define updatestack(ci) (ra = RA(i))

#undef dojump
#define dojump(ci, instruction, extra)                                                             \
    {                                                                                              \
        int distance = GETARG_sJ(instruction) + (extra);                                           \
        interpreter_skip(distance);                                                                \
        if (distance < 0) {                                                                        \
            goto looped;                                                                           \
        }                                                                                          \
    }

#define interpreter_skip(count) (pc += (count), mark += (count))

#define interpreter_count() (L->hookcount -= (int)((const char *)pc - (const char *)mark))

#define interpreter_loop(count)                                                                    \
    do {                                                                                           \
        interpreter_skip(-(count));                                                                \
        goto looped;                                                                               \
    } while (0)

/* The error is laid to the instruction that would have run next. */
#define interpreter_check(next)                                                                    \
    if (l_unlikely(interpreter_count() < 0)) {                                                     \
        pc = (next) + 1;                                                                           \
        savestate(L, ci);                                                                          \
        guard_stop(L);                                                                             \
    }

#define interpreter_enter() interpreter_check(ci->u.l.savedpc)

#define interpreter_looped()                                                                       \
    looped : {                                                                                     \
        interpreter_check(pc);                                                                     \
        mark = pc;                                                                                 \
        vmbreak;                                                                                   \
    }                                                                                              \
    interpreter_stepped()
