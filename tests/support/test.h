/* What every test includes: cmocka, and scratch files. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

/* Declares a test, which has no use for cmocka's state. */
#define TEST(name) static void name(G_GNUC_UNUSED void **state)

/* Keeps `memory` reachable for the rest of the program, and returns it. */
void *test_keep(void *memory);

/* A new empty folder, removed when the program ends. Setting TRIGON_KEEP keeps and prints it. */
const char *test_folder(void);

/* Joins the two. The result lasts until the program ends. */
const char *test_path(const char *folder, const char *path);

/* Write `folder`/`path`, making its folders. */
void test_write(const char *folder, const char *path, const char *text);
void test_write_bytes(const char *folder, const char *path, GBytes *bytes);

GBytes *test_read(const char *folder, const char *path);

/* The folder of other people's real files, which are not part of the project: TRIGON_TEST_ASSETS,
 * or ../shared/assets. Skips the test where it is absent. */
const char *test_assets(void);

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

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
