/* Vectors and boxes in fixed point, written to avoid the console's slow 64-bit division. */
#pragma once

#include "engine/fixed.h"

enum { X, Y, Z };

/* Both ends belong to it. */
typedef struct Box {
    int32_t low[3], high[3];
} Box;

static inline bool box_touches(const Box *a, const Box *b)
{
    return a->low[X] <= b->high[X] && a->high[X] >= b->low[X] && a->low[Z] <= b->high[Z] &&
           a->high[Z] >= b->low[Z] && a->low[Y] <= b->high[Y] && a->high[Y] >= b->low[Y];
}

/* Makes the box hold all that it passes through, if it moves by `motion`. */
void box_sweep(Box *box, const int32_t motion[3]);

/* A length times a fraction of FIXED_ONE. */
int32_t vector_part(int32_t length, int32_t fraction);

/* The same for a wide fraction. */
int32_t vector_wide_part(int32_t length, int32_t fraction);

/* fixed_dot, which is long, as a call. */
int64_t vector_dot(const int32_t a[3], const int32_t b[3]);

static inline void vector_copy(int32_t to[3], const int32_t from[3])
{
    to[X] = from[X];
    to[Y] = from[Y];
    to[Z] = from[Z];
}

void vector_between(int32_t result[3], const int32_t from[3], const int32_t to[3]);

void vector_add(int32_t to[3], const int32_t vector[3]);

/* The axis along which it goes farthest. */
int vector_main_axis(const int32_t vector[3]);

/* How far it goes along that axis. */
int32_t vector_span(const int32_t vector[3]);

bool vector_equal(const int32_t a[3], const int32_t b[3]);

/* How far `vector` goes along a direction of length FIXED_ONE. */
int32_t vector_along(const int32_t direction[3], const int32_t vector[3]);

/* Adds `length` times such a direction. */
void vector_advance(int32_t point[3], const int32_t direction[3], int32_t length);

/* The direction of a x b, or zero. */
void vector_perpendicular(int32_t result[3], const int32_t a[3], const int32_t b[3]);

/* The quotient, good to 15 bits and held within 2^30. The divisor is not 0. */
int32_t vector_ratio(int64_t dividend, int32_t divisor);

/* The length of (a, b), good to 14 bits. */
int32_t vector_hypotenuse(int32_t a, int32_t b);

/* The third side of a right triangle, or 0 if there is none. */
int32_t vector_leg(int32_t hypotenuse, int32_t leg);
