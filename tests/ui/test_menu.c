/* Menus under a pad. */
#include "support/flat.h"

#define ITEM(name, more) "{'name': '" name "', 'components': {'Text': {'text': 'H'" more "}}}"
#define ITEMS ITEM("A", "") "," ITEM("B", ", 'enabled': false") "," ITEM("C", "") "," ITEM("D", "")

static const TestGame *walk(const char *menu, int frames, const char *input)
{
    g_autofree char *children = g_strdup_printf(
        "'children': [{'name': 'Menu', 'components': {'Menu': {'x': 50, 'color': [1, 0, "
        "0], 'disabledColor': [0, 0, 1]%s}}, 'children': [" ITEMS
        "," ITEM("E", "") "]},"
                          "{'name': 'Sub', 'active': false, 'components': {'Menu': {'x': 200}},"
                          "'children': [" ITEM("Yes", "") "]}]",
        menu);
    flat_add(children, "'Script': {'script': 'Assets/menu.lua'}");
    const char *project = flat_project("", NULL);
    test_write(
        project, "Assets/menu.lua",
        "local find, name = GameObject.Find, GameObject.GetName\n"
        "local function say(what, item) Log.Print(Time.GetFrame() .. what .. name(item)) end\n"
        "function OnMenuSelect(id, item) say('>', item) end\n"
        "function OnMenuLeft(id, item) say('-', item) end\n"
        "function OnMenuRight(id, item) say('+', item) end\n"
        "function OnMenuCancel(id)\n"
        "  say('x', UI.GetSelected(find('Menu'))) GameObject.SetActive(find('Sub'), false)\n"
        "end\n"
        "function OnMenuConfirm(id, item)\n"
        "  say('!', item)\n"
        "  if name(item) == 'D' then GameObject.Destroy(item) UI.SetEnabled(find('B'), true) end\n"
        "end\n"
        "function Update()\n"
        "  if Input.GetButtonDown(Input.SQUARE) then GameObject.SetActive(find('Sub'), true) end\n"
        "end\n");
    return test_both(project, .frames = frames, .input = input);
}

#define TAP(frame, button) #frame "0 pad1 press " button "\n" #frame "2 pad1 release " button "\n"

TEST(the_d_pad_passes_over_disabled_items_wraps_and_confirms)
{
    const TestGame *game = walk("", 75,
                                TAP(1, "up") TAP(2, "down") TAP(3, "down") TAP(4, "left")
                                    TAP(5, "right") TAP(6, "cross") TAP(7, "circle"));
    assert_string_equal(game->log, "10>E\n20>A\n30>C\n40-C\n50+C\n60!C\n70xC\n");
    assert_string_equal(flat_bounds(game, BLUE), "50,19 5x7");
    /* The cursor has the item's colour. */
    assert_string_equal(flat_bounds(game, RED), "41,35 14x7");
}

TEST(a_held_stick_repeats_and_stops_at_the_end)
{
    const TestGame *game =
        walk("", 50, "5 pad1 left 0.1 -0.9\n40 pad1 left 0 0.3\n45 pad1 left 0 1\n");
    assert_string_equal(game->log, "5>C\n17>D\n20>E\n45>D\n");
}

TEST(a_grid_is_walked_both_ways_and_survives_losing_its_item)
{
    const TestGame *game = walk(", 'columns': 2, 'wrap': false", 75,
                                TAP(1, "right") TAP(2, "down") TAP(3, "right") TAP(4, "right")
                                    TAP(5, "cross") TAP(6, "right") TAP(7, "down"));
    assert_string_equal(game->log, "20>C\n30>D\n50!D\n60>B\n70>E\n");
    assert_string_equal(flat_bounds(game, RED), "105,19 14x7");
}

TEST(the_newest_menu_has_the_pad_but_not_the_press_that_opened_it)
{
    const TestGame *game = walk("", 55,
                                "10 pad1 press square\n" TAP(1, "cross") TAP(2, "down")
                                    TAP(3, "cross") TAP(4, "triangle") TAP(5, "cross"));
    assert_string_equal(game->log, "30!Yes\n40xA\n50!A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_d_pad_passes_over_disabled_items_wraps_and_confirms),
        cmocka_unit_test(a_held_stick_repeats_and_stops_at_the_end),
        cmocka_unit_test(a_grid_is_walked_both_ways_and_survives_losing_its_item),
        cmocka_unit_test(the_newest_menu_has_the_pad_but_not_the_press_that_opened_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
