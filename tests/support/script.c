#include "support/script.h"

#include "programs/bare_lua.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

#define END_MARK "(end)"

Script *test_script_compile(const char *path, const char *source, gssize size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(source, size < 0 ? strlen(source) : (size_t)size);
    g_autoptr(ImportJob) job = import_job_new(".", NULL, path, bytes);
    g_autoptr(GBytes) artifact = script_import(job, error);
    return artifact != NULL ? script_load(artifact) : NULL;
}

static GBytes *compile(const char *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Script) script = test_script_compile("Assets/x.lua", source, -1, &error);
    assert_no_error(error);
    return g_bytes_ref(script->bytecode);
}

static void append(void *log, const char *text, size_t size)
{
    g_string_append_len(log, text, (gssize)size);
}

const char *test_script_run(const char *source)
{
    g_autoptr(GBytes) bytecode = compile(source);
    g_autofree void *memory = g_malloc((size_t)BARE_LUA_HEAP * VM_MEMORY_SCALE);
    g_autoptr(GString) log = g_string_new("");
    g_autofree void *scratchpad = g_malloc(GTE_SCRATCHPAD_SIZE);
    bare_lua_run(&(BareLua){append, log, scratchpad}, memory, g_bytes_get_data(bytecode, NULL),
                 g_bytes_get_size(bytecode));
    return g_intern_string(log->str);
}

const char *test_script_run_on_both(const char *source, TestScriptCost *cost)
{
    g_autoptr(GBytes) bytecode = compile(source);
    g_autoptr(Disc) disc = program_disc_new("bare_lua", REGION_NTSC_U);
    disc_add_file(disc, "SCRIPT.BIN", bytecode);
    g_autoptr(TestConsole) console = test_console_start(program_disc_write(disc));
    test_console_run_until(console, END_MARK);
    g_string_truncate(console->log, console->log->len - strlen(END_MARK));
    if (cost != NULL) {
        char *rest = NULL;
        cost->stack_bytes = (unsigned)g_ascii_strtoull(console->errors->str, &rest, 10);
        cost->vblanks = (unsigned)g_ascii_strtoull(rest, NULL, 10);
    }
    const char *log = test_script_run(source);
    assert_string_equal(console->log->str, log);
    return log;
}

const char *test_script_file_on_both(const char *name, TestScriptCost *cost)
{
    g_autoptr(GBytes) file = test_read(TRIGON_ROOT "/tests/vm/scripts", name);
    g_autofree char *source = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return test_script_run_on_both(source, cost);
}
