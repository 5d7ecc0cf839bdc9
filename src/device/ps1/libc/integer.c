#include "device/ps1/libc/helpers.h"

static uint64_t join_words(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* One step of long division in base 65,536. `divisor` has its top bit set and exceeds `*rest`. */
static inline uint32_t divide_digit(uint32_t *rest, uint32_t digit, uint32_t divisor)
{
    uint32_t upper = divisor >> 16;
    uint32_t quotient = *rest / upper;
    uint32_t have = (*rest % upper) << 16 | digit;
    uint32_t owed = quotient * (divisor & 0xFFFF);
    *rest = have - owed;
    if (have < owed) { /* the guess is at most two too high */
        uint32_t excess = owed - have > divisor ? 2 : 1;
        quotient -= excess;
        *rest += excess * divisor;
    }
    return quotient;
}

/* For a quotient that fits a word: `high` is less than `divisor`. */
static uint32_t divide_by_word(uint32_t high, uint32_t low, uint32_t divisor)
{
    if (high == 0) {
        return low / divisor;
    }
    int shift = integer_normalize(&divisor);
    uint32_t rest = high << shift | low >> 1 >> (31 - shift);
    low <<= shift;
    uint32_t upper = divide_digit(&rest, low >> 16, divisor);
    return upper << 16 | divide_digit(&rest, low & 0xFFFF, divisor);
}

uint64_t integer_divide_unsigned(uint64_t a, uint64_t b)
{
    uint32_t high = (uint32_t)(a >> 32), low = (uint32_t)a;
    if (b >> 32 == 0) {
        uint32_t divisor = (uint32_t)b;
        return high < divisor
                   ? divide_by_word(high, low, divisor)
                   : join_words(high / divisor, divide_by_word(high % divisor, low, divisor));
    }
    /* Dividing by the divisor's top 32 bits gives the quotient, or one more. */
    int shift = integer_leading_zeros((uint32_t)(b >> 32));
    uint32_t top = (uint32_t)(b << shift >> 32);
    uint32_t quotient = divide_by_word(high >> 1, (uint32_t)(a >> 1), top) >> (31 - shift);
    quotient -= quotient != 0;
    return (uint64_t)quotient + (a - quotient * b >= b);
}

uint64_t integer_remainder_unsigned(uint64_t a, uint64_t b)
{
    return a - integer_divide_unsigned(a, b) * b;
}

static uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

int64_t integer_divide(int64_t a, int64_t b)
{
    uint64_t quotient = integer_divide_unsigned(magnitude_of(a), magnitude_of(b));
    return (int64_t)((a ^ b) < 0 ? -quotient : quotient);
}

int64_t integer_remainder(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a - (uint64_t)integer_divide(a, b) * (uint64_t)b);
}

uint64_t integer_shift_left(uint64_t value, int count)
{
    uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    return count >= 32 ? join_words(low << (count - 32), 0)
                       : join_words(high << count | low >> 1 >> (31 - count), low << count);
}

uint64_t integer_shift_right_unsigned(uint64_t value, int count)
{
    uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    return count >= 32 ? high >> (count - 32)
                       : join_words(high >> count, low >> count | high << 1 << (31 - count));
}

uint64_t integer_shift_right(uint64_t value, int count)
{
    return value >> 63 != 0 ? ~integer_shift_right_unsigned(~value, count)
                            : integer_shift_right_unsigned(value, count);
}

int integer_leading_zeros(uint32_t value)
{
    return value == 0 ? 32 : integer_normalize(&value);
}

int integer_leading_zeros_wide(uint64_t value)
{
    return value >> 32 != 0 ? integer_leading_zeros((uint32_t)(value >> 32))
                            : 32 + integer_leading_zeros((uint32_t)value);
}

int integer_trailing_zeros(uint32_t value)
{
    return integer_count_ones(~value & (value - 1));
}

int integer_count_ones(uint32_t value)
{
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    return (int)(((value + (value >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

uint32_t integer_swap_bytes(uint32_t value)
{
    return value << 24 | (value & 0xFF00) << 8 | (value >> 8 & 0xFF00) | value >> 24;
}
