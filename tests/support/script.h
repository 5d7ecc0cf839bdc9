/* Runs Lua source as Assets/x.lua with no engine around it; programs/bare_lua.h says how. */
#pragma once

#include "import/script.h"

/* Imports `size` bytes of source, or all of it for -1. */
Script *test_script_compile(const char *path, const char *source, gssize size, GError **error);

/* Returns the log, errors included. It lasts until the test program ends. */
const char *test_script_run(const char *source);

typedef struct TestScriptCost {
    unsigned stack_bytes, vblanks;
} TestScriptCost;

/* Also runs it on the emulated console, and fails unless the log is the same. `cost` may be NULL.
 */
const char *test_script_run_on_both(const char *source, TestScriptCost *cost);

/* Likewise, a file of tests/vm/scripts. */
const char *test_script_file_on_both(const char *name, TestScriptCost *cost);
