#include "vm/guard.h"

#include "vm/failure.h"
#include "vm/machine.h"

#include <ldo.h>

void vm_reset_guard(lua_State *lua)
{
    machine_reset_guard(machine_of(lua), lua);
}

void guard_charge(lua_State *lua, size_t work)
{
    Machine *machine = machine_of(lua);
    machine->library_work -= (int)work;
    if (machine->library_work < 0) {
        machine->library_work = -1;
        lua->hookcount = -1;
    }
}

void guard_spend(lua_State *lua, size_t work)
{
    guard_charge(lua, work);
    if (lua->hookcount < 0) {
        guard_stop(lua);
    }
}

/* Thrown directly, so that no message handler gets to run. */
void guard_stop(lua_State *lua)
{
    Machine *machine = machine_of(lua);
    if (!machine->stopped) {
        failure_note_place(lua);
        failure_write_spare(lua, "the script ran too long without returning; look for an endless "
                                 "loop, or spread the work over several frames");
        machine->stopped = true;
    }
    lua->hookcount = -1;
    failure_push_spare(lua);
    luaD_throw(lua, LUA_ERRRUN);
}
