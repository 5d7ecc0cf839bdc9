/* Light and air: all that is drawn in 3D, and the fade that lies over the screen. */
#pragma once

#include "engine/display.h"
#include "engine/render/view.h"

typedef struct Game Game;

/* Zeroed at boot; it lasts across scenes. */
typedef struct Air {
    uint32_t fade_color;
    int32_t fade, fade_goal; /* wide shares of the colour */
    int32_t fade_step;       /* in a frame */
} Air;

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool air_load(Game *game);

/* Once a frame, after the scripts. */
void air_update(Game *game);

void air_draw(Game *game, const View *view, DrawList *list);

/* All but the fade. */
void air_draw_world(Gte *gte, const View *view, World *world, DrawList *list);

/* In a frame. */
int32_t air_ticks(const Game *game);
