/* libFuzzer's way into the harnesses: `fuzz NAME FOLDER [OPTION...]` puts the seeds of one into the
 * folder, and starts from what is there. `fuzz NAME FILE` runs one input, and `fuzz` lists them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/harness/fuzz.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// NOLINTEND(readability-identifier-naming)

static const FuzzTarget *target;

int LLVMFuzzerInitialize(int *count, char ***words)
{
    for (const FuzzTarget *const *each = fuzz_targets; *each != NULL; each++) {
        if (*count < 3) {
            puts((*each)->name);
        } else if (strcmp((*each)->name, (*words)[1]) == 0) {
            target = *each;
        }
    }
    if (target == NULL) {
        exit(*count == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    const char *folder = (*words)[2];
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    for (guint i = 0; i < seeds->len && !g_file_test(folder, G_FILE_TEST_IS_REGULAR); i++) {
        g_autofree char *name = g_strdup_printf("seed%u", i);
        test_write_bytes(folder, name, seeds->pdata[i]);
    }
    (*words)[1] = (*words)[0];
    ++*words;
    --*count;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(target, data, size);
    return 0;
}
