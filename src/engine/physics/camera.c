#include "engine/physics/camera.h"

#include "engine/game.h"
#include "engine/physics/ray.h"
#include "engine/physics/track.h"

enum {
    HALF_TURN = 180 * FIXED_ONE,
    /* A target that goes farther in a frame has been put somewhere else. */
    LONGEST_GLIDE = 4 * FIXED_ONE,
    /* In which the camera gets most of the way back out from a wall. */
    RECOVERY_TIME = FIXED_ONE * 3 / 10,
};

bool camera_records_valid(const World *world)
{
    bool valid = world_sizes_valid(world, COMPONENT_FOLLOW_CAMERA, sizeof(SceneFollowCamera) + 1,
                                   sizeof(FollowState));
    WORLD_EACH (world, COMPONENT_FOLLOW_CAMERA, 0, member) {
        const char *record = member_record(world, member);
        valid = valid && record[member_header(world, member)->size - 1] == '\0';
    }
    return valid;
}

FollowState *camera_follow_state(const World *world, const Member *member)
{
    FollowState *state = member_state(world, member);
    if (!state->known) {
        const SceneFollowCamera *record = member_record(world, member);
        state->known = true;
        state->distance = record->distance;
        state->height = record->height;
        camera_aim(world, member, record->yaw, record->pitch);
    }
    return state;
}

void camera_aim(const World *world, const Member *member, int32_t yaw, int32_t pitch)
{
    const SceneFollowCamera *record = member_record(world, member);
    FollowState *state = member_state(world, member);
    yaw %= 2 * HALF_TURN;
    state->yaw = yaw + (yaw > HALF_TURN ? -2 * HALF_TURN : yaw <= -HALF_TURN ? 2 * HALF_TURN : 0);
    state->pitch = fixed_clamp(pitch, record->least_pitch, record->most_pitch);
}

/* How much of a gap closes in a frame: nearly 1 - exp(-frame / time), at any frame rate. */
static int32_t share_of_frame(const Game *game, int32_t time)
{
    int32_t frame = game_frame_length(game, FIXED_ONE);
    return fixed_min(frame * FIXED_ONE / fixed_max(time + frame / 2, 1), FIXED_ONE);
}

static Object *find_target(World *world, const Member *member, FollowState *state)
{
    Object *target = world_object(world, state->target);
    if (target != NULL || state->directed) {
        return target;
    }
    const SceneFollowCamera *record = member_record(world, member);
    const Member *first = world_seek(world, world->first[COMPONENT_CHARACTER], OBJECT_HIDDEN);
    if (record->target[0] != '\0') {
        target = world_find(world, record->target, member_object(world, member));
    } else if (first != NULL) {
        target = member_object(world, first);
    }
    state->target = target != NULL ? world_id(world, target) : 0;
    return target;
}

/* Moves the pivot after the target, and turns as a camera on a lead would. */
static void trail(Game *game, const Member *member, FollowState *state, const int32_t goal[3])
{
    const int32_t degrees_per_radian = 234684;
    const SceneFollowCamera *record = member_record(&game->world, member);
    int32_t moved[3];
    vector_between(moved, state->goal, goal);
    vector_copy(state->goal, goal);
    if (!state->settled || vector_span(moved) > LONGEST_GLIDE) {
        state->settled = true;
        state->room = FIXED_ONE;
        vector_copy(state->pivot, goal);
        return;
    }
    if (record->swing > 0 && state->distance > FIXED_ONE / 2) {
        int32_t right = vector_wide_part(moved[X], fixed_cosine(state->yaw)) -
                        vector_wide_part(moved[Z], fixed_sine(state->yaw));
        int32_t turn = vector_ratio((int64_t)right * degrees_per_radian, state->distance);
        camera_aim(&game->world, member, state->yaw - vector_part(turn, record->swing),
                   state->pitch);
    }
    int32_t share = share_of_frame(game, record->smoothing);
    for (int axis = 0; axis < 3; axis++) {
        state->pivot[axis] += vector_part(goal[axis] - state->pivot[axis], share);
    }
}

typedef struct Sight {
    const World *world;
    uint32_t camera, target;
} Sight;

static bool is_own(const void *user, const Body *body)
{
    const Sight *sight = user;
    return world_is_within(sight->world, body->object, sight->target) ||
           world_is_within(sight->world, body->object, sight->camera);
}

