#include "engine/lua/values.h"

#include <string.h>

#include "engine/lua/binding.h"
#include "format/value.h"

typedef struct Reader {
    const uint8_t *at, *end;
    const Object *near;
} Reader;

static const void *take(lua_State *lua, Reader *reader, size_t size)
{
    if (size > (size_t)(reader->end - reader->at)) {
        luaL_error(lua, "a stored value is damaged");
    }
    reader->at += size;
    return reader->at - size;
}

/* Returns false, and pushes nothing, at the end of a table. */
static bool push_next(lua_State *lua, Reader *reader, int depth)
{
    union {
        lua_Integer integer;
        lua_Number number;
        uint32_t length;
    } word = {0};
    uint8_t tag = *(const uint8_t *)take(lua, reader, 1);
    luaL_checkstack(lua, 4, NULL);
    if (tag >= VALUE_INTEGER && tag <= VALUE_OBJECT) {
        memcpy(&word, take(lua, reader, sizeof word), sizeof word);
    }
    if (tag == VALUE_FALSE || tag == VALUE_TRUE) {
        lua_pushboolean(lua, tag == VALUE_TRUE);
    } else if (tag == VALUE_INTEGER) {
        lua_pushinteger(lua, word.integer);
    } else if (tag == VALUE_FLOAT) {
        lua_pushnumber(lua, word.number);
    } else if (tag == VALUE_STRING || tag == VALUE_OBJECT) {
        const char *text = lua_pushlstring(lua, take(lua, reader, word.length), word.length);
        if (tag == VALUE_OBJECT) {
            binding_push_object(lua, world_find(&binding_game(lua)->world, text, reader->near));
            lua_remove(lua, -2);
        }
    } else if (tag == VALUE_TABLE && depth < VALUE_MAX_DEPTH) {
        lua_newtable(lua);
        while (push_next(lua, reader, depth + 1)) {
            luaL_argcheck(lua, push_next(lua, reader, depth + 1), 1, "a stored table is damaged");
            lua_rawset(lua, -3);
        }
    } else {
        return false;
    }
    return true;
}

void values_push(lua_State *lua, const uint8_t *bytes, size_t size, const Object *near)
{
    if (!push_next(lua, &(Reader){bytes, bytes + size, near}, 0)) {
        lua_newtable(lua);
    }
}

typedef struct Writer {
    const char *name;
    uint8_t *bytes;
    size_t size, room;
} Writer;

static void put(lua_State *lua, Writer *writer, const void *data, size_t size)
{
    if (size > writer->room - writer->size) {
        luaL_error(lua, "%s is over its limit of %d bytes; keep less in it", writer->name,
                   (int)writer->room);
    }
    memcpy(writer->bytes + writer->size, data, size);
    writer->size += size;
}

/* `word` is four bytes, or NULL. */
static void put_tag(lua_State *lua, Writer *writer, ValueTag tag, const void *word)
{
    put(lua, writer, &(uint8_t){(uint8_t)tag}, 1);
    if (word != NULL) {
        put(lua, writer, word, 4);
    }
}

static void store(lua_State *lua, Writer *writer, int index, int depth)
{
    luaL_checkstack(lua, 4, NULL);
    if (lua_isboolean(lua, index)) {
        put_tag(lua, writer, lua_toboolean(lua, index) ? VALUE_TRUE : VALUE_FALSE, NULL);
    } else if (lua_isinteger(lua, index)) {
        put_tag(lua, writer, VALUE_INTEGER, &(lua_Integer){lua_tointeger(lua, index)});
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        put_tag(lua, writer, VALUE_FLOAT, &(lua_Number){lua_tonumber(lua, index)});
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(lua, index, &length);
        put_tag(lua, writer, VALUE_STRING, &(uint32_t){(uint32_t)length});
        put(lua, writer, text, length);
    } else if (!lua_istable(lua, index)) {
        luaL_error(lua, "%s holds a %s; keep only numbers, strings, booleans and tables in it",
                   writer->name, luaL_typename(lua, index));
    } else if (depth == VALUE_MAX_DEPTH) {
        luaL_error(lua, "%s holds tables more than %d deep, or one that holds itself; flatten it",
                   writer->name, VALUE_MAX_DEPTH);
    } else {
        put_tag(lua, writer, VALUE_TABLE, NULL);
        for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
            store(lua, writer, lua_gettop(lua) - 1, depth + 1);
            store(lua, writer, lua_gettop(lua), depth + 1);
        }
        put_tag(lua, writer, VALUE_END, NULL);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through the Writer
size_t values_store(lua_State *lua, const char *name, uint8_t *bytes, size_t room)
{
    Writer writer = {name, bytes, 0, room};
    store(lua, &writer, lua_gettop(lua), 0);
    return writer.size;
}
