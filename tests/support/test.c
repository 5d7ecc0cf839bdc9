#include "support/test.h"

#include <string.h>
#include <sys/wait.h>

#include "project/files.h"

GBytes *test_read(const char *folder, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = files_read(test_path(folder, path), &error);
    assert_no_error(error);
    return bytes;
}

const char *test_assets(void)
{
    const char *folder = test_find_assets();
    if (folder == NULL) {
        print_message(
            "Skipped: there are no sample files; name their folder in TRIGON_TEST_ASSETS\n");
        skip();
    }
    return folder;
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("\"%s\" is not in:\n%s\n", part, text != NULL ? text : "(nothing)");
        _fail(file, line);
    }
}

void test_assert_between(double value, double low, double high, const char *text, const char *file,
                         int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %g, not from %g to %g\n", text, value, low, high);
        _fail(file, line);
    }
}

const TestCommand *test_command_vector(const char *const *words)
{
    TestCommand *result = test_keep(g_new0(TestCommand, 1));
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &result->out,
                 &result->err, &status, &error);
    assert_no_error(error);
    /* A sanitizer exits with 1, just as a refused project does. */
    if (!WIFEXITED(status) || strstr(result->err, "Sanitizer") != NULL ||
        strstr(result->err, "runtime error:") != NULL) {
        fail_msg("%s crashed:\n%s", words[0], result->err);
    }
    result->status = WEXITSTATUS(status);
    return result;
}

const TestCommand *test_command(const char *program, ...)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    va_list arguments;
    va_start(arguments, program);
    for (const char *word = program; word != NULL; word = va_arg(arguments, const char *)) {
        g_ptr_array_add(words, (void *)word);
    }
    va_end(arguments);
    g_ptr_array_add(words, NULL);
    return test_command_vector((const char *const *)words->pdata);
}
