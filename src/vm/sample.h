/* Tells a profiler what a machine is running. */
#pragma once

#include <lua.h>

typedef struct VmSample {
    const void *script; /* the vm_script of the innermost Lua function, or NULL */
    int line;           /* where that function is defined; 0 for the file itself */
    const void *callee; /* the lua_topointer of the C function that it is in, or NULL */
} VmSample;

/* May interrupt the machine anywhere. What is half made at that moment counts as nothing. */
VmSample vm_sample(lua_State *lua);

/* What stands for the file of the Lua function at `index`. */
const void *vm_script(lua_State *lua, int index);
