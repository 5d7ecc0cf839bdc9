/* The built-in font, font files, and how lines are broken. */
#include <string.h>

#include "engine/ui/text.h"
#include "support/flat.h"

#define FONT_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

TEST(the_built_in_font_has_all_of_latin_1)
{
    for (uint32_t code = ' '; code <= 0xFF; code = code == '~' ? 0xA0 : code + 1) {
        char text[8] = "";
        g_unichar_to_utf8(code, text);
        const TextStyle style = text_plain_style(1);
        assert_int_equal(text_find_missing(&style, text), 0);
    }
}

TEST(lines_break_at_spaces_and_hyphens_and_else_anywhere)
{
    /* A letter here is 6 pixels wide, a space 3 and a hyphen 4. */
    static const struct {
        const char *text;
        int limit, width, lines;
    } cases[] = {
        {"", 50, 0, 1},           {"aa aa", 27, 27, 1},      {"aa aa", 26, 12, 2},
        {"aa    aa", 20, 12, 2},  {"aa-aa", 20, 16, 2},      {"aaaaa", 13, 12, 3},
        {"a\r\n\r\na", 50, 6, 3}, {"aa\u00A0aa", 22, 21, 2}, {"ääää", 12, 12, 2},
        {"aa", 1, 1, 2},          {"\uFEFFa", 50, 6, 1},     {"a\xFF\xE2\x82", 50, 18, 1},
    };
    const TextStyle style = text_plain_style(1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int32_t size[2];
        assert_int_equal(text_measure(&style, cases[i].text, cases[i].limit, size), cases[i].lines);
        assert_int_equal(size[0], cases[i].width);
        assert_int_equal(size[1], cases[i].lines * FONT_LINE_HEIGHT);
    }
}

TEST(text_is_wrapped_aligned_magnified_and_changed)
{
    flat_add("",
             "'Text': {'text': 'HHH HHH H', 'width': 30, 'align': 'right', 'color': [1, 0, 0]}");
    flat_add("", "'Panel': {'x': 100, 'width': 60, 'height': 40, 'color': [0, 0, 0.2]}, "
                 "'Text': {'text': 'H', 'anchor': 'fill', 'scale': 3, 'color': [0, 1, 0]}");
    flat_add("", "'Text': {'text': 'E\u0301', 'y': 100, 'color': [0, 0, 1], 'effect': 'outline', "
                 "'x': 10, 'effectColor': [1, 0, 1]}");
    flat_add("'name': 'Typed'", "'Text': {'text': 'old', 'y': 200, 'color': [1, 1, 0]}");
    const TestGame *game =
        test_both(flat_project("", "local id = GameObject.Find('Typed')\n"
                                   "print(UI.GetText(id))\n"
                                   "UI.SetText(id, ('H'):rep(2) .. '\\nÄ' .. ('H'):rep(20))\n"
                                   "UI.SetReveal(id, 6)\n"
                                   "function Update() collectgarbage() end\n"
                                   "print(UI.GetSize(id)) print(UI.MeasureText('HH'))\n"),
                  0);
    assert_string_equal(game->log, "old\n126\t24\n12\t12\n");
    assert_string_equal(flat_bounds(game, RED), "3,3 26x19");
    assert_string_equal(flat_bounds(game, GREEN), "121,11 15x21");
    assert_int_equal(test_count_pixels(game, GREEN), 17 * 9);
    assert_string_equal(flat_bounds(game, BLUE), "10,100 5x10");
    assert_string_equal(flat_bounds(game, 0xFF00FF), "9,99 7x12");
    assert_string_equal(flat_bounds(game, YELLOW), "0,203 17x19");
}

TEST(a_missing_character_shows_as_a_box_and_is_reported)
{
    flat_add("", "'Text': {'text': '日'}");
    const TestGame *game =
        test_both(flat_project("", "function Update()\nUI.DrawText('本', 0, 50) end"), 0);
    assert_contains(game->errors,
                    "Assets/Main.scene:2: object \"Object\": the built-in font has no \"日\"");
    assert_contains(game->errors, "Assets/main.lua:2: the font has no U+672C");
    assert_string_equal(flat_bounds(game, WHITE), "0,3 5x57");
}

static const char *with_font(const char *project, const char *settings)
{
    g_autoptr(GBytes) font = test_read(FONT_FILE, "");
    test_write_bytes(project, "Assets/sans.ttf", font);
    test_write_json(project, "Assets/sans.ttf.meta", "{'settings': {%s}}", settings);
    return project;
}

