#include "engine/lua/persistent.h"

#include <string.h>

#include "engine/lua/binding.h"
#include "engine/lua/values.h"

#define NAME "Persistent"

_Static_assert(LIMIT_PERSISTENT <= LIMIT_SMALLEST_PACKET_BUFFER,
               "it is drafted in a packet buffer");

void persistent_take(lua_State *lua)
{
    Game *game = binding_game(lua);
    /* Between frames' lists this one is idle, and an error there spoils nothing. */
    uint8_t *draft = (uint8_t *)game->packets[game->display.back];
    lua_getglobal(lua, NAME);
    size_t size = values_store(lua, NAME, draft, LIMIT_PERSISTENT);
    lua_pop(lua, 1);
    memcpy(game->persistent.bytes, draft, size);
    game->persistent.size = (uint32_t)size;
}

static int take(lua_State *lua)
{
    persistent_take(lua);
    return 0;
}

void persistent_store(Game *game)
{
    scripts_protect(game, NULL, take, 0);
}

void persistent_restore(lua_State *lua)
{
    const Persistent *persistent = &binding_game(lua)->persistent;
    if (persistent->size > 0) {
        values_push(lua, persistent->bytes, persistent->size, NULL);
    } else {
        lua_newtable(lua);
    }
    lua_setglobal(lua, NAME);
}
