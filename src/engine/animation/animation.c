#include "engine/animation/animation.h"

#include "engine/game.h"

static const void *section_of(const World *world)
{
    uint32_t size = 0;
    return world_section(world, SECTION_ANIMATION, &size);
}

/* NULL for a mesh that is not animated. */
static const Skin *find_skin(const void *section, uint32_t mesh)
{
    const FileTable *table = section;
    const Skin *skins = file_at(section, table->offset);
    return mesh < table->count && skins[mesh].rig != 0 ? &skins[mesh] : NULL;
}

static bool animator_valid(const World *world, const Member *member)
{
    const SceneAnimator *record = member_record(world, member);
    const uint32_t size = member_header(world, member)->size;
    bool valid = find_skin(section_of(world), record->mesh) != NULL &&
                 record->speed >= -RIG_MOST_SPEED * FIXED_ONE &&
                 record->speed <= RIG_MOST_SPEED * FIXED_ONE &&
                 sizeof *record + record->event_count * sizeof(AnimatorEvent) <= size &&
                 (record->event_count == 0 || ((const char *)record)[size - 1] == '\0');
    for (uint32_t i = 0; valid && i < record->event_count; i++) {
        valid = record->events[i].name < size;
    }
    return valid;
}

static void follow_bones(Game *game)
{
    World *world = &game->world;
    WORLD_EACH (world, COMPONENT_ATTACHMENT, OBJECT_HIDDEN, member) {
        Object *object = member_object(world, member);
        const SceneAttachment *record = member_record(world, member);
        Attachment *attachment = member_state(world, member);
        const Member *above =
            object->parent != SCENE_NONE
                ? world_member(world, &world->objects[object->parent], COMPONENT_ANIMATOR)
                : NULL;
        attachment->parent = 0;
        if (above != NULL) {
            const Animator animator = animation_animator(world, above);
            if (animation_bone(game, &animator, record->bone, &attachment->bone)) {
                attachment->parent = object->parent + 1U;
                world_changed(world, object, OBJECT_TURNED);
            }
        }
    }
}

bool animation_load(Game *game)
{
    const World *world = &game->world;
    uint32_t size = 0;
    const void *section = world_section(world, SECTION_ANIMATION, &size);
    bool valid =
        (world->first[COMPONENT_ANIMATOR] == SCENE_NONE ||
         rig_section_valid(world->meshes, world->materials, section, size)) &&
        world_sizes_valid(world, COMPONENT_ATTACHMENT, sizeof(SceneAttachment),
                          sizeof(Attachment)) &&
        world_sizes_valid(world, COMPONENT_ANIMATOR, sizeof(SceneAnimator), sizeof(Playback));
    WORLD_EACH (world, COMPONENT_ANIMATOR, 0, member) {
        valid = valid && animator_valid(world, member);
    }
    if (valid) {
        follow_bones(game);
    }
    return valid;
}

Animator animation_animator(const World *world, const Member *member)
{
    const void *section = section_of(world);
    const SceneAnimator *record = member_record(world, member);
    const Skin *skins = file_at(section, ((const FileTable *)section)->offset);
    Animator animator = {record, member_state(world, member),
                         playback_view(section, skins[record->mesh].rig)};
    if (animator.playback->layer_count == 0) {
        animator.playback->speed = record->speed;
        playback_play(animator.playback, playback_find_clip(&animator.rig, record->clip), 0,
                      record->loop);
    }
    return animator;
}

static const Mesh *mesh_at(const World *world, uint32_t index)
{
    const uint32_t *meshes = file_at(world->meshes, world->meshes->meshes.offset);
    return file_at(world->meshes, meshes[index]);
}

static void pose(Gte *gte, void *room, const Animator *animator, const Skin *skin, void *target)
{
    const RigView rig = playback_view(animator->rig.section, skin->rig);
    PoseLayer layers[POSE_MOST_LAYERS];
    uint32_t count = playback_layers(animator->playback, &rig, layers);
    pose_mesh(gte, room, rig.section, skin, layers, count, target);
}

