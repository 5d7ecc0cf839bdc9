/* The Animator table. */
#include "engine/lua/ranges.h"
#include "format/name.h"

enum { LONGEST_FADE = 60 };

static Animator check_animator(lua_State *lua)
{
    return animation_animator(&binding_game(lua)->world,
                              binding_member(lua, 1, COMPONENT_ANIMATOR, "Animator"));
}

/* Whether one of the names in a list with commas between is `name`. */
static bool is_listed(lua_State *lua, const char *list, const char *name)
{
    bool found = false;
    for (const char *end = list; !found && *end != '\0'; list = end + 2) {
        for (end = list; *end != '\0' && (end[0] != ',' || end[1] != ' ');) {
            end++;
        }
        found = name_equal(lua_pushlstring(lua, list, (size_t)(end - list)), name);
        lua_pop(lua, 1);
    }
    return found;
}

static const RigClip *check_clip(lua_State *lua, const RigView *rig)
{
    const char *name = luaL_checkstring(lua, 2);
    const RigClip *clip = playback_find_clip(rig, rig_clip_hash(name));
    if (clip->hash == RIG_REST) {
        clip = playback_find_clip(rig, rig_clip_hash(rig_clip_stem(name)));
    }
    if (clip->hash == RIG_REST) {
        const char *all = file_at(rig->section, rig->rig->clip_names);
        luaL_error(lua,
                   is_listed(lua, all, rig_clip_stem(name))
                       ? "the clip \"%s\" is not in this scene; name it in a string literal, or "
                         "add it to the Animator's \"clips\" list"
                       : "the model has no clip named \"%s\"; use one of: %s",
                   name, all);
    }
    return clip;
}

static int32_t check_fade(lua_State *lua, int argument)
{
    return lua_isnoneornil(lua, argument)
               ? 0
               : ranges_scaled(lua, argument, 0, LONGEST_FADE, RIG_TIME_SHIFT);
}

static const RigClip *current_clip(const Animator *animator)
{
    return playback_find_clip(&animator->rig, playback_current(animator->playback)->clip);
}

static void switch_to(const Animator *animator, const RigClip *clip, int32_t fade, bool loop)
{
    PlaybackLayer *current = playback_current(animator->playback);
    if (current->clip == clip->hash && !current->ended) {
        current->loop = loop;
    } else {
        playback_play(animator->playback, clip, fade, loop);
    }
}

static int play(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    const RigClip *clip = check_clip(lua, &animator.rig);
    const int32_t fade = check_fade(lua, 3);
    switch_to(&animator, clip, fade, binding_optional_boolean(lua, 4, animator.record->loop));
    return 0;
}

static int stop(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    switch_to(&animator, playback_find_clip(&animator.rig, RIG_REST), check_fade(lua, 2), true);
    return 0;
}

static int set_speed(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    animator.playback->speed = ranges_scaled(lua, 2, -RIG_MOST_SPEED, RIG_MOST_SPEED, FIXED_SHIFT);
    return 0;
}

static int get_speed(lua_State *lua)
{
    binding_push_fixed(lua, check_animator(lua).playback->speed, FIXED_SHIFT);
    return 1;
}

static int set_time(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    playback_seek(animator.playback, &animator.rig, binding_fixed(lua, 2, RIG_TIME_SHIFT));
    return 0;
}

static int get_time(lua_State *lua)
{
    const PlaybackLayer *current = playback_current(check_animator(lua).playback);
    binding_push_fixed(lua, current->clip != RIG_REST ? current->time : 0, RIG_TIME_SHIFT);
    return 1;
}

static int get_length(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    const RigClip *clip =
        lua_isnoneornil(lua, 2) ? current_clip(&animator) : check_clip(lua, &animator.rig);
    binding_push_fixed(lua, clip->hash != RIG_REST ? clip->length : 0, RIG_TIME_SHIFT);
    return 1;
}

static int get_clip(lua_State *lua)
{
    const Animator animator = check_animator(lua);
    const RigClip *clip = current_clip(&animator);
    lua_pushstring(lua, clip->hash != RIG_REST ? file_at(animator.rig.section, clip->name) : NULL);
    return 1;
}

static int is_finished(lua_State *lua)
{
    const PlaybackLayer *current = playback_current(check_animator(lua).playback);
    lua_pushboolean(lua, current->ended || current->clip == RIG_REST);
    return 1;
}

static int get_bone_position(lua_State *lua)
{
    Game *game = binding_game(lua);
    const Animator animator = check_animator(lua);
    const char *name = luaL_checkstring(lua, 2);
    Placement bone;
    if (!animation_bone(game, &animator, name_hash(name), &bone)) {
        const char *all = file_at(animator.rig.section, animator.rig.rig->bone_names);
        return luaL_error(lua,
                          is_listed(lua, all, name)
                              ? "the bone \"%s\" is not in this scene; name it in a string literal"
                              : "the model has no bone named \"%s\"; use one of: %s",
                          name, all);
    }
    int32_t position[3];
    placement_point(world_placement(&game->world, binding_object(lua, 1)), bone.origin, position);
    return binding_push_vector(lua, position, FIXED_SHIFT);
}

static const Binding functions[] = {
    BINDING("Play", play, "id: Id, clip: string, fadeSeconds?: number, loop?: boolean",
            "Starts a clip, fading in over what was playing. One that is playing already goes on. "
            "`loop` defaults to the Animator's own."),
    BINDING("Stop", stop, "id: Id, fadeSeconds?: number",
            "Returns to the pose in which the model was saved."),
    BINDING("SetSpeed", set_speed, "id: Id, speed: number",
            "From -16 to 16, for this clip and later ones. 0 holds the pose."),
    BINDING("GetSpeed", get_speed, "id: Id -> speed: number", "1 is as the clips were made."),
    BINDING("SetTime", set_time, "id: Id, seconds: number",
            "Jumps within the current clip, without the events on the way. A finished clip goes "
            "on from there."),
    BINDING("GetTime", get_time, "id: Id -> seconds: number", "From the current clip's start."),
    BINDING("GetLength", get_length, "id: Id, clip?: string -> seconds: number",
            "Of that clip or else the current one, at speed 1."),
    BINDING("GetClip", get_clip, "id: Id -> clip: string?",
            "The name of the clip that was started last, or nil after `Stop`."),
    BINDING("IsFinished", is_finished, "id: Id -> finished: boolean",
            "Whether a clip that does not loop has reached its end, or there is no clip."),
    BINDING("GetBonePosition", get_bone_position,
            "id: Id, bone: string -> x: number, y: number, z: number",
            "Where a joint or node of the model is in the world."),
    {0},
};

const BindingTable binding_animator = {
    "Animator", functions, NULL,
    BINDING_HELP("Plays the clips of an object's model. Their names match in any letter case.")};