static const TestGame *run_font(const char *settings)
{
    static const char text[] = "'Text': {'font': 'Assets/sans.ttf', 'x': 10, %s}";
    flat_add("", "'Panel': {'color': [0, 0, 1]}");
    flat_add("", text, "'text': 'H', 'color': [1, 0, 0]");
    flat_add("", text, "'text': 'H', 'color': [0, 1, 0], 'y': 60, 'size': 60");
    flat_add("'name': 'Changed'", text, "'y': 150, 'characters': 'Ω'");
    return test_both(
        with_font(
            flat_project(
                settings,
                "local id = GameObject.Find('Changed')\n"
                "local function width(text) UI.SetText(id, text) return (UI.GetSize(id)) end\n"
                "print(width('AV') < width('A') + width('V'))\n"
                "UI.SetText(id, 'Жук' .. 3 * 3 .. ('q'):upper() .. utf8.char(0x3A9))\n"
                "UI.SetText(id, utf8.char(0x3A3))\n"),
            "'size': 30, 'outline': 2"),
        0);
}

TEST(a_font_file_brings_only_what_the_scene_needs_at_each_size)
{
    const TestGame *game = run_font("");
    assert_string_equal(game->log, "true\n");
    assert_null(strstr(game->errors, "main.lua:4"));
    assert_contains(game->errors, "main.lua:5: the font has no U+03A3");
    const FlatBox small = flat_box(game, RED);
    assert_in_range(small.height, 21, 23);
    assert_in_range(flat_box(game, GREEN).height, 43, 45);
    assert_pixel(game, small.x, small.y - 2, 0);
    assert_pixel(game, small.x, small.y - 4, BLUE);
    assert_in_range(flat_box(game, WHITE).height, 20, 24);

    const FlatBox wide = flat_box(run_font("'screenWidth': 640"), RED);
    assert_int_equal(wide.height, small.height);
    assert_in_range(wide.width, 2 * small.width - 2, 2 * small.width + 4);
}

TEST(a_file_that_is_no_font_stops_the_build)
{
    flat_add("", "'Text': {'font': 'Assets/bad.otf', 'text': 'a'}");
    const char *project = flat_project("", NULL);
    test_write(project, "Assets/bad.otf", "<html>Not found</html>");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "Assets/bad.otf: this is not a TrueType or OpenType font");
}

TEST(a_font_that_would_fill_all_of_vram_is_refused_without_drawing_it_all)
{
    flat_add("", "'Text': {'font': 'Assets/sans.ttf', 'text': 'Ж'}");
    const TestCommand *build = test_build(
        with_font(flat_project("'screenWidth': 640", NULL),
                  "'size': 64, 'sets': ['latin1', 'latinExtended', 'greek', 'cyrillic']"));
    assert_int_equal(build->status, 1);
    assert_contains(build->err,
                    "characters of Assets/sans.ttf at size 64 need more than all of VRAM");
    assert_null(strstr(build->err, "warning"));
}

TEST(a_letter_of_absurd_size_counts_as_missing)
{
    flat_add("", "'Text': {'font': 'Assets/sans.ttf', 'text': 'H'}");
    const char *project = with_font(flat_project("", NULL), "'size': 12");
    g_autoptr(GByteArray) font = g_bytes_unref_to_array(test_read(FONT_FILE, ""));
    /* The units to the em follow the magic number of the table "head", and its flags. */
    guint8 *magic = font->data;
    while (memcmp(magic, "\x5F\x0F\x3C\xF5", 4) != 0) {
        magic++;
    }
    magic[6] = 0;
    magic[7] = 16;
    g_autoptr(GBytes) damaged = g_bytes_new(font->data, font->len);
    test_write_bytes(project, "Assets/sans.ttf", damaged);
    assert_contains(test_build(project)->err, "Assets/sans.ttf has no \"H\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_font_has_all_of_latin_1),
        cmocka_unit_test(lines_break_at_spaces_and_hyphens_and_else_anywhere),
        cmocka_unit_test(text_is_wrapped_aligned_magnified_and_changed),
        cmocka_unit_test(a_missing_character_shows_as_a_box_and_is_reported),
        cmocka_unit_test(a_font_file_brings_only_what_the_scene_needs_at_each_size),
        cmocka_unit_test(a_file_that_is_no_font_stops_the_build),
        cmocka_unit_test(a_font_that_would_fill_all_of_vram_is_refused_without_drawing_it_all),
        cmocka_unit_test(a_letter_of_absurd_size_counts_as_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
