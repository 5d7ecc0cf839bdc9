/* Lua 5.4 as games see it: the same on the desktop and the console, down to the last bit of a
 * fraction, the allocation that exhausts the heap and the instruction at which a loop is stopped.
 *
 * A machine lives wholly in one block that the caller owns, and is dropped by forgetting it; never
 * call lua_close. Between these calls, use Lua's own API. Any of it that allocates can raise an
 * error, so it belongs under vm_call or lua_pcall. A userdata is counted at the size asked for, so
 * keep pointers out of them, or the two heaps will differ. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <lauxlib.h>
#include <lua.h>

enum {
    /* Bytes of this machine's memory that stand for one byte of the console's. */
    VM_MEMORY_SCALE = sizeof(void *) / 4,
    /* The smallest heap that holds the libraries with room to run. */
    VM_SMALLEST_HEAP = 32 * 1024,
};

/* Opens a machine, with its libraries in its global table, in `console_heap_bytes` times
 * VM_MEMORY_SCALE bytes aligned to 8. Returns NULL if they are too few. */
lua_State *vm_open(void *memory, size_t console_heap_bytes, void *user);

#ifndef TRIGON_CONSOLE
/* Likewise, a machine that runs nothing, but whose lua_load takes source text. */
lua_State *vm_open_compiler(void *memory, size_t console_heap_bytes);
#endif

/* The `user` of vm_open, from any coroutine. */
static inline void *vm_user(lua_State *lua)
{
    return *(void **)lua_getextraspace(lua);
}

/* The innermost coroutine, or else the main thread. A call that a script has led to must be made on
 * this one, to count against its limits. */
lua_State *vm_running(lua_State *lua);

/* Bytes of the console's heap that are taken, garbage included. */
size_t vm_heap_used(lua_State *lua);

/* Whether the collector is in the middle of a cycle, and no script has stopped it. */
bool vm_is_collecting(lua_State *lua);

/* Moves the main thread's stack into faster memory if it fits, until vm_reclaim or until it grows.
 * Lend only between calls. */
void vm_lend(lua_State *lua, void *memory, size_t size);
void vm_reclaim(lua_State *lua);

/* Says that scripts will seldom replace the global tables that exist now, or their fields. Calls
 * into them are then faster. Only before any script has been loaded. */
void vm_seal_libraries(lua_State *lua);

/* Pushes the chunk that script_import compiled and returns LUA_OK, or pushes a message and returns
 * the error's status. The chunk's _ENV is the global table, and `bytecode` is not kept. */
int vm_load(lua_State *lua, const void *bytecode, size_t size);

/* Pushes a new environment, which inherits the globals, and then a function that runs the chunk at
 * `chunk_index` with that as its _ENV. Instances share their code and nothing else. */
void vm_push_instance(lua_State *lua, int chunk_index);

/* Grants a new allowance of work. Call it before each callback that the engine starts, and never
 * from within one. When the allowance is spent, an error is raised that no script can catch. */
void vm_reset_guard(lua_State *lua);

/* lua_pcall, except that an error always leaves a string that opens with "file:line: " if any
 * script was running: when memory ran out, too, and when a script raised some other value.
 * Use the string before the next error, which may overwrite it. */
int vm_call(lua_State *lua, int argument_count, int result_count);

/* Likewise for C code that needs no call of its own, from outside any script. An error leaves the
 * stack as it was at the start, and its message. */
typedef void VmBody(lua_State *lua, void *user);
int vm_protect(lua_State *lua, VmBody *body, void *user);
