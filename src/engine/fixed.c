#include "engine/fixed.h"

#include <stddef.h>

int32_t fixed_scale(int64_t value, int shift)
{
    const int64_t limit = 1 << 30;
    if (shift < 0) {
        value = ((value >> (-shift - 1)) + 1) >> 1;
    }
    value = value > limit ? limit : value < -limit ? -limit : value;
    if (shift > 0) {
        return fixed_scale(value * ((int64_t)1 << (shift < 31 ? shift : 31)), 0);
    }
    return (int32_t)value;
}

int fixed_bit_count(uint32_t value)
{
    return value == 0 ? 0 : value > INT32_MAX ? 32 : 32 - bits_leading_zeros(value);
}

uint32_t fixed_square_root(uint64_t value)
{
    /* A 32-bit root of the top bits, by Newton's method, and one more step for the rest. */
    int dropped = (fixed_bit_count((uint32_t)(value >> 32)) + 1) / 2;
    uint32_t top = (uint32_t)(value >> 2 * dropped);
    if (top == 0) {
        return 0;
    }
    uint32_t root = 1U << (fixed_bit_count(top) + 1) / 2;
    for (uint32_t next = (root + top / root) / 2; next < root; next = (root + top / root) / 2) {
        root = next;
    }
    uint64_t rest = value - ((uint64_t)(root * root) << 2 * dropped);
    return (root << dropped) + (uint32_t)(rest >> (dropped + 1)) / root * (dropped > 0);
}

int32_t fixed_length(const int32_t vector[3])
{
    uint64_t squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        squares += (uint64_t)((int64_t)vector[axis] * vector[axis]);
    }
    return squares >> 62 != 0 ? INT32_MAX : (int32_t)fixed_square_root(squares);
}

void fixed_normalize(int32_t vector[3])
{
    /* At 17 bits, the division below neither overflows nor loses precision. */
    int shift = 17 - fixed_bit_count((uint32_t)(fixed_abs(vector[0]) | fixed_abs(vector[1]) |
                                                fixed_abs(vector[2])));
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = shift < 0 ? vector[axis] >> -shift : vector[axis] * (1 << shift);
    }
    int32_t length = fixed_length(vector);
    for (int axis = 0; axis < 3 && length > 0; axis++) {
        vector[axis] = (vector[axis] * (2 * FIXED_ONE) / length + 1) >> 1;
    }
}

/* `turn` is the angle in 1/2^32 of a circle. */
static int32_t sine_of_turn(uint32_t turn)
{
    /* The series of sin(x * pi / 2), with 30 bits of fraction, its last term trimmed to reach 1. */
    static const int32_t terms[] = {168469, -5026995, 85569306, -693598668, 1686629713};
    /* Folded into a quarter of a circle either way, where it has 30 bits of fraction too. */
    int32_t x = (int32_t)((turn ^ turn << 1) >> 31 ? 0x80000000U - turn : turn);
    int32_t square = fixed_multiply(x, x, 30);
    int32_t sum = terms[0];
    for (size_t i = 1; i < sizeof terms / sizeof *terms; i++) {
        sum = fixed_multiply(sum, square, 30) + terms[i];
    }
    return fixed_round(fixed_multiply(sum, x, 30), 30 - WIDE_SHIFT);
}

static uint32_t turn_of(int32_t angle)
{
    const int32_t turns_per_unit = 190887435; /* 2^48 / (360 * FIXED_ONE) */
    return (uint32_t)((int64_t)angle * turns_per_unit >> 16);
}

int32_t fixed_sine(int32_t angle)
{
    return angle == 0 ? 0 : sine_of_turn(turn_of(angle));
}

int32_t fixed_cosine(int32_t angle)
{
    return angle == 0 ? WIDE_ONE : sine_of_turn(turn_of(angle) + (1U << 30));
}

int32_t fixed_arctangent(int32_t y, int32_t x)
{
    /* CORDIC: atan(2^-i) in degrees, with 22 bits of fraction. Each later one is half the last. */
    static const int32_t steps[] = {188743680, 111421900, 58872272, 29884485, 15000234, 7507429,
                                    3754631,   1877430,   938729,   469366,   234684};
    const int known = sizeof steps / sizeof *steps;
    int32_t half_turn = x >= 0 ? 0 : y >= 0 ? 180 * FIXED_ONE : -180 * FIXED_ONE;
    if (y == 0) {
        return half_turn;
    }
    int shift = 28 - fixed_bit_count((uint32_t)(fixed_abs(x) | fixed_abs(y)));
    y = fixed_scale(x < 0 ? -(int64_t)y : y, shift);
    x = fixed_abs(fixed_scale(x, shift));
    int32_t angle = 0;
    for (int i = 0; i < 22; i++) {
        int32_t step = i < known ? steps[i] : steps[known - 1] >> (i - known + 1);
        int32_t turned = y > 0 ? x + (y >> i) : x - (y >> i);
        angle += y > 0 ? step : -step;
        y += y > 0 ? -(x >> i) : x >> i;
        x = turned;
    }
    return half_turn + fixed_round(angle, 22 - FIXED_SHIFT);
}
