#include "vm/iteration.h"

#include "vm/guard.h"
#include "vm/stack.h"

#include <ltable.h>

enum { ITERATOR, STATE, LAST_KEY, TO_CLOSE, KEY, VALUE };

/* Passing empty slots is charged to the guard as it is in Lua's `next`. */
enum { SLOTS_IN_A_CHARGE = 64, CHARGE = 16 };

static bool advance_list(Table *table, StkId loop)
{
    if (!ttisinteger(s2v(loop + LAST_KEY))) {
        return false;
    }
    unsigned last = (unsigned)s2v(loop + LAST_KEY)->value_.i;
    const TValue *value =
        last < table->alimit ? &table->array[last] : luaH_getint(table, (int)(last + 1));
    if (!isempty(value)) {
        setivalue(s2v(loop + KEY), (int)(last + 1));
        stack_copy(s2v(loop + VALUE), value);
        return true;
    }
    if (table->metatable != NULL) {
        return false;
    }
    setnilvalue(s2v(loop + KEY));
    setnilvalue(s2v(loop + VALUE));
    return true;
}

/* A table that has been given new keys may have moved its old ones. */
static bool lies_before(const Table *table, unsigned array_size, unsigned place, const TValue *key)
{
    if (place == 0) {
        return ttisnil(key);
    }
    if (place <= array_size) {
        return ttisinteger(key) && (unsigned)key->value_.i == place;
    }
    if (place - array_size > 1U << table->lsizenode) {
        return false;
    }
    const Node *node = gnode(table, place - array_size - 1);
    return keytt(node) == rawtt(key) &&
           (iscollectable(key) ? node->u.key_val.gc == key->value_.gc
                               : ttisinteger(key) && node->u.key_val.i == key->value_.i);
}

static bool advance_pairs(lua_State *lua, const Table *table, StkId loop)
{
    Value *place = &s2v(loop + TO_CLOSE)->value_;
    unsigned array_size = isrealasize(table) ? table->alimit : luaH_realasize(table);
    if (!ttisnil(s2v(loop + TO_CLOSE)) ||
        !lies_before(table, array_size, (unsigned)place->i, s2v(loop + LAST_KEY))) {
        return false;
    }
    for (unsigned i = (unsigned)place->i; i < array_size + (1U << table->lsizenode); i++) {
        const Node *node = i < array_size ? NULL : gnode(table, i - array_size);
        const TValue *value = node != NULL ? &node->i_val : &table->array[i];
        if (!isempty(value)) {
            s2v(loop + KEY)->value_ = node != NULL ? node->u.key_val : (Value){.i = (int)i + 1};
            s2v(loop + KEY)->tt_ = node != NULL ? keytt(node) : LUA_VNUMINT;
            stack_copy(s2v(loop + VALUE), value);
            place->i = (int)i + 1;
            return true;
        }
        if (i % SLOTS_IN_A_CHARGE == SLOTS_IN_A_CHARGE - 1) {
            guard_charge(lua, CHARGE);
        }
    }
    setnilvalue(s2v(loop + KEY));
    setnilvalue(s2v(loop + VALUE));
    return true;
}

bool iteration_advance(lua_State *lua, StkId loop, int wanted)
{
    if (!ttislcf(s2v(loop + ITERATOR)) || !ttistable(s2v(loop + STATE)) || wanted > 2) {
        return false;
    }
    lua_CFunction iterator = s2v(loop + ITERATOR)->value_.f;
    Table *table = (Table *)s2v(loop + STATE)->value_.gc;
    return iterator == ipairsaux ? advance_list(table, loop)
                                 : iterator == luaB_next && advance_pairs(lua, table, loop);
}
