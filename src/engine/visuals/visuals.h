/* All that a game draws in 3D, and the fade that lies over the screen. Meshes, billboards and the
 * sky are drawn by engine/render, and shadows and particles in this folder. */
#pragma once

#include "engine/display.h"
#include "engine/render/view.h"

typedef struct Game Game;

/* Zeroed at boot; it lasts across scenes. */
typedef struct Fade {
    uint32_t color;
    int32_t share, goal; /* of the colour; wide */
    int32_t step;        /* in a frame */
} Fade;

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool visuals_load(Game *game);

/* Once a frame, after the scripts. */
void visuals_update(Game *game);

void visuals_draw(Game *game, const View *view, DrawList *list);

/* All but the fade. */
void visuals_draw_world(Gte *gte, const View *view, World *world, DrawList *list);

/* The ticks in a frame. */
int32_t visuals_ticks(const Game *game);
