/* The same scripts on the emulated console and on the desktop, which must print the same. */
#include "support/script.h"
#include "support/test.h"

/* The main stack's 52 KB, less what is left to the engine. */
enum { STACK_FOR_LUA = 46 * 1024 };

TEST(numbers_agree_to_the_last_bit)
{
    const char *log = test_script_file_on_both("numbers.lua", NULL);
    assert_contains(log, "\n0.1 0.1    +0.100 0x1.99999ap-4 1.000000014901e-01 0.1 nil\n");
    assert_contains(log, "\n24 4 0.1 9\n");
}

TEST(order_addresses_and_random_numbers_agree)
{
    assert_contains(test_script_file_on_both("order.lua", NULL),
                    "\nfalse false true éA é_ x 1\n2 éあ ");
}

TEST(the_heap_runs_out_at_the_same_allocation)
{
    const char *log = test_script_file_on_both("memory.lua", NULL);
    assert_contains(log, ": not enough memory in the Lua heap");
    assert_contains(log, "\nrecovered true 20000\n");
}

TEST(recursion_stops_at_the_same_depth_and_within_the_stack)
{
    TestScriptCost cost;
    const char *log = test_script_file_on_both("recursion.lua", &cost);
    assert_contains(log, "Assets/x.lua:14: stack overflow\nway 1 reached 19");
    assert_contains(log, "Assets/x.lua:22: C stack overflow\nway 9 reached 2");
    assert_contains(log, "way 14 reached");
    print_message("deepest stack: %u bytes\n", cost.stack_bytes);
    assert_in_range(cost.stack_bytes, STACK_FOR_LUA / 2, STACK_FOR_LUA);
}

TEST(an_endless_loop_stops_at_the_same_instruction_within_ten_seconds)
{
    TestScriptCost cost;
    const char *log = test_script_run_on_both("local n = 0 return function()\n"
                                              "while true do n = n + 1 end\n"
                                              "end, function() print(n) end",
                                              &cost);
    assert_contains(log, "Assets/x.lua:2: the script ran too long");
    assert_contains(log, "\n1500001\n");
    print_message("stopped after %.1f s\n", cost.vblanks / 60.0);
    assert_in_range(cost.vblanks / 60, 2, 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_agree_to_the_last_bit),
        cmocka_unit_test(order_addresses_and_random_numbers_agree),
        cmocka_unit_test(the_heap_runs_out_at_the_same_allocation),
        cmocka_unit_test(recursion_stops_at_the_same_depth_and_within_the_stack),
        cmocka_unit_test(an_endless_loop_stops_at_the_same_instruction_within_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
