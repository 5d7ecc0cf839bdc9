#include "engine/lua/ranges.h"
#include "engine/render/lighting.h"
#include "engine/render/render.h"
#include "engine/visuals/particles.h"

enum { LONGEST_FADE = 600 };

static int burst(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_PARTICLES, "Particles");
    const lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, count >= 0, 2, "it must not be negative");
    int32_t place[3];
    const bool placed = !lua_isnoneornil(lua, 3);
    if (placed) {
        binding_vector(lua, 3, FIXED_SHIFT, place);
    }
    particles_burst(&binding_game(lua)->world, member, (uint32_t)count, placed ? place : NULL);
    return 0;
}

static int set_rate(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_PARTICLES, "Particles");
    Emitter *emitter = member_state(&binding_game(lua)->world, member);
    emitter->rate = ranges_amount(lua, 2, LIMIT_PARTICLE_RATE);
    emitter->rate_changed = true;
    return 0;
}

static int count_particles(lua_State *lua)
{
    const Member *member = binding_member(lua, 1, COMPONENT_PARTICLES, "Particles");
    lua_pushinteger(lua, (lua_Integer)particles_alive(&binding_game(lua)->world, member));
    return 1;
}

static int start_fade(lua_State *lua, int32_t goal)
{
    Game *game = binding_game(lua);
    Fade *fade = &game->fade;
    const int32_t ticks = ranges_amount(lua, 1, LONGEST_FADE) * VISUALS_TICK_RATE >> FIXED_SHIFT;
    if (!lua_isnoneornil(lua, 2)) {
        fade->color = ranges_color(lua, 2, 1);
    } else if (goal > 0 || fade->share == 0) {
        fade->color = 0;
    }
    if (ticks == 0) {
        fade->share = goal;
    } else if (goal == 0 && fade->share == 0) {
        fade->share = WIDE_ONE;
    }
    fade->goal = goal;
    fade->step = ticks == 0 ? WIDE_ONE : (WIDE_ONE * visuals_ticks(game) + ticks - 1) / ticks;
    return 0;
}

static int fade_out(lua_State *lua)
{
    return start_fade(lua, WIDE_ONE);
}

static int fade_in(lua_State *lua)
{
    return start_fade(lua, 0);
}

static int is_fading(lua_State *lua)
{
    const Fade *fade = &binding_game(lua)->fade;
    lua_pushboolean(lua, fade->share != fade->goal);
    return 1;
}

static int set_light(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const Member *member = binding_member(lua, 1, COMPONENT_LIGHT, "Light");
    SceneLight light = *lighting_light(world, member);
    for (int i = 0; i < 3; i++) {
        light.color[i] = (uint16_t)ranges_amount(lua, 2 + i, LIMIT_LIGHT_INTENSITY);
    }
    if (!lua_isnoneornil(lua, 5)) {
        light.range = fixed_max(ranges_amount(lua, 5, LIMIT_LIGHT_RANGE), 1);
    }
    *(LightState *)member_state(world, member) = (LightState){true, light};
    return 0;
}

static int set_fog(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const SceneFog *now = render_fog(world);
    if (now == NULL) {
        return luaL_error(lua, "the scene has no active Fog; add one to an object");
    }
    SceneFog fog = {ranges_color(lua, 1, 1), now->start, now->end};
    fog.start = lua_isnoneornil(lua, 4) ? fog.start : ranges_amount(lua, 4, LIMIT_FOG_DISTANCE);
    fog.end = lua_isnoneornil(lua, 5) ? fog.end : ranges_amount(lua, 5, LIMIT_FOG_DISTANCE);
    luaL_argcheck(lua, fog.start < fog.end, 4, "the fog must start before it ends");
    const Member *member = world_seek(world, world->first[COMPONENT_FOG], OBJECT_HIDDEN);
    *(SceneFog *)member_state(world, member) = fog;
    return 0;
}

static const Binding functions[] = {
    BINDING("Burst", burst, "id: Id, count: integer, x?: number, y?: number, z?: number",
            "Throws particles at once, from the object or from a place in the world. One emitter "
            "can thus serve a whole scene."),
    BINDING(
        "SetRate", set_rate, "id: Id, perSecond: number",
        "Changes how many particles it throws steadily; 0 stops it, and lets the living ones end."),
    BINDING("CountParticles", count_particles, "id: Id -> count: integer",
            "How many of an emitter's particles are alive."),
    BINDING("FadeOut", fade_out, "seconds: number, r?: number, g?: number, b?: number",
            "Fades the whole screen to a colour, by default black. The next scene to load fades in "
            "by itself, as fast."),
    BINDING("FadeIn", fade_in, "seconds: number, r?: number, g?: number, b?: number",
            "Brings the picture back. If the screen is clear, it starts from the colour, by "
            "default black."),
    BINDING("IsFading", is_fading, "-> fading: boolean", "Whether a fade is under way."),
    BINDING("SetLight", set_light, "id: Id, r: number, g: number, b: number, range?: number",
            "Sets a light's colour times its intensity, from 0 to 4, and a point light's range. "
            "What a baked light has painted on static objects stays."),
    BINDING("SetFog", set_fog, "r: number, g: number, b: number, start?: number, finish?: number",
            "Changes the scene's active Fog."),
    {0},
};

const BindingTable binding_effects = {
    "Effects", functions, NULL, BINDING_HELP("Particles, fades of the screen, lights and fog.")};
