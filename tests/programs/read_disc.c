/* Reads DATA.BIN through the drive's queue in several ways, and logs each checksum. */
#include <stdio.h>

#include "device/cd.h"
#include "device/clock.h"
#include "device/monitor.h"
#include "device/ps1/interrupt.h"
#include "device/ps1/system.h"
#include "format/crc32.h"
#include "format/file.h"
#include "format/iso.h"

enum { MAX_SECTORS = 160, PIECE = 4, STALL_TURNS = 200000 };

static uint32_t buffer[MAX_SECTORS][FILE_SECTOR / sizeof(uint32_t)];
static uint32_t queued, seeks_before, vblanks_before;

static void queue(uint32_t sector, uint32_t count, void *destination)
{
    while (!cd_read(NULL, sector, count, destination)) {
    }
    queued += count;
}

static void finish(void)
{
    while (cd_sectors_read(NULL) != queued) {
    }
}

static void begin(void)
{
    for (uint32_t i = 0; i < MAX_SECTORS; i++) {
        buffer[i][0] = 0;
    }
    seeks_before = cd_seeks(NULL);
    vblanks_before = clock_vblanks(NULL);
}

static void report(const char *way, const IsoEntry *file)
{
    finish();
    unsigned vblanks = clock_vblanks(NULL) - vblanks_before;
    char line[80];
    int length = snprintf(line, sizeof line, "%s: crc %u, seeks %u, status %d, vblanks %u\n", way,
                          (unsigned)crc32_update(0, buffer, file->size),
                          (unsigned)(cd_seeks(NULL) - seeks_before), cd_status(NULL), vblanks);
    monitor_write(NULL, MONITOR_LOG, 0, line, (size_t)length);
}

static IsoEntry find_file(void)
{
    IsoEntry entry = {0};
    queue(ISO_VOLUME_SECTOR, 1, buffer);
    finish();
    iso_read_root(buffer, &entry);
    queue(entry.sector, 1, buffer);
    finish();
    iso_find(buffer, FILE_SECTOR, "DATA.BIN", &entry);
    return entry;
}

/* Keeps interrupts off until the drive has dropped sectors. The clock needs them, so it counts. */
static void stall(void)
{
    uint32_t saved = interrupt_disable();
    for (volatile uint32_t turn = 0; turn < STALL_TURNS; turn++) {
    }
    interrupt_restore(saved);
}

int main(void)
{
    system_init();
    cd_init();
    IsoEntry file = find_file();
    uint32_t sectors = file_sectors(file.size);

    begin();
    for (uint32_t i = 0; i < sectors; i += PIECE) {
        queue(file.sector + i, PIECE, buffer[i]);
    }
    report("pieces", &file);

    begin();
    queue(file.sector + sectors / 2, sectors - sectors / 2, buffer[sectors / 2]);
    queue(file.sector, sectors / 2, buffer);
    report("backwards", &file);

    begin();
    queue(file.sector, sectors, buffer);
    while (queued - cd_sectors_read(NULL) > sectors / 2) {
    }
    stall();
    report("stalled", &file);
    return 0;
}
