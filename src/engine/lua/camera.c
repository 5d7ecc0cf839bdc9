#include "engine/lua/ranges.h"
#include "engine/physics/track.h"
#include "engine/render/view.h"
#include "format/vram.h"

static Object *check_camera(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    if (world->camera == SCENE_NONE) {
        luaL_error(lua, "the scene has no active Camera; add one to an object");
    }
    return &world->objects[world->camera];
}

static const Member *check_follower(lua_State *lua)
{
    binding_push_object(lua, check_camera(lua));
    const Member *member = binding_member(lua, -1, COMPONENT_FOLLOW_CAMERA, "FollowCamera");
    lua_pop(lua, 1);
    return member;
}

static FollowState *check_state(lua_State *lua)
{
    return camera_follow_state(&binding_game(lua)->world, check_follower(lua));
}

static int get_current(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    return binding_push_object(lua, world->camera != SCENE_NONE ? check_camera(lua) : NULL);
}

static int set_current(lua_State *lua)
{
    World *world = &binding_game(lua)->world;
    const Object *object = member_object(world, binding_member(lua, 1, COMPONENT_CAMERA, "Camera"));
    luaL_argcheck(lua, !(object->flags & OBJECT_HIDDEN), 1,
                  "the object is inactive; call GameObject.SetActive first");
    world_choose_camera(world, object);
    return 0;
}

static int get_fov(lua_State *lua)
{
    binding_push_fixed(lua, world_camera_lens(&binding_game(lua)->world).fov, FIXED_SHIFT);
    return 1;
}

static int set_fov(lua_State *lua)
{
    check_camera(lua);
    world_lens(&binding_game(lua)->world)->fov =
        ranges_scaled(lua, 1, LIMIT_NARROWEST_FOV, LIMIT_WIDEST_FOV, FIXED_SHIFT);
    return 0;
}

/* A follow camera has the yaw that it will be drawn with, before it has been turned to it. */
static int32_t yaw_of(World *world)
{
    const Member *member =
        world->camera != SCENE_NONE
            ? world_member(world, &world->objects[world->camera], COMPONENT_FOLLOW_CAMERA)
            : NULL;
    const FollowState *state = member != NULL ? camera_follow_state(world, member) : NULL;
    if (state != NULL && (!state->directed || state->target != 0)) {
        return state->yaw;
    }
    const Placement *placement = world_camera_placement(world);
    const int16_t *back = placement->axes[Z];
    const int16_t *right = placement->axes[X];
    /* Looking straight up or down, only its sides have a heading. */
    return fixed_abs(back[Y]) < FIXED_ONE * 15 / 16 ? fixed_arctangent(back[X], back[Z])
                                                    : fixed_arctangent(-right[Z], right[X]);
}

static int get_yaw(lua_State *lua)
{
    binding_push_fixed(lua, yaw_of(&binding_game(lua)->world), FIXED_SHIFT);
    return 1;
}

static int relative(lua_State *lua)
{
    int32_t right = binding_fixed(lua, 1, WIDE_SHIFT);
    int32_t ahead = binding_fixed(lua, 2, WIDE_SHIFT);
    int32_t yaw = yaw_of(&binding_game(lua)->world);
    int32_t sine = fixed_sine(yaw);
    int32_t cosine = fixed_cosine(yaw);
    binding_push_fixed(lua, vector_wide_part(right, cosine) - vector_wide_part(ahead, sine),
                       WIDE_SHIFT);
    binding_push_fixed(lua, -vector_wide_part(right, sine) - vector_wide_part(ahead, cosine),
                       WIDE_SHIFT);
    return 2;
}

static int orbit(lua_State *lua)
{
    const FollowState *state = check_state(lua);
    int32_t yaw = binding_fixed(lua, 1, FIXED_SHIFT);
    int32_t pitch = binding_optional_fixed(lua, 2, 0);
    camera_aim(&binding_game(lua)->world, check_follower(lua), state->yaw + yaw,
               state->pitch + pitch);
    return 0;
}

static int set_orbit(lua_State *lua)
{
    FollowState *state = check_state(lua);
    int32_t yaw = binding_fixed(lua, 1, FIXED_SHIFT);
    int32_t pitch = binding_optional_fixed(lua, 2, state->pitch);
    if (!lua_isnoneornil(lua, 3)) {
        state->distance = ranges_amount(lua, 3, CAMERA_MOST_DISTANCE);
    }
    camera_aim(&binding_game(lua)->world, check_follower(lua), yaw, pitch);
    return 0;
}

