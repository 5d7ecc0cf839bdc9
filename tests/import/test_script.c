#include "support/script.h"
#include "support/test.h"

#define PATH "Assets/x.lua"

static Script *compile(const char *source)
{
    g_autoptr(GError) error = NULL;
    Script *script = test_script_compile(PATH, source, -1, &error);
    assert_no_error(error);
    return script;
}

static void assert_refused(const char *path, const char *source, gssize size, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(test_script_compile(path, source, size, &error));
    assert_true(g_str_has_prefix(error->message, path));
    assert_contains(error->message, message);
}

static char *repeat(const char *before, const char *format, int count, const char *after)
{
    GString *text = g_string_new(before);
    for (int i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%d", i);
        g_autoptr(GString) piece = g_string_new(format);
        g_string_replace(piece, "#", number, 0);
        g_string_append(text, piece->str);
    }
    return g_string_free(g_string_append(text, after), FALSE);
}

static void assert_calls(const char *source, const char *expected)
{
    g_autoptr(Script) script = compile(source);
    g_autoptr(GString) calls = g_string_new("");
    for (size_t i = 0; i < script->call_count; i++) {
        const ScriptCall *call = &script->calls[i];
        g_string_append_printf(calls, "%d %s %s;", call->line, call->callee, call->argument);
    }
    assert_string_equal(calls->str, expected);
}

TEST(a_file_as_editors_save_it_compiles_like_a_clean_one)
{
    g_autoptr(Script) clean = compile("\nlocal s = [[a\nb]]\nreturn s\n");
    g_autoptr(Script) saved =
        compile("\xEF\xBB\xBF#!/usr/bin/lua\r\nlocal s = [[a\r\nb]]\r\nreturn s\r\n");
    assert_true(g_bytes_equal(clean->bytecode, saved->bytecode));
}

TEST(an_empty_file_is_a_script)
{
    g_autoptr(Script) script = compile("");
    assert_int_equal(script->string_count + script->call_count, 0);
}

TEST(syntax_errors_name_the_whole_path_and_the_line)
{
    assert_refused(PATH, "local a\n\nlocal b = = 1", -1, PATH ":3: unexpected symbol near '='");
    assert_refused(PATH, "print(“a”)", -1, "look for a curly quote");
    g_autofree char *long_path = repeat("Assets/", "a folder #/", 16, "é.lua");
    assert_refused(long_path, "\nif x then", -1, "é.lua:2: 'end' expected");
}

TEST(what_is_not_source_text_is_refused)
{
    assert_refused(PATH, "\x1BLuaT", -1, ":1: this is compiled Lua");
    assert_refused(PATH, "#!lua\n\x1BLuaT", -1, ":2: ");
    assert_refused(PATH, "\xFF\xFEx\0=\0", 6, "save it as UTF-8");
    assert_refused(PATH, "x\0=\0", 4, "save it as UTF-8");
}

TEST(nesting_is_limited_only_as_in_stock_lua)
{
    g_autofree char *closing = repeat("1", ")", 150, "");
    g_autofree char *deep = repeat("return ", "(", 150, closing);
    script_free(compile(deep));
    g_autofree char *deeper = repeat("return ", "(", 300, "");
    assert_refused(PATH, deeper, -1, "too deeply");
}

TEST(dense_source_has_room_to_compile)
{
    g_autofree char *source = repeat("", "a=function()end ", 20000, "");
    script_free(compile(source));
}

TEST(strings_are_listed_once_with_names_of_fields_and_globals)
{
    g_autoptr(Script) script =
        compile("-- 'comment'\nlocal hidden = Music.Play\n"
                "return 'caf\\xE9', 'a\\0b', function() return 'Play', 'in' end");
    g_autofree char *strings = g_strjoinv(" ", (char **)script->strings);
    assert_string_equal(strings, "Music Play caf\xE9 in");
    assert_int_equal(script->string_count, 4);
}

TEST(calls_with_a_literal_first_are_listed_by_line)
{
    assert_calls(
        "local util = require 'util'\n"
        "function Update() return Scene.Load([[Two]]) end\n"
        "local HIT <const> = 'hit' Audio.PlayOneShot(HIT, util.loud and 1 or f('x'))\n"
        "GameObject['Spawn']('Coin', x + 1, {1}, function() end)",
        "1 require util;2 Scene.Load Two;3 Audio.PlayOneShot hit;3 f x;4 GameObject.Spawn Coin;");
}

TEST(other_uses_of_literals_are_not_calls)
{
    assert_calls("Scene.Load('Level' .. n) Scene.Load(name, 'x') Scene.Load(('x'):upper())\n"
                 "Scene.Load(n and 'a' or 'b') Scene.Load('a' == n) f(Scene.Load, 'x')\n"
                 "t = {Scene.Load, 'x'} game.Scene.Load('x') Scene:Load('x')\n"
                 "local Scene = {} Scene.Load('x') return function() Scene.Load('x') end",
                 "");
}

TEST(calls_are_found_after_hundreds_of_constants)
{
    g_autofree char *source =
        repeat("t = {", "'text #',", 300, "}\nScene.Load('Late') require 'm'");
    assert_calls(source, "2 Scene.Load Late;2 require m;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_editors_save_it_compiles_like_a_clean_one),
        cmocka_unit_test(an_empty_file_is_a_script),
        cmocka_unit_test(syntax_errors_name_the_whole_path_and_the_line),
        cmocka_unit_test(what_is_not_source_text_is_refused),
        cmocka_unit_test(nesting_is_limited_only_as_in_stock_lua),
        cmocka_unit_test(dense_source_has_room_to_compile),
        cmocka_unit_test(strings_are_listed_once_with_names_of_fields_and_globals),
        cmocka_unit_test(calls_with_a_literal_first_are_listed_by_line),
        cmocka_unit_test(other_uses_of_literals_are_not_calls),
        cmocka_unit_test(calls_are_found_after_hundreds_of_constants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
