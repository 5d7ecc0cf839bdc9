#include "vm/shortcut.h"

#include <stdbool.h>
#include <stdint.h>

#include "vm/mips/layout.h"
#include "vm/stack.h"

#include <lopcodes.h>
#include <ltable.h>

#define K_BIT (1U << POS_k)
#define NOT_AN_INSTRUCTION UINT_MAX

/* A constant, with its padding. */
typedef struct __attribute__((may_alias)) Constant {
    TString *name;
    uint32_t tag : 8;
    uint32_t payload : 21; /* an integer, or where in RAM a function lies */
    uint32_t : 1;
    uint32_t bound : 1, is_function : 1;
} Constant;
_Static_assert(sizeof(Constant) == sizeof(TValue), "it stands in for one");

Shortcut shortcut;

void shortcut_open(lua_State *lua)
{
    shortcut = (Shortcut){
        .globals = (Table *)lua_topointer(lua, -1),
        .bound = K_BIT | OP_GETFIELD,
        .index_name = G(lua)->tmname[TM_INDEX],
        .inherit = (Table *)lua_topointer(lua, -2),
    };
}

static void end_both(void)
{
    shortcut.globals = NULL;
    shortcut.bound = NOT_AN_INSTRUCTION;
}

/* The globals hold themselves as _G, and so are sealed too: that is how they are watched. */
void shortcut_seal(void)
{
    const Table *globals = shortcut.globals;
    for (const Node *node = globals->node; node < gnode(globals, sizenode(globals)); node++) {
        if (ttistable(&node->i_val)) {
            ((Table *)node->i_val.value_.gc)->flags |= SHORTCUT_SEALED;
        }
    }
}

static Table *library_of(const TValue *value)
{
    Table *table = (Table *)value->value_.gc;
    return ttistable(value) && table->flags & SHORTCUT_SEALED && table != shortcut.globals ? table
                                                                                           : NULL;
}

/* Whether `field` now holds the value of `global`.`field`. It may serve several libraries. */
static bool bind(TString *global, Constant *field)
{
    Table *library = global->extra & SHORTCUT_SHADOWED || shortcut.globals == NULL
                         ? NULL
                         : library_of(luaH_getshortstr(shortcut.globals, global));
    if (library == NULL) {
        return false;
    }
    const TValue *value = luaH_getshortstr(library, field->name);
    uint32_t bits = (uint32_t)value->value_.i, payload = bits & BOUND_PAYLOAD;
    bool is_function = ttislcf(value);
    if (!(is_function || (ttisinteger(value) && bits == payload)) ||
        (field->bound && (field->payload != payload || field->is_function != is_function))) {
        return false;
    }
    field->payload = payload & BOUND_PAYLOAD;
    field->bound = true;
    field->is_function = is_function;
    global->extra |= SHORTCUT_BOUND;
    return true;
}

static void mark_global(Instruction *instruction, Constant *constants)
{
    Instruction target = instruction[0] >> POS_A & MAXARG_A;
    Instruction get_field = OP_GETFIELD | target << POS_A | target << POS_B;
    instruction[0] |= K_BIT;
    if ((instruction[1] & ~(UINT_MAX << POS_C)) == get_field &&
        bind(constants[instruction[0] >> POS_C].name, &constants[instruction[1] >> POS_C])) {
        instruction[1] |= K_BIT;
    }
}

/* The chunk's _ENV is this function's upvalue `environment`. */
static void mark_function(Proto *function, unsigned environment)
{
    Constant *constants = (Constant *)function->k;
    for (int i = 0; i < function->sizek; i++) {
        constants[i].bound = false;
    }
    for (Instruction *instruction = function->code, *end = instruction + function->sizecode;
         instruction != end; instruction++) {
        Instruction opcode_and_b = *instruction & (~(UINT_MAX << SIZE_OP) | MAXARG_B << POS_B);
        if (opcode_and_b == (OP_GETTABUP | environment << POS_B)) {
            mark_global(instruction, constants);
        } else if (opcode_and_b == (OP_SETUPVAL | environment << POS_B)) {
            end_both();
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
    const Table *table = ttistable(value) ? (const Table *)value->value_.gc : NULL;
    if (table != NULL && table->metatable == shortcut.inherit) {
        end_both();
    } else if (table != NULL && table == shortcut.globals) {
        shortcut.bound = NOT_AN_INSTRUCTION; /* a weak one could lose its libraries */
    }
}

void shortcut_note_shadow(TString *name)
{
    if (name->extra & SHORTCUT_BOUND) {
        shortcut.bound = NOT_AN_INSTRUCTION;
    }
    name->extra = SHORTCUT_SHADOWED;
}

void shortcut_note_sealed_store(const Table *table, const TValue *slot)
{
    if (table == shortcut.globals ? library_of(slot) != NULL : ttislcf(slot) || ttisinteger(slot)) {
        shortcut.bound = NOT_AN_INSTRUCTION;
    }
}
