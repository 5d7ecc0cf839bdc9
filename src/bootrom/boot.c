/* Starts a disc in an emulator without a BIOS: loads the program that SYSTEM.CNF names, and jumps
 * to it. There is no kernel, so it serves only programs that make no BIOS calls. */
#include <stddef.h>
#include <string.h>

#include "bootrom/drive.h"
#include "format/file.h"
#include "format/iso.h"
#include "format/monitor.h"
#include "format/sector.h"

#define PROGRAM_START 0x80010000U
#define RAM_END 0x80200000U
#define DEFAULT_STACK 0x801FFFF0U

/* psx-spx: Playstation EXE and SYSTEM.CNF */
typedef struct Executable {
    char mark[16];
    uint32_t entry, global_pointer;
    uint32_t address, size;
    uint32_t unused[2];
    uint32_t zeroed_address, zeroed_size;
    uint32_t stack, stack_offset;
} Executable;

typedef union Buffer {
    char text[SECTOR_DATA_SIZE + 1];
    Executable executable;
} Buffer;

_Noreturn void boot(void);
_Noreturn void boot_enter(uint32_t entry, uint32_t global_pointer, uint32_t stack);

/* Tells the emulator's host, through the mailbox that the program would have used. */
_Noreturn static void fail(const char *reason)
{
    MonitorMailbox *mailbox = (MonitorMailbox *)(0x80000000 + MONITOR_ADDRESS);
    MonitorRecord record = {.kind = MONITOR_FATAL, .size = (uint16_t)strlen(reason)};
    memcpy(mailbox->ring, &record, sizeof record);
    memcpy(mailbox->ring + sizeof record, reason, record.size);
    mailbox->written = sizeof record + record.size;
    mailbox->input_frame = 0;
    __asm__ volatile("" : : : "memory");
    for (size_t i = 0; i < sizeof mailbox->mark; i++) {
        ((volatile uint8_t *)mailbox->mark)[i] =
            (uint8_t) ~((const volatile char *)MONITOR_MARK)[i];
    }
    for (;;) {
    }
}

static void read_sectors(uint32_t sector, uint32_t count, void *destination)
{
    if (!drive_read(sector, count, destination)) {
        fail("disc: it cannot be read; check that the .bin file beside the cue sheet is whole\n");
    }
}

/* Replaces `entry`, a folder, with its child. As the BIOS does, it looks in one sector only. */
static bool descend(IsoEntry *entry, const char *name)
{
    Buffer directory;
    read_sectors(entry->sector, 1, &directory);
    return entry->is_folder && iso_find(&directory, SECTOR_DATA_SIZE, name, entry);
}

/* Returns what follows "cdrom:" on the BOOT line, in capitals, or NULL. */
static char *boot_path(char *text)
{
    for (char *letter = text; *letter != '\0'; letter++) {
        *letter = (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
    }
    char *line = strstr(text, "BOOT");
    char *colon = line != NULL ? strpbrk(line, ":\n") : NULL;
    return colon != NULL && *colon == ':' ? colon + 1 : NULL;
}

static bool follow_path(IsoEntry *entry, char *path)
{
    for (char end = '\\'; end == '\\'; path += strlen(path) + 1) {
        path += strspn(path, "\\");
        char *after = path + strcspn(path, "\\; \t\r\n");
        end = *after;
        *after = '\0';
        if (!descend(entry, path)) {
            return false;
        }
    }
    return !entry->is_folder;
}

static IsoEntry find_program(void)
{
    Buffer buffer;
    IsoEntry root;
    read_sectors(ISO_VOLUME_SECTOR, 1, &buffer);
    if (!iso_read_root(&buffer, &root)) {
        fail("disc: it has no ISO 9660 file system; build it again\n");
    }
    IsoEntry settings = root;
    if (!descend(&settings, "SYSTEM.CNF")) {
        fail("SYSTEM.CNF: the disc has no such file; build it again\n");
    }
    read_sectors(settings.sector, 1, &buffer);
    buffer.text[settings.size < SECTOR_DATA_SIZE ? settings.size : SECTOR_DATA_SIZE] = '\0';
    char *path = boot_path(buffer.text);
    IsoEntry program = root;
    if (path == NULL || !follow_path(&program, path)) {
        fail("SYSTEM.CNF: no BOOT line names a file on the disc; build it again\n");
    }
    return program;
}

static bool fits_in_ram(uint32_t address, uint32_t size)
{
    return address >= PROGRAM_START && address % 4 == 0 && address <= RAM_END &&
           size <= RAM_END - address;
}

static bool is_whole(const Executable *header, uint32_t file_size)
{
    return memcmp(header->mark, "PS-X EXE", 8) == 0 && header->size % SECTOR_DATA_SIZE == 0 &&
           fits_in_ram(header->address, header->size) &&
           file_size >= SECTOR_DATA_SIZE + header->size &&
           (header->zeroed_size == 0 || fits_in_ram(header->zeroed_address, header->zeroed_size));
}

void boot(void)
{
    drive_start();
    IsoEntry program = find_program();

    Buffer buffer;
    const Executable *header = &buffer.executable;
    read_sectors(program.sector, 1, &buffer);
    if (!is_whole(header, program.size)) {
        fail("SYSTEM.CNF: the BOOT file is not a whole PS-X EXE; build the disc again\n");
    }
    read_sectors(program.sector + 1, file_sectors(header->size), (void *)header->address);
    drive_finish();

    memset((void *)header->zeroed_address, 0, header->zeroed_size);
    boot_enter(header->entry, header->global_pointer,
               header->stack != 0 ? header->stack + header->stack_offset : DEFAULT_STACK);
}
