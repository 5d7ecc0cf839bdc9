#include "vm/decimal.h"

#include "vm/float_parts.h"

/* A long number is held four digits to a limb, so a limb times 5^8 or 2^18 fits a word. */
enum { LIMB = 10000, LIMB_DIGITS = 4, MOST_FIVES = 8, MOST_TWOS = 18 };

static const uint32_t powers_of_five[] = {1,       5,        25,        125,       625,
                                          3125,    15625,    78125,     390625,    1953125,
                                          9765625, 48828125, 244140625, 1220703125};

/* Multiplies by `factor`, adds `carry`, and returns the new count. */
static int multiply_limbs(uint16_t *limbs, int count, uint32_t factor, uint32_t carry)
{
    int i = 0;
    for (; i < count || carry != 0; i++) {
        carry += i < count ? limbs[i] * factor : 0;
        limbs[i] = (uint16_t)(carry % LIMB);
        carry /= LIMB;
    }
    return i;
}

void decimal_trim(Decimal *decimal)
{
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == 0) {
        decimal->count--;
    }
    if (decimal->count == 0) {
        decimal->point = 1;
    }
}

/* Halving is multiplying by five and moving the point. */
void decimal_expand(Decimal *decimal, uint32_t digits, int exponent)
{
    for (; digits != 0 && digits % 2 == 0; digits /= 2) {
        exponent++;
    }
    uint16_t limbs[DECIMAL_DIGITS / LIMB_DIGITS];
    int count = multiply_limbs(limbs, 0, 0, digits);
    for (int left = exponent; left > 0; left -= MOST_TWOS) {
        count = multiply_limbs(limbs, count, 1U << (left < MOST_TWOS ? left : MOST_TWOS), 0);
    }
    for (int left = -exponent; left > 0; left -= MOST_FIVES) {
        count =
            multiply_limbs(limbs, count, powers_of_five[left < MOST_FIVES ? left : MOST_FIVES], 0);
    }

    decimal->count = 0;
    while (count-- > 0) {
        uint32_t limb = limbs[count];
        for (int i = 0; i < LIMB_DIGITS; i++, limb = limb % (LIMB / 10) * 10) {
            if (decimal->count != 0 || limb >= LIMB / 10) {
                decimal->digits[decimal->count++] = (uint8_t)(limb / (LIMB / 10));
            }
        }
    }
    decimal->point = decimal->count + (exponent < 0 ? exponent : 0);
    decimal_trim(decimal);
}

void decimal_round(Decimal *decimal, int count)
{
    if (count >= decimal->count) {
        return;
    }
    int next = decimal_digit(decimal, count);
    bool tie = next == 5 && count + 1 == decimal->count;
    bool up = tie ? decimal_digit(decimal, count - 1) % 2 != 0 : next >= 5;
    decimal->count = count > 0 ? count : 0;
    if (up) {
        while (decimal->count > 0 && decimal->digits[decimal->count - 1] == 9) {
            decimal->count--;
        }
        if (decimal->count == 0) {
            decimal->digits[decimal->count++] = 0;
            decimal->point++;
        }
        decimal->digits[decimal->count - 1]++;
    }
    decimal_trim(decimal);
}

/* Neither is zero. */
static int compare(const Decimal *a, const Decimal *b)
{
    int order = a->point - b->point;
    for (int i = 0; order == 0 && (i < a->count || i < b->count); i++) {
        order = decimal_digit(a, i) - decimal_digit(b, i);
    }
    return order;
}

/* Whether `decimal` rounds to a float above `bits`. */
static bool rounds_above(const Decimal *decimal, uint32_t bits)
{
    int field = (int)(bits >> 23);
    uint32_t digits = field != 0 ? (bits & 0x7FFFFF) | 0x800000 : bits;
    Decimal halfway;
    decimal_expand(&halfway, digits * 2 + 1, (field != 0 ? field : 1) - 151);
    int order = compare(decimal, &halfway);
    return order > 0 || (order == 0 && bits % 2 != 0);
}

uint32_t decimal_to_float(const Decimal *decimal)
{
    /* Numbers as people write them are one exact product or quotient. */
    int tens = decimal->point - decimal->count, size = tens < 0 ? -tens : tens;
    if (decimal->count <= 9 && size < (int)(sizeof powers_of_five / sizeof *powers_of_five)) {
        uint32_t whole = 0;
        for (int i = 0; i < decimal->count; i++) {
            whole = whole * 10 + decimal->digits[i];
        }
        FloatParts parts = float_normalize(whole, tens);
        FloatParts fives = float_normalize(powers_of_five[size], 0);
        return float_bits(float_join(false, tens < 0 ? float_quotient(parts, fives)
                                                     : float_product(parts, fives)));
    }

    uint32_t low = 0, high = FLOAT_INFINITY;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rounds_above(decimal, middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
