/* Runs a scene's Animators. Their time and events go on each frame; a pose is worked out only for
 * what is drawn, into the mesh itself, which all objects with that mesh share. */
#pragma once

#include "engine/animation/playback.h"
#include "engine/world.h"

typedef struct Game Game;

/* One object's Animator. */
typedef struct Animator {
    const SceneAnimator *record;
    Playback *playback;
    RigView rig;
} Animator;

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool animation_load(Game *game);

/* Once a frame, after the scripts. */
void animation_update(Game *game);

/* Starts its first clip, if the object has only just come to exist. */
Animator animation_animator(const World *world, const Member *member);

/* Where a bone is in its object's space, with the axes that the object has at rest. `bone` is the
 * hash of its name. Fails if the scene does not follow such a bone. */
bool animation_bone(const Game *game, const Animator *animator, uint32_t bone,
                    Placement *placement);

/* Gives one of the scene's meshes the pose of an object that has an Animator, until the next call.
 * Uses the scratchpad, and the GTE's rotation and translation. */
void animation_pose(Gte *gte, const World *world, const Object *object, uint32_t mesh);
