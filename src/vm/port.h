/* What Lua's own files see in place of an operating system. Each of them includes this first, and
 * cmake/lua/adapt.cmake puts in the calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include <lua.h>

#include "vm/failure.h"
#include "vm/guard.h"
#include "vm/heap.h"
#include "vm/maths.h"
#include "vm/nesting.h"
#include "vm/number_text.h"
#include "vm/quick.h"
#include "vm/sizes.h"

enum {
    /* Seeds string hashes, math.random and the pivots of table.sort. */
    PORT_SEED = 0x2545F491,
    /* Calls in progress in one coroutine. Each takes 40 bytes of the heap, besides its slots. */
    PORT_CALL_DEPTH = 2000,
};

/* When the collector should next start, given the bytes now alive and Lua's own choice. */
int port_limit_threshold(void *machine, unsigned alive, int threshold);

/* How fast the collector should work, given the bytes now taken and the script's own choice. */
int port_collector_speed(void *machine, unsigned taken, int speed);

/* Lua is about to give a thread a stack of another size. */
void port_before_stack_moves(lua_State *lua);

/* Passes the guard's allowance from the thread that ran, if any, to the one that runs now. */
void port_switch_thread(lua_State *from, lua_State *to);

/* What stands for the address of a value in text. */
const void *port_address(lua_State *lua, int index);

int port_format_address(char *text, size_t size, const char *format, const void *address);
int port_format_number(char *text, size_t size, const char *format, double value);

/* lua_geti and memchr, charged to the guard. `compared` bytes may be looked at after a find. */
int port_get_element(lua_State *lua, int index, lua_Integer key);
const void *port_find_byte(lua_State *lua, const char *text, char byte, size_t size,
                           size_t compared);

/* Two objects of one heap lie the same number of console bytes apart on every machine. */
static inline unsigned port_hash_object(const void *table, const void *key)
{
    return (unsigned)(((const char *)key - (const char *)table) / (ptrdiff_t)sizeof(void *));
}

static inline int port_clamp(int value, int most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

#if defined(LUA_CORE) || defined(LUA_LIB)

#ifdef TRIGON_CONSOLE
#define port_parse(...) NULL /* vm_load accepts only bytecode */
#define LUA_USE_JUMPTABLE 0  /* Lua's loop runs one instruction at a time */
#else
#define port_parse luaY_parser
#endif

#define luai_makeseed(lua) PORT_SEED
#define l_randomizePivot() PORT_SEED
#define l_hashfloat(value) (int)(float_bits(value) >> 1)
#define LUA_RAND32
#define MAXCCALLS NESTING_PATTERN_DEPTH
#define lua_writestring(text, size) ((void)0)
#define lua_writeline() ((void)0)

#define HUGE_VAL __builtin_inff()
#define fabsf __builtin_fabsf
#define ldexpf __builtin_ldexpf /* for one constant in the compiler */
#define floorf maths_floor
#define ceilf maths_ceiling
#define fmodf maths_remainder
#define sqrtf maths_square_root
#define sinf maths_sine
#define cosf maths_cosine
#define tanf maths_tangent
#define asinf maths_arc_sine
#define acosf maths_arc_cosine
#define atan2f maths_arc_tangent
#define expf maths_exponential
#define powf maths_power
#define logf maths_logarithm
#define log2f maths_logarithm_2
#define log10f maths_logarithm_10

/* Text is ASCII, whatever the desktop's locale. */
#define strcoll strcmp
#define PORT_BETWEEN(code, first, last) ((unsigned)(code) - (first) <= (unsigned)(last) - (first))
#define isdigit(code) PORT_BETWEEN(code, '0', '9')
#define islower(code) PORT_BETWEEN(code, 'a', 'z')
#define isupper(code) PORT_BETWEEN(code, 'A', 'Z')
#define isgraph(code) PORT_BETWEEN(code, '!', '~')
#define isalpha(code) islower((code) | 32)
#define isalnum(code) (isalpha(code) || isdigit(code))
#define ispunct(code) (isgraph(code) && !isalnum(code))
#define isxdigit(code) (isdigit(code) || PORT_BETWEEN((code) | 32, 'a', 'f'))
#define isspace(code) ((code) == ' ' || PORT_BETWEEN(code, '\t', '\r'))
#define iscntrl(code) ((code) < ' ' || (code) == 127)
#define tolower(code) (isupper(code) ? (code) + 32 : (code))
#define toupper(code) (islower(code) ? (code)-32 : (code))

#endif
