#include "pipeline/declarations.h"

#include <string.h>

#include "project/error.h"
#include "vm/vm.h"

enum { HEAP_SIZE = 1024 * 1024 };

typedef struct Reading {
    const Script *script;
    json_t *types, *defaults;
    gboolean loaded, declared;
} Reading;

/* Script.Vector, Object and Asset each give a function that holds its type and arguments. */
static int give_type(lua_State *lua)
{
    lua_settop(lua, 3);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_pushcclosure(lua, give_type, 4);
    return 1;
}

static PropertyType type_of(lua_State *lua, const char *name)
{
    if (lua_tocfunction(lua, -1) == give_type) {
        lua_getupvalue(lua, -1, 1);
        PropertyType type = (PropertyType)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        return type;
    }
    int type = lua_type(lua, -1);
    if (type != LUA_TBOOLEAN && type != LUA_TNUMBER && type != LUA_TSTRING) {
        luaL_error(lua,
                   "the default of the property \"%s\" must be a number, a string or a boolean "
                   "that is written here, or Script.Vector, Script.Object or Script.Asset",
                   name);
    }
    return type == LUA_TBOOLEAN     ? PROPERTY_BOOLEAN
           : type == LUA_TSTRING    ? PROPERTY_TEXT
           : lua_isinteger(lua, -1) ? PROPERTY_INTEGER
                                    : PROPERTY_FLOAT;
}

/* Takes a value off the stack. A float gets the digits that it was written with. */
static json_t *pop_plain(lua_State *lua)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    json_t *value = NULL;
    if (lua_isinteger(lua, -1)) {
        value = json_integer(lua_tointeger(lua, -1));
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
        g_ascii_formatd(digits, sizeof digits, "%.7g", lua_tonumber(lua, -1));
        value = json_real(g_ascii_strtod(digits, NULL));
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        value = json_string(lua_tostring(lua, -1));
    } else if (lua_isboolean(lua, -1)) {
        value = json_boolean(lua_toboolean(lua, -1));
    }
    lua_pop(lua, 1);
    return value;
}

static json_t *pop_argument(lua_State *lua, int index)
{
    return lua_getupvalue(lua, -1, index + 2) != NULL ? pop_plain(lua) : NULL;
}

static json_t *default_of(lua_State *lua, PropertyType type)
{
    if (type < PROPERTY_VECTOR) {
        lua_pushvalue(lua, -1);
        return pop_plain(lua);
    }
    if (type != PROPERTY_VECTOR) {
        return pop_argument(lua, 0);
    }
    json_t *vector = json_array();
    for (int axis = 0; axis < 3; axis++) {
        json_t *number = pop_argument(lua, axis);
        json_array_append_new(vector, number != NULL ? number : json_integer(0));
    }
    return vector;
}

static int declare(lua_State *lua)
{
    Reading *reading = vm_user(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        luaL_argcheck(lua, lua_type(lua, -2) == LUA_TSTRING, 1, "each property needs a name");
        const char *name = lua_tostring(lua, -2);
        PropertyType type = type_of(lua, name);
        json_object_set_new(reading->types, name, json_integer(type));
        json_object_set_new(reading->defaults, name, default_of(lua, type));
    }
    reading->declared = TRUE;
    return luaL_error(lua, "that is all");
}

/* Whatever is asked of the engine or of a module on the way gives a value that can be indexed and
 * called, and gives itself. */
static int give_blank(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

static int run(lua_State *lua)
{
    static const char *const makers[] = {"Vector", "Object", "Asset"};
    Reading *reading = vm_user(lua);
    lua_newtable(lua);
    for (int i = 0; i < (int)G_N_ELEMENTS(makers); i++) {
        lua_pushinteger(lua, PROPERTY_VECTOR + i);
        lua_pushcclosure(lua, give_type, 1);
        lua_setfield(lua, -2, makers[i]);
    }
    lua_pushcfunction(lua, declare);
    lua_setfield(lua, -2, "Properties");
    lua_setglobal(lua, "Script");

    enum { BLANK = 1, METATABLE };
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, BLANK);
    lua_pushcclosure(lua, give_blank, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, METATABLE, "__index");
    lua_setfield(lua, METATABLE, "__call");
    lua_pushglobaltable(lua);
    lua_pushvalue(lua, METATABLE);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, METATABLE);
    lua_setmetatable(lua, BLANK);

    GBytes *bytecode = reading->script->bytecode;
    if (vm_load(lua, g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode)) != LUA_OK) {
        return lua_error(lua);
    }
    reading->loaded = TRUE;
    lua_call(lua, 0, 0);
    return 0;
}

static gboolean mentions(const Script *script, const char *word)
{
    size_t i = 0;
    while (i < script->string_count && strcmp(script->strings[i], word) != 0) {
        i++;
    }
    return i < script->string_count;
}

json_t *declarations_read(const Script *script, json_t *defaults, GError **error)
{
    g_autoptr(json_t) types = json_object();
    if (!mentions(script, "Script") || !mentions(script, "Properties")) {
        return g_steal_pointer(&types);
    }
    Reading reading = {script, types, defaults, FALSE, FALSE};
    g_autofree void *heap = g_malloc((gsize)HEAP_SIZE * VM_MEMORY_SCALE);
    lua_State *lua = vm_open(heap, HEAP_SIZE, &reading);
    vm_reset_guard(lua);
    lua_pushcfunction(lua, run);
    int status = vm_call(lua, 0, 0);
    if (reading.declared || status == LUA_OK) {
        return g_steal_pointer(&types);
    }
    error_set(error, "%s; %s", lua_tostring(lua, -1),
              reading.loaded
                  ? "the build runs a file up to its Script.Properties, so put that first"
                  : "the script is too large for the console, so split or shorten it");
    return NULL;
}
