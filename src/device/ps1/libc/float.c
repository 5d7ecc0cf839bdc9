/* Single precision in integer arithmetic.
 *
 * While it is worked on, a significand has its leading one at bit 30: seven bits lie below the last
 * place, and the lowest of them is set if anything was shifted out. The usual case of each
 * operation is a short leaf that touches no memory. Zeros, subnormals, infinities and NaNs go by
 * tail calls to code elsewhere, which keeps them out of the 4 KB instruction cache. */
#include "device/ps1/libc/helpers.h"

#include <stdbool.h>

#define FAST static inline __attribute__((always_inline))
#define RARE static __attribute__((noinline, cold))
#define RARELY(condition) __builtin_expect((condition), 0)

#define SIGN 0x80000000U
#define INFINITE 0x7F800000U
#define QUIET_NAN 0x7FC00000U

FAST int exponent_of(uint32_t a)
{
    return (int)(a >> 23 & 0xFF);
}

/* With its leading one at bit 31. */
FAST uint32_t significand_of(uint32_t a)
{
    return a << 8 | SIGN;
}

FAST bool is_normal(int exponent)
{
    return (unsigned)exponent - 1 < 254;
}

FAST bool is_zero(uint32_t a)
{
    return a << 1 == 0;
}

FAST bool is_infinite(uint32_t a)
{
    return a << 1 == INFINITE << 1;
}

FAST bool is_nan(uint32_t a)
{
    return a << 1 > INFINITE << 1;
}

/* `count` is from 0 to 31. */
FAST uint32_t shift_sticky(uint32_t value, int count)
{
    uint32_t kept = value >> count;
    return kept | (kept << count != value);
}

FAST uint32_t round_to_even(uint32_t significand)
{
    return (significand + 0x3F + (significand >> 7 & 1)) >> 7;
}

RARE uint32_t pack_extreme(uint32_t sign, int exponent, uint32_t significand)
{
    if (exponent > 0) {
        return sign | INFINITE;
    }
    return exponent < -30 ? sign : sign | round_to_even(shift_sticky(significand, 1 - exponent));
}

/* The leading one, and any carry out of the rounding, add to the exponent. */
FAST uint32_t pack(uint32_t sign, int exponent, uint32_t significand)
{
    if (RARELY(!is_normal(exponent))) {
        return pack_extreme(sign, exponent, significand);
    }
    return sign + ((uint32_t)(exponent - 1) << 23) + round_to_even(significand);
}

typedef struct Unpacked {
    int exponent;
    uint32_t significand; /* with its leading one at bit 31 */
} Unpacked;

FAST Unpacked unpack_normal(uint32_t a)
{
    return (Unpacked){exponent_of(a), significand_of(a)};
}

/* Any finite number but zero. */
static Unpacked unpack(uint32_t a)
{
    if (exponent_of(a) != 0) {
        return unpack_normal(a);
    }
    uint32_t significand = a << 8;
    int exponent = 1 - integer_normalize(&significand);
    return (Unpacked){exponent, significand};
}

/* `rest` is what lies below the last place, as a fraction of it; its lowest bit must be 0. */
FAST uint32_t round_rest(uint32_t a, uint32_t rest)
{
    rest |= a & 1;
    return a + ((rest & (rest - 1)) >> 31); /* above one half: the top bit, and another */
}

/* `a` is the larger in magnitude. */
RARE uint32_t add_special(uint32_t a, uint32_t b)
{
    if (is_zero(b)) {
        return is_zero(a) ? a & b : a;
    }
    if (exponent_of(a) == 0xFF) {
        return (a ^ b) == SIGN ? QUIET_NAN : a;
    }
    Unpacked large = unpack(a), small = unpack(b);
    int distance = large.exponent - small.exponent;
    if (distance > 25) {
        return a;
    }
    uint32_t addend = shift_sticky(small.significand, distance + 1);
    uint32_t sum = (large.significand >> 1) + ((a ^ b) & SIGN ? -addend : addend);
    if (sum == 0) {
        return 0;
    }
    int exponent = large.exponent + 1 - integer_normalize(&sum);
    return pack(a & SIGN, exponent, shift_sticky(sum, 1));
}

/* While the exponent stays as it is, the smaller number's significand is simply added to the larger
 * number's bits. */
