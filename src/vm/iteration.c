#include "vm/iteration.h"

#include "device/bits.h"
#include "vm/guard.h"
#include "vm/stack.h"

#include <ltable.h>

enum { ITERATOR, STATE, LAST_KEY, TO_CLOSE, KEY, VALUE };

/* The usual paths call nothing, so that they have no registers to save. */
#define RARE static __attribute__((noinline))

/* Each gives the values of one pass, and returns true. */
static inline bool give_element(StkId loop, unsigned key, const TValue *value)
{
    setivalue(s2v(loop + KEY), (lua_Integer)key);
    stack_copy(s2v(loop + VALUE), value);
    return true;
}

static inline bool give_nothing(StkId loop)
{
    setnilvalue(s2v(loop + KEY));
    setnilvalue(s2v(loop + VALUE));
    return true;
}

RARE bool advance_past_array(Table *table, StkId loop, unsigned key)
{
    const TValue *value = luaH_getint(table, (lua_Integer)key);
    return isempty(value) ? table->metatable == NULL && give_nothing(loop)
                          : give_element(loop, key, value);
}

static inline bool advance_list(Table *table, StkId loop)
{
    if (!ttisinteger(s2v(loop + LAST_KEY))) {
        return false;
    }
    unsigned last = (unsigned)s2v(loop + LAST_KEY)->value_.i;
    return last < table->alimit && !isempty(&table->array[last])
               ? give_element(loop, last + 1, &table->array[last])
               : advance_past_array(table, loop, last + 1);
}

/* Passing empty slots is work for the guard, as it is in Lua's `next`. */
RARE bool charge_for_gap(lua_State *lua, unsigned slots)
{
    guard_charge(lua, slots / 4);
    return true;
}

static inline bool holds_key(const Node *node, const TValue *key)
{
    return keytt(node) == rawtt(key) &&
           (iscollectable(key) ? node->u.key_val.gc == key->value_.gc
                               : ttisinteger(key) && node->u.key_val.i == key->value_.i);
}

/* Places count through the array and then the nodes, from 1. */
static inline bool advance_pairs(lua_State *lua, const Table *table, StkId loop)
{
    enum { FREE_GAP = 16 };
    const TValue *last = s2v(loop + LAST_KEY);
    unsigned place = (unsigned)s2v(loop + TO_CLOSE)->value_.i, start = place;
    unsigned limit = table->alimit;
    /* A limit that is not the array's size lies in its upper half. */
    unsigned array_size =
        isrealasize(table) || limit <= 1 ? limit : 1U << (32 - bits_leading_zeros(limit - 1));
    unsigned end = array_size + (1U << table->lsizenode);
    /* A table that has been given new keys may have moved its old ones. */
    bool in_place = place == 0 ? ttisnil(last)
                    : place <= array_size
                        ? ttisinteger(last) && (unsigned)last->value_.i == place
                        : place <= end && holds_key(gnode(table, place - array_size - 1), last);
    if (!in_place || !ttisnil(s2v(loop + TO_CLOSE))) {
        return false;
    }
    while (place < array_size && isempty(&table->array[place])) {
        place++;
    }
    while (place >= array_size && place < end &&
           isempty(&gnode(table, place - array_size)->i_val)) {
        place++;
    }
    if (place < array_size) {
        give_element(loop, place + 1, &table->array[place]);
    } else if (place < end) {
        const Node *node = gnode(table, place - array_size);
        s2v(loop + KEY)->value_ = node->u.key_val;
        s2v(loop + KEY)->tt_ = keytt(node);
        stack_copy(s2v(loop + VALUE), &node->i_val);
    } else {
        give_nothing(loop);
    }
    s2v(loop + TO_CLOSE)->value_.i = (lua_Integer)place + 1;
    return place - start < FREE_GAP ? true : charge_for_gap(lua, place - start);
}

bool iteration_advance(lua_State *lua, StkId loop, int wanted)
{
    if (!ttislcf(s2v(loop + ITERATOR)) || !ttistable(s2v(loop + STATE)) || wanted > 2) {
        return false;
    }
    lua_CFunction iterator = s2v(loop + ITERATOR)->value_.f;
    Table *table = (Table *)s2v(loop + STATE)->value_.gc;
    if (iterator == ipairsaux) {
        return advance_list(table, loop);
    }
    return iterator == luaB_next ? advance_pairs(lua, table, loop) : false;
}
