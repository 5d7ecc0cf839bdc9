#include "engine/lua/ranges.h"
#include "engine/render/card.h"

enum { LONGEST_FLASH = 60, DEFAULT_FPS = 10 };

/* Those of the object's mesh and billboard; returns how many it has, which is at least one. */
static int check_drawn(lua_State *lua, Drawn *drawn[2])
{
    const World *world = &binding_game(lua)->world;
    const Object *object = binding_object(lua, 1);
    const Member *billboard = world_member(world, object, COMPONENT_BILLBOARD);
    int count = 0;
    if (billboard == NULL || object->components & 1U << COMPONENT_RENDERER) {
        drawn[count++] = drawn_state(
            world, binding_member(lua, 1, COMPONENT_RENDERER, "MeshRenderer or Billboard"));
    }
    if (billboard != NULL) {
        drawn[count++] = drawn_state(world, billboard);
    }
    return count;
}

static int set_style(lua_State *lua, uint32_t mask, uint32_t bits)
{
    Drawn *drawn[2];
    for (int i = check_drawn(lua, drawn); i-- > 0;) {
        drawn[i]->style = (drawn[i]->style & ~mask) | bits;
    }
    return 0;
}

static int set_visible(lua_State *lua)
{
    return set_style(lua, DRAWN_HIDDEN, binding_boolean(lua, 2) ? 0 : DRAWN_HIDDEN);
}

static int is_visible(lua_State *lua)
{
    Drawn *drawn[2];
    check_drawn(lua, drawn);
    lua_pushboolean(lua, !(drawn[0]->style & DRAWN_HIDDEN));
    return 1;
}

static int set_tint(lua_State *lua)
{
    return set_style(lua, 0xFFFFFF, ranges_color(lua, 2, 2));
}

static int flash(lua_State *lua)
{
    const Game *game = binding_game(lua);
    const uint32_t color = ranges_color(lua, 2, 1);
    const int32_t ticks = ranges_amount(lua, 5, LONGEST_FLASH) * VISUALS_TICK_RATE >> FIXED_SHIFT;
    /* The clock moves on once before this frame is drawn. */
    const uint32_t end =
        drawn_scene(&game->world)->real_clock + (uint32_t)(ticks + visuals_ticks(game));
    Drawn *drawn[2];
    for (int i = check_drawn(lua, drawn); i-- > 0;) {
        drawn[i]->flash_color = color;
        drawn[i]->flash_ticks = (uint16_t)ticks;
        drawn[i]->flash_end = end;
    }
    return 0;
}

static uint16_t check_frame(lua_State *lua, const Member *member, int argument)
{
    const SceneBillboard *billboard = member_record(&binding_game(lua)->world, member);
    return ranges_frame(lua, argument, billboard->sheet.frames);
}

static int start_clip(lua_State *lua, const Member *member, SceneClip clip)
{
    const Game *game = binding_game(lua);
    const World *world = &game->world;
    const Object *object = member_object(world, member);
    BillboardState *state = (BillboardState *)drawn_state(world, member);
    const SceneClip *playing = &state->clip;
    if (!clip.loop || !playing->loop || clip.first != playing->first ||
        clip.last != playing->last || clip.rate != playing->rate) {
        state->clip = clip;
        state->started = drawn_clock(world, object);
    }
    return 0;
}

static int set_frame(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_BILLBOARD, "Billboard");
    const uint16_t frame = check_frame(lua, member, 2);
    return start_clip(lua, member, (SceneClip){.first = frame, .last = frame});
}

static int get_frame(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_BILLBOARD, "Billboard");
    lua_pushinteger(lua, (lua_Integer)card_billboard_frame(&binding_game(lua)->world, member));
    return 1;
}

static int play_frames(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_BILLBOARD, "Billboard");
    SceneClip clip = {.first = check_frame(lua, member, 2)};
    clip.last = check_frame(lua, member, 3);
    clip.rate = sheet_rate(lua_isnoneornil(lua, 4) ? DEFAULT_FPS * FIXED_ONE
                                                   : ranges_amount(lua, 4, LIMIT_BILLBOARD_FPS));
    clip.loop = binding_optional_boolean(lua, 5, true);
    return start_clip(lua, member, clip);
}

static const Binding functions[] = {
    BINDING("SetVisible", set_visible, "id: Id, visible: boolean",
            "Shows or hides the object's own mesh and billboard. All else about it goes on."),
    BINDING("IsVisible", is_visible, "id: Id -> visible: boolean",
            "What SetVisible or the scene last said, whether or not it is in view."),
    BINDING("SetTint", set_tint, "id: Id, r: number, g: number, b: number",
            "Multiplies its colours. Each channel is from 0 to 2, and 1 changes nothing."),
    BINDING("Flash", flash, "id: Id, r: number, g: number, b: number, seconds: number",
            "Covers it with a colour, which fades away over that time."),
    BINDING("SetFrame", set_frame, "id: Id, frame: integer",
            "Stops a billboard on a frame of its sheet; the first is 0."),
    BINDING("GetFrame", get_frame, "id: Id -> frame: integer", "The frame that a billboard shows."),
    BINDING("PlayFrames", play_frames,
            "id: Id, first: integer, last: integer, fps?: number, loop?: boolean",
            "Plays a run of a billboard's frames, forwards or backwards: by default 10 a second, "
            "round and round. Asking for the loop that is playing changes nothing."),
    {0},
};

const BindingTable binding_renderer = {
    "Renderer", functions, NULL, BINDING_HELP("How an object's MeshRenderer or Billboard looks.")};
