#include "vm/float_parts.h"

#include "device/bits.h"

enum { BIAS = 127 + 31 };

FloatParts float_split(uint32_t magnitude)
{
    int field = (int)(magnitude >> 23);
    return field != 0 ? (FloatParts){magnitude << 8 | FLOAT_SIGN, field - BIAS}
                      : float_normalize(magnitude, -149);
}

FloatParts float_normalize(uint64_t digits, int exponent)
{
    uint32_t high = (uint32_t)(digits >> 32), low = (uint32_t)digits;
    if (high != 0) {
        exponent += 32;
    } else if (low != 0) {
        high = low;
        low = 0;
    } else {
        return (FloatParts){0, 0};
    }
    int shift = high > INT32_MAX ? 0 : bits_leading_zeros(high);
    high <<= shift;
    return (FloatParts){high | low >> 1 >> (31 - shift) | (low << shift != 0), exponent - shift};
}

float float_join(bool negative, FloatParts parts)
{
    int field = parts.exponent + BIAS;
    if (parts.digits == 0 || field < -23) {
        return float_with_sign(negative, 0);
    }
    if (field >= 255) {
        return float_with_sign(negative, FLOAT_INFINITY);
    }
    int dropped = field > 0 ? 8 : 9 - field;
    uint32_t kept = parts.digits >> 1 >> (dropped - 1), rest = parts.digits << (32 - dropped);
    kept += (rest | (kept & 1)) > FLOAT_SIGN;
    /* The leading one, and any carry out of the rounding, add to the exponent. */
    return float_with_sign(negative, kept + (field > 0 ? (uint32_t)(field - 1) << 23 : 0));
}

FloatParts float_product(FloatParts a, FloatParts b)
{
    return float_normalize((uint64_t)a.digits * b.digits, a.exponent + b.exponent);
}

FloatParts float_quotient(FloatParts a, FloatParts b)
{
    uint64_t dividend = (uint64_t)a.digits << 31;
    uint32_t quotient = (uint32_t)(dividend / b.digits);
    bool inexact = (uint64_t)quotient * b.digits != dividend;
    return float_normalize(quotient | inexact, a.exponent - b.exponent - 31);
}
