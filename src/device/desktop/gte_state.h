/* What the software GTE's registers and commands share. */
#pragma once

#include "device/desktop/gte.h"

enum { GTE_REGISTER_COUNT = 32 };

/* A 16-bit register is kept extended to 32, with its sign if it has one. */
struct Gte {
    uint32_t data[GTE_REGISTER_COUNT];
    uint32_t control[GTE_REGISTER_COUNT];
    uint64_t scratchpad[GTE_SCRATCHPAD_SIZE / sizeof(uint64_t)];
    const GteWitness *witness;
};

/* Moves each register after `oldest` down by one, and puts `value` in `newest`. */
static inline void gte_push(Gte *gte, GteData oldest, GteData newest, uint32_t value)
{
    for (GteData i = oldest; i < newest; i++) {
        gte->data[i] = gte->data[i + 1];
    }
    gte->data[newest] = value;
}
