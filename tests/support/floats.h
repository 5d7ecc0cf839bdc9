/* Floats for tests that hold our arithmetic to the desktop's. */
#pragma once

#include <math.h>

#include "support/test.h"
#include "vm/maths.h"

/* Any bits, with zeros, infinities, extremes, ties and ordinary sizes all likely. */
static inline float test_any_float(GRand *random)
{
    static const uint32_t exponents[] = {0, 1, 2, 103, 126, 127, 128, 150, 151, 158, 253, 254, 255};
    static const uint32_t fractions[] = {0, 1, 0x400000, 0x7FFFFE, 0x7FFFFF};
    uint32_t bits = g_rand_int(random), choice = g_rand_int(random), pick = choice >> 8;
    uint32_t exponent = bits >> 23 & 0xFF, fraction = bits & 0x7FFFFF;
    if (choice % 4 != 0) {
        exponent = choice % 4 == 1 ? exponents[pick % G_N_ELEMENTS(exponents)] : 119 + pick % 16;
    }
    if (choice / 4 % 4 == 0) {
        fraction = fractions[pick % G_N_ELEMENTS(fractions)];
    } else if (choice / 4 % 4 == 1) {
        fraction &= UINT32_MAX << pick % 23;
    }
    return float_of_bits((bits & FLOAT_SIGN) | exponent << 23 | fraction);
}

/* Fails, naming the operands, unless the two have the same bits or are both NaN. */
static inline void test_same_float(const char *what, float a, float b, float got, float expected)
{
    if (float_bits(maths_canonical(got)) != float_bits(maths_canonical(expected))) {
        fail_msg("%s(%a, %a) is %a, not %a", what, a, b, got, expected);
    }
}
