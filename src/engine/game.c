#include "engine/game.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "device/clock.h"
#include "device/monitor.h"
#include "engine/font.h"
#include "engine/game_load.h"
#include "engine/physics/camera.h"

void game_init(Game *game, const Devices *devices, void *memory)
{
    memset(game, 0, sizeof *game);
    game->devices = devices;
    game->memory = memory;
    game->frame = 1;
    profiler_init(game);
    display_init(&game->display, devices, 320, gpu_is_pal(devices->gpu));
    font_upload(devices->gpu);
    game->notice.loading = &game->settings.loading;
    game_load_disc(game);
}

void game_report(Game *game, MonitorKind kind, const char *format, ...)
{
    char text[2 * MONITOR_RECORD_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = strlen(text);
    text[length] = '\n';
    monitor_write(game->devices->monitor, kind, game->frame, text, length + 1);
}

int32_t game_vblank_rate(const Game *game)
{
    return game->settings.pal ? 50 : 60;
}

int32_t game_frame_length(const Game *game, int32_t rate)
{
    return (int32_t)game->settings.frame_vblanks * rate / game_vblank_rate(game);
}

void game_wait(Game *game)
{
    MonitorStage stage = profiler_enter(game, STAGE_UNCOUNTED);
    clock_wait_vblank(game->devices->clock);
    profiler_enter(game, stage);
    music_update(&game->music);
}

static void build_list(Game *game, DrawList *list, const Placement *camera, SceneCamera lens)
{
    View view;
    view_init(&view, camera, lens, game->display.width);
    display_begin(&game->display, list, game->packets[game->display.back],
                  game->settings.packet_buffer, view.buckets, game->world.scene->background);
    /* In a bucket, what is added first is drawn last: the screen's fade goes over the UI. */
    const char *trouble = game_load_trouble(game);
    if (trouble != NULL) {
        notice_draw_banner(&game->display, list, trouble);
    }
    profiler_draw(game, list);
    visuals_draw(game, &view, list);
    ui_draw(game, list);
}

static void report_overflow(Game *game, const DrawList *list)
{
    if (list->triangles_dropped > 0 && !game->overflow_reported) {
        game->overflow_reported = true;
        game_report(game, MONITOR_ERROR,
                    "project.json: frame %u of the scene \"%s\" overflows its %u bytes of packets, "
                    "and %u triangles are not drawn; show less at once, or raise budgets.packets",
                    (unsigned)game->frame, game->scene, (unsigned)game->settings.packet_buffer,
                    (unsigned)list->triangles_dropped);
    }
}

static void play_frame(Game *game)
{
    World *world = &game->world;
    profiler_begin_frame(game);
    input_update(&game->input, game->frame);
    if (game->scripts.scene_is_new) {
        scripts_start(game);
        physics_start(game);
    }

    profiler_enter(game, STAGE_SAVE);
    save_update(&game->save);
    profiler_enter(game, STAGE_SCRIPT);
    scripts_update(game);
    profiler_enter(game, STAGE_PHYSICS);
    physics_update(game);
    profiler_enter(game, STAGE_ANIMATION);
    animation_update(game);
    profiler_enter(game, STAGE_EFFECTS);
    visuals_update(game);
    profiler_enter(game, STAGE_UI);
    ui_update(game);
    profiler_enter(game, STAGE_COLLECTOR);
    scripts_end_frame(game);
    profiler_enter(game, STAGE_AUDIO);
    audio_update(&game->audio, world, game->frame);
    music_update(&game->music);

    profiler_enter(game, STAGE_RENDER);
    DrawList list;
    Placement shaken;
    build_list(game, &list, camera_view(game, &shaken), world_camera_lens(world));
    report_overflow(game, &list);
    profiler_end_frame(game, &list);
    display_submit(&game->display, &list, game->settings.frame_vblanks, game->frame++);
}

void game_step(Game *game)
{
    if (game->state == GAME_PLAYING && game->next_scene >= 0) {
        persistent_store(game);
        game_load_scene(game, (uint32_t)game->next_scene);
    }
    if (game->state != GAME_PLAYING) {
        game_load_step(game);
    }
    if (game->state == GAME_PLAYING) {
        play_frame(game);
    }
}

void game_reload(Game *game)
{
    bool playing = game->state == GAME_PLAYING;
    if (playing) {
        persistent_store(game);
        music_suspend(&game->music);
    }
    game->load.reload = playing && game->next_scene < 0 ? scripts_reload : NULL;
    if (playing && game->next_scene >= 0) {
        memcpy(game->scene, game->catalog.manifest.scenes[game->next_scene].name,
               sizeof game->scene);
    }
    game_load_disc(game);
}
