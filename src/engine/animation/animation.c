#include "engine/animation/animation.h"

#include "engine/game.h"

bool animation_load(Game *game)
{
    (void)game;
    return true;
}

void animation_update(Game *game)
{
    (void)game;
}
