/* Moves a character among the solid bodies.
 *
 * A character is an upright cylinder. From its knees up, it is kept clear of everything, by pushes
 * that are always level: so it slides along walls, and neither climbs steep slopes nor creeps down
 * gentle ones. Below the knees it is carried by the ground, on a cone as steep as its slope limit:
 * so its feet are on a slope and not above it, and it takes stairs smoothly.
 *
 * It goes in strides so short that each place overlaps the one before, and a stride that cannot end
 * clear is not taken. That is why it passes through nothing. */
#pragma once

#include "engine/physics/space.h"

enum { WALK_GROUND = 1, WALK_WALL = 2, WALK_CEILING = 4 };

/* What a character keeps from one move to the next. Zeroed, it is in the air. */
typedef struct Footing {
    int32_t position[3];
    int32_t lean;     /* how far the ground under its rim may be above its feet */
    uint16_t touches; /* in its last move */
    /* The index of the body that it stands on, and those that it met in that move, plus 1; or 0. */
    uint16_t ground, wall, ceiling;
    int32_t ground_normal[3]; /* up, on anything round */
    int32_t wall_normal[3];   /* level */
} Footing;

typedef struct Walker {
    const SceneCharacter *character;
    SpaceFilter filter;
    /* Called between the strides of a move that takes several. May be NULL. */
    void (*passed)(void *user, const int32_t position[3]);
    void *user;
} Walker;

void walk_move(const Space *space, const Walker *walker, Footing *footing, const int32_t motion[3]);
