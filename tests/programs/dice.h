/* Seeded random numbers that are the same on both machines. Draw each in a statement of its own,
 * since compilers order the parts of an expression as they like. */
#pragma once

#include <stdint.h>

typedef uint32_t Dice;

static inline uint32_t dice_word(Dice *dice)
{
    *dice ^= *dice << 13;
    *dice ^= *dice >> 17;
    *dice ^= *dice << 5;
    return *dice;
}

static inline uint32_t dice_below(Dice *dice, uint32_t limit)
{
    return (dice_word(dice) >> 8) % limit;
}
