#include "format/file.h"

#include <string.h>

#include "format/crc32.h"

void file_seal(void *file, FileKind kind, uint32_t size)
{
    FileHeader *header = file;
    *header = (FileHeader){
        .magic = {'T', 'R', 'G', FILE_FOLDERS[kind]},
        .version = FILE_VERSION,
        .size = size,
        .checksum = crc32_update(0, header + 1, size - sizeof *header),
    };
}

const char *file_check(const FileHeader *header, FileKind kind, uint32_t size, uint32_t checksum)
{
    if (memcmp(header->magic, "TRG", 3) != 0 || header->magic[3] != FILE_FOLDERS[kind]) {
        return "it has the wrong header";
    }
    if (header->version != FILE_VERSION) {
        return "it is from another version of Trigon";
    }
    if (header->size != size) {
        return "it has the wrong size";
    }
    return header->checksum == checksum ? NULL : "its checksum is wrong";
}

bool file_holds(const FileHeader *header, FileTable table, uint32_t item_size)
{
    return table.offset % 4 == 0 && table.offset <= header->size &&
           table.count <= (header->size - table.offset) / item_size;
}

bool file_holds_text(const FileHeader *header, uint32_t offset)
{
    return offset < header->size &&
           memchr(file_at(header, offset), '\0', header->size - offset) != NULL;
}
