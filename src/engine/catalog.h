/* What is on the disc and where: the manifest, and the ISO 9660 directories, read once at boot. */
#pragma once

#include "device/devices.h"
#include "engine/music.h"
#include "engine/progress.h"
#include "format/file.h"
#include "format/iso.h"
#include "format/manifest.h"

/* The six folders of scene files, and then that of music. */
enum { CATALOG_FOLDERS = FILE_KIND_COUNT + 1 };

enum {
    /* Enough for a directory of LIMIT_SCENES files, whoever wrote it. */
    CATALOG_DIRECTORY_SIZE = 5 * FILE_SECTOR,
    CATALOG_SCRATCH_SIZE = CATALOG_FOLDERS * CATALOG_DIRECTORY_SIZE + LIMIT_MANIFEST_BUFFER,
};

typedef struct CatalogFile {
    uint32_t sector, size; /* both 0 if it is missing */
} CatalogFile;

typedef struct Catalog Catalog;
typedef Progress CatalogStep(Catalog *catalog);

struct Catalog {
    Manifest manifest;
    CatalogFile files[LIMIT_SCENES][FILE_KIND_COUNT];
    CatalogFile loading_picture;
    MusicLibrary music;

    const char *failure;

    Cd *cd;
    uint8_t *scratch;
    CatalogStep *next; /* to take when the drive has delivered `awaited` sectors */
    uint32_t awaited;
    uint32_t sizes[CATALOG_FOLDERS + 1]; /* of what is being read into each part of `scratch` */
};

/* Borrows CATALOG_SCRATCH_SIZE word-aligned bytes until it is done. */
void catalog_start(Catalog *catalog, Cd *cd, void *scratch);
Progress catalog_step(Catalog *catalog);

/* Once it is done, gives it one more thing to do. `memory` has loading_picture_room bytes. */
void catalog_read_loading_picture(Catalog *catalog, void *memory);
