/* The console's CD driver against the emulator's drive. */
#include <stdlib.h>
#include <string.h>

#include "format/crc32.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

enum { SECTORS = 148, SIZE = SECTORS * SECTOR_DATA_SIZE - 100 };

/* Returns the vertical blanks that it took. */
static long assert_read(const char *log, const char *way, uint32_t crc, unsigned seeks)
{
    g_autofree char *line =
        g_strdup_printf("%s: crc %u, seeks %u, status 0, vblanks ", way, crc, seeks);
    assert_contains(log, line);
    return strtol(strstr(log, line) + strlen(line), NULL, 10);
}

TEST(reads_arrive_whole_at_double_speed_and_lost_sectors_are_read_again)
{
    uint8_t *data = g_malloc(SIZE);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < SIZE; i++) {
        data[i] = (uint8_t)g_rand_int(random);
    }
    uint32_t crc = crc32_update(0, data, SIZE);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, SIZE);
    g_autoptr(Disc) disc = program_disc_new("read_disc", REGION_NTSC_U);
    disc_add_file(disc, "DATA.BIN", bytes);

    g_autoptr(TestConsole) console = test_console_boot(program_disc_write(disc), "stalled");
    /* The file lies just after the directory that was read last. */
    assert_in_range(assert_read(console->log->str, "pieces", crc, 0), 58, 72);
    assert_read(console->log->str, "backwards", crc, 2);
    assert_read(console->log->str, "stalled", crc, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_arrive_whole_at_double_speed_and_lost_sectors_are_read_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
