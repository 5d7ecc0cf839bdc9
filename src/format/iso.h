/* Finds files in an ISO 9660 file system, whoever wrote it (psx-spx: CDROM ISO Volume Descriptors;
 * CDROM ISO File and Directory Descriptors). The caller reads the sectors. Nothing here trusts
 * their contents. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    ISO_VOLUME_SECTOR = 16,
    ISO_NAME_MAX = 31,
    /* Where the root's record is in the volume descriptor. */
    ISO_VOLUME_ROOT = 156,
};

/* Offsets in a directory record. Numbers are stored little-endian, then big-endian. */
enum {
    ISO_RECORD_LENGTH = 0,
    ISO_RECORD_ATTRIBUTE_SECTORS = 1,
    ISO_RECORD_SECTOR = 2,
    ISO_RECORD_SIZE = 10,
    ISO_RECORD_DATE = 18,
    ISO_RECORD_FLAGS = 25,
    ISO_RECORD_VOLUME = 28,
    ISO_RECORD_NAME_LENGTH = 32,
    ISO_RECORD_NAME = 33,
    ISO_FLAG_FOLDER = 2,
};

typedef struct IsoEntry {
    char name[ISO_NAME_MAX + 1]; /* in capitals, without ";1" */
    uint32_t sector, size;
    bool is_folder;
} IsoEntry;

/* Takes the root folder from the 2,048 bytes of ISO_VOLUME_SECTOR. Returns false if they are not a
 * volume descriptor. */
bool iso_read_root(const void *volume, IsoEntry *root);

/* Gives the entry at or after `*offset`, which starts at 0, in `size` bytes of a directory. No
 * record crosses a sector's end, so a long directory may be given a sector at a time. Skips "." and
 * "..", and the rest of a sector after a damaged record. Returns false when there are no more. */
bool iso_next(const void *directory, uint32_t size, uint32_t *offset, IsoEntry *entry);

/* `name` is in capitals, without ";1". */
bool iso_find(const void *directory, uint32_t size, const char *name, IsoEntry *entry);
