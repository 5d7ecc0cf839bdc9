/* A thread's stack, reached without calls into Lua. */
#pragma once

#include <lstate.h>

/* For what nearly every Update runs. It goes beside the interpreter, where there are about 1,400
 * bytes of the instruction cache to share; more than that, and all of it gets slower. */
#ifdef TRIGON_CONSOLE
#define BESIDE_INTERPRETER __attribute__((section(".text.hot.script"), noinline))
#else
#define BESIDE_INTERPRETER
#endif

/* Later releases keep each pointer into the stack in a union. */
#if LUA_VERSION_RELEASE_NUM >= 50405
#define STACK_POINTER(field) ((field).p)
#else
#define STACK_POINTER(field) (field)
#endif

/* An argument of the running C function, from 1; or a nil for any other index. It lasts until the
 * next call into Lua. */
static inline const TValue *stack_argument(const lua_State *lua, int argument)
{
    static const TValue none = {.tt_ = LUA_VNIL};
    StkId slot = STACK_POINTER(lua->ci->func) + argument;
    return argument > 0 && slot < STACK_POINTER(lua->top) ? s2v(slot) : &none;
}

/* All of them, if there are exactly `count`; else NULL. */
static inline const TValue *stack_arguments(const lua_State *lua, int count)
{
    _Static_assert(sizeof(StackValue) == sizeof(TValue), "the stack is an array of values");
    StkId first = STACK_POINTER(lua->ci->func) + 1;
    return first + count == STACK_POINTER(lua->top) ? s2v(first) : NULL;
}

/* Returns the first of `count` new slots, to be filled at once. */
static inline StkId stack_push(lua_State *lua, int count)
{
    StkId first = STACK_POINTER(lua->top);
    STACK_POINTER(lua->top) = first + count;
    return first;
}

/* Not an assignment: a slot or a node keeps something else in a value's padding. */
static inline void stack_copy(TValue *to, const TValue *from)
{
    Value value = from->value_;
    lu_byte tag = from->tt_;
    to->value_ = value;
    to->tt_ = tag;
}

static inline void stack_set_object(StkId slot, void *object, int variant)
{
    s2v(slot)->value_.gc = object;
    s2v(slot)->tt_ = (lu_byte)ctb(variant);
}
