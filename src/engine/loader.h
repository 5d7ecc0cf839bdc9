/* Reads one scene's six files in a single run of the drive, a step each frame.
 *
 * Objects, scripts, meshes and materials go straight into the arena. Textures and sounds pass
 * through a small ring on their way to VRAM and sound RAM. Checksums and uploads keep pace with the
 * drive, and nothing that was read is trusted before it is checked. */
#pragma once

#include "engine/arena.h"
#include "engine/audio.h"
#include "engine/catalog.h"
#include "engine/world.h"

enum { LOADER_RING_BLOCKS = 6 };

/* A place in the run of files, which moves on a piece at a time: a whole file that stays in main
 * RAM, or one block of a file that does not. */
typedef struct LoaderCursor {
    uint32_t kind, offset;
    uint32_t blocks;  /* that have passed through the ring */
    uint32_t sectors; /* that have passed in all */
} LoaderCursor;

typedef struct Loader {
    const Devices *devices;
    Audio *audio;
    Arena *arena;
    const CatalogFile *files;
    uint8_t *resident[FILE_TEXTURES];
    uint8_t *ring;

    LoaderCursor asked, taken;
    uint32_t first_sector, total_sectors; /* by cd_sectors_read */
    FileHeader header;                    /* of the file being taken... */
    uint32_t checksum;                    /* ...and of as much as has been taken */

    FileKind failed_kind;
    const char *failure;
} Loader;

/* Finds the files a place in `arena`, and starts the drive. Borrows LOADER_RING_BLOCKS word-aligned
 * FILE_BLOCKs at `ring`. */
Progress loader_start(Loader *loader, const Devices *devices, Audio *audio,
                      const CatalogFile files[FILE_KIND_COUNT], Arena *arena, void *ring);

/* When it is done, the files are in `world`, and valid but for their components' records. */
Progress loader_step(Loader *loader, World *world);

/* From 0 to FIXED_ONE. */
int32_t loader_progress(const Loader *loader);
