#include "engine/game_load.h"

#include <stdio.h>
#include <string.h>

#include "device/cd.h"
#include "device/clock.h"
#include "device/monitor.h"
#include "format/crc32.h"

_Static_assert(CATALOG_SCRATCH_SIZE + NOTICE_SIZE + LIMIT_PERSISTENT <=
                   2 * LIMIT_SMALLEST_PACKET_BUFFER,
               "the catalog and notices borrow the packet buffers");

_Static_assert(LOADER_SMALLEST_SCRATCH + LIMIT_PERSISTENT <= LIMIT_SMALLEST_PACKET_BUFFER,
               "the loader borrows the packet buffer that the GPU is not reading");

static void stop(Game *game)
{
    game->state = GAME_STOPPED;
    game_report(game, MONITOR_FATAL, "%s", game->message);
}

static void stop_for_file(Game *game, FileKind kind, const char *failure)
{
    const Manifest *manifest = &game->catalog.manifest;
    snprintf(game->message, sizeof game->message,
             MANIFEST_FOLDER "/%c/%s: the scene \"%s\" cannot be loaded, because %s; build or burn "
                             "the disc again",
             FILE_FOLDERS[kind], manifest->scenes[manifest_find_scene(manifest, game->scene)].file,
             game->scene, failure);
    stop(game);
}

void game_load_disc(Game *game)
{
    gpu_wait(game->devices->gpu);
    game->state = GAME_BOOTING;
    game->load.picture_asked = false;
    game->notice.packets = (uint32_t *)(game->memory + CATALOG_SCRATCH_SIZE);
    catalog_start(&game->catalog, game->devices->cd, game->memory);
}

void game_load_scene(Game *game, uint32_t scene)
{
    const Devices *devices = game->devices;
    game->state = GAME_LOADING;
    game->next_scene = -1;
    game->overflow_reported = game->load.trouble_reported = false;
    game->arena = game->scene_arena;
    game->notice.packets = game->packets[game->display.back ^ 1];
    memcpy(game->scene, game->catalog.manifest.scenes[scene].name, sizeof game->scene);
    music_suspend(&game->music);
    input_stop_rumble(&game->input);
    game->load.vblanks = clock_vblanks(devices->clock);
    game->load.sectors = cd_sectors_read(devices->cd);
    game->load.seeks = cd_seeks(devices->cd);
    if (loader_start(&game->loader, devices, &game->audio, game->catalog.files[scene], &game->arena,
                     game->packets[game->display.back],
                     game->settings.packet_buffer - LIMIT_PERSISTENT) == PROGRESS_FAILED) {
        stop_for_file(game, game->loader.kind, game->loader.failure);
    }
}

static void apply_settings(Game *game)
{
    const Devices *devices = game->devices;
    const ManifestGame *settings = &game->settings;

    /* Only the Lua heap is larger where pointers are wider, so the scene has the same room. */
    size_t size = LIMIT_GAME_MEMORY + (size_t)settings->lua_heap * (VM_MEMORY_SCALE - 1);
    Arena *arena = &game->scene_arena;
    *arena = (Arena){game->memory, game->memory + size};
    game->packets[0] = arena_take(arena, settings->packet_buffer);
    game->packets[1] = arena_take(arena, settings->packet_buffer);
    persistent_place(game);
    game->lua_heap = arena_take(arena, (size_t)settings->lua_heap * VM_MEMORY_SCALE);
    game->loading_picture = arena_take(arena, loading_picture_room(&settings->loading));
    game->notice.picture = settings->loading.width > 0 ? game->loading_picture : NULL;

    display_init(&game->display, devices, settings->screen_width, settings->pal);
    audio_init(&game->audio, devices, settings->pal, settings->frame_vblanks);
    music_init(&game->music, devices, &game->catalog.music, settings->pal, settings->restart_music);
    input_init(&game->input, devices->pad, &settings->input, settings->frame_vblanks);
    save_init(&game->save, devices->card, &settings->save);
}

static void finish_boot(Game *game)
{
    const Manifest *manifest = &game->catalog.manifest;
    int32_t scene = manifest_find_scene(manifest, game->scene);
    uint32_t checksum = crc32_update(0, &game->settings, sizeof game->settings);
    if (game->packets[0] == NULL || checksum != game->settings_checksum) {
        game->settings_checksum = checksum;
        apply_settings(game);
        game->load.reload = NULL;
    }
    if (scene < 0) {
        game->load.reload = NULL;
    }
    if (game->notice.picture != NULL && !game->load.picture_asked) {
        game->load.picture_asked = true;
        catalog_read_loading_picture(&game->catalog, game->loading_picture);
        return;
    }
    game_load_scene(game, scene >= 0 ? (uint32_t)scene : manifest->start_scene);
}

