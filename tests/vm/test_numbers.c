/* Our maths and number text, held to the desktop's C library. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/floats.h"
#include "vm/number_text.h"

enum { ROUNDS = 150000 };

#define LARGEST_ERROR 0.6 /* units in the last place */

static void assert_close(const char *what, float a, float b, float got, double exact)
{
    if (!isfinite(got) || !isfinite(exact) || exact == 0) {
        test_same_float(what, a, b, got, (float)exact);
        return;
    }
    double unit = ldexp(1, MAX(ilogb(exact), FLT_MIN_EXP - 1) - (FLT_MANT_DIG - 1));
    if (fabs(got - exact) > LARGEST_ERROR * unit) {
        fail_msg("%s(%a, %a) is %a, not %a", what, a, b, got, exact);
    }
}

TEST(rounding_remainders_and_roots_are_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < ROUNDS; i++) {
        float a = test_any_float(random), b = test_any_float(random);
        test_same_float("floor", a, 0, maths_floor(a), floorf(a));
        test_same_float("ceiling", a, 0, maths_ceiling(a), ceilf(a));
        test_same_float("root", a, 0, maths_square_root(a), sqrtf(a));
        test_same_float("remainder", a, b, maths_remainder(a, b), fmodf(a, b));
    }
}

TEST(functions_of_one_number_are_within_their_bound)
{
    static const struct {
        const char *name;
        float (*ours)(float);
        double (*exact)(double);
    } functions[] = {
        {"sin", maths_sine, sin},
        {"cos", maths_cosine, cos},
        {"tan", maths_tangent, tan},
        {"asin", maths_arc_sine, asin},
        {"acos", maths_arc_cosine, acos},
        {"exp", maths_exponential, exp},
        {"log", maths_logarithm, log},
        {"log2", maths_logarithm_2, log2},
        {"log10", maths_logarithm_10, log10},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < ROUNDS; i++) {
        float a = i % 8 == 0 ? (float)(G_PI_2 * i / 8) : test_any_float(random);
        for (size_t j = 0; j < G_N_ELEMENTS(functions); j++) {
            assert_close(functions[j].name, a, 0, functions[j].ours(a), functions[j].exact(a));
        }
    }
}

TEST(powers_and_angles_of_points_are_within_their_bound)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < ROUNDS * 2; i++) {
        float a = test_any_float(random), b = test_any_float(random);
        a = maths_canonical(a);
        b = maths_canonical(b);
        assert_close("atan2", a, b, maths_arc_tangent(a, b), atan2((double)a, b));
        assert_close("pow", a, b, maths_power(a, b), pow((double)a, b));
        float to_the_brink = (float)(g_rand_double_range(random, -150, 128) / log2((double)a));
        assert_close("pow", a, to_the_brink, maths_power(a, to_the_brink),
                     pow((double)a, to_the_brink));
    }
}

TEST(whole_powers_and_their_logarithms_are_exact)
{
    for (int base = 2; base < 300; base++) {
        for (int exponent = 1; pow(base, exponent) <= 0x1p24; exponent++) {
            assert_true(maths_power((float)base, (float)exponent) == pow(base, exponent));
        }
        assert_true(maths_power((float)(base * base), 0.5F) == (float)base);
    }
    for (int exponent = 0; exponent <= 10; exponent++) {
        assert_true(maths_logarithm_10((float)pow(10, exponent)) == (float)exponent);
        assert_true(maths_logarithm_2((float)pow(2, -exponent)) == (float)-exponent);
    }
}

static char *any_format(GRand *random)
{
    GString *format = g_string_new("%");
    for (const char *flag = "-+ 0#"; *flag != '\0'; flag++) {
        if (g_rand_int(random) % 4 == 0) {
            g_string_append_c(format, *flag);
        }
    }
    if (g_rand_boolean(random)) {
        g_string_append_printf(format, "%d", g_rand_int_range(random, 1, 30));
    }
    if (g_rand_int(random) % 4 != 0) {
        g_string_append_printf(format, ".%d",
                               g_rand_int_range(random, 0, g_rand_int(random) % 8 != 0 ? 10 : 100));
    }
    /* The GNU library drops zeros from "%#g" when rounding adds a digit, so that has its own test.
     */
    g_string_append_c(format,
                      "aAeEfgG"[g_rand_int(random) % (strchr(format->str, '#') != NULL ? 5 : 7)]);
    return g_string_free(format, FALSE);
}

TEST(numbers_format_as_printf_does)
{
    int (*format_on_desktop)(char *, size_t, const char *, ...) = snprintf;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < ROUNDS; i++) {
        g_autofree char *format = any_format(random);
        float value = test_any_float(random);
        char got[142], expected[sizeof got];
        int length = number_text_format(got, format, value);
        format_on_desktop(expected, sizeof expected, format, maths_canonical(value));
        assert_string_equal(got, expected);
        assert_int_equal(length, strlen(expected));
    }
}

TEST(the_alternate_general_format_keeps_its_zeros)
{
    char text[32];
    number_text_format(text, "%#g", 0.5F);
    assert_string_equal(text, "0.500000");
    number_text_format(text, "%#.3g", 999.9F);
    assert_string_equal(text, "1.00e+03");
}

static void assert_parses_alike(const char *text)
{
    char *end = NULL, *expected_end = NULL;
    float got = number_text_parse(text, &end);
    test_same_float(text, 0, 0, got, strtof(text, &expected_end));
    assert_ptr_equal(end, expected_end);
}

TEST(numerals_parse_as_strtof_does)
{
    static const char *const odd[] = {"",
                                      ".",
                                      "e5",
                                      "0x",
                                      "0x.p1",
                                      "1e",
                                      "1e+",
                                      " +.5e-1x",
                                      "5.",
                                      "1.2.3",
                                      "0e99999999999",
                                      "1e99999999999",
                                      "1e-99999999999",
                                      "0X.8P+1",
                                      "0x1.000001000000001p0",
                                      "0x1p-150",
                                      "0x1.8p-150",
                                      "0x0p9",
                                      "00012.50",
                                      "3.4028235e38",
                                      "3.4028236e38",
                                      "0x1p99999999999",
                                      "0x00.0abcdefp3",
                                      "0.000"};
    for (size_t i = 0; i < G_N_ELEMENTS(odd); i++) {
        assert_parses_alike(odd[i]);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < ROUNDS / 20; i++) {
        float value = test_any_float(random);
        double halfway = ((double)value + nextafterf(value, 0)) / 2;
        if (!isfinite(value)) {
            continue;
        }
        g_autofree char *texts =
            g_strdup_printf("%.*g %.130e %.130e %a %a", i % 12 + 1, value, halfway,
                            nextafter(halfway, value), halfway, value * 1.1);
        g_auto(GStrv) list = g_strsplit(texts, " ", -1);
        for (char **text = list; *text != NULL; text++) {
            assert_parses_alike(*text);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_remainders_and_roots_are_exact),
        cmocka_unit_test(functions_of_one_number_are_within_their_bound),
        cmocka_unit_test(powers_and_angles_of_points_are_within_their_bound),
        cmocka_unit_test(whole_powers_and_their_logarithms_are_exact),
        cmocka_unit_test(numbers_format_as_printf_does),
        cmocka_unit_test(the_alternate_general_format_keeps_its_zeros),
        cmocka_unit_test(numerals_parse_as_strtof_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
