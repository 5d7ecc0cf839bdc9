/* The console's compiler helpers, compiled for the desktop and held to its processor. */
#include "support/floats.h"

/* NOLINTBEGIN(bugprone-suspicious-include): no desktop library holds these */
#include "device/ps1/libc/float.c"
#include "device/ps1/libc/integer.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { ROUNDS = 1000000 };

TEST(arithmetic_rounds_as_the_fpu_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < ROUNDS; i++) {
        float a = test_any_float(random);
        float b =
            i % 8 != 0 ? test_any_float(random) : float_of_bits(float_bits(a) ^ (uint32_t)i % 1000);
        uint32_t x = float_bits(a), y = float_bits(b);
        test_same_float("add", a, b, float_of_bits(float_add(x, y)), a + b);
        test_same_float("subtract", a, b, float_of_bits(float_subtract(x, y)), a - b);
        test_same_float("multiply", a, b, float_of_bits(float_multiply(x, y)), a * b);
        test_same_float("divide", a, b, float_of_bits(float_divide(x, y)), a / b);
    }
}

TEST(comparisons_agree_with_the_fpu)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < ROUNDS / 4; i++) {
        float a = test_any_float(random), b = i % 8 != 0 ? test_any_float(random) : a;
        uint32_t x = float_bits(a), y = float_bits(b);
        assert_int_equal(float_equal(x, y) == 0, a == b);
        assert_int_equal(float_unequal(x, y) != 0, a != b);
        assert_int_equal(float_less(x, y) < 0, a < b);
        assert_int_equal(float_less_or_equal(x, y) <= 0, a <= b);
        assert_int_equal(float_greater(x, y) > 0, a > b);
        assert_int_equal(float_greater_or_equal(x, y) >= 0, a >= b);
        assert_int_equal(float_unordered(x, y), isnan(a) || isnan(b));
    }
}

typedef union DoubleBits {
    double value;
    uint64_t bits;
} DoubleBits;

/* Of any length, with long runs of ones and zeros. */
static uint64_t any_integer(GRand *random)
{
    uint64_t value = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    uint64_t run = UINT64_MAX >> g_rand_int(random) % 64 << g_rand_int(random) % 64;
    return (g_rand_boolean(random) ? value | run : value & ~run) >> g_rand_int(random) % 64;
}

TEST(conversions_agree_with_the_fpu)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < ROUNDS / 4; i++) {
        uint32_t whole = (uint32_t)any_integer(random);
        assert_int_equal(float_from_unsigned(whole), float_bits((float)whole));
        assert_int_equal(float_from_signed((int32_t)whole), float_bits((float)(int32_t)whole));

        float a = test_any_float(random), b = test_any_float(random);
        if (a >= -0x1p31F && a < 0x1p31F) {
            assert_int_equal(float_to_signed(float_bits(a)), (int32_t)a);
        }
        if (a >= 0 && a < 0x1p32F) {
            assert_int_equal(float_to_unsigned(float_bits(a)), (uint32_t)a);
        }
        DoubleBits wide = {.bits = float_to_double(float_bits(a))};
        assert_true(isnan(a) ? isnan(wide.value) : wide.bits == (DoubleBits){a}.bits);
        wide.value *= b;
        test_same_float("narrow", a, b, float_of_bits(float_from_double(wide.bits)),
                        (float)wide.value);
    }
}

TEST(wide_division_agrees_with_the_processor)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < ROUNDS / 2; i++) {
        uint64_t a = any_integer(random), b = any_integer(random) | 1U << i % 3;
        assert_int_equal(integer_divide_unsigned(a, b), a / b);
        assert_int_equal(integer_remainder_unsigned(a, b), a % b);
        int64_t x = (int64_t)(a >> 1) * (i % 2 == 0 ? 1 : -1);
        int64_t y = (int64_t)(b >> 1 | 1) * (i % 4 < 2 ? 1 : -1);
        assert_int_equal(integer_divide(x, y), x / y);
        assert_int_equal(integer_remainder(x, y), x % y);
    }
}

TEST(shifts_and_bit_counts_agree_with_the_processor)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 10000; i++) {
        uint64_t value = any_integer(random) | 1U << i % 32;
        uint32_t word = (uint32_t)value;
        int count = i % 64;
        assert_int_equal(integer_shift_left(value, count), value << count);
        assert_int_equal(integer_shift_right_unsigned(value, count), value >> count);
        assert_int_equal(integer_shift_right(~value, count), (int64_t)~value >> count);
        assert_int_equal(integer_leading_zeros(word), __builtin_clz(word));
        assert_int_equal(integer_leading_zeros_wide(value), __builtin_clzll(value));
        assert_int_equal(integer_trailing_zeros(word), __builtin_ctz(word));
        assert_int_equal(integer_count_ones(word), __builtin_popcount(word));
        assert_int_equal(integer_swap_bytes(word), __builtin_bswap32(word));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_rounds_as_the_fpu_does),
        cmocka_unit_test(comparisons_agree_with_the_fpu),
        cmocka_unit_test(conversions_agree_with_the_fpu),
        cmocka_unit_test(wide_division_agrees_with_the_processor),
        cmocka_unit_test(shifts_and_bit_counts_agree_with_the_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
