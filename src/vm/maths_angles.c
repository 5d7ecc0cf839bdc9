/* Sines and their inverses. Qn is a fixed-point number with n bits of fraction. */
#include "vm/maths.h"

#include <stddef.h>

#define PI_Q30 0xC90FDAA2U
#define TAN_EIGHTH_PI_Q31 0x3504F334U
#define LARGEST_UNREDUCED 0x3F490FDAU /* the float below pi/4 */

#define ONE_Q31 0x80000000U
#define RECIPROCAL(n) ((ONE_Q31 + (n) / 2) / (n))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Taylor's series in the square of the argument, from the last term to the first. */
static const uint32_t sine_terms[] = {RECIPROCAL(39916800), RECIPROCAL(362880), RECIPROCAL(5040),
                                      RECIPROCAL(120),      RECIPROCAL(6),      ONE_Q31};
static const uint32_t cosine_terms[] = {RECIPROCAL(3628800), RECIPROCAL(40320), RECIPROCAL(720),
                                        RECIPROCAL(24),      RECIPROCAL(2),     ONE_Q31};
static const uint32_t arc_tangent_terms[] = {
    RECIPROCAL(21), RECIPROCAL(19), RECIPROCAL(17), RECIPROCAL(15), RECIPROCAL(13), RECIPROCAL(11),
    RECIPROCAL(9),  RECIPROCAL(7),  RECIPROCAL(5),  RECIPROCAL(3),  ONE_Q31};

/* The bits of 2/pi, after a word of zeros for those before the point. */
static const uint32_t two_over_pi[] = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                       0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};

/* The value must fit. */
static uint32_t to_fixed(FloatParts parts, int fraction_bits)
{
    unsigned shift = (unsigned)-(parts.exponent + fraction_bits);
    return shift < 32 ? parts.digits >> shift : 0;
}

/* Sums terms of alternating sign, for `x` below 1. */
static FloatParts sum_series(const uint32_t *terms, size_t count, FloatParts x)
{
    uint32_t fixed = to_fixed(x, 32), square = maths_scale(fixed, fixed), sum = terms[0];
    for (size_t i = 1; i < count; i++) {
        sum = terms[i] - maths_scale(sum, square);
    }
    return sum >= ONE_Q31 ? (FloatParts){sum, -31} : (FloatParts){sum << 1, -32};
}

/* An angle as whole quarter turns, plus or minus at most an eighth. */
typedef struct Reduced {
    uint32_t quarters;
    bool minus;
    FloatParts rest;
} Reduced;

static uint32_t bits_of_two_over_pi(int first)
{
    const uint32_t *words = two_over_pi + first / 32;
    return words[0] << first % 32 | words[1] >> 1 >> (31 - first % 32);
}

/* Earlier bits of 2/pi would add only whole turns to the product, so 96 suffice for any float. */
static Reduced reduce(uint32_t magnitude)
{
    FloatParts x = float_split(magnitude);
    if (magnitude <= LARGEST_UNREDUCED) {
        return (Reduced){.rest = x};
    }
    uint32_t digits = x.digits >> 8;
    int first = x.exponent + 38;
    uint64_t quarters_q62 = ((uint64_t)(digits * bits_of_two_over_pi(first)) << 32) +
                            (uint64_t)digits * bits_of_two_over_pi(first + 32) +
                            maths_scale(digits, bits_of_two_over_pi(first + 64));
    uint64_t fraction = quarters_q62 << 2;
    bool minus = fraction >> 63 != 0;
    FloatParts rest = float_normalize(minus ? -fraction : fraction, -64);
    return (Reduced){(uint32_t)(quarters_q62 >> 62) + minus, minus,
                     float_product(rest, (FloatParts){PI_Q30, -31})};
}

static FloatParts sine_magnitude(const Reduced *angle, uint32_t quarters)
{
    return quarters % 2 != 0
               ? sum_series(cosine_terms, COUNT(cosine_terms), angle->rest)
               : float_product(angle->rest, sum_series(sine_terms, COUNT(sine_terms), angle->rest));
}

