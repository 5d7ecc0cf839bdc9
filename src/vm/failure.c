#include "vm/failure.h"

#include <stdio.h>
#include <string.h>

#include "vm/guard.h"
#include "vm/machine.h"
#include "vm/number_text.h"
#include "vm/stack.h"

#include <ldebug.h>
#include <ldo.h>
#include <lstring.h>

enum { LONGEST_TEXT = 160, SPARE_SIZE = sizeof((Machine *)NULL)->place + LONGEST_TEXT };

/* What throwing and catching costs, in the guard's units. */
enum { ERROR_WORK = 128 };

void failure_open(lua_State *lua)
{
    static const char blank[SPARE_SIZE];
    Machine *machine = machine_of(lua);
    lua_pushlstring(lua, blank, sizeof blank);
    machine->spare = (TString *)lua_topointer(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, machine);
}

void failure_write_spare(lua_State *lua, const char *text)
{
    Machine *machine = machine_of(lua);
    char *contents = getstr(machine->spare);
    (void)snprintf(contents, SPARE_SIZE, "%s%.*s", machine->place, LONGEST_TEXT, text);
    machine->spare->u.lnglen = strlen(contents);
}

void failure_push_spare(lua_State *lua)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, machine_of(lua));
}

/* Without snprintf, which is slow, since caught errors come this way too. */
static void write_place(lua_State *lua, CallInfo *call, char *place)
{
    lua_Debug frame;
    frame.i_ci = call;
    lua_getinfo(lua, "Sl", &frame);
    size_t length = strlen(frame.short_src);
    memcpy(place, frame.short_src, length + 1);
    place[length++] = ':';
    length += (size_t)number_text_integer(place + length, frame.currentline);
    memcpy(place + length, ": ", sizeof ": ");
}

void failure_note_place(lua_State *lua)
{
    Machine *machine = machine_of(lua);
    guard_charge(lua, (size_t)ERROR_WORK + lua->nci);
    if (machine->passing_on) {
        machine->passing_on = false;
        return;
    }
    machine->place[0] = '\0';
    for (CallInfo *call = lua->ci; call != NULL; call = call->previous) {
        if (isLua(call)) {
            write_place(lua, call, machine->place);
            return;
        }
    }
}

int failure_pass_on(lua_State *lua)
{
    Machine *machine = machine_of(lua);
    machine->passing_on = machine->place[0] != '\0';
    return lua_error(lua);
}

static bool opens_with_place(const char *message)
{
    const char *colon = message + strcspn(message, ":\n");
    if (*colon != ':') {
        return false;
    }
    size_t digits = strspn(colon + 1, "0123456789");
    return digits != 0 && colon[1 + digits] == ':';
}

/* Turns any error value into a message. A lua_CFunction. */
static int describe(lua_State *lua)
{
    lua_pushstring(lua, machine_of(lua)->place);
    if (lua_isstring(lua, 1)) {
        lua_pushvalue(lua, 1);
    } else if (!luaL_callmeta(lua, 1, "__tostring")) {
        lua_pushfstring(lua, "the script raised an error that is a %s value",
                        luaL_typename(lua, 1));
    }
    lua_concat(lua, 2);
    return 1;
}

static void write_memory_message(lua_State *lua)
{
    char text[LONGEST_TEXT];
    (void)snprintf(text, sizeof text,
                   "not enough memory in the Lua heap (%u KB); keep less data, or give the project "
                   "a larger heap",
                   (unsigned)(machine_of(lua)->size / 1024));
    failure_write_spare(lua, text);
}

/* Replaces the error value on top of the stack. Apart, to keep its buffers out of deep calls. */
static __attribute__((noinline)) int explain(lua_State *lua, int status)
{
    if (machine_of(lua)->stopped) {
        status = LUA_ERRRUN;
    } else if (status == LUA_ERRMEM) {
        write_memory_message(lua);
    } else {
        bool is_text = lua_type(lua, -1) == LUA_TSTRING;
        if (is_text && opens_with_place(lua_tostring(lua, -1))) {
            return status;
        }
        /* In case the full message cannot be made. */
        failure_write_spare(lua, is_text ? lua_tostring(lua, -1)
                                         : "the script raised an error that cannot be shown");
        lua_pushcfunction(lua, describe);
        lua_insert(lua, -2);
        if (lua_pcall(lua, 1, 1, 0) == LUA_OK && lua_type(lua, -1) == LUA_TSTRING) {
            return status;
        }
    }
    lua_pop(lua, 1);
    failure_push_spare(lua);
    return status;
}

int vm_call(lua_State *lua, int argument_count, int result_count)
{
    int status = lua_pcall(lua, argument_count, result_count, 0);
    return status == LUA_OK ? status : explain(lua, status);
}

int vm_protect(lua_State *lua, VmBody *body, void *user)
{
    /* The body counts as the level that lua_call would take. */
    lua->nCcalls++;
    int status = luaD_pcall(lua, body, user, savestack(lua, STACK_POINTER(lua->top)), 0);
    lua->nCcalls--;
    return status == LUA_OK ? status : explain(lua, status);
}
