/* While the main thread's stack is lent a faster place, its block stays taken in the heap. So
 * nothing that a script can see depends on where the stack lies. */
#include <string.h>

#include "vm/machine.h"
#include "vm/port.h"
#include "vm/stack.h"

#include <ldo.h>

/* A stack that is too large may have needed its size only once, or may need it in every frame. */
enum { REFUSALS_BETWEEN_TRIMS = 32 };

static size_t slot_count(const lua_State *lua)
{
    return (size_t)stacksize(lua) + EXTRA_STACK;
}

static void move_stack(lua_State *lua, StkId to)
{
    StkId from = STACK_POINTER(lua->stack);
    memcpy(to, from, slot_count(lua) * sizeof *to);
#define MOVE(field) (STACK_POINTER(field) = to + (STACK_POINTER(field) - from))
    MOVE(lua->top);
    MOVE(lua->tbclist);
    MOVE(lua->stack_last);
    MOVE(lua->stack);
    for (CallInfo *call = lua->ci; call != NULL; call = call->previous) {
        MOVE(call->func);
        MOVE(call->top);
    }
    for (UpVal *upvalue = lua->openupval; upvalue != NULL; upvalue = upvalue->u.open.next) {
        STACK_POINTER(upvalue->v) = s2v(to + ((StkId)STACK_POINTER(upvalue->v) - from));
    }
}

void vm_lend(lua_State *lua, void *memory, size_t size)
{
    Machine *machine = machine_of(lua);
    if (slot_count(lua) * console_sizeof(StackValue) > size &&
        machine->refusals++ % REFUSALS_BETWEEN_TRIMS == 0) {
        luaD_shrinkstack(lua);
    }
    if (slot_count(lua) * sizeof(StackValue) <= size) {
        machine->stack_home = STACK_POINTER(lua->stack);
        move_stack(lua, memory);
    }
}

void vm_reclaim(lua_State *lua)
{
    Machine *machine = machine_of(lua);
    if (machine->stack_home != NULL) {
        move_stack(G(lua)->mainthread, machine->stack_home);
        machine->stack_home = NULL;
    }
}

void port_before_stack_moves(lua_State *lua)
{
    if (lua == G(lua)->mainthread) {
        vm_reclaim(lua);
    }
}
