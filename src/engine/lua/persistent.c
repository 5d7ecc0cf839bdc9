#include "engine/lua/persistent.h"

#include <string.h>

#include "engine/lua/binding.h"
#include "engine/lua/values.h"

#define NAME "Persistent"

static uint32_t write_table(lua_State *lua, uint8_t *bytes)
{
    lua_getglobal(lua, NAME);
    size_t size = values_store(lua, NAME, bytes, LIMIT_PERSISTENT);
    lua_pop(lua, 1);
    return (uint32_t)size;
}

void persistent_check(lua_State *lua)
{
    /* Between frames' lists this one is idle. */
    const Game *game = binding_game(lua);
    write_table(lua, (uint8_t *)game->packets[game->display.back]);
}

/* Like any global that a script assigns, the name is then its object's own. */
static void report_own_tables(lua_State *lua)
{
    Game *game = binding_game(lua);
    const World *world = &game->world;
    lua_getglobal(lua, NAME);
    WORLD_EACH (world, COMPONENT_SCRIPT, OBJECT_DEAD, member) {
        Object *object = member_object(world, member);
        if (object->flags & OBJECT_SCRIPT_MADE && scripts_push_global(lua, object, NAME) &&
            !lua_rawequal(lua, 1, 2)) {
            const SceneScript *script = member_record(world, member);
            game_report(game, MONITOR_WARNING,
                        "%s:1: it has assigned to " NAME
                        ", which makes a table of its own that is not carried over; set the "
                        "fields, or assign to _G." NAME,
                        scripts_path(world, scripts_entry(world, script->script)));
            return;
        }
        lua_settop(lua, 1);
    }
}

static int take(lua_State *lua)
{
    Persistent *persistent = &binding_game(lua)->persistent;
    persistent->size = write_table(lua, persistent->bytes);
    report_own_tables(lua);
    return 0;
}

void persistent_store(Game *game)
{
    gpu_wait(game->devices->gpu);
    game->persistent.size = 0;
    scripts_protect(game, NULL, take, 0);
}

void persistent_place(Game *game)
{
    Persistent *persistent = &game->persistent;
    uint8_t *place = (uint8_t *)game->packets[1] + game->settings.packet_buffer - LIMIT_PERSISTENT;
    if (persistent->size > 0) {
        memmove(place, persistent->bytes, persistent->size);
    }
    persistent->bytes = place;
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
