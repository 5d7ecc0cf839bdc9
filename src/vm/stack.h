/* A thread's stack, reached without calls into Lua. */
#pragma once

#include <lstate.h>

/* Later releases keep each pointer into the stack in a union. */
#if LUA_VERSION_RELEASE_NUM >= 50405
#define STACK_POINTER(field) ((field).p)
#else
#define STACK_POINTER(field) (field)
#endif
