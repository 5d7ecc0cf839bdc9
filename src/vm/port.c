#include "vm/port.h"

#include <stdint.h>
#include <string.h>

#include "vm/machine.h"

/* Starting no later than halfway to the end of the heap lets a cycle finish in
 * small steps, where running out would force a whole one into a single frame. */
int port_limit_threshold(void *machine, unsigned alive, int threshold)
{
    size_t capacity = heap_capacity(&((Machine *)machine)->heap);
    int halfway = (int)((alive + capacity - capacity / 8) / 2);
    return threshold < halfway ? threshold : halfway;
}

/* The less room is left, the faster, so that the cycle ends before the room does. */
int port_collector_speed(void *machine, unsigned taken, int speed)
{
    enum { FASTEST = 200 };
    size_t capacity = heap_capacity(&((Machine *)machine)->heap);
    size_t room = capacity - capacity / 16;
    int needed = taken < room ? port_clamp((int)(4 * taken / (room - taken)), FASTEST) : FASTEST;
    return speed > needed ? speed : needed;
}

void port_switch_thread(lua_State *from, lua_State *to)
{
    if (from != NULL && to != NULL) {
        to->hookcount = from->hookcount;
        machine_of(to)->running = to;
    }
}

/* What lies outside the heap is numbered in the order that it is first shown. */
static uintptr_t number_outsider(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 4, NULL);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "outsiders");
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_pushinteger(lua, ++machine_of(lua)->outsider_count);
        lua_pushvalue(lua, index);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    uintptr_t number = (uintptr_t)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return number;
}

const void *port_address(lua_State *lua, int index)
{
    const void *pointer = lua_topointer(lua, index);
    if (pointer == NULL) {
        return NULL;
    }
    const Heap *heap = &machine_of(lua)->heap;
    uintptr_t offset = ((uintptr_t)pointer - (uintptr_t)heap->granules) / VM_MEMORY_SCALE;
    return (const void *)(offset < heap_capacity(heap) ? 0x10000000 + offset
                                                       : number_outsider(lua, index));
}

/* Lua passes "%p" with a width and a "-" at most, or "%s" likewise for a value with no address. */
int port_format_address(char *text, size_t size, const char *format, const void *address)
{
    int width = 0;
    const char *letter = format + (format[1] == '-' ? 2 : 1);
    for (; *letter >= '0' && *letter <= '9'; letter++) {
        width = width * 10 + (*letter - '0');
    }
    char digits[sizeof "0x12345678"];
    (void)snprintf(digits, sizeof digits, "0x%08x", (unsigned)(uintptr_t)address);
    return snprintf(text, size, "%*s", format[1] == '-' ? -width : width,
                    *letter == 's' ? (const char *)address : digits);
}

int port_format_number(char *text, size_t size, const char *format, double value)
{
    (void)size; /* Lua leaves room for the longest result */
    return number_text_format(text, format, (float)value);
}

int port_get_element(lua_State *lua, int index, lua_Integer key)
{
    guard_spend(lua, 3);
    return lua_geti(lua, index, key);
}

const void *port_find_byte(lua_State *lua, const char *text, char byte, size_t size,
                           size_t compared)
{
    const char *found = memchr(text, byte, size);
    guard_spend(lua, 1 + (found != NULL ? (size_t)(found - text) + compared : size) / 4);
    return found;
}
