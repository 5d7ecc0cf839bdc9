#include "support/child.h"

#include <signal.h>
#include <stdbool.h>
#include <string.h>

#include "support/test.h"

TestChild *test_child_start(const char *const *words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "timeout", "--foreground", "600", NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) limited = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    GSubprocess *process =
        g_subprocess_newv((const char *const *)limited,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error);
    assert_no_error(error);
    TestChild *child = g_new(TestChild, 1);
    *child = (TestChild){.process = process, .output = g_string_new("")};
    return child;
}

static bool read_more(TestChild *child)
{
    char text[4096];
    gssize size = g_input_stream_read(g_subprocess_get_stdout_pipe(child->process), text,
                                      sizeof text, NULL, NULL);
    g_string_append_len(child->output, text, MAX(size, 0));
    return size > 0;
}

void test_child_expect(TestChild *child, const char *text)
{
    while (strstr(child->output->str + child->seen, text) == NULL && read_more(child)) {
    }
    const char *rest = child->output->str + child->seen;
    assert_contains(rest, text);
    child->seen = (gsize)(strstr(rest, text) - child->output->str) + strlen(text);
}

void test_child_interrupt(TestChild *child)
{
    g_subprocess_send_signal(child->process, SIGINT);
}

int test_child_wait(TestChild *child)
{
    while (read_more(child)) {
    }
    assert_true(g_subprocess_wait(child->process, NULL, NULL));
    assert_null(strstr(child->output->str, "Sanitizer"));
    return g_subprocess_get_exit_status(child->process);
}

void test_child_free(TestChild *child)
{
    g_object_unref(child->process);
    g_string_free(child->output, TRUE);
    g_free(child);
}
