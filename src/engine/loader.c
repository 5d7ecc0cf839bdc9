#include "engine/loader.h"

#include <string.h>

#include "device/cd.h"
#include "device/gpu.h"
#include "format/crc32.h"

static const char damaged[] = "its contents make no sense";

static Progress fail(Loader *loader, uint32_t kind, const char *failure)
{
    loader->failed_kind = (FileKind)kind;
    loader->failure = failure;
    return PROGRESS_FAILED;
}

static bool is_resident(const LoaderCursor *cursor)
{
    return cursor->kind < FILE_TEXTURES;
}

static uint8_t *piece_memory(Loader *loader, const LoaderCursor *cursor)
{
    return is_resident(cursor) ? loader->resident[cursor->kind] + cursor->offset
                               : loader->ring + cursor->blocks % LOADER_RING_BLOCKS * FILE_BLOCK;
}

static uint32_t piece_size(const Loader *loader, const LoaderCursor *cursor, uint32_t most)
{
    uint32_t left = loader->files[cursor->kind].size - cursor->offset;
    return left < most ? left : most;
}

static void advance(const Loader *loader, LoaderCursor *cursor, uint32_t size)
{
    cursor->blocks += !is_resident(cursor);
    cursor->sectors += file_sectors(size);
    cursor->offset += size;
    if (cursor->offset == loader->files[cursor->kind].size) {
        cursor->kind++;
        cursor->offset = 0;
    }
}

/* Queues as many reads as there is room for. */
static void ask(Loader *loader)
{
    LoaderCursor *cursor = &loader->asked;
    while (cursor->kind < FILE_KIND_COUNT &&
           cursor->blocks - loader->taken.blocks < LOADER_RING_BLOCKS) {
        uint32_t size = piece_size(loader, cursor, is_resident(cursor) ? UINT32_MAX : FILE_BLOCK);
        uint32_t sector = loader->files[cursor->kind].sector + cursor->offset / FILE_SECTOR;
        if (!cd_read(loader->devices->cd, sector, file_sectors(size),
                     piece_memory(loader, cursor))) {
            return;
        }
        advance(loader, cursor, size);
    }
}

static const char *upload_textures(Gpu *gpu, const uint8_t *block, uint32_t offset, uint32_t size)
{
    while (offset + sizeof(VramRect) <= size) {
        VramRect rect;
        memcpy(&rect, block + offset, sizeof rect);
        if (rect.width == 0) {
            break;
        }
        offset += sizeof rect;
        if (!vram_rect_fits(rect) || vram_rect_bytes(rect) > size - offset) {
            return damaged;
        }
        gpu_upload(gpu, rect, block + offset);
        offset += vram_rect_bytes(rect);
    }
    return NULL;
}

/* Checks and uploads a piece that has arrived. Returns what is wrong with it, or NULL. */
static const char *take(Loader *loader, uint32_t size)
{
    const LoaderCursor *cursor = &loader->taken;
    const uint8_t *piece = piece_memory(loader, cursor);
    uint32_t file_size = loader->files[cursor->kind].size;
    uint32_t start = 0;
    if (cursor->offset == 0) {
        memcpy(&loader->header, piece, sizeof loader->header);
        loader->checksum = 0;
        start = sizeof loader->header;
    }
    loader->checksum = crc32_update(loader->checksum, piece + start, size - start);
    bool last = cursor->offset + size == file_size;
    const char *failure = file_check(&loader->header, (FileKind)cursor->kind, file_size,
                                     last ? loader->checksum : loader->header.checksum);
    if (failure != NULL || is_resident(cursor)) {
        return failure;
    }
    return cursor->kind == FILE_TEXTURES ? upload_textures(loader->devices->gpu, piece, start, size)
                                         : audio_load_block(loader->audio, piece, loader->arena);
}

static Progress finish(Loader *loader, World *world)
{
    world->scene = (const SceneFile *)loader->resident[FILE_OBJECTS];
    world->scripts = (const ScriptFile *)loader->resident[FILE_SCRIPTS];
    world->meshes = (const MeshFile *)loader->resident[FILE_MESHES];
    world->materials = (const MaterialFile *)loader->resident[FILE_MATERIALS];
    if (!script_file_valid(world->scripts)) {
        return fail(loader, FILE_SCRIPTS, damaged);
    }
    if (!mesh_file_valid(world->meshes, world->materials) ||
        !scene_sections_valid(&world->meshes->header)) {
        return fail(loader, FILE_MESHES, damaged);
    }
    if (!scene_file_valid(world->scene)) {
        return fail(loader, FILE_OBJECTS, damaged);
    }
    return PROGRESS_DONE;
}

Progress loader_start(Loader *loader, const Devices *devices, Audio *audio,
                      const CatalogFile files[FILE_KIND_COUNT], Arena *arena, void *ring)
{
    loader->devices = devices;
    loader->arena = arena;
    loader->audio = audio;
    loader->files = files;
    loader->ring = ring;
    loader->asked = loader->taken = (LoaderCursor){0};
    loader->first_sector = cd_sectors_read(devices->cd);
    loader->total_sectors = 0;
    for (uint32_t kind = 0; kind < FILE_KIND_COUNT; kind++) {
        uint32_t sectors = file_sectors(files[kind].size);
        if (files[kind].size < sizeof(FileHeader)) {
            return fail(loader, kind, "it is missing or empty");
        }
        if (files[kind].size > LIMIT_GAME_MEMORY ||
            (kind < FILE_TEXTURES &&
             (loader->resident[kind] = arena_take(arena, sectors * FILE_SECTOR)) == NULL)) {
            return fail(loader, kind, "it is too large");
        }
        loader->total_sectors += sectors;
    }
    audio_unload(audio);
    ask(loader);
    return PROGRESS_WAITING;
}

Progress loader_step(Loader *loader, World *world)
{
    LoaderCursor *cursor = &loader->taken;
    while (cursor->kind < FILE_KIND_COUNT) {
        uint32_t size = piece_size(loader, cursor, FILE_BLOCK);
        uint32_t arrived = cd_sectors_read(loader->devices->cd) - loader->first_sector;
        if (arrived < cursor->sectors + file_sectors(size)) {
            return PROGRESS_WAITING;
        }
        const char *failure = take(loader, size);
        if (failure != NULL) {
            return fail(loader, cursor->kind, failure);
        }
        advance(loader, cursor, size);
        ask(loader);
    }
    return finish(loader, world);
}

int32_t loader_progress(const Loader *loader)
{
    return (int32_t)(loader->taken.sectors * FIXED_ONE / loader->total_sectors);
}