static int get_orbit(lua_State *lua)
{
    const FollowState *state = check_state(lua);
    return binding_push_vector(lua, (const int32_t[3]){state->yaw, state->pitch, state->distance},
                               FIXED_SHIFT);
}

static int set_target(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    FollowState *state = check_state(lua);
    luaL_checkany(lua, 1);
    const Object *target = lua_isnil(lua, 1) ? NULL : binding_object(lua, 1);
    luaL_argcheck(
        lua, target == NULL || !world_is_within(world, world_index(world, target), world->camera),
        1, "it is the camera itself, or lies below it");
    if (!lua_isnoneornil(lua, 2)) {
        state->height =
            ranges_scaled(lua, 2, -CAMERA_MOST_DISTANCE, CAMERA_MOST_DISTANCE, FIXED_SHIFT);
    }
    state->target = target != NULL ? world_id(world, target) : 0;
    state->directed = true;
    return 0;
}

static int snap(lua_State *lua)
{
    check_state(lua)->settled = false;
    return 0;
}

static int world_to_screen(lua_State *lua)
{
    const int pixel_shift = 4;
    Game *game = binding_game(lua);
    int32_t offset[3];
    int32_t seen[3];
    View view;
    binding_vector(lua, 1, FIXED_SHIFT, offset);
    view_init(&view, world_camera_placement(&game->world), world_camera_lens(&game->world),
              game->display.width);
    vector_between(offset, view.origin, offset);
    for (int axis = 0; axis < 3; axis++) {
        seen[axis] = vector_along(view.rotation[axis], offset);
    }
    if (seen[Z] < view.near) {
        return binding_push_object(lua, NULL);
    }
    const int32_t middle[2] = {view.half_width, SCREEN_HEIGHT / 2};
    for (int axis = X; axis <= Y; axis++) {
        int32_t out = vector_ratio((int64_t)seen[axis] * (view.focal << pixel_shift), seen[Z]);
        int32_t zoom = axis == X ? game->ui.zoom : 1;
        binding_push_fixed(lua, ((middle[axis] << pixel_shift) + out) / zoom, pixel_shift);
    }
    binding_push_fixed(lua, seen[Z], FIXED_SHIFT);
    return 3;
}

static int shake(lua_State *lua)
{
    int32_t angle = ranges_amount(lua, 1, 45);
    int32_t length = ranges_amount(lua, 2, 600);
    binding_game(lua)->physics.state->shake = (CameraShake){angle, length, length};
    return 0;
}

static const Binding functions[] = {
    BINDING("GetCurrent", get_current, "-> id: Id?", "The object that the scene is seen through."),
    BINDING("SetCurrent", set_current, "id: Id",
            "Cuts to another camera. While that is inactive, the first active one is used."),
    BINDING("GetFov", get_fov, "-> degrees: number", "From the screen's top to its bottom."),
    BINDING("SetFov", set_fov, "degrees: number", "From 10 to 140."),
    BINDING("GetYaw", get_yaw, "-> degrees: number",
            "The camera's rotation about the world's Y. At 0 it looks down -Z."),
    BINDING("Relative", relative, "right: number, ahead: number -> dx: number, dz: number",
            "Turns a stick's x and y into a level direction in the world, as the camera sees it."),
    BINDING("Orbit", orbit, "yaw: number, pitch?: number",
            "Turns a FollowCamera by so many degrees: the view goes left, and down."),
    BINDING("SetOrbit", set_orbit, "yaw: number, pitch?: number, distance?: number",
            "Sets a FollowCamera's angles and distance."),
    BINDING("GetOrbit", get_orbit, "-> yaw: number, pitch: number, distance: number",
            "The distance is the one that it keeps where no wall is in the way."),
    BINDING("SetTarget", set_target, "target: Id?, height?: number",
            "Gives a FollowCamera another target. With nil it stays, and scripts may move it."),
    BINDING("Snap", snap, "", "Makes a FollowCamera jump to its place, without smoothing."),
    BINDING("WorldToScreen", world_to_screen,
            "x: number, y: number, z: number -> x: number?, y: number, depth: number",
            "UI pixels from the screen's top left corner, which may be off the screen, and metres "
            "ahead; or nil behind the camera."),
    BINDING("Shake", shake, "degrees: number, seconds: number",
            "Shakes the view, less and less. The camera's object does not move."),
    {0},
};

const BindingTable binding_camera = {"Camera", functions, NULL,
                                     BINDING_HELP("These act on the current camera.")};
