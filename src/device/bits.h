/* Counting bits, which the console's CPU cannot do but its GTE can. Not for interrupt handlers. */
#pragma once

#include <stdint.h>

/* Of a number from 1 to INT32_MAX. */
static inline __attribute__((always_inline)) int bits_leading_zeros(uint32_t value)
{
#ifdef TRIGON_CONSOLE
    /* psx-spx: LZCS and LZCR; Caution - Store Delay */
    int count = 0;
    __asm__ volatile("mtc2 %1, $30; nop; nop; mfc2 %0, $31; nop" : "=r"(count) : "r"(value));
    return count;
#else
    return __builtin_clz(value);
#endif
}
