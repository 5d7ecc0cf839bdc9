/* Reads one scene's six files in a single run of the drive, a step each frame.
 *
 * The sectors arrive in a ring. From there objects, scripts, meshes and materials are unpacked into
 * the arena, and textures and sounds pass a block at a time into VRAM and sound RAM. Checksums,
 * unpacking and uploads keep pace with the drive, and nothing is trusted before it is checked. */
#pragma once

#include "engine/arena.h"
#include "engine/audio.h"
#include "engine/catalog.h"
#include "engine/world.h"
#include "format/packed.h"

enum { LOADER_SMALLEST_SCRATCH = 6 * FILE_BLOCK };

typedef struct Loader {
    const Devices *devices;
    Audio *audio;
    Arena *arena;
    const CatalogFile *files;
    uint8_t *resident[FILE_TEXTURES];
    uint8_t *block; /* for a block on its way to a device */
    uint8_t *ring;  /* followed by room for the end of a block that wraps round */
    uint32_t ring_sectors;

    /* Places count through the six files as if they were one, each in whole sectors. */
    uint32_t first_sector, total_sectors;      /* by cd_sectors_read */
    uint32_t asked_kind, asked_in_file, asked; /* in sectors */
    uint32_t taken_in_file, taken;             /* in bytes */

    FileKind kind; /* the file that is being taken, or that has failed */
    PackedFile header;
    uint32_t checksum; /* of as much as has been taken... */
    uint32_t unpacked; /* ...and the bytes that it gave */
    const char *failure;
} Loader;

/* Starts the drive. Borrows word-aligned `scratch`; more of it lets the drive run further ahead. */
Progress loader_start(Loader *loader, const Devices *devices, Audio *audio,
                      const CatalogFile files[FILE_KIND_COUNT], Arena *arena, void *scratch,
                      uint32_t scratch_size);

/* When it is done, the files are in `world`, and valid but for their components' records. */
Progress loader_step(Loader *loader, World *world);

/* From 0 to FIXED_ONE. */
int32_t loader_progress(const Loader *loader);

/* Puts one block of a file of textures into VRAM, from `offset` on. Returns what is wrong with it,
 * or NULL. */
const char *loader_upload_textures(Gpu *gpu, const uint8_t *block, uint32_t offset, uint32_t size);
