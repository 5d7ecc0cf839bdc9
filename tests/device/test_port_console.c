/* What the port driver costs on the emulated console. docs/input.md and docs/saves.md quote this.
 */
#include <stdlib.h>
#include <string.h>

#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

static long figure(const char *log, const char *name)
{
    assert_contains(log, name);
    return strtol(strstr(log, name) + strlen(name), NULL, 10);
}

TEST(the_wire_leaves_the_cpu_free)
{
    g_autoptr(TestConsole) console = test_console_start(program_disc("port_cost", REGION_NTSC_U));
    core_set_pad(console->core, 1, (PadState){.kind = PAD_DUALSHOCK, .analog = true});
    test_console_run_until(console, "done");
    const char *log = console->log->str;
    print_message("%s", log);
    assert_null(strstr(log, "failed"));
    /* The bytes of two polls alone take 3.5% of a field on the wire, and a card frame 27%. */
    assert_in_range(figure(log, "polling_permille"), 1, 20);
    assert_in_range(figure(log, "flushing_permille"), 1, 60);
    assert_in_range(figure(log, "full_flush_fields"), 50, 115);
    assert_in_range(figure(log, "small_flush_fields"), 8, 30);
    assert_in_range(figure(log, "load_fields"), 60, 75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wire_leaves_the_cpu_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
