/* Emitters. Each has a ring of particles in its state, which live in the world's space. Their dice
 * are seeded by the object's id, so a recording replays exactly. */
#pragma once

#include "engine/render/pen.h"

typedef struct Particle {
    int32_t position[3];
    int32_t velocity[3]; /* a second */
    uint16_t age, life;  /* in ticks */
} Particle;

typedef struct Emitter {
    uint32_t dice;
    int32_t rate; /* if `rate_changed` */
    int32_t owed; /* particles, times ticks in a second */
    uint16_t oldest, count;
    bool started, rate_changed;
    Particle particles[];
} Emitter;

static inline uint32_t particles_state_size(uint32_t limit)
{
    return (uint32_t)(sizeof(Emitter) + limit * sizeof(Particle));
}

/* Throws particles from a place in the world, or from the object if that is NULL. */
void particles_burst(World *world, const Member *member, uint32_t count, const int32_t *place);

uint32_t particles_alive(const World *world, const Member *member);

void particles_update(World *world, int32_t ticks);

/* It leaves pieces for pieces_draw. */
void particles_draw_all(const Easel *easel);
