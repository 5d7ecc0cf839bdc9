/* Vectors and matrices into the GTE and out of it. */
#pragma once

#include "device/gte.h"

/* Inline whatever the compiler thinks: every call spills registers to slow main RAM. */
#define RENDER_INLINE static inline __attribute__((always_inline))
#define RENDER_APART static __attribute__((noinline))
/* The console's instruction cache is 4 KB and direct-mapped, and a miss costs as much as two
 * instructions more for each one. So the renderer works in passes over many things at a time, and
 * the functions of a pass, named by a letter, lie next to each other in the order of their numbers.
 */
#ifdef TRIGON_CONSOLE
#define RENDER_PASS(place) __attribute__((section(".text.render." #place)))
#else
#define RENDER_PASS(place)
#endif
#define RENDER_RARELY(condition) __builtin_expect((condition), 0)

/* For reading packed data a word at a time. */
typedef uint32_t __attribute__((may_alias)) Word;

static inline uint32_t matrix_pair(int32_t low, int32_t high)
{
    return (uint32_t)high << 16 | ((uint32_t)low & 0xFFFF);
}

/* As the GTE's registers hold it. */
typedef struct Matrix {
    uint32_t words[5];
} Matrix;

/* Macros, since the console needs the registers' numbers as constants. */
#define MATRIX_PACK(rows)                                                                          \
    ((Matrix){{matrix_pair((rows)[0][0], (rows)[0][1]), matrix_pair((rows)[0][2], (rows)[1][0]),   \
               matrix_pair((rows)[1][1], (rows)[1][2]), matrix_pair((rows)[2][0], (rows)[2][1]),   \
               (uint32_t)(rows)[2][2]}})

#define MATRIX_SET(gte, first, words)                                                              \
    do {                                                                                           \
        gte_set_control(gte, (first) + 0, (words)[0]);                                             \
        gte_set_control(gte, (first) + 1, (words)[1]);                                             \
        gte_set_control(gte, (first) + 2, (words)[2]);                                             \
        gte_set_control(gte, (first) + 3, (words)[3]);                                             \
        gte_set_control(gte, (first) + 4, (words)[4]);                                             \
    } while (0)

#define MATRIX_SET_VECTOR(gte, first, x, y, z)                                                     \
    do {                                                                                           \
        gte_set_control(gte, (first) + 0, (uint32_t)(x));                                          \
        gte_set_control(gte, (first) + 1, (uint32_t)(y));                                          \
        gte_set_control(gte, (first) + 2, (uint32_t)(z));                                          \
    } while (0)

/* Three 16-bit numbers at a word's boundary, into V0. */
RENDER_INLINE void matrix_load_vector(Gte *gte, const void *vector)
{
    gte_load(gte, GTE_VXY0, vector);
    gte_load(gte, GTE_VZ0, (const Word *)vector + 1);
}

RENDER_INLINE void matrix_set_ir(Gte *gte, int32_t x, int32_t y, int32_t z)
{
    gte_set(gte, GTE_IR1, (uint32_t)x);
    gte_set(gte, GTE_IR2, (uint32_t)y);
    gte_set(gte, GTE_IR3, (uint32_t)z);
}

RENDER_INLINE void matrix_result(Gte *gte, int32_t result[3])
{
    result[0] = (int32_t)gte_get(gte, GTE_MAC1);
    result[1] = (int32_t)gte_get(gte, GTE_MAC2);
    result[2] = (int32_t)gte_get(gte, GTE_MAC3);
}

/* The bits that a positive number needs. */
RENDER_INLINE int matrix_bits(Gte *gte, int32_t value)
{
    return 32 - (int)gte_leading_zeros(gte, (uint32_t)value);
}
