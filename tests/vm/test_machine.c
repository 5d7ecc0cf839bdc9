/* The machine on the desktop; test_parity.c holds the console to the same. */
#include "support/script.h"
#include "support/test.h"
#include "vm/vm.h"

#define STOPPED "the script ran too long"

static void assert_opens(const char *text, const char *opening)
{
    g_autofree char *start = g_strndup(text, strlen(opening));
    assert_string_equal(start, opening);
}

TEST(numbers_have_fractions_and_32_bits)
{
    assert_string_equal(test_script_run("print(1/2, 7//2, 2^10, math.maxinteger + 1, 0/0, -(0/0),"
                                        " 1/0, 0.1 + 0.2, -5.5 % 2, tonumber(' 0x.8p1 '), 1e15)"),
                        "0.5 3 1024.0 -2147483648 nan nan inf 0.3 0.5 1.0 1e+15\n");
}

TEST(scripts_reach_no_files_processes_or_bytecode)
{
    assert_string_equal(test_script_run("print(load, loadfile, dofile, string.dump, io, os, debug,"
                                        " package, require)"),
                        "nil nil nil nil nil nil nil nil nil\n");
}

TEST(instances_share_code_but_not_locals_or_globals)
{
    g_autoptr(Script) script = test_script_compile(
        "Assets/x.lua", "local n = start return function() n = n + 1 return n end", -1, NULL);
    g_autofree void *memory = g_malloc((size_t)VM_SMALLEST_HEAP * VM_MEMORY_SCALE);
    assert_null(vm_open(memory, VM_SMALLEST_HEAP - 1, NULL));
    lua_State *lua = vm_open(memory, VM_SMALLEST_HEAP, script);
    assert_ptr_equal(vm_user(lua_newthread(lua)), script);
    assert_int_not_equal(vm_load(lua, "return 1", strlen("return 1")), LUA_OK);
    lua_settop(lua, 0);
    assert_int_equal(
        vm_load(lua, g_bytes_get_data(script->bytecode, NULL), g_bytes_get_size(script->bytecode)),
        LUA_OK);
    for (int start = 10; start <= 20; start += 10) {
        vm_push_instance(lua, 1);
        lua_pushinteger(lua, start);
        lua_setfield(lua, -3, "start");
        assert_int_equal(vm_call(lua, 0, 1), LUA_OK);
        lua_remove(lua, -2);
    }
    lua_gc(lua, LUA_GCCOLLECT);
    static const int expected[] = {11, 21, 12, 22};
    for (int i = 0; i < 4; i++) {
        lua_pushvalue(lua, 2 + i % 2);
        assert_int_equal(vm_call(lua, 0, 1), LUA_OK);
        assert_int_equal(lua_tointeger(lua, -1), expected[i]);
    }
    assert_in_range(vm_heap_used(lua), 1, VM_SMALLEST_HEAP);
}

TEST(every_kind_of_error_names_its_file_and_line)
{
    static const char *const cases[][2] = {
        {"local t = nil return t.x", "attempt to index a nil value (local 't')"},
        {"return 1 // zero", "attempt to"},
        {"error('plain', 0)", "plain\n"},
        {"assert(false, 'not so')", "not so\n"},
        {"error(42)", "42\n"},
        {"error()", "the script raised an error that is a nil value"},
        {"error({})", "the script raised an error that is a table value"},
        {"error(setmetatable({}, {__tostring = function() return 'mine' end}))", "mine\n"},
        {"error(setmetatable({}, {__tostring = error}))", "the script raised an error that cannot"},
        {"return ('x'):rep(1e9)", "not enough memory in the Lua heap (384 KB)"},
        {"while true do kept = {kept} end", "not enough memory"},
        {"return ('a'):rep(99):find(('a?'):rep(99))", "pattern too complex"},
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"local function f() ('x'):gsub('.', f) end f()", "C stack overflow"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strconcat("local zero = math.abs(0)\n", cases[i][0], NULL);
        const char *log = test_script_run(source);
        assert_opens(log, "Assets/x.lua:2: ");
        assert_contains(log, cases[i][1]);
    }
    assert_opens(test_script_run("coroutine.wrap(function()\nerror({})\nend)()"),
                 "Assets/x.lua:2: ");
}