bool animation_bone(const Game *game, const Animator *animator, uint32_t bone, Placement *placement)
{
    const FileTable table = animator->rig.rig->sockets;
    const RigSocket *socket = file_at(animator->rig.section, table.offset);
    const RigSocket *end = socket + table.count;
    while (socket < end && socket->hash != bone) {
        socket++;
    }
    if (socket == end) {
        return false;
    }
    _Alignas(uint32_t) SocketPose posed = {0};
    /* While scripts run, the scratchpad is theirs. */
    uint64_t room[GTE_SCRATCHPAD_SIZE / sizeof(uint64_t)];
    pose(game->devices->gte, room, animator, &socket->skin, &posed);

    const Mesh *mesh = mesh_at(&game->world, animator->record->mesh);
    const int32_t joint[3] = {posed.joint.x, posed.joint.y, posed.joint.z};
    for (int axis = 0; axis < 3; axis++) {
        const int16_t unit[3] = {posed.axes[axis].x, posed.axes[axis].y, posed.axes[axis].z};
        for (int row = 0; row < 3; row++) {
            placement->axes[axis][row] = unit[row];
            placement->basis[row][axis] = unit[row] * (WIDE_ONE / FIXED_ONE);
        }
        placement->origin[axis] =
            fixed_add(mesh->center[axis], fixed_scale(joint[axis], FIXED_SHIFT - mesh->unit_shift));
    }
    placement->stretch = WIDE_ONE;
    placement->mirrored = false;
    return true;
}

void animation_pose(Gte *gte, const World *world, const Object *object, uint32_t mesh)
{
    const Animator animator =
        animation_animator(world, world_member(world, object, COMPONENT_ANIMATOR));
    const Skin *skin = find_skin(animator.rig.section, mesh);
    if (skin != NULL) {
        pose(gte, gte_scratchpad(gte), &animator, skin, (void *)mesh_at(world, mesh));
    }
}

/* Returns whether the script has left the object and its clip as they were. */
static bool notify(Game *game, Object *object, const Playback *playback, const char *callback,
                   const char *text)
{
    const uint32_t generation = object->generation;
    const uint32_t changes = playback->changes;
    scripts_notify(game, object, callback, NULL, text);
    return object->generation == generation && playback->changes == changes;
}

/* The events of one pass through the clip, which `step` counts from. Returns as notify does. */
static bool announce_events(Game *game, Object *object, const Animator *animator,
                            const PlaybackStep *step)
{
    const uint32_t count = animator->record->event_count;
    const bool forward = step->to >= step->from;
    for (uint32_t i = 0; i < count; i++) {
        const AnimatorEvent *event = &animator->record->events[forward ? i : count - 1 - i];
        bool passed = forward ? event->time > step->from && event->time <= step->to
                              : event->time < step->from && event->time >= step->to;
        if (event->clip == step->clip->hash &&
            (passed || (step->fresh && event->time == step->from)) &&
            !notify(game, object, animator->playback, "OnAnimationEvent",
                    file_at(animator->record, event->name))) {
            return false;
        }
    }
    return true;
}

/* A short clip at a high speed goes round several times in one step. */
static void announce(Game *game, Object *object, const Animator *animator, PlaybackStep step)
{
    const char *name = file_at(animator->rig.section, step.clip->name);
    const int32_t lap = step.to >= step.from ? step.clip->length : -step.clip->length;
    while (announce_events(game, object, animator, &step)) {
        if (step.ended) {
            notify(game, object, animator->playback, "OnAnimationEnd", name);
        }
        if (step.laps == 0 || !notify(game, object, animator->playback, "OnAnimationLoop", name)) {
            return;
        }
        step.laps--;
        step.from -= lap;
        step.to -= lap;
        step.fresh = false;
    }
}

void animation_update(Game *game)
{
    World *world = &game->world;
    /* Rounded up, so that a clip of a second takes a second's frames and not one more. */
    const uint32_t rate = (uint32_t)game_vblank_rate(game);
    const uint32_t elapsed = ((game->settings.frame_vblanks << RIG_TIME_SHIFT) + rate - 1) / rate;
    WORLD_EACH (world, COMPONENT_ANIMATOR, OBJECT_HIDDEN | OBJECT_FROZEN, member) {
        const Animator animator = animation_animator(world, member);
        const PlaybackStep step =
            playback_advance(animator.playback, &animator.rig, (int32_t)elapsed);
        if ((animator.record->event_count > 0 || step.ended || step.laps > 0) &&
            step.clip->hash != RIG_REST) {
            announce(game, member_object(world, member), &animator, step);
        }
    }
    follow_bones(game);
}
