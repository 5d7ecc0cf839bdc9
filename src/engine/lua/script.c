/* The Script table. The build runs the same declarations (pipeline/properties.c), so an object's
 * own values arrive checked. */
#include "engine/lua/binding.h"
#include "engine/lua/values.h"

static int properties(lua_State *lua)
{
    const Game *game = binding_game(lua);
    const Object *object = game->scripts.running;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    const Member *member =
        object != NULL ? world_member(&game->world, object, COMPONENT_SCRIPT) : NULL;
    if (member != NULL) {
        const SceneScript *script = member_record(&game->world, member);
        values_push(lua, script->properties,
                    member_header(&game->world, member)->size - sizeof *script, object);
        for (lua_pushnil(lua); lua_next(lua, 2);) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, 1);
        }
        lua_settop(lua, 1);
    }
    return 1;
}

static int vector(lua_State *lua)
{
    lua_settop(lua, 3);
    lua_createtable(lua, 0, 3);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, luaL_optnumber(lua, axis + 1, 0));
        lua_setfield(lua, -2, (const char[]){(char)('x' + axis), '\0'});
    }
    return 1;
}

static int object(lua_State *lua)
{
    Game *game = binding_game(lua);
    const char *name = luaL_optstring(lua, 1, NULL);
    return binding_push_object(
        lua, name != NULL ? world_find(&game->world, name, game->scripts.running) : NULL);
}

static int asset(lua_State *lua)
{
    lua_pushstring(lua, luaL_optstring(lua, 1, NULL));
    return 1;
}

static const Binding functions[] = {
    BINDING(
        "Properties", properties, "defaults: table -> properties: table",
        "Declares the script's properties with their defaults: numbers, strings, booleans, or "
        "one of the three below. Returns the table, with the values that the object sets in its "
        "Script component. Call it once, at the top of the file."),
    BINDING(
        "Vector", vector, "x?: number, y?: number, z?: number -> vector: Vector",
        "A property that a scene gives as [x, y, z], and the script reads as `.x`, `.y` and `.z`."),
    BINDING("Object", object, "name?: string -> id: Id?",
            "A property that a scene gives as an object's name, and the script reads as its id. Of "
            "several with that name, it is the nearest in the hierarchy."),
    BINDING(
        "Asset", asset, "name?: string -> name: string?",
        "A property that a scene gives as the path or GUID of a prefab, sound, script or scene, "
        "and the script reads as a name for `Spawn`, `PlayOneShot`, `Music.Play`, `require` or "
        "`Scene.Load`. The asset comes with the scene."),
    {0},
};

const BindingTable binding_script = {
    "Script", functions, NULL,
    BINDING_HELP("Properties: values that each object sets for its script.")};