TEST(a_callback_may_run_five_million_instructions_every_time)
{
    /* Five instructions a pass, with a long stretch that is jumped over. */
    g_autoptr(GString) source =
        g_string_new("local function work() local s = 0\n"
                     "for i = 1, 1100000 do s = s + i s = s * 3 s = s - 1 if i < 0 then\n");
    for (int i = 0; i < 100; i++) {
        g_string_append(source, "s = s + 1\n");
    }
    g_string_append(source, "end end print('done') end return work, work");
    assert_string_equal(test_script_run(source->str), "done\ndone\n");
}

TEST(endless_work_is_stopped_and_the_machine_goes_on)
{
    static const char *const loops[] = {
        "while true do end",
        "repeat local x = 1 until x == 2",
        "::again:: goto again",
        "for _ = 1, math.huge do end",
        "for _ = 0.5, 1e30, 1e-9 do end",
        "for _ in math.abs, 1 do end",
        "local function f() return f() end f()",
        "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(99)",
        "while true do pcall(function() while true do end end) print('caught') end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local f = coroutine.wrap(function() for _ = 1, 4e6 do end end) f() for _ = 1, 4e6 do end",
        "local _ <close> = setmetatable({}, {__close = function() while true do end end})",
        "setmetatable({}, {__gc = function() while true do end end}) while 1 do t = {} end",
        "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
        "('a'):rep(9e4):find(('a'):rep(4e4) .. 'b', 1, true)",
        "table.move({}, 1, 2e9, 2)",
        "table.insert(setmetatable({}, {__len = function() return 2e9 end}), 1, 0)",
        "while true do collectgarbage() end",
        "local s = ('x'):rep(4e4) while true do local _ = s .. s end",
        "local t = {} setmetatable(t, {__call = t}) t()",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        g_autofree char *source =
            g_strdup_printf("return function()\n%s\nend, function() print('next') end", loops[i]);
        const char *log = test_script_run(source);
        assert_opens(log, "Assets/x.lua:2: " STOPPED);
        assert_string_equal(strchr(log, '\n'), "\nnext\n");
    }
}

TEST(repeating_nothing_takes_no_time)
{
    assert_string_equal(test_script_run("print(#(''):rep(math.maxinteger))"), "0\n");
}

TEST(garbage_never_exhausts_the_heap)
{
    assert_string_equal(
        test_script_run("collectgarbage('incremental', 1e9, 1e9, 1e9) collectgarbage('step', 2e9)\n"
                        "collectgarbage('stop') local kept = {}\n"
                        "for i = 1, 3000 do kept[i] = {i} end\n"
                        "for i = 1, 30000 do kept[i % 3000 + 1] = {i} end\n"
                        "for i = 1, 50 do local _ = ('x'):rep(20000 + i) end print('done')"),
        "done\n");
}

TEST(the_collector_finishes_before_the_heap_is_full)
{
    assert_string_equal(test_script_run("local kept, most = {}, 0\n"
                                        "for i = 1, 60000 do\n"
                                        "  kept[i % 4000 + 1] = {i} most = math.max(most, heap())\n"
                                        "end print(most < 370 * 1024)"),
                        "true\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_fractions_and_32_bits),
        cmocka_unit_test(scripts_reach_no_files_processes_or_bytecode),
        cmocka_unit_test(instances_share_code_but_not_locals_or_globals),
        cmocka_unit_test(every_kind_of_error_names_its_file_and_line),
        cmocka_unit_test(a_callback_may_run_five_million_instructions_every_time),
        cmocka_unit_test(endless_work_is_stopped_and_the_machine_goes_on),
        cmocka_unit_test(repeating_nothing_takes_no_time),
        cmocka_unit_test(garbage_never_exhausts_the_heap),
        cmocka_unit_test(the_collector_finishes_before_the_heap_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
