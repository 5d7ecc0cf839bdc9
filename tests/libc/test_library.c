/* The console's C library, compiled for the desktop under other names and held to the desktop's. */
#include <stdio.h>
#include <string.h>

#include "support/test.h"

/* What follows keeps the desktop's meaning of each name. */
static const struct {
    void *(*move)(void *, const void *, size_t);
    void *(*set)(void *, int, size_t);
    int (*compare)(const void *, const void *, size_t);
    int (*format)(char *, size_t, const char *, ...);
} desktop = {memmove, memset, memcmp, snprintf};

#define memcpy console_memcpy
#define memmove console_memmove
#define memset console_memset
#define memcmp console_memcmp
#define memchr console_memchr
#define strlen console_strlen
#define strcpy console_strcpy
#define strcmp console_strcmp
#define strncmp console_strncmp
#define strchr console_strchr
#define strrchr console_strrchr
#define strstr console_strstr
#define strpbrk console_strpbrk
#define strspn console_strspn
#define strcspn console_strcspn
#define snprintf console_snprintf
#define vsnprintf console_vsnprintf
#include "device/ps1/libc/include/stdio.h"
#include "device/ps1/libc/include/string.h"

/* NOLINTBEGIN(bugprone-suspicious-include): no desktop library holds these */
#include "device/ps1/libc/format.c"
#include "device/ps1/libc/memory.c"
#include "device/ps1/libc/string.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { SPAN = 128 };

TEST(blocks_move_and_fill_at_every_alignment_and_overlap)
{
    uint8_t start[SPAN], got[SPAN], expected[SPAN];
    for (int i = 0; i < SPAN; i++) {
        start[i] = (uint8_t)(i * 37 + 1);
    }
    for (size_t size = 0; size < 70; size++) {
        for (size_t offsets = 0; offsets < 24 * 24; offsets++) {
            size_t to = offsets / 24, from = offsets % 24;
            desktop.move(got, start, SPAN);
            desktop.move(expected, start, SPAN);
            desktop.move(expected + to, expected + from, size);
            assert_ptr_equal(memmove(got + to, got + from, size), got + to);
            assert_memory_equal(got, expected, SPAN);

            int order = memcmp(got + to, start + to, size + 4);
            int desktop_order = desktop.compare(got + to, start + to, size + 4);
            assert_int_equal(CLAMP(order, -1, 1), CLAMP(desktop_order, -1, 1));

            desktop.set(expected + from, 0xA5, size);
            assert_ptr_equal(memset(got + from, 0xA5, size), got + from);
            assert_memory_equal(got, expected, SPAN);

            desktop.move(expected + to, start + from, size);
            assert_ptr_equal(memcpy(got + to, start + from, size), got + to);
            assert_memory_equal(got, expected, SPAN);
        }
    }
}

TEST(strings_are_searched_and_compared)
{
    const char *text = "abcabd\xE9";
    assert_int_equal(strlen(text), 7);
    assert_ptr_equal(strchr(text, 'b'), text + 1);
    assert_ptr_equal(strchr(text, '\0'), text + 7);
    assert_null(strchr(text, 'z'));
    assert_ptr_equal(strrchr(text, 'b'), text + 4);
    assert_ptr_equal(memchr(text, 0xE9, 7), text + 6);
    assert_null(memchr(text, 'd', 5));
    assert_ptr_equal(strstr(text, "abd"), text + 3);
    assert_ptr_equal(strstr(text, ""), text);
    assert_null(strstr(text, "abe"));
    assert_ptr_equal(strpbrk(text, "dc"), text + 2);
    assert_null(strpbrk(text, "xyz"));
    assert_int_equal(strspn(text, "cba"), 5);
    assert_true(strcmp("a\xE9", "az") > 0 && strcmp("a", "ab") < 0 && strcmp("ab", "ab") == 0);
    assert_true(strncmp("abc", "abd", 2) == 0 && strncmp("abc", "abd", 9) < 0);
}

#define assert_formats_alike(size, ...)                                                            \
    do {                                                                                           \
        char got[SPAN] = "", expected[SPAN] = "";                                                  \
        int (*format_on_console)(char *, size_t, const char *, ...) = snprintf;                    \
        assert_int_equal(format_on_console(got, size, __VA_ARGS__),                                \
                         desktop.format(expected, size, __VA_ARGS__));                             \
        assert_string_equal(got, expected);                                                        \
    } while (0)

TEST(integers_format_with_every_flag_width_and_precision)
{
    static const char *const flags[] = {"", "-", "0", "+", " ", "#", "#0", "-0", "+0", "+ ", "-#"};
    static const char *const sizes[] = {"", "1", "14", ".0", ".5", "14.5", "3.12"};
    static const int values[] = {0, 1, -1, 8, 255, -4096, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < G_N_ELEMENTS(flags) * G_N_ELEMENTS(sizes); i++) {
        for (const char *letter = "diuoxX"; *letter != '\0'; letter++) {
            g_autofree char *format = g_strdup_printf("<%%%s%s%c>", flags[i / G_N_ELEMENTS(sizes)],
                                                      sizes[i % G_N_ELEMENTS(sizes)], *letter);
            for (size_t j = 0; j < G_N_ELEMENTS(values); j++) {
                assert_formats_alike(SPAN, format, values[j]);
            }
        }
    }
}

TEST(text_and_wide_integers_format_and_are_cut_to_fit)
{
    assert_formats_alike(SPAN, "%s|%-6s|%6.2s|%.*s|%*c|%%", "a", "bc", "def", 1, "gh", -3, 'i');
    assert_formats_alike(SPAN, "%lld %llx %hd %hhu", (long long)INT64_MIN, ~0ULL, -2, 257);
    for (size_t size = 0; size < 12; size++) {
        assert_formats_alike(size, "%s%5d", "abc", 42);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_move_and_fill_at_every_alignment_and_overlap),
        cmocka_unit_test(strings_are_searched_and_compared),
        cmocka_unit_test(integers_format_with_every_flag_width_and_precision),
        cmocka_unit_test(text_and_wide_integers_format_and_are_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
