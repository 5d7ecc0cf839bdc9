/* The states of a Game before it plays: booting, loading a scene, and stopped. */
#pragma once

#include "engine/game.h"

void game_load_disc(Game *game);
void game_load_scene(Game *game, uint32_t scene);

/* Works on the boot or the load. If that leaves the game still not playing, shows a frame. */
void game_load_step(Game *game);

/* What to tell the player about the drive, or NULL. It keeps trying, whatever this says. */
const char *game_load_trouble(Game *game);