uint32_t float_add(uint32_t a, uint32_t b)
{
    if (a << 1 < b << 1) {
        uint32_t larger = b;
        b = a;
        a = larger;
    }
    uint32_t exponent = a << 1 >> 24, distance = exponent - (b << 1 >> 24);
    /* Far enough from both ends that neither `b` nor the result can be subnormal or infinite. */
    if (RARELY(exponent - 26 > 253 - 26 || distance > 23)) {
        return b << 1 == 0 && a << 1 != 0 ? a : add_special(a, b);
    }
    uint32_t addend = significand_of(b) >> 8 >> distance, rest = b << 1 << (31 - distance);
    bool opposite = ((a ^ b) & SIGN) != 0;
    if (opposite) {
        addend = -addend - (rest != 0);
        rest = -rest;
    }
    uint32_t sum = a + addend, top = a >> 23;
    if (sum >> 23 != top) {
        uint32_t significand = (significand_of(a) >> 8) + addend;
        uint32_t wide = significand << 6 | rest >> 26;
        if (wide == 0) {
            return 0;
        }
        int zeros = bits_leading_zeros(wide);
        sum = ((top + 1 - (uint32_t)zeros) << 23) + (wide << zeros >> 8);
        rest = opposite ? rest << (zeros - 2) : significand << 31 | rest >> 1;
    }
    return round_rest(sum, rest);
}

__attribute__((noinline)) uint32_t float_subtract(uint32_t a, uint32_t b)
{
    return float_add(a, b ^ SIGN);
}

RARE uint32_t multiply_special(uint32_t a, uint32_t b)
{
    uint32_t sign = (a ^ b) & SIGN;
    bool by_zero = is_zero(a) || is_zero(b);
    if (exponent_of(a) == 0xFF || exponent_of(b) == 0xFF) {
        return by_zero || is_nan(a) || is_nan(b) ? QUIET_NAN : sign | INFINITE;
    }
    if (by_zero) {
        return sign;
    }
    Unpacked x = unpack(a), y = unpack(b);
    uint64_t product = (uint64_t)x.significand * y.significand;
    uint32_t significand = (uint32_t)(product >> 32) | ((uint32_t)product != 0);
    int carry = (int)(significand >> 31);
    return pack(sign, x.exponent + y.exponent - 127 + carry, shift_sticky(significand, carry));
}

uint32_t float_multiply(uint32_t a, uint32_t b)
{
    uint64_t product = (uint64_t)significand_of(a) * significand_of(b);
    /* From 2^-63 to 2^64, where the product can be neither subnormal nor above 2^128. */
    uint32_t x = (a << 1 >> 24) - 64, y = (b << 1 >> 24) - 64;
    if (RARELY(x >= 127 || y >= 127)) {
        return multiply_special(a, b);
    }
    uint32_t top = ((a ^ b) & SIGN) + ((x + y) << 23);
    uint32_t high = (uint32_t)(product >> 32), sticky = (uint32_t)((uint32_t)product != 0) << 1;
    uint32_t carry = high >> 31;
    return round_rest(top + (carry << 23) + (high >> 7 >> carry),
                      high << 24 << (carry ^ 1) | sticky);
}

/* The CPU divides in 36 cycles and multiplies in 13, so one division finds a reciprocal, a little
 * low, and that gives two digits of 13 bits, each low by at most one. */
FAST uint32_t divide_unpacked(uint32_t sign, Unpacked a, Unpacked b)
{
    uint32_t rest = a.significand >> 8, divisor = b.significand >> 8;
    uint32_t reciprocal = UINT32_MAX / ((divisor >> 8) + 1);
    int exponent = a.exponent - b.exponent + 127;
    if (rest < divisor) {
        rest <<= 1;
        exponent--;
    }
    uint32_t upper = (uint32_t)((uint64_t)(reciprocal << 5) * rest >> 32);
    rest = (rest << 13) - upper * divisor;
    uint32_t lower = (uint32_t)((uint64_t)(reciprocal << 5) * rest >> 32);
    rest = (rest << 13) - lower * divisor;
    if (rest >= divisor) {
        rest -= divisor;
        lower++;
    }
    return pack(sign, exponent, ((upper << 13) + lower) << 4 | (rest != 0));
}

