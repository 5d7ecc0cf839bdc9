#include "vm/maths.h"

/* Drops the fraction, after stepping away from zero if the sign is `outward_sign`. */
static float round_toward(float x, uint32_t outward_sign)
{
    uint32_t bits = float_bits(x), magnitude = float_magnitude(x), sign = bits & FLOAT_SIGN;
    int whole_bits = (int)(magnitude >> 23) - 127;
    if (whole_bits >= 23 || magnitude == 0) {
        return x;
    }
    if (whole_bits < 0) {
        return float_of_bits(sign == outward_sign ? sign | FLOAT_ONE : sign);
    }
    uint32_t fraction = 0x7FFFFFU >> whole_bits;
    return float_of_bits((sign == outward_sign ? bits + fraction : bits) & ~fraction);
}

float maths_floor(float x)
{
    return round_toward(x, FLOAT_SIGN);
}

float maths_ceiling(float x)
{
    return round_toward(x, 0);
}

float maths_remainder(float x, float y)
{
    uint32_t dividend = float_magnitude(x), divisor = float_magnitude(y);
    if (dividend >= FLOAT_INFINITY || divisor > FLOAT_INFINITY || divisor == 0) {
        return float_of_bits(FLOAT_NAN);
    }
    if (dividend < divisor) {
        return x;
    }
    FloatParts a = float_split(dividend), b = float_split(divisor);
    uint32_t rest = a.digits >> 8;
    int distance = a.exponent - b.exponent;
    do {
        int step = distance < 8 ? distance : 8;
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the top bit of `digits` is set */
        rest = (rest << step) % (b.digits >> 8);
        distance -= step;
    } while (distance != 0);
    return float_join(float_is_negative(x), float_normalize(rest, b.exponent + 8));
}

/* Two of Newton's steps from a straight line give the upper 16 bits, and a third the rest. No step
 * comes out too low, and none too high by more than one or two. */
FloatParts maths_root_of_parts(FloatParts parts)
{
    int odd = parts.exponent & 1;
    uint32_t top = parts.digits >> odd, upper = (top >> 16) * 11 / 16 + 22528;
    upper = (upper + top / upper) / 2;
    upper = (upper + top / upper) / 2;
    upper -= upper > UINT16_MAX || upper * upper > top;
    uint64_t square = (uint64_t)parts.digits << (32 - odd);
    uint32_t lower = (uint32_t)((square - ((uint64_t)(upper * upper) << 32)) >> 17) / upper;
    uint32_t root = upper << 16 | (lower < UINT16_MAX ? lower : UINT16_MAX);
    while ((uint64_t)root * root > square) {
        root--;
    }
    return (FloatParts){root | ((uint64_t)root * root != square), (parts.exponent + odd) / 2 - 16};
}

float maths_square_root(float x)
{
    uint32_t bits = float_bits(x);
    if (float_magnitude(x) == 0 || bits == FLOAT_INFINITY) {
        return x;
    }
    if (bits > FLOAT_INFINITY) {
        return float_of_bits(FLOAT_NAN);
    }
    return float_join(false, maths_root_of_parts(float_split(bits)));
}
