/* Completion, hints and checks for a script that is being typed. In each text, | is the cursor. */
#include <string.h>

#include "authoring/assist.h"
#include "authoring/indent.h"
#include "support/game.h"

static Assets *assets;

static char *without_cursor(const char *marked, gsize *cursor)
{
    *cursor = strcspn(marked, "|");
    return test_keep(g_strdup_printf("%.*s%s", (int)*cursor, marked, marked + *cursor + 1));
}

/* The text after the first suggestion is taken, or "" if there is none. */
static const char *completed(const char *marked)
{
    gsize cursor = 0;
    const char *text = without_cursor(marked, &cursor);
    g_autoptr(GPtrArray) found = assist_suggest(text, cursor, assets);
    if (found->len == 0) {
        return "";
    }
    const Suggestion *first = found->pdata[0];
    GString *result = test_keep(g_string_new_len(text, (gssize)(cursor - first->typed)));
    g_string_append(result, first->insertion);
    g_string_insert_c(result, (gssize)(result->len - first->back), '|');
    return g_string_append(result, text + cursor)->str;
}

TEST(what_may_come_next_is_suggested)
{
    static const char *const cases[][2] = {
        {"Transform.setpo|", "Transform.SetPosition(|)"},
        {"Transform.SetPo|(id)", "Transform.SetPosition|(id)"},
        {"x = 'a'..Scene.GetN|", "x = 'a'..Scene.GetName()|"},
        {"Transform.LookA|", "Transform.LookAt(|)"},
        {"Character.Grounded|", "Character.IsGrounded(|)"},
        {"Input.LEFT_ST|", "Input.LEFT_STICK|"},
        {"GameO|", "GameObject|"},
        {"math.fl|", "math.floor|"},
        {"local velocity -- velvet\nvel|", "local velocity -- velvet\nvelocity|"},
        {"function Upd|", "function Update(id, dt)\n    |\nend"},
        {"Scene.Load(\"m|\")", "Scene.Load(\"Main|\")"},
        {"require 'to|", "require 'tools|"},
        {"Log.Print('Transform.|", ""},
        {"-- Transform.|", ""},
        {"--[=[ ]] \nTransform.|", ""},
        {"ending = 1 end|", ""},
        {"x, xs = x|", ""},
        {"x = 1.|", ""},
        {"local Tr|", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_string_equal(completed(cases[i][0]), cases[i][1]);
    }
}

static const char *parameter_at(const char *marked)
{
    gsize cursor = 0;
    const char *text = without_cursor(marked, &cursor);
    AssistHint hint = assist_call(text, cursor);
    g_autofree char *signature = hint.signature;
    return signature != NULL ? test_keep(g_strndup(signature + hint.start, hint.end - hint.start))
                             : "none";
}

TEST(the_parameter_at_the_cursor_is_known)
{
    assert_string_equal(parameter_at("Transform.SetPosition(|"), "id: Id");
    assert_string_equal(parameter_at("Transform.SetPosition(id, f(1, 2), ',)' .. {3, |"),
                        "y: number");
    assert_string_equal(parameter_at("Transform.SetPosition(id, 1, 2, 3, 4, |"), "");
    assert_string_equal(parameter_at("Transform.SetPosition(id, 1, 2, 3) |"), "none");
}

static const char *problem_of(const char *path, const char *text)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    assist_check(path, text, report);
    const GPtrArray *found = report_failed(report) ? report->errors : report->warnings;
    return found->len > 0 ? test_keep(g_strdup(found->pdata[0])) : "";
}

TEST(slips_are_found_before_the_game_runs)
{
    assert_contains(problem_of("a.lua", "\nx = = 1"), "a.lua:2: ");
    assert_contains(problem_of("a.mat", "{\n\n,}"), "a.mat:3: ");
    assert_string_equal(
        problem_of("a.lua", "\n\nTransform.SetPositon(id)"),
        "a.lua:3: Transform has no SetPositon; did you mean Transform.SetPosition?");
    assert_string_equal(problem_of("a.lua", "-- Log.print\nx = my.Log.print, 'Log.print'"), "");
    assert_string_equal(problem_of("a.lua", "local Log = {}\nLog.print()"), "");
}

TEST(any_place_in_any_text_is_safe)
{
    static const char *const pieces[] = {"--", "[[", "]]", "[=", "'",  "\"",       "\\",
                                         "\n", ".",  ":",  "(",  ")",  "Log",      "é",
                                         ",",  " ",  "\1", "..", "1e", "function", "require"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 8; i++) {
            g_ptr_array_unref(assist_suggest(text->str, text->len, assets));
            g_free(assist_call(text->str, text->len).signature);
            g_free(assist_name(text->str, text->len / 2).signature);
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        const char *problem = problem_of("a.lua", text->str);
        assert_true(*problem == '\0' || g_str_has_prefix(problem, "a.lua:"));
    }
}

TEST(a_line_is_indented_to_suit_its_block)
{
    static const char *const cases[][2] = {
        {"|", ""},
        {"function A()\n|", ">"},
        {"do\n  if a then -- end\n\n|", "  >"},
        {"do\n  a = 'do {'\n|ending()", "  "},
        {"do\n  if a then b() end\n|", "  "},
        {"do\n\trepeat\n\t\ta()\n|\t\tuntil b", "\t"},
        {"if a and\n      b then\n|", ">"},
        {"if a then\n  b()\n|  elseif", ""},
        {"if a then\n  b()\nelse\n|", ">"},
        {" a(function()\n|", " >"},
        {" a(function()\n   b()\n end)\n|", " "},
        {" a(1,\n   2)\n|", " "},
        {"{\n  \"a\": [\n    1\n|]", "  "},
        {"do\n  a = [[\n|end]]", "  "},
        {"end end }\n|end", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gsize start = 0;
        const char *text = without_cursor(cases[i][0], &start);
        assert_string_equal(test_keep(indent_of_line(text, start, ">")), cases[i][1]);
    }
}

int main(void)
{
    const char *project = test_project("");
    test_write(project, "Assets/lib/tools.lua", "");
    assets = assets_scan(project, test_keep(report_new(NULL, NULL)));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_may_come_next_is_suggested),
        cmocka_unit_test(the_parameter_at_the_cursor_is_known),
        cmocka_unit_test(slips_are_found_before_the_game_runs),
        cmocka_unit_test(any_place_in_any_text_is_safe),
        cmocka_unit_test(a_line_is_indented_to_suit_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
