/* A program that runs beside the test, which follows its output. */
#pragma once

#include <gio/gio.h>

typedef struct TestChild {
    GSubprocess *process;
    GString *output; /* standard output and error together, as far as they have been read */
    gsize seen;      /* the end of what test_child_expect last found */
} TestChild;

/* `words` ends in NULL. If a failed test leaves the program behind, it ends within ten minutes. */
TestChild *test_child_start(const char *const *words);

/* Waits for `text` to follow what was last expected. Fails the test if the program ends first. */
void test_child_expect(TestChild *child, const char *text);

/* Asks the program to end, as Ctrl+C does. */
void test_child_interrupt(TestChild *child);

/* Reads the rest of the output, and returns the exit status. */
int test_child_wait(TestChild *child);

void test_child_free(TestChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestChild, test_child_free)
