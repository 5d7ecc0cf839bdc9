#include "engine/lua/binding.h"

static int load(lua_State *lua)
{
    Game *game = binding_game(lua);
    const char *name = luaL_checkstring(lua, 1);
    int32_t scene = manifest_find_scene(&game->catalog.manifest, name);
    if (scene < 0) {
        return luaL_error(lua, "there is no scene named \"%s\"", name);
    }
    /* It is taken as the scene ends, but here an error has a line to name. */
    persistent_check(lua);
    game->next_scene = scene;
    return 0;
}

static int get_name(lua_State *lua)
{
    lua_pushstring(lua, binding_game(lua)->scene);
    return 1;
}

static const Binding functions[] = {
    BINDING("Load", load, "name: string",
            "Loads a scene in place of this one, once the present frame has ended."),
    BINDING("GetName", get_name, "-> name: string", "The name of the scene that is playing."),
    {0},
};

const BindingTable binding_scene = {
    "Scene", functions, NULL,
    BINDING_HELP("A scene's name is the stem of its file. Each scene starts its scripts and "
                 "modules afresh; only the global table `Persistent` is carried over, with up to 8 "
                 "KB of numbers, strings, booleans and tables.")};