RARE uint32_t divide_special(uint32_t a, uint32_t b)
{
    uint32_t sign = (a ^ b) & SIGN;
    if (is_nan(a) || is_nan(b)) {
        return QUIET_NAN;
    }
    if (is_infinite(a) || is_zero(b)) {
        return is_zero(a ^ b) ? QUIET_NAN : sign | INFINITE;
    }
    return is_zero(a) || is_infinite(b) ? sign : divide_unpacked(sign, unpack(a), unpack(b));
}

uint32_t float_divide(uint32_t a, uint32_t b)
{
    if (RARELY(!is_normal(exponent_of(a)) || !is_normal(exponent_of(b)))) {
        return divide_special(a, b);
    }
    return divide_unpacked((a ^ b) & SIGN, unpack_normal(a), unpack_normal(b));
}

FAST int compare(uint32_t a, uint32_t b, int if_unordered)
{
    if (RARELY(is_nan(a) || is_nan(b))) {
        return if_unordered;
    }
    if (((a ^ b) & SIGN) != 0) {
        return is_zero(a | b) ? 0 : (int32_t)(a | 1);
    }
    return (int32_t)((a & SIGN) != 0 ? b - a : a - b);
}

int float_equal(uint32_t a, uint32_t b)
{
    return a == b ? is_nan(a) : !is_zero(a | b);
}

int float_unequal(uint32_t a, uint32_t b)
{
    return float_equal(a, b);
}

int float_less(uint32_t a, uint32_t b)
{
    return compare(a, b, 1);
}

int float_less_or_equal(uint32_t a, uint32_t b)
{
    return float_less(a, b);
}

int float_greater(uint32_t a, uint32_t b)
{
    return compare(a, b, -1);
}

int float_greater_or_equal(uint32_t a, uint32_t b)
{
    return float_greater(a, b);
}

int float_unordered(uint32_t a, uint32_t b)
{
    return is_nan(a) || is_nan(b);
}

FAST uint32_t from_magnitude(uint32_t sign, uint32_t magnitude)
{
    if (magnitude == 0) {
        return 0;
    }
    uint32_t exponent = 127 + 31 - (uint32_t)integer_normalize(&magnitude);
    return sign + ((exponent - 1) << 23) + round_to_even(magnitude >> 1 | (magnitude & 1));
}

uint32_t float_from_signed(int32_t value)
{
    uint32_t bits = (uint32_t)value;
    return from_magnitude(bits & SIGN, value < 0 ? -bits : bits);
}

uint32_t float_from_unsigned(uint32_t value)
{
    return from_magnitude(0, value);
}

/* C leaves a value out of range undefined, so none is looked for. */
uint32_t float_to_unsigned(uint32_t a)
{
    unsigned shift = (unsigned)(127 + 31 - exponent_of(a));
    return shift < 32 ? significand_of(a) >> shift : 0;
}

int32_t float_to_signed(uint32_t a)
{
    uint32_t magnitude = float_to_unsigned(a);
    return (int32_t)((a & SIGN) != 0 ? -magnitude : magnitude);
}

enum { DOUBLE_EXTRA_BIAS = 1023 - 127, DOUBLE_INFINITE = 0x7FF };

uint64_t float_to_double(uint32_t a)
{
    uint64_t sign = (uint64_t)(a & SIGN) << 32;
    if (is_zero(a)) {
        return sign;
    }
    Unpacked parts = unpack(a);
    int exponent = parts.exponent == 0xFF ? DOUBLE_INFINITE : parts.exponent + DOUBLE_EXTRA_BIAS;
    return sign | (uint64_t)exponent << 52 | (uint64_t)(parts.significand << 1) << 20;
}

uint32_t float_from_double(uint64_t a)
{
    int exponent = (int)(a >> 52 & DOUBLE_INFINITE);
    if (exponent == DOUBLE_INFINITE && a << 12 != 0) {
        return QUIET_NAN;
    }
    uint32_t significand = ((uint32_t)(a >> 21) | SIGN) >> 1 | (a << 42 != 0);
    return pack((uint32_t)(a >> 32) & SIGN, exponent - DOUBLE_EXTRA_BIAS, significand);
}
