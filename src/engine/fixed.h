/* Fixed-point arithmetic. Lengths and angles (in degrees) have FIXED_SHIFT bits of fraction, and
 * scales and matrices WIDE_SHIFT. Results that do not fit wrap, and never trap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/bits.h"
#include "vm/float_parts.h"

enum {
    FIXED_SHIFT = 12,
    FIXED_ONE = 1 << FIXED_SHIFT,
    WIDE_SHIFT = 16,
    WIDE_ONE = 1 << WIDE_SHIFT,
};

static inline int32_t fixed_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t fixed_min_unsigned(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline int32_t fixed_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t fixed_clamp(int32_t value, int32_t low, int32_t high)
{
    return fixed_min(fixed_max(value, low), high);
}

static inline int32_t fixed_abs(int32_t value)
{
    return (int32_t)(value < 0 ? -(uint32_t)value : (uint32_t)value);
}

static inline int32_t fixed_add(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t fixed_subtract(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* Drops `shift` bits, to the nearest. */
static inline int32_t fixed_round(int64_t value, int shift)
{
    return (int32_t)((value + (1 << (shift - 1))) >> shift);
}

static inline int32_t fixed_multiply(int32_t a, int32_t b, int shift)
{
    return fixed_round((int64_t)a * b, shift);
}

/* One of the two must have elements below 2^30. */
static inline int64_t fixed_dot(const int32_t a[3], const int32_t b[3])
{
    return (int64_t)a[0] * b[0] + (int64_t)a[1] * b[1] + (int64_t)a[2] * b[2];
}

/* value * 2^shift, to the nearest, held within 2^30. `shift` may be negative. */
int32_t fixed_scale(int64_t value, int shift);

/* The bits that `value` needs: 0 for 0. */
int fixed_bit_count(uint32_t value);

uint32_t fixed_square_root(uint64_t value);

/* In the vector's own units. */
int32_t fixed_length(const int32_t vector[3]);

/* Gives the vector length FIXED_ONE, unless it has none. */
void fixed_normalize(int32_t vector[3]);

/* From an angle to a wide fraction. */
int32_t fixed_sine(int32_t angle);
int32_t fixed_cosine(int32_t angle);

/* The angle of (x, y) from the x axis, within 180 degrees. */
int32_t fixed_arctangent(int32_t y, int32_t x);

enum { FLOAT_MANTISSA_BITS = 23, FLOAT_EXPONENT_BIAS = 127 };

/* These go between Lua's floats and `shift` bits of fraction, on their bits alone, since the
 * console has no FPU. The first fails for NaN, and for results of 2^28 or more. */
static inline bool fixed_from_float(float number, int shift, int32_t *value)
{
    uint32_t bits = float_bits(number);
    /* The mantissa, with its leading one at bit 31, is this many bits too large for twice the
     * value. */
    int excess = FLOAT_EXPONENT_BIAS + 30 - shift - (int)(bits << 1 >> (FLOAT_MANTISSA_BITS + 1));
    if (excess < 3) {
        return false;
    }
    uint32_t doubled = excess > 31 ? 0 : (bits << 8 | 0x80000000U) >> excess;
    int32_t magnitude = (int32_t)((doubled + 1) / 2);
    *value = bits >> 31 ? -magnitude : magnitude;
    return true;
}

static inline float fixed_to_float(int32_t value, int shift)
{
    uint32_t magnitude = (uint32_t)fixed_abs(value);
    if (magnitude == 0) {
        return 0;
    }
    int zeros = magnitude > INT32_MAX ? 0 : bits_leading_zeros(magnitude);
    /* The mantissa's leading one adds itself to the exponent. */
    uint32_t exponent = (uint32_t)(FLOAT_EXPONENT_BIAS + 30 - shift - zeros) << FLOAT_MANTISSA_BITS;
    uint32_t bits = exponent + (magnitude << zeros >> 8);
    return float_of_bits(((uint32_t)value & FLOAT_SIGN) | bits);
}
