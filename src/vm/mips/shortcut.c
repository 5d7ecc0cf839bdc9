#include "vm/shortcut.h"

#include "vm/stack.h"

#include <lopcodes.h>

Shortcut shortcut;

void shortcut_open(lua_State *lua)
{
    shortcut = (Shortcut){
        .globals = (Table *)lua_topointer(lua, -1),
        .index_name = G(lua)->tmname[TM_INDEX],
        .inherit = (Table *)lua_topointer(lua, -2),
    };
}

/* The chunk's _ENV is this function's upvalue `environment`. */
static void mark_function(Proto *function, unsigned environment)
{
    for (int i = 0; i < function->sizecode; i++) {
        Instruction *instruction = &function->code[i];
        OpCode opcode = (OpCode)(*instruction & ~(UINT_MAX << SIZE_OP));
        if ((uint8_t)(*instruction >> POS_B) != environment) {
            continue;
        }
        if (opcode == OP_GETTABUP) {
            *instruction |= 1U << POS_k;
        } else if (opcode == OP_SETUPVAL) {
            shortcut.globals = NULL;
        }
    }
    for (int i = 0; i < function->sizep; i++) {
        Proto *inner = function->p[i];
        for (int upvalue = 0; upvalue < inner->sizeupvalues; upvalue++) {
            if (!inner->upvalues[upvalue].instack && inner->upvalues[upvalue].idx == environment) {
                mark_function(inner, (unsigned)upvalue);
            }
        }
    }
}

void shortcut_mark_chunk(lua_State *lua)
{
    mark_function(((const LClosure *)lua_topointer(lua, -1))->p, 0);
}

void shortcut_note_metatable(lua_State *lua)
{
    const TValue *value = stack_argument(lua, 1);
    if (ttistable(value) && ((const Table *)value->value_.gc)->metatable == shortcut.inherit) {
        shortcut.globals = NULL;
    }
}
