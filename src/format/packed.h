/* A scene's file as it lies on the disc, where every byte saved is a hundred cycles sooner.
 *
 *     PackedFile | for each FILE_BLOCK of the plain file: a length, and its bytes in whole words
 *
 * A block is in LZ4's block format, unless it is as long as the plain one. In a file that stays in
 * main RAM it may repeat what the blocks before it hold; otherwise it stands alone. */
#pragma once

#include "format/file.h"

typedef struct PackedFile {
    FileHeader header; /* of the file on the disc */
    uint32_t plain_size;
} PackedFile;
_Static_assert(sizeof(PackedFile) == 20, "disc layout");

static inline bool packed_is_resident(FileKind kind)
{
    return kind < FILE_TEXTURES;
}

/* Fills `plain`, which `history` bytes that it may repeat come before. Returns false unless the
 * block is exactly that much. */
bool packed_unpack(const uint8_t *block, uint32_t size, uint8_t *plain, uint32_t plain_size,
                   uint32_t history);
