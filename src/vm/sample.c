#include "vm/sample.h"

#include "vm/machine.h"
#include "vm/stack.h"

/* C functions that may lie between a sample and the script that it is charged to. */
enum { DEEPEST_CALLS = 4 };

static bool lies_within(const void *pointer, const void *start, const void *end)
{
    uintptr_t address = (uintptr_t)pointer;
    return address % sizeof pointer == 0 && address >= (uintptr_t)start && address < (uintptr_t)end;
}

static bool is_object(const Heap *heap, const GCObject *object, int type)
{
    return lies_within(object, heap->granules, heap->granules + heap->count) && object->tt == type;
}

VmSample vm_sample(lua_State *lua)
{
    const Machine *machine = machine_of(lua);
    const lua_State *thread = machine->running;
    VmSample sample = {0};
    const CallInfo *call = thread->ci;
    for (int depth = 0; depth < DEEPEST_CALLS && call != &thread->base_ci; depth++) {
        StkId slot = STACK_POINTER(call->func);
        if (!lies_within(slot, STACK_POINTER(thread->stack), STACK_POINTER(thread->stack_last))) {
            break;
        }
        const GCObject *function = s2v(slot)->value_.gc;
        if (ttisLclosure(s2v(slot)) && is_object(&machine->heap, function, LUA_VLCL)) {
            const Proto *code = ((const LClosure *)function)->p;
            if (is_object(&machine->heap, (const GCObject *)code, LUA_VPROTO)) {
                sample.script = code->source;
                sample.line = code->linedefined;
            }
            break;
        }
        if (ttislcf(s2v(slot)) || ttisCclosure(s2v(slot))) {
            sample.callee = function;
        }
        call = call->previous;
    }
    return sample;
}

const void *vm_script(lua_State *lua, int index)
{
    return ((const LClosure *)lua_topointer(lua, index))->p->source;
}
