#include "engine/loader.h"

#include <string.h>

#include "device/cd.h"
#include "device/gpu.h"
#include "format/crc32.h"

static const char senseless[] = "its contents make no sense";
static const char damaged[] = "it is damaged";

static Progress fail(Loader *loader, FileKind kind, const char *failure)
{
    loader->kind = kind;
    loader->failure = failure;
    return PROGRESS_FAILED;
}

/* Queues as many reads as there is room for. */
static void ask(Loader *loader)
{
    while (loader->asked_kind < FILE_KIND_COUNT) {
        const CatalogFile *file = &loader->files[loader->asked_kind];
        uint32_t left = file_sectors(file->size) - loader->asked_in_file;
        uint32_t place = loader->asked % loader->ring_sectors;
        uint32_t count = fixed_min_unsigned(fixed_min_unsigned(left, FILE_BLOCK / FILE_SECTOR),
                                            loader->ring_sectors - place);
        if (loader->asked + count > loader->taken / FILE_SECTOR + loader->ring_sectors ||
            !cd_read(loader->devices->cd, file->sector + loader->asked_in_file, count,
                     loader->ring + place * FILE_SECTOR)) {
            return;
        }
        loader->asked += count;
        loader->asked_in_file = count < left ? loader->asked_in_file + count : 0;
        loader->asked_kind += count == left;
    }
}

/* The next `size` bytes in one piece, or NULL if they have yet to arrive. */
static const uint8_t *peek(const Loader *loader, uint32_t size)
{
    uint32_t arrived = cd_sectors_read(loader->devices->cd) - loader->first_sector;
    if (loader->taken + size > arrived * FILE_SECTOR) {
        return NULL;
    }
    uint32_t ring_size = loader->ring_sectors * FILE_SECTOR;
    uint32_t place = loader->taken % ring_size;
    if (place + size > ring_size) {
        memcpy(loader->ring + ring_size, loader->ring, place + size - ring_size);
    }
    return loader->ring + place;
}

static void consume(Loader *loader, const uint8_t *bytes, uint32_t size)
{
    uint32_t unchecked = loader->taken_in_file == 0 ? sizeof(FileHeader) : 0;
    loader->checksum = crc32_update(loader->checksum, bytes + unchecked, size - unchecked);
    loader->taken += size;
    loader->taken_in_file += size;
}

const char *loader_upload_textures(Gpu *gpu, const uint8_t *block, uint32_t offset, uint32_t size)
{
    while (offset + sizeof(VramRect) <= size) {
        VramRect rect;
        memcpy(&rect, block + offset, sizeof rect);
        if (rect.width == 0) {
            break;
        }
        offset += sizeof rect;
        if (!vram_rect_fits(rect) || vram_rect_bytes(rect) > size - offset) {
            return senseless;
        }
        gpu_upload(gpu, rect, block + offset);
        offset += vram_rect_bytes(rect);
    }
    return NULL;
}

/* This and the next are done when they have taken their piece of the file. */
static Progress take_header(Loader *loader)
{
    FileKind kind = loader->kind;
    PackedFile *header = &loader->header;
    const uint8_t *bytes = peek(loader, sizeof *header);
    if (bytes == NULL) {
        return PROGRESS_WAITING;
    }
    memcpy(header, bytes, sizeof *header);
    loader->checksum = loader->unpacked = 0;
    consume(loader, bytes, sizeof *header);
    const char *failure =
        file_check(&header->header, kind, loader->files[kind].size, header->header.checksum);
    if (failure != NULL || header->plain_size < sizeof(FileHeader)) {
        return fail(loader, kind, failure != NULL ? failure : senseless);
    }
    if (packed_is_resident(kind) &&
        (loader->resident[kind] = arena_take(loader->arena, header->plain_size)) == NULL) {
        return fail(loader, kind, "it is too large");
    }
    return PROGRESS_DONE;
}

