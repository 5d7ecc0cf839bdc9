/* Runs the bytecode in SCRIPT.BIN. Afterwards it warns of the stack and the time that that took. */
#include "bare_lua.h"

#include <stdio.h>

#include "device/cd.h"
#include "device/clock.h"
#include "device/monitor.h"
#include "device/ps1/system.h"
#include "format/file.h"
#include "format/iso.h"

#define STACK_BOTTOM ((volatile uint32_t *)0x80003000)
#define STACK_TOP ((volatile uint32_t *)0x80010000)
enum { UNTOUCHED = 0x5AFE57AC, MOST_SECTORS = 32 };

static uint32_t buffer[MOST_SECTORS * FILE_SECTOR / sizeof(uint32_t)];
static uint64_t memory[BARE_LUA_HEAP / sizeof(uint64_t)];

static void read_sectors(uint32_t sector, uint32_t count)
{
    uint32_t goal = cd_sectors_read(NULL) + count;
    cd_read(NULL, sector, count, buffer);
    while (cd_sectors_read(NULL) != goal) {
    }
}

static size_t read_script(void)
{
    IsoEntry entry = {0};
    read_sectors(ISO_VOLUME_SECTOR, 1);
    iso_read_root(buffer, &entry);
    read_sectors(entry.sector, 1);
    iso_find(buffer, FILE_SECTOR, "SCRIPT.BIN", &entry);
    read_sectors(entry.sector, file_sectors(entry.size));
    return entry.size;
}

static void write_log(void *monitor, const char *text, size_t size)
{
    monitor_write(monitor, MONITOR_LOG, 0, text, size);
}

int main(void)
{
    system_init();
    cd_init();
    size_t size = read_script();
    for (volatile uint32_t *word = STACK_BOTTOM; word < STACK_TOP - 256; word++) {
        *word = UNTOUCHED;
    }

    uint32_t start = clock_vblanks(NULL);
    bare_lua_run(&(BareLua){.write = write_log, .scratchpad = gte_scratchpad(NULL)}, memory, buffer,
                 size);
    uint32_t vblanks = clock_vblanks(NULL) - start;

    volatile uint32_t *deepest = STACK_BOTTOM;
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    char line[32];
    int length = snprintf(line, sizeof line, "%u %u", (unsigned)(STACK_TOP - deepest) * 4, vblanks);
    monitor_write(NULL, MONITOR_WARNING, 0, line, (size_t)length);
    write_log(NULL, "(end)", strlen("(end)"));
    return 0;
}