/* The fraction of `arm` that a ball can go from above the target. */
static int32_t find_room(Game *game, const Member *member, const Object *target,
                         const int32_t arm[3])
{
    const World *world = &game->world;
    const SceneFollowCamera *record = member_record(world, member);
    const FollowState *state = member_state(world, member);
    const Sight sight = {world, member->object, world_index(world, target)};
    const SpaceFilter filter = {.layers = record->meets, .skip = is_own, .user = &sight};
    Ray ray = {.length = fixed_length(arm), .radius = record->radius};
    vector_copy(ray.origin, state->goal);
    vector_copy(ray.direction, arm);
    fixed_normalize(ray.direction);
    RayHit hit;
    return ray.length > 0 && ray_cast(&game->physics.space, &filter, &ray, &hit)
               ? vector_ratio((int64_t)hit.distance * FIXED_ONE, ray.length)
               : FIXED_ONE;
}

static void follow(Game *game, const Member *member)
{
    World *world = &game->world;
    FollowState *state = camera_follow_state(world, member);
    Object *camera = member_object(world, member);
    Object *target = find_target(world, member, state);
    if (target == NULL) {
        state->settled = false;
        return;
    }
    int32_t place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] =
            fixed_clamp(world_placement(world, target)->origin[axis], -(1 << 28), 1 << 28);
    }
    place[Y] += state->height;
    trail(game, member, state, place);

    int32_t level = fixed_cosine(state->pitch);
    const int32_t back[3] = {vector_wide_part(fixed_sine(state->yaw), level),
                             fixed_sine(state->pitch),
                             vector_wide_part(fixed_cosine(state->yaw), level)};
    int32_t arm[3];
    for (int axis = 0; axis < 3; axis++) {
        arm[axis] =
            state->pivot[axis] - place[axis] + vector_wide_part(state->distance, back[axis]);
    }
    /* In at once, so that it is never behind a wall, and out gently. */
    int32_t room = find_room(game, member, target, arm);
    int32_t gain = vector_part(room - state->room, share_of_frame(game, RECOVERY_TIME));
    state->room = room < state->room ? room : fixed_min(state->room + gain + 1, room);
    vector_advance(place, arm, state->room);
    world_move_to(world, camera, place);
    if (camera->parent == SCENE_NONE) {
        vector_copy(camera->rotation, (const int32_t[3]){-state->pitch, state->yaw, 0});
        world_changed(world, camera, OBJECT_TURNED);
    } else {
        vector_between(place, back, place);
        world_look_at(world, camera, place);
    }
}

void camera_update(Game *game)
{
    World *world = &game->world;
    CameraShake *shake = &game->physics.state->shake;
    shake->left =
        fixed_max(shake->left - (world->paused ? 0 : game_frame_length(game, FIXED_ONE)), 0);
    WORLD_EACH (world, COMPONENT_FOLLOW_CAMERA, OBJECT_DEAD, member) {
        FollowState *state = member_state(world, member);
        uint32_t flags = member_object(world, member)->flags;
        if (flags & OBJECT_HIDDEN) {
            state->settled = false;
        } else if (!(flags & OBJECT_FROZEN) || !state->settled) {
            follow(game, member);
        }
    }
}

const Placement *camera_view(Game *game, Placement *shaken)
{
    /* Degrees of phase in 1/4096 s: 11, 8 and 5 shakes a second, which 20 frames still show. */
    static const int32_t rates[3] = {11 * 360, 8 * 360, 5 * 360};
    static const int32_t scale[3] = {WIDE_ONE, WIDE_ONE, WIDE_ONE};
    const CameraShake *shake = &game->physics.state->shake;
    const Placement *camera = world_camera_placement(&game->world);
    if (shake->left == 0 || game->world.paused) {
        return camera;
    }
    int32_t angle = vector_ratio((int64_t)shake->angle * shake->left, shake->length);
    int32_t rotation[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t wave = fixed_cosine(shake->left % FIXED_ONE * rates[axis]);
        rotation[axis] = vector_wide_part(angle, wave);
    }
    placement_make(shaken, placement_identity.origin, rotation, scale);
    placement_attach(shaken, camera);
    return shaken;
}
