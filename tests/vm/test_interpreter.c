/* Holds the console's interpreter to Lua's own loop, which the desktop runs: the same results, the
 * same errors, the same heap and the same count for the guard. */
#include <string.h>

#include "support/game.h"
#include "support/script.h"

TEST(operators_agree_on_every_pair_of_awkward_values)
{
    const char *log = test_script_file_on_both("operators.lua", NULL);
    assert_contains(log, "\n1 -4\nfalse false true true\n");
    assert_null(strstr(log, "wrong"));
}

TEST(tables_loops_and_calls_agree)
{
    static const char *const lines[] = {
        "inheritance true 12 9 0 first nil gone 2.5 nil false Assets/x.lua:21: '__index' chain too",
        "assignment true 2=b x=c 1000=d 2.0=e a 10 false Assets/x.lua:35: table index is nil\n",
        "barriers true 8994\n",
        "counting true 1 2 3 3 2 1 2 2147483646 2147483647 -2147483647 -2147483648 -2147483648 -1 ",
        " -1 2147483646 1 3 5 1 2 0.5 1.5 1.0 0.5 0.0 false",
        "iterating true -627 nil true\n",
        "calling true nil nil nil 1 nil 3 4 0.5 nil nil 5 7 2 300 9 200\n",
        "building true ",
        "growing true 5056 105\n",
        "yielding true 9 false true\n",
    };
    const char *log = test_script_file_on_both("flow.lua", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_contains(log, lines[i]);
    }
}

/* In a pattern, E stands for an expression, C for a condition, P for a place and S for statements.
 * Each list opens with its `leaves`, which hold none of their own kind. */
typedef struct Grammar {
    char letter;
    int leaves;
    const char *patterns;
} Grammar;

static const Grammar grammar[] = {
    {'P', 8, "a;b;c;up;t.x;t[2];o.y;global;t[E//1%5];o[C]"},
    {'E', 13,
     "P;P;P;P;1;-3;200;70000;0.5;-2.25;3.0;#t;o.kept;(E+E);(E - E);(E*E);(E/E);(E//7);(E%5);(- E);"
     "(#t<<2~#o);(C and E or E);f(E);f(E,E,E);o:m(E);math.max(E,E);#{E,v(E,E)};#(E ..'');"
     "({x=E}).x;(function() return E end)();select(-1,v(E,E))"},
    {'C', 3, "t.none;true;a==b;(E<E);(E<=E);(E>2);(E>=E);(E==E);(E~=1);(not C);(C and C);(C or C)"},
    {'S', 4,
     "P=E ;P=E ;P,P=E,E ;t[#t%6+1]=E ;SS;SS;if C then Send ;if C then Selse Send ;"
     "for i=1,3 do a=a+i Send ;for i=2,1,-0.5 do Sif C then break end end ;"
     "for _,x in ipairs{E,E} do b=x Send ;for _,x in pairs{p=E,E} do c=x Send ;"
     "do local n=0 repeat n=n+1 Suntil n>2 or C end ;do local n=2 while n>0 do n=n-1 Send end ;"
     "pcall(function() Serror{} end) ;coroutine.wrap(function() Scoroutine.yield() end)() "},
};

static void expand(GString *text, GRand *random, const char *pattern, int depth)
{
    for (; *pattern != '\0'; pattern++) {
        const Grammar *rule = grammar;
        while (rule < grammar + G_N_ELEMENTS(grammar) && rule->letter != *pattern) {
            rule++;
        }
        if (rule == grammar + G_N_ELEMENTS(grammar)) {
            g_string_append_c(text, *pattern);
            continue;
        }
        g_auto(GStrv) choices = g_strsplit(rule->patterns, ";", -1);
        int count = depth > 0 ? (int)g_strv_length(choices) : rule->leaves;
        expand(text, random, choices[g_rand_int_range(random, 0, count)], depth - 1);
    }
}

