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

/* Digit by digit, as by hand. */
FloatParts maths_root_of_parts(FloatParts parts, int count)
{
    int odd = parts.exponent & 1;
    uint32_t digits = parts.digits >> odd, root = 0, rest = 0;
    for (int i = 0; i < count; i++, digits <<= 2) {
        rest = rest << 2 | digits >> 30;
        uint32_t trial = root << 2 | 1;
        root <<= 1;
        if (rest >= trial) {
            rest -= trial;
            root++;
        }
    }
    return (FloatParts){(root << 1 | (rest != 0)) << (31 - count), (parts.exponent + odd) / 2 - 16};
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
    return float_join(false, maths_root_of_parts(float_split(bits), 25));
}
