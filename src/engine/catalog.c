#include "engine/catalog.h"

#include <stdio.h>
#include <string.h>

#include "device/cd.h"
#include "engine/fixed.h"

/* The scratch memory has a part for each folder's directory, and a last one for the manifest. */
enum { MUSIC_PART = FILE_KIND_COUNT, MANIFEST_PART = CATALOG_FOLDERS };

static uint8_t *part_at(const Catalog *catalog, uint32_t part)
{
    return catalog->scratch + part * CATALOG_DIRECTORY_SIZE;
}

static Progress fail(Catalog *catalog, const char *failure)
{
    catalog->failure = failure;
    return PROGRESS_FAILED;
}

/* Reads as much of `entry` as the part holds. */
static void read_part(Catalog *catalog, uint32_t part, const IsoEntry *entry)
{
    uint32_t room = part == MANIFEST_PART ? LIMIT_MANIFEST_BUFFER : CATALOG_DIRECTORY_SIZE;
    catalog->sizes[part] = fixed_min_unsigned(entry->size, room);
    uint32_t sectors = file_sectors(catalog->sizes[part]);
    if (sectors > 0) {
        cd_read(catalog->cd, entry->sector, sectors, part_at(catalog, part));
        catalog->awaited += sectors;
    }
}

static bool find(const Catalog *catalog, uint32_t part, const char *name, IsoEntry *entry)
{
    return iso_find(part_at(catalog, part), catalog->sizes[part], name, entry);
}

static void place_scene_files(Catalog *catalog, FileKind kind)
{
    const Manifest *manifest = &catalog->manifest;
    IsoEntry entry;
    uint32_t offset = 0;
    uint32_t scene = 0;
    while (iso_next(part_at(catalog, kind), catalog->sizes[kind], &offset, &entry)) {
        /* Both lists are sorted alike, so the search seldom goes far. */
        for (uint32_t tried = 0; tried < manifest->scene_count; tried++) {
            if (strcmp(manifest->scenes[scene].file, entry.name) == 0) {
                catalog->files[scene][kind] = (CatalogFile){entry.sector, entry.size};
                break;
            }
            scene = (scene + 1) % manifest->scene_count;
        }
    }
}

static void place_music(Catalog *catalog)
{
    MusicLibrary *music = &catalog->music;
    music->tracks = catalog->manifest.tracks;
    music->track_count = catalog->manifest.track_count;
    for (unsigned file = 0; file < TRACK_FILES; file++) {
        char name[ISO_NAME_MAX + 1];
        IsoEntry entry;
        snprintf(name, sizeof name, TRACK_FILE_NAME, file);
        music->file_sectors[file] = find(catalog, MUSIC_PART, name, &entry) ? entry.sector : 0;
    }
}

static Progress after_folders(Catalog *catalog)
{
    if (!manifest_read((const char *)part_at(catalog, MANIFEST_PART), catalog->sizes[MANIFEST_PART],
                       &catalog->manifest)) {
        return fail(catalog, MANIFEST_FOLDER "/" MANIFEST_NAME " is damaged");
    }
    if (catalog->loading_picture.size != loading_picture_bytes(&catalog->manifest.game.loading)) {
        return fail(catalog, MANIFEST_FOLDER "/" LOADING_NAME " is missing or damaged");
    }
    memset(catalog->files, 0, sizeof catalog->files);
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        place_scene_files(catalog, (FileKind)kind);
    }
    place_music(catalog);
    return PROGRESS_DONE;
}

static Progress after_data(Catalog *catalog)
{
    /* Everything is looked up before any read is queued, since the first overwrites this one. */
    IsoEntry entries[CATALOG_FOLDERS + 1];
    if (!find(catalog, 0, MANIFEST_NAME, &entries[MANIFEST_PART])) {
        return fail(catalog, MANIFEST_FOLDER "/" MANIFEST_NAME " is missing");
    }
    catalog->loading_picture = find(catalog, 0, LOADING_NAME, entries)
                                   ? (CatalogFile){entries->sector, entries->size}
                                   : (CatalogFile){0};
    for (uint32_t part = 0; part < CATALOG_FOLDERS; part++) {
        const char name[] = {(FILE_FOLDERS "X")[part], '\0'};
        if (!find(catalog, 0, name, &entries[part])) {
            entries[part] = (IsoEntry){0};
        }
    }
    /* In the order of their sectors, so that the drive can take them in one run. */
    for (uint32_t waiting = (1U << (MANIFEST_PART + 1)) - 1; waiting != 0;) {
        uint32_t first = MANIFEST_PART;
        for (uint32_t part = 0; part <= MANIFEST_PART; part++) {
            if (waiting >> part & 1 &&
                (!(waiting >> first & 1) || entries[part].sector < entries[first].sector)) {
                first = part;
            }
        }
        read_part(catalog, first, &entries[first]);
        waiting &= ~(1U << first);
    }
    catalog->next = after_folders;
    return PROGRESS_WAITING;
}

static Progress after_root(Catalog *catalog)
{
    IsoEntry data;
    if (!find(catalog, 0, MANIFEST_FOLDER, &data)) {
        return fail(catalog, "the folder " MANIFEST_FOLDER " is missing");
    }
    read_part(catalog, 0, &data);
    catalog->next = after_data;
    return PROGRESS_WAITING;
}

static Progress after_volume(Catalog *catalog)
{
    IsoEntry root;
    if (!iso_read_root(part_at(catalog, 0), &root)) {
        return fail(catalog, "it has no file system");
    }
    read_part(catalog, 0, &root);
    catalog->next = after_root;
    return PROGRESS_WAITING;
}

void catalog_start(Catalog *catalog, Cd *cd, void *scratch)
{
    catalog->cd = cd;
    catalog->scratch = scratch;
    catalog->awaited = cd_sectors_read(cd);
    catalog->next = after_volume;
    read_part(catalog, 0, &(IsoEntry){.sector = ISO_VOLUME_SECTOR, .size = FILE_SECTOR});
}

Progress catalog_step(Catalog *catalog)
{
    Progress progress = PROGRESS_WAITING;
    while (progress == PROGRESS_WAITING && cd_sectors_read(catalog->cd) == catalog->awaited) {
        progress = catalog->next(catalog);
    }
    return progress;
}

static Progress after_picture(Catalog *catalog)
{
    (void)catalog;
    return PROGRESS_DONE;
}

void catalog_read_loading_picture(Catalog *catalog, void *memory)
{
    uint32_t sectors = file_sectors(catalog->loading_picture.size);
    cd_read(catalog->cd, catalog->loading_picture.sector, sectors, memory);
    catalog->awaited += sectors;
    catalog->next = after_picture;
}
