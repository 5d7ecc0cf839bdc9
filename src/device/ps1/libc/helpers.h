/* What the compiler calls for operations that the R3000 lacks. On the console each function takes
 * the name that GCC expects; on the desktop it keeps its own, so that tests can hold it to the FPU.
 *
 * Floats travel in integer registers, and are typed here as their bits. Results are IEEE 754's,
 * rounded to nearest even, subnormals included. Doubles only convert to and from floats, as
 * variadic calls need; arithmetic on them fails to link. */
#pragma once

#include <stdint.h>

#include "device/bits.h"

#ifdef TRIGON_CONSOLE
#define CALLED(name) __asm__(name)
#else
#define CALLED(name)
#endif

uint32_t float_add(uint32_t a, uint32_t b) CALLED("__addsf3");
uint32_t float_subtract(uint32_t a, uint32_t b) CALLED("__subsf3");
uint32_t float_multiply(uint32_t a, uint32_t b) CALLED("__mulsf3");
uint32_t float_divide(uint32_t a, uint32_t b) CALLED("__divsf3");

/* Each result stands to zero as `a` stands to `b`, in the sense that the name asks about. */
int float_equal(uint32_t a, uint32_t b) CALLED("__eqsf2");
int float_unequal(uint32_t a, uint32_t b) CALLED("__nesf2");
int float_less(uint32_t a, uint32_t b) CALLED("__ltsf2");
int float_less_or_equal(uint32_t a, uint32_t b) CALLED("__lesf2");
int float_greater(uint32_t a, uint32_t b) CALLED("__gtsf2");
int float_greater_or_equal(uint32_t a, uint32_t b) CALLED("__gesf2");
int float_unordered(uint32_t a, uint32_t b) CALLED("__unordsf2");

uint32_t float_from_signed(int32_t value) CALLED("__floatsisf");
uint32_t float_from_unsigned(uint32_t value) CALLED("__floatunsisf");
int32_t float_to_signed(uint32_t a) CALLED("__fixsfsi");
uint32_t float_to_unsigned(uint32_t a) CALLED("__fixunssfsi");
uint64_t float_to_double(uint32_t a) CALLED("__extendsfdf2");
uint32_t float_from_double(uint64_t a) CALLED("__truncdfsf2");

uint64_t integer_divide_unsigned(uint64_t a, uint64_t b) CALLED("__udivdi3");
uint64_t integer_remainder_unsigned(uint64_t a, uint64_t b) CALLED("__umoddi3");
int64_t integer_divide(int64_t a, int64_t b) CALLED("__divdi3");
int64_t integer_remainder(int64_t a, int64_t b) CALLED("__moddi3");
uint64_t integer_shift_left(uint64_t value, int count) CALLED("__ashldi3");
uint64_t integer_shift_right_unsigned(uint64_t value, int count) CALLED("__lshrdi3");
uint64_t integer_shift_right(uint64_t value, int count) CALLED("__ashrdi3");
int integer_leading_zeros(uint32_t value) CALLED("__clzsi2");
int integer_leading_zeros_wide(uint64_t value) CALLED("__clzdi2");
int integer_trailing_zeros(uint32_t value) CALLED("__ctzsi2");
int integer_count_ones(uint32_t value) CALLED("__popcountsi2");
uint32_t integer_swap_bytes(uint32_t value) CALLED("__bswapsi2");

/* Shifts a value other than zero left until its top bit is set, and returns how far. */
static inline __attribute__((always_inline)) int integer_normalize(uint32_t *value)
{
    int count = *value > INT32_MAX ? 0 : bits_leading_zeros(*value);
    *value <<= count;
    return count;
}
