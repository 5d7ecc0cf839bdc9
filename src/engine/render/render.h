/* Draws a world's meshes, under its lights, into a list. */
#pragma once

#include "engine/display.h"
#include "engine/render/view.h"

/* The list has the view's buckets. */
void render_world(Gte *gte, const View *view, World *world, DrawList *list);
