/* The exact decimal digits of a binary fraction. */
#pragma once

#include <stdint.h>

/* Enough for the point halfway between any two floats, which has at most 113. */
enum { DECIMAL_DIGITS = 120 };

/* The number 0.d1d2d3... * 10^`point`. The first and last digits are not 0, and zero has none. */
typedef struct Decimal {
    int count, point;
    uint8_t digits[DECIMAL_DIGITS];
} Decimal;

/* Sets `decimal` to `digits` * 2^`exponent`, which is a float or halfway between two. */
void decimal_expand(Decimal *decimal, uint32_t digits, int exponent);

/* Keeps the first `count` digits, which may be none or fewer, rounding to nearest even. */
void decimal_round(Decimal *decimal, int count);

/* Restores the rule about the last digit. */
void decimal_trim(Decimal *decimal);

/* The bits of the nearest float. */
uint32_t decimal_to_float(const Decimal *decimal);

static inline int decimal_digit(const Decimal *decimal, int index)
{
    return index >= 0 && index < decimal->count ? decimal->digits[index] : 0;
}
