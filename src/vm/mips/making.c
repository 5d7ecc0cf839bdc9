#include "vm/mips/making.h"

#include "vm/port.h"
#include "vm/stack.h"

#include <lfunc.h>
#include <lgc.h>
#include <ltable.h>
#include <lvm.h>

static inline void collect_if_due(lua_State *lua, StkId top)
{
    if (G(lua)->GCdebt > 0) {
        STACK_POINTER(lua->top) = top;
        luaC_step(lua);
    }
}

static void make_nodes(lua_State *lua, Table *table, unsigned bits)
{
    guard_charge(lua, 1U << bits);
    Node *first = luaM_malloc_(lua, sizeof(Node) << bits, 0);
    table->node = first;
    table->lastfree = first + (1U << bits);
    table->lsizenode = (lu_byte)bits;
    for (Node *node = first, *end = table->lastfree; node != end; node++) {
        gnext(node) = 0;
        setnilkey(node);
        setempty(gval(node));
    }
}

void making_table(lua_State *lua, StkId result, unsigned node_bits, unsigned array_size)
{
    STACK_POINTER(lua->top) = result + 1;
    Table *table = luaH_new(lua);
    stack_set_object(result, table, LUA_VTABLE);
    if (array_size != 0) {
        luaH_resize(lua, table, array_size, (1U << node_bits) / 2);
    } else if (node_bits != 0) {
        make_nodes(lua, table, node_bits - 1);
    }
    collect_if_due(lua, result + 1);
}

static inline Node *home_of(const Table *table, const TString *name)
{
    return gnode(table, name->hash & ~(UINT_MAX << table->lsizenode));
}

/* Finds a node for a key whose own is taken by a short string: a free one that follows it in the
 * chain, or that same node once a guest in it has been moved out. */
static inline Node *make_way(Table *table, Node *home)
{
    Node *spare = table->lastfree;
    do {
        if (spare == table->node) {
            return NULL;
        }
    } while (!keyisnil(--spare));
    table->lastfree = spare;

    Node *before = home_of(table, (const TString *)home->u.key_val.gc);
    gnext(spare) = gnext(home) != 0 ? gnext(home) + (int)(home - spare) : 0;
    if (before == home) {
        gnext(home) = (int)(spare - home);
        return spare;
    }
    while (before + gnext(before) != home) {
        before += gnext(before);
    }
    gnext(before) = (int)(spare - before);
    spare->u.key_val = home->u.key_val;
    keytt(spare) = keytt(home);
    stack_copy(gval(spare), gval(home));
    gnext(home) = 0;
    return home;
}

bool making_field(Table *table, TString *name, const TValue *value)
{
    if (table->metatable != NULL || isdummy(table) || isblack(table) || ttisnil(value)) {
        return false;
    }
    Node *node = home_of(table, name);
    if (!isempty(gval(node))) {
        node = keyisshrstr(node) ? make_way(table, node) : NULL;
        if (node == NULL) {
            return false;
        }
    }
    node->u.key_val.gc = (GCObject *)name;
    keytt(node) = ctb(LUA_VSHRSTR);
    stack_copy(gval(node), value);
    table->flags &= (lu_byte)~maskflags;
    return true;
}

void making_closure(lua_State *lua, StkId result, StkId base, unsigned index)
{
    const LClosure *outer = (const LClosure *)s2v(base - 1)->value_.gc;
    Proto *code = outer->p->p[index];
    STACK_POINTER(lua->top) = STACK_POINTER(lua->ci->top);
    LClosure *closure = luaF_newLclosure(lua, code->sizeupvalues);
    closure->p = code;
    stack_set_object(result, closure, LUA_VLCL);
    for (int i = 0; i < code->sizeupvalues; i++) {
        const Upvaldesc *source = &code->upvalues[i];
        UpVal *upvalue =
            source->instack ? luaF_findupval(lua, base + source->idx) : outer->upvals[source->idx];
        closure->upvals[i] = upvalue;
        luaC_objbarrier(lua, closure, upvalue);
    }
    collect_if_due(lua, result + 1);
}

void making_concatenation(lua_State *lua, StkId first, int count)
{
    STACK_POINTER(lua->top) = first + count;
    luaV_concat(lua, count);
    collect_if_due(lua, STACK_POINTER(lua->top));
}
