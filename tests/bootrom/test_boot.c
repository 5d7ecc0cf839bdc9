#include <string.h>

#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

#define GREETING "hello abc\n"

/* `settings` may be NULL. The program is cut to `size` bytes, if it has more. */
static const char *disc_with(const char *settings, const char *path, gsize size)
{
    g_autoptr(Disc) disc = disc_new("Boot", REGION_NTSC_U);
    if (settings != NULL) {
        g_autoptr(GBytes) text = g_bytes_new(settings, strlen(settings));
        disc_add_file(disc, "SYSTEM.CNF", text);
    }
    g_autoptr(GBytes) whole = test_read(TRIGON_CONSOLE_FOLDER, "hello.exe");
    g_autoptr(GBytes) program =
        g_bytes_new_from_bytes(whole, 0, MIN(size, g_bytes_get_size(whole)));
    disc_add_file(disc, path, program);
    return program_disc_write(disc);
}

TEST(a_disc_of_each_region_boots_within_two_seconds)
{
    for (Region region = REGION_NTSC_U; region <= REGION_PAL; region++) {
        g_autoptr(TestConsole) console = test_console_start(program_disc("hello", region));
        test_console_run(console, region == REGION_PAL ? 100 : 120);
        assert_string_equal(console->log->str, GREETING);
    }
}

TEST(the_boot_line_may_be_written_loosely_and_name_a_folder)
{
    const char *cue = disc_with("TCB=4\nBOOT=cdrom:game\\main.exe", "GAME/MAIN.EXE", G_MAXSIZE);
    g_autoptr(TestConsole) console = test_console_boot(cue, GREETING);
    assert_string_equal(console->errors->str, "");
}

static void assert_refused(const char *cue, const char *reason)
{
    g_autoptr(TestConsole) console = test_console_start(cue);
    test_console_run(console, 90);
    assert_contains(console->errors->str, reason);
    assert_string_equal(console->log->str, "");
}

TEST(a_disc_that_cannot_boot_says_why)
{
    const char *line = "BOOT = cdrom:\\MAIN.EXE;1\r\n";
    assert_refused(disc_with(NULL, "MAIN.EXE", G_MAXSIZE), "SYSTEM.CNF: the disc has no such file");
    assert_refused(disc_with(line, "OTHER.EXE", G_MAXSIZE), "no BOOT line names a file");
    assert_refused(disc_with(line, "MAIN.EXE", 8192), "not a whole PS-X EXE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_of_each_region_boots_within_two_seconds),
        cmocka_unit_test(the_boot_line_may_be_written_loosely_and_name_a_folder),
        cmocka_unit_test(a_disc_that_cannot_boot_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
