#include "engine/lua/binding.h"

_Static_assert((int)SOUND_UNIT == FIXED_ONE, "volumes and pitches are read as fixed numbers");

static Object *sounding_object(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    Object *object = binding_object(lua, 1);
    if (world_component(world, object, COMPONENT_AUDIO_SOURCE) == NULL) {
        luaL_error(lua, "\"%s\" has no AudioSource; add one, or use Audio.PlayOneShot",
                   world_name(world, object));
    }
    return object;
}

static uint16_t check_volume(lua_State *lua, int argument)
{
    return (uint16_t)fixed_clamp(binding_fixed(lua, argument, FIXED_SHIFT), 0, SOUND_UNIT);
}

static uint32_t check_pitch(lua_State *lua, int argument)
{
    return (uint32_t)fixed_clamp(binding_fixed(lua, argument, FIXED_SHIFT), SOUND_MIN_PITCH,
                                 SOUND_MAX_PITCH);
}

static uint8_t check_clip(lua_State *lua, int argument)
{
    const char *name = luaL_checkstring(lua, argument);
    int32_t clip = audio_find_clip(&binding_game(lua)->audio, name);
    if (clip == AUDIO_NO_CLIP) {
        luaL_error(lua,
                   "this scene holds no sound clip \"%s\"; write its name out in a script, or add "
                   "it to the scene's \"preload\" list (streaming sounds are for Music.Play)",
                   name);
    } else if (clip == AUDIO_SEVERAL_CLIPS) {
        luaL_error(lua, "this scene holds several sound clips named \"%s\"; give the path of one",
                   name);
    }
    return (uint8_t)clip;
}

static int play(lua_State *lua)
{
    Game *game = binding_game(lua);
    Object *object = sounding_object(lua);
    bool active = !(object->flags & OBJECT_HIDDEN);
    /* It may have only just become active, and must fall silent if it ceases to be. */
    object->flags |= active ? OBJECT_AWAKE : 0;
    lua_pushboolean(
        lua, active && audio_play(&game->audio, &object->sound, world_index(&game->world, object)));
    return 1;
}

static int stop(lua_State *lua)
{
    audio_stop(&binding_game(lua)->audio, &sounding_object(lua)->sound);
    return 0;
}

static int is_playing(lua_State *lua)
{
    lua_pushboolean(lua, audio_is_playing(&binding_game(lua)->audio, &sounding_object(lua)->sound));
    return 1;
}

static int get_volume(lua_State *lua)
{
    binding_push_fixed(lua, sounding_object(lua)->sound.volume, FIXED_SHIFT);
    return 1;
}

static int set_volume(lua_State *lua)
{
    Object *object = sounding_object(lua);
    object->sound.volume = check_volume(lua, 2);
    return 0;
}

static int get_pitch(lua_State *lua)
{
    binding_push_fixed(lua, (int32_t)sounding_object(lua)->sound.pitch, FIXED_SHIFT);
    return 1;
}

static int set_pitch(lua_State *lua)
{
    Object *object = sounding_object(lua);
    object->sound.pitch = check_pitch(lua, 2);
    return 0;
}

/* A volume and a pitch may follow, from `argument` on. */
static int start_one_shot(lua_State *lua, SoundSource source, const int32_t position[3],
                          int argument)
{
    source.clip = check_clip(lua, 1);
    source.volume = lua_isnoneornil(lua, argument) ? SOUND_UNIT : check_volume(lua, argument);
    source.pitch = lua_isnoneornil(lua, argument + 1) ? SOUND_UNIT : check_pitch(lua, argument + 1);
    lua_pushboolean(lua, audio_play_one_shot(&binding_game(lua)->audio, &source, position));
    return 1;
}

static int play_one_shot(lua_State *lua)
{
    return start_one_shot(lua, (SoundSource){0}, (int32_t[3]){0}, 2);
}

static int play_one_shot_at(lua_State *lua)
{
    int32_t position[3];
    binding_vector(lua, 2, FIXED_SHIFT, position);
    SoundSource source = {.flags = SOUND_SPATIAL,
                          .min_distance = SOUND_DEFAULT_MIN_DISTANCE * FIXED_ONE,
                          .max_distance = SOUND_DEFAULT_MAX_DISTANCE * FIXED_ONE};
    return start_one_shot(lua, source, position, 5);
}

static const Binding functions[] = {
    BINDING("Play", play, "id: Id -> started: boolean",
            "Plays the object's AudioSource from its start. Fails if the object is inactive, or if "
            "all 24 voices are busy."),
    BINDING("Stop", stop, "id: Id", "Stops the object's AudioSource, and frees its voice."),
    BINDING("IsPlaying", is_playing, "id: Id -> playing: boolean",
            "Whether the object's AudioSource has a voice."),
    BINDING("GetVolume", get_volume, "id: Id -> volume: number", "The AudioSource's volume."),
    BINDING("SetVolume", set_volume, "id: Id, volume: number",
            "Sets the AudioSource's volume, from 0 to 1, also while it plays."),
    BINDING("GetPitch", get_pitch, "id: Id -> pitch: number", "The AudioSource's pitch."),
    BINDING(
        "SetPitch", set_pitch, "id: Id, pitch: number",
        "Sets the AudioSource's speed, from 1/16 to 16, also while it plays; 2 is an octave up."),
    BINDING("PlayOneShot", play_one_shot,
            "clip: string, volume?: number, pitch?: number -> started: boolean",
            "Plays a clip once, named by its file's stem or its path. Fails if all 24 voices are "
            "busy."),
    BINDING("PlayOneShotAt", play_one_shot_at,
            "clip: string, x: number, y: number, z: number, volume?: number, pitch?: number -> "
            "started: boolean",
            "As PlayOneShot, from a place in the world. It is heard for 30 m."),
    {0},
};

const BindingTable binding_audio = {"Audio", functions, NULL, BINDING_HELP("Sound effects.")};