TEST(random_programs_agree)
{
    enum { PROGRAMS = 4, FUNCTIONS = 40 };
    for (guint32 seed = 0; seed < PROGRAMS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(
            "local up, class = 1, {kept = 4, [true] = 1, [false] = 2} class.__index = class\n"
            "function class:m(x) self.y = x return self.kept + x end\n"
            "local function f(x, y) return y or x end local function v(...) return ... end\n"
            "local function run(body) for i = 1, 10 do global, up = i, 0.5 * i\n"
            "  local t, o = {1, 2, 3, 4, [0] = 0, x = i}, setmetatable({y = 1.5}, class)\n"
            "  local ok, a, b, c = pcall(body, t, o, i, -i, i / 3)\n"
            "  print(ok, a, b, c, up, global, t.x, t[2], o.y, work(), heap()) end end\n");
        /* A collector that never rests sees any difference in what dead stack slots hold. */
        if (seed % 2 != 0) {
            g_string_append(text, "collectgarbage('incremental', 100, 100, 7) collectgarbage()\n");
        }
        for (int i = 0; i < FUNCTIONS; i++) {
            expand(text, random, "run(function(t, o, a, b, c) SSSS return a, b, c end)\n", 3);
        }
        const char *log = test_script_run_on_both(text->str, NULL);
        g_auto(GStrv) finished = g_strsplit(log, "\ntrue ", -1);
        assert_true(g_strv_length(finished) > FUNCTIONS * 10 * 3 / 4);
    }
}

TEST(globals_are_found_through_the_environment_whatever_scripts_do_to_it)
{
    static const char *const scripts[][2] = {
        {"local function get() return shared end _G.shared = 1 local a = get() shared = 2\n"
         "local b = get() shared = nil _G.shared = 3 rawset(_ENV, 'math', 4) print(a, b, get(), "
         "math)",
         "1\t2\t3\t4\n"},
        {"setmetatable(_G, {__index = function(_, name) return name end})\n"
         "local function get(_ENV) return function() return type end end print(none, get{type = "
         "1}())",
         "none\t1\n"},
        {"local function get() return Input.R1, math.abs(-1), Input.L1 == Input.R1 end\n"
         "local a, b, c = get() math.clamp = 1 Input.R1 = -5 print(a > 0, b, c, get())",
         "true\t1\tfalse\t-5\t1\tfalse\n"},
        {"rawset(math, 'abs', tostring) print(math.abs(-2))", "-2\n"},
        {"local name = 'abs' math[name] = nil print(pcall(function() math.abs(1) end))",
         "false\tAssets/s4.lua:1: attempt to call a nil value (field 'abs')\n"},
        {"setmetatable({}, {__newindex = math}).abs = tostring print(math.abs(-3))", "-3\n"},
        {"_G.math = {abs = tostring} print(math.abs(-4))", "-4\n"},
        {"math = {abs = tostring} print(math.abs(-5))", "-5\n"},
        {"print(string.char(65), utf8.char(233), (nil or math).abs(-6), pcall(function() "
         "math.abs() end))",
         "A\té\t6\tfalse\tAssets/s8.lua:1: bad argument #1 to 'abs' (number expected, got no "
         "value)\n"},
        {"local print = print setmetatable(_ENV, {__index = {type = 1}}) print(type, math)",
         "1\tnil\n"},
        {"local print = print getmetatable(_ENV).__index = {type = 2} print(type, math)",
         "2\tnil\n"},
        {"local print = print local function swap() _ENV = {type = 3} end swap() print(type, math)",
         "3\tnil\n"},
    };
    /* Each in a scene of its own, since most of them end the shortcut. */
    const char *project = test_script_project("Scene.Load('S0')");
    g_autoptr(GString) expected = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *scene = g_strdup_printf("Assets/S%zu.scene", i);
        g_autofree char *path = g_strdup_printf("Assets/s%zu.lua", i);
        g_autofree char *source = g_strdup_printf("Scene.Load('S%zu') %s",
                                                  (i + 1) % G_N_ELEMENTS(scripts), scripts[i][0]);
        test_write(project, path, source);
        test_write_json(project, scene,
                        "{'version': 1, 'objects': [{'name': 'A', 'components': {'Script': "
                        "{'script': '%s'}}}]}",
                        path);
        g_string_append(expected, scripts[i][1]);
    }
    assert_string_equal(test_both(project, .frames = 1 + G_N_ELEMENTS(scripts))->log,
                        expected->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_agree_on_every_pair_of_awkward_values),
        cmocka_unit_test(tables_loops_and_calls_agree),
        cmocka_unit_test(random_programs_agree),
        cmocka_unit_test(globals_are_found_through_the_environment_whatever_scripts_do_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
