/* Powers and logarithms, by way of base 2. Qn is a fixed-point number with n bits of fraction. */
#include "vm/maths.h"

#define LOG2_E_Q63 0xB8AA3B295C17F0BCULL
#define LN_2_Q32 0xB17217F8U
#define LOG10_2_Q33 0x9A209A85U
#define ROOT_2_Q23 0xB504F3U

/* `digits` * 2^`exponent`. A power magnifies the error in its logarithm up to 150 times, so this
 * has more digits than FloatParts. */
typedef struct Logarithm {
    bool negative;
    uint64_t digits;
    int exponent;
} Logarithm;

/* The upper half of a product, low by at most 2. */
static uint64_t scale_wide(uint64_t a, uint64_t b)
{
    uint32_t a_high = (uint32_t)(a >> 32), b_high = (uint32_t)(b >> 32);
    return (uint64_t)a_high * b_high + maths_scale(a_high, (uint32_t)b) +
           maths_scale(b_high, (uint32_t)a);
}

/* The size of log2(`digits` / `one`) in Q63, for a ratio within a factor of root 2 of 1. With
 * s = (ratio - 1) / (ratio + 1), the natural logarithm is 2s (1 + s^2/3 + s^4/5 + ...). */
static uint64_t logarithm_near_one(uint32_t digits, uint32_t one)
{
    uint32_t sum = digits + one;
    uint64_t difference = (uint64_t)(digits > one ? digits - one : one - digits) << 33;
    uint64_t upper = difference / sum;
    uint64_t s_q65 = upper << 32 | ((difference - upper * sum) << 32) / sum;

    uint32_t square_q37 = (uint32_t)(scale_wide(s_q65, s_q65) >> 29);
    uint32_t series_q33 = 0;
    static const uint32_t terms_q33[] = {(1ULL << 33) / 15, (1ULL << 33) / 13, (1ULL << 33) / 11,
                                         (1ULL << 33) / 9,  (1ULL << 33) / 7,  (1ULL << 33) / 5,
                                         (1ULL << 33) / 3};
    for (unsigned i = 0; i < sizeof terms_q33 / sizeof *terms_q33; i++) {
        series_q33 = terms_q33[i] + (maths_scale(series_q33, square_q37) >> 5);
    }
    uint64_t excess_q64 = (uint64_t)series_q33 * square_q37 >> 6;
    return scale_wide(s_q65 + scale_wide(s_q65, excess_q64), LOG2_E_Q63);
}

/* For a finite magnitude other than zero. */
static Logarithm logarithm_of(uint32_t magnitude)
{
    FloatParts x = float_split(magnitude);
    uint32_t digits = x.digits >> 8;
    bool below = digits > ROOT_2_Q23;
    int whole = x.exponent + 31 + below;
    uint64_t fraction = logarithm_near_one(digits, 1U << (23 + below));
    if (whole == 0) {
        return (Logarithm){below, fraction, -63};
    }
    uint64_t size = (uint64_t)(whole < 0 ? -whole : whole) << 56;
    return (Logarithm){whole < 0,
                       below == (whole < 0) ? size + (fraction >> 7) : size - (fraction >> 7), -56};
}

static float scaled_logarithm(float x, FloatParts factor)
{
    uint32_t bits = float_bits(x);
    if (float_magnitude(x) == 0) {
        return float_with_sign(true, FLOAT_INFINITY);
    }
    if (bits >= FLOAT_INFINITY) {
        return bits == FLOAT_INFINITY ? x : float_of_bits(FLOAT_NAN);
    }
    Logarithm result = logarithm_of(bits);
    return float_join(result.negative,
                      float_product(float_normalize(result.digits, result.exponent), factor));
}

float maths_logarithm(float x)
{
    return scaled_logarithm(x, (FloatParts){LN_2_Q32, -32});
}

float maths_logarithm_2(float x)
{
    return scaled_logarithm(x, (FloatParts){1U << 31, -31});
}

float maths_logarithm_10(float x)
{
    return scaled_logarithm(x, (FloatParts){LOG10_2_Q33, -33});
}

/* 2 to a Q32 power below 1, in Q31, by Taylor's series for e^x. */
static uint32_t two_to_fraction(uint32_t fraction)
{
    static const uint32_t factorials[] = {39916800, 3628800, 362880, 40320, 5040, 720,
                                          120,      24,      6,      2,     1,    1};
    uint32_t x = maths_scale(fraction, LN_2_Q32), sum = 0;
#pragma GCC unroll 12
    for (unsigned i = 0; i < sizeof factorials / sizeof *factorials; i++) {
        sum = (1U << 31) / factorials[i] + maths_scale(sum, x);
    }
    return sum;
}

/* 2^(`logarithm` * `y`), for a `y` that is not NaN. Infinity splits as a huge number. */
static FloatParts raise_two(Logarithm logarithm, float y)
{
    if (logarithm.digits == 0 || float_magnitude(y) == 0) {
        return float_split(FLOAT_ONE);
    }
    for (; logarithm.digits >> 60 == 0; logarithm.exponent -= 4) {
        logarithm.digits <<= 4;
    }
    FloatParts factor = float_split(float_magnitude(y));
    uint64_t product = scale_wide(logarithm.digits, (uint64_t)factor.digits << 32);
    int shift = -(logarithm.exponent + factor.exponent + 64);
    uint64_t power_q32 = shift < 16 ? 1000ULL << 32 : shift < 64 ? product >> shift : 0;
    if (logarithm.negative != float_is_negative(y)) {
        power_q32 = -power_q32;
    }
    return (FloatParts){two_to_fraction((uint32_t)power_q32), (int32_t)(power_q32 >> 32) - 31};
}

float maths_exponential(float x)
{
    if (float_magnitude(x) > FLOAT_INFINITY) {
        return x;
    }
    return float_join(false, raise_two((Logarithm){false, LOG2_E_Q63, -63}, x));
}

static bool is_whole(float x)
{
    return float_bits(maths_floor(x)) == float_bits(x);
}

static bool is_odd(float x)
{
    FloatParts parts = float_split(float_magnitude(x));
    return parts.exponent <= -8 && parts.exponent >= -31 &&
           parts.digits << (31 + parts.exponent) == FLOAT_SIGN;
}

float maths_power(float x, float y)
{
    uint32_t base = float_magnitude(x);
    if (float_magnitude(y) == 0 || float_bits(x) == FLOAT_ONE) {
        return float_of_bits(FLOAT_ONE);
    }
    if (base > FLOAT_INFINITY || float_magnitude(y) > FLOAT_INFINITY) {
        return float_of_bits(FLOAT_NAN);
    }
    bool negative = float_is_negative(x) && is_odd(y);
    if (base == 0 || base == FLOAT_INFINITY) {
        return float_with_sign(negative, (base == 0) == float_is_negative(y) ? FLOAT_INFINITY : 0);
    }
    if (float_is_negative(x) && !is_whole(y)) {
        return float_of_bits(FLOAT_NAN);
    }
    return float_join(negative, raise_two(logarithm_of(base), y));
}