static void report_load(Game *game)
{
    const Devices *devices = game->devices;
    uint64_t vblanks = clock_vblanks(devices->clock) - game->load.vblanks;
    struct {
        MonitorLoad figures;
        char scene[sizeof game->scene];
    } record = {{
                    .milliseconds = (uint32_t)(vblanks * 1000000 /
                                               clock_refresh_millihertz(game->settings.pal)),
                    .bytes = (cd_sectors_read(devices->cd) - game->load.sectors) * FILE_SECTOR,
                    .seeks = cd_seeks(devices->cd) - game->load.seeks,
                },
                ""};
    memcpy(record.scene, game->scene, sizeof record.scene);
    monitor_write(devices->monitor, MONITOR_LOAD, game->frame, &record,
                  sizeof record.figures + strlen(record.scene));
}

static bool core_components_valid(const Game *game)
{
    const World *world = &game->world;
    bool valid =
        world_sizes_valid(world, COMPONENT_CAMERA, sizeof(SceneCamera), sizeof(SceneCamera)) &&
        world_sizes_valid(world, COMPONENT_SCRIPT, sizeof(SceneScript), 0) &&
        world_sizes_valid(world, COMPONENT_AUDIO_SOURCE, sizeof(SoundSource), 0);
    WORLD_EACH (world, COMPONENT_SCRIPT, 0, member) {
        const SceneScript *script = member_record(world, member);
        valid = valid && script->script < world->scripts->scripts.count;
    }
    WORLD_EACH (world, COMPONENT_AUDIO_SOURCE, 0, member) {
        valid = valid && audio_source_is_valid(&game->audio, member_record(world, member));
    }
    return valid;
}

static void finish_load(Game *game)
{
    World *world = &game->world;
    uint64_t size = world_size(world->scene);
    void *tables = size < LIMIT_GAME_MEMORY ? arena_take_high(&game->arena, (size_t)size) : NULL;
    if (tables == NULL) {
        stop_for_file(game, FILE_OBJECTS, "it has too many objects");
        return;
    }
    bool keep = game->load.reload != NULL && game->load.checksum == world->scene->header.checksum;
    if (!keep) {
        world_start(world, tables);
    }
    if (!core_components_valid(game) || !physics_load(game) || !animation_load(game) ||
        !visuals_load(game) || !ui_load(game)) {
        stop_for_file(game, FILE_OBJECTS, "its components make no sense");
        return;
    }
    report_load(game);
    if (keep) {
        game->load.reload(game);
    } else {
        scripts_open(game);
    }
    game->load = (GameLoad){.checksum = world->scene->header.checksum};
    /* The first frame may be built where the last notice is being drawn from. */
    gpu_wait(game->devices->gpu);
    game->state = GAME_PLAYING;
    music_unsuspend(&game->music);
}

static void work(Game *game)
{
    if (game->state == GAME_BOOTING) {
        Progress progress = catalog_step(&game->catalog);
        if (progress == PROGRESS_DONE) {
            finish_boot(game);
        } else if (progress == PROGRESS_FAILED) {
            snprintf(game->message, sizeof game->message,
                     "This disc cannot be played, because %s; build or burn it again",
                     game->catalog.failure);
            stop(game);
        }
    }
    if (game->state == GAME_LOADING) {
        Progress progress = loader_step(&game->loader, &game->world);
        if (progress == PROGRESS_DONE) {
            finish_load(game);
        } else if (progress == PROGRESS_FAILED) {
            stop_for_file(game, game->loader.kind, game->loader.failure);
        }
    }
}

const char *game_load_trouble(Game *game)
{
    static const char *const messages[] = {
        [CD_LID_OPEN] = "The lid is open. Put the disc in and shut it.",
        [CD_WRONG_DISC] = "This is another disc. Put the game's disc back in.",
        [CD_FAILED] = "The disc cannot be read. Clean it and put it back in.",
    };
    CdStatus status = cd_status(game->devices->cd);
    if (status == CD_FAILED && !game->load.trouble_reported) {
        game->load.trouble_reported = true;
        game_report(game, game->state == GAME_PLAYING ? MONITOR_WARNING : MONITOR_FATAL, "%s",
                    messages[status]);
    }
    return messages[status];
}

void game_load_step(Game *game)
{
    work(game);
    if (game->state == GAME_PLAYING) {
        return;
    }
    const char *message = game->state == GAME_STOPPED ? game->message : game_load_trouble(game);
    if (message != NULL) {
        notice_show_message(&game->notice, &game->display, message);
    } else if (game->state == GAME_LOADING) {
        notice_show_loading(&game->notice, &game->display, loader_progress(&game->loader),
                            game->load.steps++);
    } else {
        clock_wait_vblank(game->devices->clock);
    }
    if (game->state == GAME_LOADING) {
        save_update_loading(&game->save);
    }
}
