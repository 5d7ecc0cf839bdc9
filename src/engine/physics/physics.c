#include "engine/physics/physics.h"

#include "engine/game.h"

bool physics_load(Game *game)
{
    (void)game;
    return true;
}

void physics_update(Game *game)
{
    (void)game;
}
