#include "format/iso.h"

#include <string.h>

#include "format/sector.h"

static uint32_t read_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool record_fits(const uint8_t *record, uint32_t room)
{
    return room > ISO_RECORD_NAME && record[ISO_RECORD_LENGTH] <= room &&
           record[ISO_RECORD_NAME_LENGTH] > 0 &&
           record[ISO_RECORD_LENGTH] >= ISO_RECORD_NAME + record[ISO_RECORD_NAME_LENGTH];
}

static void read_record(const uint8_t *record, IsoEntry *entry)
{
    const uint8_t *name = record + ISO_RECORD_NAME;
    uint32_t length = 0;
    while (length < record[ISO_RECORD_NAME_LENGTH] && length < ISO_NAME_MAX &&
           name[length] != ';') {
        uint8_t letter = name[length];
        entry->name[length++] = (char)(letter >= 'a' && letter <= 'z' ? letter - 32 : letter);
    }
    /* A file without an extension is still written with its dot. */
    if (length > 0 && entry->name[length - 1] == '.') {
        length--;
    }
    entry->name[length] = '\0';
    entry->sector = read_word(record + ISO_RECORD_SECTOR) + record[ISO_RECORD_ATTRIBUTE_SECTORS];
    entry->size = read_word(record + ISO_RECORD_SIZE);
    entry->is_folder = (record[ISO_RECORD_FLAGS] & ISO_FLAG_FOLDER) != 0;
}

bool iso_read_root(const void *volume, IsoEntry *root)
{
    static const char mark[] = "\1CD001\1";
    const uint8_t *bytes = volume;
    if (memcmp(bytes, mark, sizeof mark - 1) != 0 ||
        !record_fits(bytes + ISO_VOLUME_ROOT, ISO_RECORD_NAME + 1)) {
        return false;
    }
    read_record(bytes + ISO_VOLUME_ROOT, root);
    return root->is_folder;
}

bool iso_next(const void *directory, uint32_t size, uint32_t *offset, IsoEntry *entry)
{
    while (*offset < size) {
        const uint8_t *record = (const uint8_t *)directory + *offset;
        uint32_t room = SECTOR_DATA_SIZE - *offset % SECTOR_DATA_SIZE;
        if (room > size - *offset) {
            room = size - *offset;
        }
        if (!record_fits(record, room)) {
            *offset += room;
            continue;
        }
        *offset += record[ISO_RECORD_LENGTH];
        /* "." and ".." are written as the bytes 0 and 1. */
        if (record[ISO_RECORD_NAME] > 1) {
            read_record(record, entry);
            return true;
        }
    }
    return false;
}

bool iso_find(const void *directory, uint32_t size, const char *name, IsoEntry *entry)
{
    uint32_t offset = 0;
    while (iso_next(directory, size, &offset, entry)) {
        if (strcmp(entry->name, name) == 0) {
            return true;
        }
    }
    return false;
}
