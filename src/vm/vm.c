#include "vm/vm.h"

#include "vm/failure.h"
#include "vm/machine.h"
#include "vm/nesting.h"
#include "vm/shortcut.h"
#include "vm/stack.h"

#include <lfunc.h>
#include <lgc.h>
#include <llex.h>
#include <lualib.h>

/* The console's bytes that the Machine takes from the block. */
enum { MACHINE_SIZE = 472 };
_Static_assert(sizeof(Machine) <= (size_t)MACHINE_SIZE * VM_MEMORY_SCALE, "Machine outgrew this");
_Static_assert(offsetof(Machine, heap) == 0, "Lua's one user pointer serves as both");

/* A fixed heap is best used whole, so a cycle waits as long as port_limit_threshold allows. It
 * takes a step for each 2^9 bytes allocated, and in it visits 4 slots or objects for each slot's
 * worth, or port_collector_speed. With Lua's defaults, one step would be a whole cycle of so small
 * a heap. */
enum { COLLECTOR_PAUSE = 1000, COLLECTOR_SPEED = 4, COLLECTOR_STEP = 9 };

/* In the registry: the metatable of every environment. */
#define INHERIT "inherit"

static lua_State *create_state(void *memory, size_t size)
{
    if (size < VM_SMALLEST_HEAP) {
        return NULL;
    }
    Machine *machine = memory;
    *machine = (Machine){.size = size};
    heap_init(&machine->heap, (char *)memory + MACHINE_SIZE * VM_MEMORY_SCALE, size - MACHINE_SIZE);
    machine->running = lua_newstate(heap_resize, machine);
    return machine->running;
}

static int open_libraries(lua_State *lua)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},          {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table},    {LUA_MATHLIBNAME, luaopen_math},
        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, 1);
        lua_pop(lua, 1);
    }
    nesting_open(lua);
    failure_open(lua);
    lua_createtable(lua, 0, 1);
    lua_pushglobaltable(lua);
    shortcut_open(lua);
    lua_setfield(lua, -2, "__index");
    lua_setfield(lua, LUA_REGISTRYINDEX, INHERIT);
    vm_seal_libraries(lua);
    return 0;
}

lua_State *vm_open(void *memory, size_t console_heap_bytes, void *user)
{
    lua_State *lua = create_state(memory, console_heap_bytes);
    if (lua == NULL) {
        return NULL;
    }
    *(void **)lua_getextraspace(lua) = user;
    lua->nCcalls += LUAI_MAXCCALLS - NESTING_LEVELS;
    lua_gc(lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, COLLECTOR_STEP);
    vm_reset_guard(lua);
    lua_pushcfunction(lua, open_libraries);
    return lua_pcall(lua, 0, 0, 0) == LUA_OK ? lua : NULL;
}

#ifndef TRIGON_CONSOLE
lua_State *vm_open_compiler(void *memory, size_t console_heap_bytes)
{
    lua_State *lua = create_state(memory, console_heap_bytes);
    if (lua != NULL) {
        luaX_init(lua);
    }
    return lua;
}
#endif

lua_State *vm_running(lua_State *lua)
{
    return machine_of(lua)->running;
}

size_t vm_heap_used(lua_State *lua)
{
    const Machine *machine = machine_of(lua);
    return machine->size - heap_capacity(&machine->heap) + machine->heap.used * HEAP_GRANULE;
}

bool vm_is_collecting(lua_State *lua)
{
    return G(lua)->gcstate != GCSpause && gcrunning(G(lua));
}

void vm_seal_libraries(lua_State *lua)
{
    (void)lua;
    shortcut_seal();
}

int vm_load(lua_State *lua, const void *bytecode, size_t size)
{
    int status = luaL_loadbufferx(lua, bytecode, size, "=script", "b");
    if (status == LUA_OK) {
        shortcut_mark_chunk(lua);
    }
    return status;
}

/* A chunk's one upvalue is its _ENV. */
void vm_push_instance(lua_State *lua, int chunk_index)
{
    const LClosure *chunk = lua_topointer(lua, chunk_index);
    lua_newtable(lua);
    luaL_setmetatable(lua, INHERIT);
    LClosure *instance = luaF_newLclosure(lua, 1);
    instance->p = chunk->p;
    setclLvalue2s(lua, STACK_POINTER(lua->top), instance);
    STACK_POINTER(lua->top)++;
    luaF_initupvals(lua, instance);
    lua_pushvalue(lua, -2);
    lua_setupvalue(lua, -2, 1);
}
