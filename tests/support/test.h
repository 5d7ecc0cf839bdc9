/* What every test includes: cmocka, and scratch files. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/scratch.h"

/* Declares a test, which has no use for cmocka's state. */
#define TEST(name) static void name(G_GNUC_UNUSED void **state)

GBytes *test_read(const char *folder, const char *path);

/* As test_find_assets, but skips the test where they are absent. */
const char *test_assets(void);

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

#define assert_near(value, expected, tolerance)                                                    \
    test_assert_between(value, (expected) - (tolerance), (expected) + (tolerance), #value,         \
                        __FILE__, __LINE__)
#define assert_between(value, low, high)                                                           \
    test_assert_between(value, low, high, #value, __FILE__, __LINE__)
void test_assert_between(double value, double low, double high, const char *text, const char *file,
                         int line);

/* Fails with the message of `error`, if there is one. */
#define assert_no_error(error) assert_string_equal((error) != NULL ? (error)->message : "", "")

typedef struct TestCommand {
    int status;
    char *out, *err;
} TestCommand;

/* Runs a program, given as a NULL-terminated list of words, to its end. The result lasts until the
 * test program ends. */
const TestCommand *test_command(const char *program, ...) G_GNUC_NULL_TERMINATED;
const TestCommand *test_command_vector(const char *const *words);
