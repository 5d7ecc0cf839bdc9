/* Draws a world's meshes, billboards and sky, under its lights and fog, into a list. */
#pragma once

#include "engine/render/drawn.h"
#include "engine/render/pieces.h"

/* The fog that counts, as scripts have left it; NULL if there is none. A Fog's state is a SceneFog,
 * which counts once it has an end. */
const SceneFog *render_fog(const World *world);

/* Readies the GTE. The list has the view's buckets, and `pieces` is room to work in. */
Easel render_begin(Gte *gte, const View *view, World *world, DrawList *list, Pieces *pieces);

void render_world(const Easel *easel);

void render_sky(const Easel *easel);

/* Which mesh a renderer shows from a place: an index, or SCENE_NONE. */
uint32_t render_level(const SceneRenderer *renderer, const Sphere *bound, const int32_t from[3]);
