/* A float taken apart and put together again, so that the maths and the text of numbers can be
 * worked out in integers. That is quicker on the console, and the same on every machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FLOAT_SIGN 0x80000000U
#define FLOAT_ONE 0x3F800000U
#define FLOAT_INFINITY 0x7F800000U
#define FLOAT_NAN 0x7FC00000U

/* The magnitude `digits` * 2^`exponent`. Unless it is zero, `digits` has its top bit set. */
typedef struct FloatParts {
    uint32_t digits;
    int exponent;
} FloatParts;

typedef union FloatBits {
    float value;
    uint32_t bits;
} FloatBits;

static inline uint32_t float_bits(float value)
{
    return (FloatBits){.value = value}.bits;
}

static inline float float_of_bits(uint32_t bits)
{
    return (FloatBits){.bits = bits}.value;
}

/* The bits without the sign, which are ordered as the magnitudes are. NaNs lie above infinity. */
static inline uint32_t float_magnitude(float value)
{
    return float_bits(value) & ~FLOAT_SIGN;
}

static inline bool float_is_negative(float value)
{
    return (float_bits(value) & FLOAT_SIGN) != 0;
}

static inline float float_with_sign(bool negative, uint32_t magnitude)
{
    return float_of_bits(negative ? magnitude | FLOAT_SIGN : magnitude);
}

/* Splits a finite magnitude. */
FloatParts float_split(uint32_t magnitude);

/* Keeps the top 32 bits of `digits` * 2^`exponent`, and sets the last if any more were set. */
FloatParts float_normalize(uint64_t digits, int exponent);

/* Rounds to the nearest float, or to infinity. */
float float_join(bool negative, FloatParts parts);

FloatParts float_product(FloatParts a, FloatParts b);
FloatParts float_quotient(FloatParts a, FloatParts b);