/* Returns what is wrong with the block, or NULL. */
static const char *unpack(Loader *loader, const uint8_t *packed, uint32_t length, uint32_t size)
{
    FileKind kind = loader->kind;
    uint32_t offset = loader->unpacked;
    bool resident = packed_is_resident(kind);
    uint8_t *plain = resident ? loader->resident[kind] + offset : loader->block;
    if (!packed_unpack(packed, length, plain, size, resident ? offset : 0) ||
        (offset == 0 && ((const FileHeader *)plain)->size != loader->header.plain_size)) {
        return damaged;
    }
    if (resident) {
        return NULL;
    }
    return kind == FILE_SOUNDS ? audio_load_block(loader->audio, plain, loader->arena)
                               : loader_upload_textures(loader->devices->gpu, plain,
                                                        offset == 0 ? sizeof(FileHeader) : 0, size);
}

static Progress take_block(Loader *loader)
{
    FileKind kind = loader->kind;
    uint32_t left = loader->files[kind].size - loader->taken_in_file;
    uint32_t plain_size =
        fixed_min_unsigned(loader->header.plain_size - loader->unpacked, FILE_BLOCK);
    const uint8_t *bytes = peek(loader, sizeof(uint32_t));
    if (bytes == NULL && left > 0) {
        return PROGRESS_WAITING;
    }
    uint32_t length = left > 0 ? *(const uint32_t *)bytes : 0;
    uint32_t size = sizeof length + (length + 3) / 4 * 4;
    if (length > plain_size || size > left) {
        return fail(loader, kind, damaged);
    }
    if ((bytes = peek(loader, size)) == NULL) {
        return PROGRESS_WAITING;
    }
    consume(loader, bytes, size);
    bool last = loader->unpacked + plain_size == loader->header.plain_size;
    const char *failure =
        last ? file_check(&loader->header.header, kind, loader->taken_in_file, loader->checksum)
             : NULL;
    if (failure != NULL ||
        (failure = unpack(loader, bytes + sizeof length, length, plain_size)) != NULL) {
        return fail(loader, kind, failure);
    }
    loader->unpacked += plain_size;
    if (last) {
        loader->kind++;
        loader->taken = file_sectors(loader->taken) * FILE_SECTOR;
        loader->taken_in_file = 0;
    }
    return PROGRESS_DONE;
}

static Progress finish(Loader *loader, World *world)
{
    world->scene = (const SceneFile *)loader->resident[FILE_OBJECTS];
    world->scripts = (const ScriptFile *)loader->resident[FILE_SCRIPTS];
    world->meshes = (const MeshFile *)loader->resident[FILE_MESHES];
    world->materials = (const MaterialFile *)loader->resident[FILE_MATERIALS];
    if (!script_file_valid(world->scripts)) {
        return fail(loader, FILE_SCRIPTS, senseless);
    }
    if (!mesh_file_valid(world->meshes, world->materials) ||
        !scene_sections_valid(&world->meshes->header)) {
        return fail(loader, FILE_MESHES, senseless);
    }
    if (!scene_file_valid(world->scene)) {
        return fail(loader, FILE_OBJECTS, senseless);
    }
    return PROGRESS_DONE;
}

Progress loader_start(Loader *loader, const Devices *devices, Audio *audio,
                      const CatalogFile files[FILE_KIND_COUNT], Arena *arena, void *scratch,
                      uint32_t scratch_size)
{
    *loader = (Loader){
        .devices = devices,
        .audio = audio,
        .arena = arena,
        .files = files,
        .block = scratch,
        .ring = (uint8_t *)scratch + FILE_BLOCK,
        .ring_sectors = (scratch_size - 2 * FILE_BLOCK) / FILE_SECTOR,
        .first_sector = cd_sectors_read(devices->cd),
    };
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        if (files[kind].size < sizeof(PackedFile)) {
            return fail(loader, (FileKind)kind, "it is missing or empty");
        }
        if (files[kind].size > LIMIT_GAME_MEMORY) {
            return fail(loader, (FileKind)kind, "it is too large");
        }
        loader->total_sectors += file_sectors(files[kind].size);
    }
    audio_unload(audio);
    ask(loader);
    return PROGRESS_WAITING;
}

Progress loader_step(Loader *loader, World *world)
{
    while (loader->kind < FILE_KIND_COUNT) {
        Progress progress = loader->taken_in_file == 0 ? take_header(loader) : take_block(loader);
        if (progress != PROGRESS_DONE) {
            return progress;
        }
        ask(loader);
    }
    return finish(loader, world);
}

int32_t loader_progress(const Loader *loader)
{
    return (int32_t)(loader->taken / FILE_SECTOR * FIXED_ONE / loader->total_sectors);
}
