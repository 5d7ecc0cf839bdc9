#pragma once

#include "engine/display.h"
#include "engine/render/view.h"

typedef struct Game Game;

/* Zeroed at boot; it lasts across scenes. */
typedef struct Physics {
    int unused;
} Physics;

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool physics_load(Game *game);

/* Once a frame, after the scripts. */
void physics_update(Game *game);
