/* The functions behind Lua's math library and its ^, // and % operators.
 *
 * They follow C's functions for floats, special cases included, but are worked out in integers.
 * The first four are exact, and the others are within 0.6 of a unit in the last place. */
#pragma once

#include "vm/float_parts.h"

float maths_floor(float x);
float maths_ceiling(float x);
float maths_remainder(float x, float y); /* fmod */
float maths_square_root(float x);

float maths_sine(float x);
float maths_cosine(float x);
float maths_tangent(float x);
float maths_arc_sine(float x);
float maths_arc_cosine(float x);
float maths_arc_tangent(float y, float x); /* atan2 */

float maths_exponential(float x);
float maths_power(float x, float y);
float maths_logarithm(float x);
float maths_logarithm_2(float x);
float maths_logarithm_10(float x);

/* Processors differ in the bits that they give a NaN. This makes them all one. */
static inline float maths_canonical(float x)
{
    return float_magnitude(x) > FLOAT_INFINITY ? float_of_bits(FLOAT_NAN) : x;
}

/* For the files of this module: a root of more than zero, with its last bit set if more follow. */
FloatParts maths_root_of_parts(FloatParts parts);

/* The upper half of a product. */
static inline uint32_t maths_scale(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}
