/* The animated models of a scene: which of their clips are chosen, and its section of animation. */
#pragma once

#include "pipeline/scene_build.h"

/* The model that an item's MeshRenderer names, or NULL if it has none or a broken one. */
const Model *animation_model(const SceneBuild *build, const SceneItem *item);

/* The clip that `typed` names, or NULL. */
const ModelClip *animation_find_clip(const Model *model, const char *typed);

/* Likewise a bone, or 0. */
guint animation_find_bone(const Model *model, const char *typed);

/* Stands in for graphics_add_mesh where the item has an Animator. `model` is the item's own, or a
 * level of detail for it. */
int animation_add_mesh(SceneBuild *build, const SceneItem *item, const char *path,
                       const Model *model, const GraphicsMaterial *material, GError **error);

/* One of the meshes that were added for a model, or -1. */
int animation_mesh(const SceneBuild *build, const Model *model);

/* The two halves of the Stage. */
void animation_prepare(SceneBuild *build);
void animation_finish(SceneBuild *build);
