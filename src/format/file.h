/* The six files of a scene, and the header that opens each.
 *
 * All disc structures are little-endian and naturally aligned, so that both sides use them in
 * place. Offsets count from the start of the file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "format/sector.h"

/* In load order, which is their order on the disc. */
typedef enum FileKind {
    FILE_OBJECTS,
    FILE_SCRIPTS,
    FILE_MESHES,
    FILE_MATERIALS,
    FILE_TEXTURES,
    FILE_SOUNDS,
    FILE_KIND_COUNT,
} FileKind;

/* The folder under DATA for each kind. */
#define FILE_FOLDERS "SLMRTA"

enum {
    FILE_VERSION = 1,
    FILE_SECTOR = SECTOR_DATA_SIZE,
    /* Textures and sounds pass through main RAM in blocks of this size. */
    FILE_BLOCK = 4 * FILE_SECTOR,
};

typedef struct FileHeader {
    char magic[4]; /* "TRG" and the folder's letter */
    uint32_t version;
    uint32_t size;     /* of the whole file */
    uint32_t checksum; /* CRC-32 of all that follows the header */
} FileHeader;
_Static_assert(sizeof(FileHeader) == 16, "disc layout");

/* An array inside a file. */
typedef struct FileTable {
    uint32_t offset;
    uint32_t count;
} FileTable;
_Static_assert(sizeof(FileTable) == 8, "disc layout");

/* Fills in the header at the start of a finished file. */
void file_seal(void *file, FileKind kind, uint32_t size);

/* Returns what is wrong with a file whose contents gave `checksum`, or NULL. */
const char *file_check(const FileHeader *header, FileKind kind, uint32_t size, uint32_t checksum);

/* Whether `table` is word-aligned and lies within the file. */
bool file_holds(const FileHeader *header, FileTable table, uint32_t item_size);

/* Whether a terminated string starts at `offset`. */
bool file_holds_text(const FileHeader *header, uint32_t offset);

static inline const void *file_at(const void *file, uint32_t offset)
{
    return (const uint8_t *)file + offset;
}

static inline uint32_t file_sectors(uint32_t size)
{
    return size / FILE_SECTOR + (size % FILE_SECTOR != 0);
}
