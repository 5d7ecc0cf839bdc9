#include "engine/lua/flat.h"
#include "format/name.h"

enum { FASTEST = 16 };

static UiSheet *check_sheet(lua_State *lua)
{
    return sheet_of(&binding_game(lua)->world, flat_animated(lua));
}

/* A tile map opens as a sprite does. */
static UiSprite *check_layer(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const Object *object = flat_object(lua, UI_LAYERS, "Sprite or TileMap");
    return ui_state(world, ui_last_member(world, object, UI_LAYERS));
}

static int play(lua_State *lua)
{
    UiSheet *sheet = check_sheet(lua);
    const UiClip *clips = sheet_clips(&binding_game(lua)->world, flat_animated(lua));
    const char *name = luaL_checkstring(lua, 2);
    bool restart = binding_optional_boolean(lua, 3, false);
    for (uint16_t i = 0; i < sheet->clip_count; i++) {
        if (name_equal(clips[i].name, name)) {
            if (restart || sheet->clip != i) {
                sheet->clip = i;
                sheet->frame = clips[i].from;
                sheet->phase = 0;
            }
            return 0;
        }
    }
    return luaL_argerror(
        lua, 2, lua_pushfstring(lua, "it has no clip \"%s\"; add one to its \"clips\"", name));
}

static int stop(lua_State *lua)
{
    check_sheet(lua)->clip = UI_NONE;
    return 0;
}

static int get_clip(lua_State *lua)
{
    const UiClip *clips = sheet_clips(&binding_game(lua)->world, flat_animated(lua));
    uint32_t clip = check_sheet(lua)->clip;
    lua_pushstring(lua, clip != UI_NONE ? clips[clip].name : NULL);
    return 1;
}

static int set_speed(lua_State *lua)
{
    UiSheet *sheet = check_sheet(lua);
    sheet->speed = (uint32_t)ranges_scaled(lua, 2, 0, FASTEST, UI_RATE_SHIFT);
    return 0;
}

static int get_frame(lua_State *lua)
{
    lua_pushinteger(lua, check_sheet(lua)->frame);
    return 1;
}

static int set_flip(lua_State *lua)
{
    UiSprite *sprite =
        ui_state(&binding_game(lua)->world, binding_member(lua, 1, COMPONENT_SPRITE, "Sprite"));
    bool across = binding_boolean(lua, 2);
    sprite->flip[1] = binding_optional_boolean(lua, 3, false);
    sprite->flip[0] = across;
    return 0;
}

static int set_color(lua_State *lua)
{
    UiLook *look = &check_layer(lua)->look;
    look->color = flat_color(lua, 2);
    return 0;
}

static int set_blend(lua_State *lua)
{
    UiLook *look = &check_layer(lua)->look;
    look->blend = (uint8_t)flat_blend(lua, 2);
    return 0;
}

static int set_order(lua_State *lua)
{
    UiLayer *layer = &check_layer(lua)->layer;
    luaL_checkinteger(lua, 2);
    layer->order = ranges_scaled(lua, 2, -UI_ORDERS, UI_ORDERS, 0);
    return 0;
}

/* The cell at a place in the world, or NULL. */
static uint8_t *check_cell(lua_State *lua, const UiSheet **sheet)
{
    Game *game = binding_game(lua);
    const Member *member = binding_member(lua, 1, COMPONENT_TILE_MAP, "TileMap");
    UiTileMap *map = ui_state(&game->world, member);
    const int32_t *corner =
        world_placement(&game->world, member_object(&game->world, member))->origin;
    uint32_t cell[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t offset = fixed_subtract(binding_fixed(lua, 2 + axis, FIXED_SHIFT), corner[axis]);
        cell[axis] = (uint32_t)(offset * game->ui.section->pixels_per_metre >> FIXED_SHIFT) /
                     map->sheet.frame_size[axis];
    }
    *sheet = &map->sheet;
    return cell[0] < map->cells[0] && cell[1] < map->cells[1]
               ? (uint8_t *)(map + 1) + (map->cells[1] - 1 - cell[1]) * map->cells[0] + cell[0]
               : NULL;
}

