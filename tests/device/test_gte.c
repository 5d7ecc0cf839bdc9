#include "device/desktop/gte.h"
#include "device/desktop/monitor.h"
#include "programs/gte_exercise.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

static void append(void *log, const MonitorRecord *record, const void *data)
{
    g_string_append_len(log, data, record->size);
}

TEST(every_command_leaves_the_registers_and_flags_that_the_console_does)
{
    g_autoptr(GString) log = g_string_new("");
    Monitor *monitor = monitor_new(append, log);
    Gte *gte = gte_new();
    gte_exercise(gte, monitor);
    gte_free(gte);
    monitor_free(monitor);

    g_autoptr(TestConsole) console =
        test_console_boot(program_disc("gte_exercise", REGION_NTSC_U), "done\n");
    assert_string_equal(log->str, console->log->str);
}

TEST(a_point_is_projected_by_its_depth)
{
    Gte *gte = gte_new();
    for (GteControl i = GTE_ROTATION; i < GTE_TRANSLATION; i += 2) {
        gte_set_control(gte, i, 0x1000);
    }
    gte_set_control(gte, GTE_OFX, 160 << 16);
    gte_set_control(gte, GTE_OFY, 120 << 16);
    gte_set_control(gte, GTE_H, 256);
    gte_set(gte, GTE_VXY0, 40 << 16 | 100);
    gte_set(gte, GTE_VZ0, 512);
    gte_run(gte, GTE_RTPS);
    assert_int_equal(gte_get(gte, GTE_SXY2), 140 << 16 | 210);
    assert_int_equal(gte_get(gte, GTE_SZ3), 512);
    assert_int_equal(gte_get_control(gte, GTE_FLAG), 0);
    gte_free(gte);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_leaves_the_registers_and_flags_that_the_console_does),
        cmocka_unit_test(a_point_is_projected_by_its_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
