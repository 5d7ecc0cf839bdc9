/* Points and directions, for the tools. */
#pragma once

#include <math.h>

typedef union Triple {
    struct {
        double x, y, z;
    };
    double axis[3];
} Triple;

static inline Triple triple(double x, double y, double z)
{
    return (Triple){.axis = {x, y, z}};
}

static inline Triple triple_from_floats(const float values[3])
{
    return triple(values[0], values[1], values[2]);
}

static inline Triple triple_from_doubles(const double values[3])
{
    return triple(values[0], values[1], values[2]);
}

static inline Triple triple_add(Triple a, Triple b)
{
    return triple(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Triple triple_subtract(Triple a, Triple b)
{
    return triple(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Triple triple_scale(Triple a, double factor)
{
    return triple(a.x * factor, a.y * factor, a.z * factor);
}

static inline Triple triple_mix(Triple a, Triple b, double share_of_b)
{
    return triple_add(a, triple_scale(triple_subtract(b, a), share_of_b));
}

static inline double triple_dot(Triple a, Triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Triple triple_cross(Triple a, Triple b)
{
    return triple(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double triple_length(Triple a)
{
    return sqrt(triple_dot(a, a));
}

static inline double triple_distance(Triple a, Triple b)
{
    return triple_length(triple_subtract(a, b));
}

/* Zero stays zero. */
static inline Triple triple_unit(Triple a)
{
    double length = triple_length(a);
    return length > 0 ? triple_scale(a, 1 / length) : a;
}

/* Points out of the side from which the corners run counter-clockwise. Its length is twice the
 * triangle's area. */
static inline Triple triple_facing(Triple a, Triple b, Triple c)
{
    return triple_cross(triple_subtract(b, a), triple_subtract(c, a));
}

typedef struct Bounds {
    Triple low, high;
} Bounds;

static inline Bounds bounds_empty(void)
{
    return (Bounds){triple(HUGE_VAL, HUGE_VAL, HUGE_VAL), triple(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL)};
}

static inline void bounds_add(Bounds *bounds, Triple point)
{
    for (int i = 0; i < 3; i++) {
        double value = point.axis[i];
        bounds->low.axis[i] = value < bounds->low.axis[i] ? value : bounds->low.axis[i];
        bounds->high.axis[i] = value > bounds->high.axis[i] ? value : bounds->high.axis[i];
    }
}

static inline int bounds_is_empty(Bounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

/* Each of the number's three bits picks the high side along an axis. */
static inline Triple bounds_corner(Bounds bounds, int number)
{
    return triple((number & 1 ? bounds.high : bounds.low).x,
                  (number & 2 ? bounds.high : bounds.low).y,
                  (number & 4 ? bounds.high : bounds.low).z);
}

static inline Triple bounds_middle(Bounds bounds)
{
    return triple_mix(bounds.low, bounds.high, 0.5);
}

static inline int bounds_longest_axis(Bounds bounds)
{
    Triple size = triple_subtract(bounds.high, bounds.low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static inline double bounds_longest_side(Bounds bounds)
{
    return triple_subtract(bounds.high, bounds.low).axis[bounds_longest_axis(bounds)];
}
