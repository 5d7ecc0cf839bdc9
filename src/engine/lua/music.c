#include "engine/lua/binding.h"

enum { MILLISECONDS = 1000 };
_Static_assert((int)FIXED_ONE == MUSIC_FULL_VOLUME, "a volume of 1 is the full volume");

static Music *music_of(lua_State *lua)
{
    return &binding_game(lua)->music;
}

/* In milliseconds. Like a time left that has run out, a negative one is no fade. */
static uint32_t optional_fade(lua_State *lua, int argument)
{
    int64_t seconds = binding_optional_fixed(lua, argument, 0);
    return seconds > 0 ? (uint32_t)(seconds * MILLISECONDS >> FIXED_SHIFT) : 0;
}

static int push_seconds(lua_State *lua, uint32_t milliseconds)
{
    lua_pushnumber(lua, (lua_Number)milliseconds / MILLISECONDS);
    return 1;
}

static int play(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    bool loop = binding_optional_boolean(lua, 2, false);
    uint32_t fade = optional_fade(lua, 3);
    const Track *track = music_find(music_of(lua), name);
    if (track != NULL) {
        music_play(music_of(lua), track, loop, fade);
    } else {
        luaL_where(lua, 1);
        game_report(binding_game(lua), MONITOR_WARNING,
                    "%sthere is no music track named \"%s\"; a track is named after its file, and "
                    "needs \"streaming\" on in its .meta",
                    lua_tostring(lua, -1), name);
    }
    lua_pushboolean(lua, track != NULL);
    return 1;
}

static int stop(lua_State *lua)
{
    music_stop(music_of(lua), optional_fade(lua, 1));
    return 0;
}

static int pause(lua_State *lua)
{
    music_pause(music_of(lua), optional_fade(lua, 1));
    return 0;
}

static int resume(lua_State *lua)
{
    music_resume(music_of(lua), optional_fade(lua, 1));
    return 0;
}

static int set_volume(lua_State *lua)
{
    int32_t volume = binding_fixed(lua, 1, FIXED_SHIFT);
    music_set_volume(music_of(lua), volume, optional_fade(lua, 2));
    return 0;
}

static int get_volume(lua_State *lua)
{
    binding_push_fixed(lua, music_volume(music_of(lua)), FIXED_SHIFT);
    return 1;
}

static int is_playing(lua_State *lua)
{
    lua_pushboolean(lua, music_state(music_of(lua)) == MUSIC_PLAYING);
    return 1;
}

static int is_paused(lua_State *lua)
{
    lua_pushboolean(lua, music_state(music_of(lua)) == MUSIC_PAUSED);
    return 1;
}

static int get_track(lua_State *lua)
{
    Music *music = music_of(lua);
    lua_pushstring(lua, music_state(music) != MUSIC_STOPPED ? music->track.name : NULL);
    return 1;
}

static int get_position(lua_State *lua)
{
    return push_seconds(lua, music_position(music_of(lua)));
}

static int get_length(lua_State *lua)
{
    const Track *track = music_find(music_of(lua), luaL_checkstring(lua, 1));
    if (track == NULL) {
        lua_pushnil(lua);
        return 1;
    }
    return push_seconds(lua, music_length(track));
}

static const Binding functions[] = {
    BINDING("Play", play, "name: string, loop?: boolean, fade?: number -> started: boolean",
            "Starts a track from its beginning, in place of any other; by default it plays once. "
            "If there is no such track, "
            "it warns and changes nothing."),
    BINDING("Stop", stop, "fade?: number", "Stops, after fading out."),
    BINDING("Pause", pause, "fade?: number", "Stops and keeps the position, after fading out."),
    BINDING("Resume", resume, "fade?: number",
            "Goes on after Pause, even one that is still fading."),
    BINDING("SetVolume", set_volume, "volume: number, fade?: number",
            "From 0 to 1. It starts at 1, and lasts from track to track."),
    BINDING("GetVolume", get_volume, "-> volume: number",
            "The volume now, which may be partway through a SetVolume fade."),
    BINDING("IsPlaying", is_playing, "-> playing: boolean",
            "True until the track ends, stops or pauses: also while the drive seeks, a scene loads "
            "or a fade-out runs."),
    BINDING("IsPaused", is_paused, "-> paused: boolean", "True between Pause and Resume."),
    BINDING("GetTrack", get_track, "-> name: string?", "The track that is playing or paused."),
    BINDING("GetPosition", get_position, "-> seconds: number",
            "The time within the track, which starts again with each loop; 0 when stopped."),
    BINDING(
        "GetLength", get_length, "name: string -> seconds: number?",
        "The length of a track, rounded up to a whole sector of 0.053 s; nil if there is none."),
    {0},
};

const BindingTable binding_music = {
    "Music", functions, NULL,
    BINDING_HELP("One track at a time, streamed from the disc. A track's name is the stem of its "
                 "file. Fades are in seconds.")};