static float shifted_sine(uint32_t magnitude, uint32_t added_quarters)
{
    if (magnitude >= FLOAT_INFINITY) {
        return float_of_bits(FLOAT_NAN);
    }
    Reduced angle = reduce(magnitude);
    uint32_t quarters = angle.quarters + added_quarters;
    bool negative = (quarters % 4 >= 2) != (quarters % 2 == 0 && angle.minus);
    return float_join(negative, sine_magnitude(&angle, quarters));
}

float maths_sine(float x)
{
    return shifted_sine(float_magnitude(x), float_is_negative(x) ? 2 : 0);
}

float maths_cosine(float x)
{
    return shifted_sine(float_magnitude(x), 1);
}

float maths_tangent(float x)
{
    if (float_magnitude(x) >= FLOAT_INFINITY) {
        return float_of_bits(FLOAT_NAN);
    }
    Reduced angle = reduce(float_magnitude(x));
    bool negative = float_is_negative(x) != (angle.minus != (angle.quarters % 2 != 0));
    return float_join(negative, float_quotient(sine_magnitude(&angle, angle.quarters),
                                               sine_magnitude(&angle, angle.quarters + 1)));
}

static FloatParts small_arc_tangent(FloatParts x)
{
    return float_product(x, sum_series(arc_tangent_terms, COUNT(arc_tangent_terms), x));
}

/* The angle of a point on or above the x axis, and to the left of the y axis if `left`. */
static FloatParts angle_of(FloatParts y, FloatParts x, bool left)
{
    if (y.digits == 0) {
        return left ? (FloatParts){PI_Q30, -30} : y;
    }
    bool steep = x.digits == 0 || y.exponent > x.exponent ||
                 (y.exponent == x.exponent && y.digits > x.digits);
    FloatParts slope = steep ? float_quotient(x, y) : float_quotient(y, x);
    uint32_t fixed_slope = to_fixed(slope, 31), angle;
    if (fixed_slope <= TAN_EIGHTH_PI_Q31) {
        FloatParts small = small_arc_tangent(slope);
        if (!steep && !left) {
            return small;
        }
        angle = to_fixed(small, 30);
    } else {
        FloatParts from_diagonal =
            float_quotient(float_normalize(ONE_Q31 - fixed_slope, 0),
                           float_normalize((uint64_t)ONE_Q31 + fixed_slope, 0));
        angle = PI_Q30 / 4 - to_fixed(small_arc_tangent(from_diagonal), 30);
    }
    angle = steep ? PI_Q30 / 2 - angle : angle;
    return float_normalize(left ? PI_Q30 - angle : angle, -30);
}

/* Infinity becomes a number that dwarfs every finite one. */
static FloatParts split_coordinate(uint32_t magnitude)
{
    return magnitude == FLOAT_INFINITY ? (FloatParts){ONE_Q31, 1000} : float_split(magnitude);
}

float maths_arc_tangent(float y, float x)
{
    uint32_t up = float_magnitude(y), across = float_magnitude(x);
    if (up > FLOAT_INFINITY || across > FLOAT_INFINITY) {
        return float_of_bits(FLOAT_NAN);
    }
    return float_join(float_is_negative(y), angle_of(split_coordinate(up), split_coordinate(across),
                                                     float_is_negative(x)));
}

/* The other side of a right triangle whose hypotenuse is 1. */
static FloatParts other_side(FloatParts side)
{
    uint64_t fixed = to_fixed(side, 31);
    FloatParts square = float_normalize((1ULL << 62) - fixed * fixed, -62);
    return square.digits != 0 ? maths_root_of_parts(square) : square;
}

float maths_arc_sine(float x)
{
    if (float_magnitude(x) > FLOAT_ONE) {
        return float_of_bits(FLOAT_NAN);
    }
    FloatParts side = float_split(float_magnitude(x));
    return float_join(float_is_negative(x), angle_of(side, other_side(side), false));
}

float maths_arc_cosine(float x)
{
    if (float_magnitude(x) > FLOAT_ONE) {
        return float_of_bits(FLOAT_NAN);
    }
    FloatParts side = float_split(float_magnitude(x));
    return float_join(false, angle_of(other_side(side), side, float_is_negative(x)));
}
