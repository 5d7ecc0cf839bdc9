#include "support/test.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "project/files.h"

static char *scratch;

void *test_keep(void *memory)
{
    static GSList *kept;
    kept = g_slist_prepend(kept, memory);
    return memory;
}

static void remove_scratch(void)
{
    if (g_getenv("TRIGON_KEEP") != NULL) {
        g_printerr("Kept %s\n", scratch);
    } else {
        files_remove_tree(scratch);
    }
}

const char *test_folder(void)
{
    static unsigned count;
    if (scratch == NULL) {
        scratch = g_dir_make_tmp("trigon-test-XXXXXX", NULL);
        assert_non_null(scratch);
        assert_int_equal(atexit(remove_scratch), 0);
    }
    char *folder = test_keep(g_strdup_printf("%s/%u", scratch, ++count));
    assert_int_equal(g_mkdir(folder, 0700), 0);
    return folder;
}

const char *test_path(const char *folder, const char *path)
{
    return test_keep(g_build_filename(folder, path, NULL));
}

void test_write(const char *folder, const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    test_write_bytes(folder, path, bytes);
}

void test_write_bytes(const char *folder, const char *path, GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    files_write(test_path(folder, path), bytes, FILES_GENERATED, &error);
    assert_no_error(error);
}

GBytes *test_read(const char *folder, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = files_read(test_path(folder, path), &error);
    assert_no_error(error);
    return bytes;
}

const char *test_assets(void)
{
    const char *folder = g_getenv("TRIGON_TEST_ASSETS");
    if (folder == NULL) {
        folder = TRIGON_ROOT "/../shared/assets";
    }
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        print_message("Skipped: the sample files are not in %s\n", folder);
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
