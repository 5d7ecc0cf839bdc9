/* Calls the same callback of many instances, at a fraction of vm_call's cost for each. It is all
 * inline, so that the caller's loop is one short piece of code. */
#pragma once

#include "vm/guard.h"
#include "vm/machine.h"
#include "vm/stack.h"

#include <ltable.h>
#include <lvm.h>

/* Pushes instances[key][name], without metamethods, and returns its slot; or NULL if it is nil.
 * The instance must be a table, and `name` a short string. */
static inline StkId callback_push(lua_State *lua, Table *instances, unsigned key, TString *name)
{
    const TValue *instance = __builtin_expect(key - 1 < instances->alimit, 1)
                                 ? &instances->array[key - 1]
                                 : luaH_getint(instances, (lua_Integer)key);
    const Table *table = (const Table *)instance->value_.gc;
    const Node *node = gnode(table, name->hash & ~(UINT_MAX << table->lsizenode));
    while (node->u.key_val.gc != (GCObject *)name || !keyisshrstr(node)) {
        if (gnext(node) == 0) {
            return NULL;
        }
        node += gnext(node);
    }
    if (isempty(&node->i_val)) {
        return NULL;
    }
    StkId function = stack_push(lua, 1);
    stack_copy(s2v(function), &node->i_val);
    return function;
}

/* vm_reset_guard, and lua_call with `argument_count` values and no results. */
static inline void callback_run(lua_State *lua, Machine *machine, StkId function,
                                int argument_count)
{
    machine_reset_guard(machine, lua);
    CallInfo *call = lua->base_ci.next;
    const Proto *code =
        ttisLclosure(s2v(function)) ? ((LClosure *)s2v(function)->value_.gc)->p : NULL;
    if (__builtin_expect(code == NULL || call == NULL || code->numparams > argument_count ||
                             STACK_POINTER(lua->stack_last) - (function + 1 + argument_count) <=
                                 code->maxstacksize,
                         0)) {
        lua_call(lua, argument_count, 0);
        return;
    }
    STACK_POINTER(call->func) = function;
    STACK_POINTER(call->top) = function + 1 + code->maxstacksize;
    call->u.l.savedpc = code->code;
    call->nresults = 0;
    call->callstatus = CIST_FRESH;
    lua->ci = call;
    luaV_execute(lua, call);
}