static int get_tile(lua_State *lua)
{
    const UiSheet *sheet = NULL;
    const uint8_t *cell = check_cell(lua, &sheet);
    if (cell != NULL && *cell != 0) {
        lua_pushinteger(lua, *cell - 1);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int set_tile(lua_State *lua)
{
    const UiSheet *sheet = NULL;
    uint8_t *cell = check_cell(lua, &sheet);
    uint32_t tile = lua_isnoneornil(lua, 4) ? 0 : ranges_frame(lua, 4, ui_sheet_frames(sheet)) + 1U;
    luaL_argcheck(lua, tile <= UINT8_MAX, 4, "a map can show the tiles 0 to 254");
    if (cell == NULL) {
        return luaL_argerror(lua, 2, "this place is outside the map");
    }
    *cell = (uint8_t)tile;
    return 0;
}

static int follow(lua_State *lua)
{
    World *world = &binding_game(lua)->world;
    UiCamera *camera =
        viewpoint_settings(world, binding_member(lua, 1, COMPONENT_CAMERA_2D, "Camera2D"));
    camera->target = lua_isnoneornil(lua, 2) ? 0 : world_id(world, binding_object(lua, 2));
    return 0;
}

static int to_screen(lua_State *lua)
{
    Game *game = binding_game(lua);
    const Viewpoint viewpoint = viewpoint_find(&game->ui, &game->world);
    const int32_t middle[2] = {game->ui.width / 2, SCREEN_HEIGHT / 2};
    int32_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        at[axis] = binding_fixed(lua, 1 + axis, FIXED_SHIFT);
    }
    viewpoint_pixels(&game->ui, at, at);
    for (int axis = 0; axis < 2; axis++) {
        lua_pushinteger(lua, (at[axis] - viewpoint.center[axis]) * viewpoint.zoom + middle[axis]);
    }
    return 2;
}

static const Binding functions[] = {
    BINDING("Play", play, "id: Id, clip: string, restart?: boolean",
            "A clip that is playing goes on, unless `restart` is true. When one that does not loop "
            "ends, the object's `OnClipEnd(id, clip)` is called."),
    BINDING("Stop", stop, "id: Id", "Keeps the frame that shows."),
    BINDING("GetClip", get_clip, "id: Id -> clip: string?", "nil if none is playing."),
    BINDING("SetSpeed", set_speed, "id: Id, speed: number", "Multiplies the rate of its clips."),
    BINDING("SetFrame", flat_set_frame, "id: Id, frame: integer",
            "Shows a frame, counted from 0 along the rows, and stops the clip."),
    BINDING("GetFrame", get_frame, "id: Id -> frame: integer", "The frame that shows."),
    BINDING("SetFlip", set_flip, "id: Id, x: boolean, y?: boolean", "Mirrors it about its anchor."),
    BINDING("SetColor", set_color, "id: Id, " FLAT_RGB,
            "Tints a Sprite or TileMap. White leaves it as it is."),
    BINDING("SetBlend", set_blend, "id: Id, blend: string",
            "One of the names that a Sprite's `blend` takes."),
    BINDING("SetOrder", set_order, "id: Id, order: integer", "Higher orders cover lower ones."),
    BINDING("GetTile", get_tile, "map: Id, x: number, y: number -> tile: integer?",
            "The tile at a place in the world, counted from 0; nil where there is none."),
    BINDING(
        "SetTile", set_tile, "map: Id, x: number, y: number, tile?: integer",
        "Changes how a cell looks, or with nil empties it. What is solid stays as it was built."),
    BINDING("Follow", follow, "camera: Id, target?: Id",
            "Gives a Camera2D another target. With nil, a script can move it."),
    BINDING("ToScreen", to_screen, "x: number, y: number -> x: integer, y: integer",
            "From metres in the 2D world to UI pixels."),
    {0},
};

const BindingTable binding_sprite = {
    "Sprite", functions, NULL,
    BINDING_HELP("The 2D world: sprites, tile maps and their camera. `Transform` moves, turns and "
                 "scales sprites.")};
