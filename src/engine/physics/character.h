/* Characters in a running game: moved by their scripts, and carried and pushed by colliders. */
#pragma once

#include "engine/physics/track.h"

/* A character that is inactive or turned off moves freely. */
void character_move(Game *game, const Member *member, const int32_t motion[3]);

/* The rest is for physics_track. */

/* After its object has changed. */
void character_track(Game *game, Body *body, const Member *member);

/* After a solid collider has moved. Returns whether that concerns any character. */
bool character_notice(Game *game, const Body *before, Body *after);

/* Moves the characters that it has concerned. */
void character_answer(Game *game);

/* Makes the characters by a body look at their surroundings again. */
void character_wake(Game *game, Body *body);

/* After a body has gone. */
void character_forget(Game *game, const Body *gone);
