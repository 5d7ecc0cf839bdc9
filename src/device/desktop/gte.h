/* The GTE in software: every command and register, exact to the bit, flags included. */
#pragma once

#include "device/gte.h"

Gte *gte_new(void);
void gte_free(Gte *gte);

/* Keeps what rounding to pixels loses. */
typedef struct GteWitness {
    /* A point has been projected to `xy`, and is exactly (x, y) pixels from the screen's middle. */
    void (*projected)(void *user, uint32_t xy, float x, float y);
    /* Answers for NCLIP. */
    int32_t (*area)(void *user, const uint32_t xy[3]);
    void *user;
} GteWitness;

/* Borrows `witness`; NULL for none. */
void gte_set_witness(Gte *gte, const GteWitness *witness);
