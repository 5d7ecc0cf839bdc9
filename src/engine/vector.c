#include "engine/vector.h"

void box_sweep(Box *box, const int32_t motion[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] += fixed_min(motion[axis], 0);
        box->high[axis] += fixed_max(motion[axis], 0);
    }
}

int32_t vector_part(int32_t length, int32_t fraction)
{
    return fixed_multiply(length, fraction, FIXED_SHIFT);
}

void vector_between(int32_t result[3], const int32_t from[3], const int32_t to[3])
{
    result[X] = fixed_subtract(to[X], from[X]);
    result[Y] = fixed_subtract(to[Y], from[Y]);
    result[Z] = fixed_subtract(to[Z], from[Z]);
}

void vector_add(int32_t to[3], const int32_t vector[3])
{
    to[X] = fixed_add(to[X], vector[X]);
    to[Y] = fixed_add(to[Y], vector[Y]);
    to[Z] = fixed_add(to[Z], vector[Z]);
}

int vector_main_axis(const int32_t vector[3])
{
    int main = fixed_abs(vector[X]) > fixed_abs(vector[Y]) ? X : Y;
    return fixed_abs(vector[Z]) > fixed_abs(vector[main]) ? Z : main;
}

int32_t vector_span(const int32_t vector[3])
{
    return fixed_max(fixed_max(fixed_abs(vector[X]), fixed_abs(vector[Y])), fixed_abs(vector[Z]));
}

bool vector_equal(const int32_t a[3], const int32_t b[3])
{
    return a[X] == b[X] && a[Y] == b[Y] && a[Z] == b[Z];
}

int32_t vector_wide_part(int32_t length, int32_t fraction)
{
    return fixed_multiply(length, fraction, WIDE_SHIFT);
}

int64_t vector_dot(const int32_t a[3], const int32_t b[3])
{
    return fixed_dot(a, b);
}

int32_t vector_along(const int32_t direction[3], const int32_t vector[3])
{
    return fixed_round(fixed_dot(direction, vector), FIXED_SHIFT);
}

void vector_advance(int32_t point[3], const int32_t direction[3], int32_t length)
{
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = fixed_add(point[axis], vector_part(length, direction[axis]));
    }
}

void vector_perpendicular(int32_t result[3], const int32_t a[3], const int32_t b[3])
{
    const int64_t cross[3] = {(int64_t)a[Y] * b[Z] - (int64_t)a[Z] * b[Y],
                              (int64_t)a[Z] * b[X] - (int64_t)a[X] * b[Z],
                              (int64_t)a[X] * b[Y] - (int64_t)a[Y] * b[X]};
    uint32_t large = 0;
    for (int axis = 0; axis < 3; axis++) {
        large |= (uint32_t)fixed_abs((int32_t)(cross[axis] >> 29));
    }
    int dropped = fixed_bit_count(large);
    for (int axis = 0; axis < 3; axis++) {
        result[axis] = (int32_t)(cross[axis] >> dropped);
    }
    fixed_normalize(result);
}

int32_t vector_ratio(int64_t dividend, int32_t divisor)
{
    const uint32_t most = 1U << 30;
    uint64_t top = (uint64_t)(dividend < 0 ? -dividend : dividend);
    uint32_t bottom = (uint32_t)fixed_abs(divisor);
    uint32_t owed = 0;
    /* Whichever can better spare a bit gives it up, until one 32-bit division will do. */
    for (; top >> 31 != 0; top >>= 1) {
        if (bottom >> 16 != 0) {
            bottom >>= 1;
        } else {
            owed++;
        }
    }
    uint32_t quotient = ((uint32_t)top + bottom / 2) / bottom;
    quotient = owed > 30 || quotient > most >> owed ? most : quotient << owed;
    return (dividend < 0) != (divisor < 0) ? -(int32_t)quotient : (int32_t)quotient;
}

int32_t vector_hypotenuse(int32_t a, int32_t b)
{
    uint32_t large = (uint32_t)fixed_max(fixed_abs(a), fixed_abs(b));
    uint32_t small = (uint32_t)fixed_min(fixed_abs(a), fixed_abs(b));
    if (small == 0) {
        return (int32_t)large;
    }
    int dropped = 0;
    for (; large > 46000; large >>= 1, small >>= 1) {
        dropped++;
    }
    /* The guess is within 7%, and each of Newton's steps squares the error. */
    uint32_t square = large * large + small * small;
    uint32_t root = large + small * 3 / 8;
    root = (root + square / root + 1) / 2;
    root = (root + square / root + 1) / 2;
    return (int32_t)(root << dropped);
}

int32_t vector_leg(int32_t hypotenuse, int32_t leg)
{
    int64_t square = (int64_t)(hypotenuse - leg) * (hypotenuse + leg);
    return square > 0 ? (int32_t)fixed_square_root((uint64_t)square) : 0;
}
