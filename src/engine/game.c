#include "engine/game.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "device/clock.h"
#include "device/monitor.h"
#include "engine/font.h"
#include "engine/game_load.h"

void game_init(Game *game, const Devices *devices, void *memory)
{
    memset(game, 0, sizeof *game);
    game->devices = devices;
    game->memory = memory;
    game->frame = 1;
    display_init(&game->display, devices, 320, gpu_is_pal(devices->gpu));
    font_upload(devices->gpu);
    game_load_disc(game);
}

void game_report(Game *game, MonitorKind kind, const char *format, ...)
{
    char text[MONITOR_RECORD_MAX / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = strlen(text);
    text[length] = '\n';
    monitor_write(game->devices->monitor, kind, game->frame, text, length + 1);
}

void game_wait(Game *game)
{
    Clock *clock = game->devices->clock;
    uint32_t start = clock_cycles(clock);
    clock_wait_vblank(clock);
    game->waited += clock_cycles(clock) - start;
    music_update(&game->music);
}

static void build_list(Game *game, DrawList *list, const Placement *camera, SceneCamera lens)
{
    View view;
    view_init(&view, camera, lens, game->display.width);
    display_begin(&game->display, list, game->packets[game->display.back],
                  game->settings.packet_buffer, view.buckets, game->world.scene->background);
    /* In a bucket, what is added first is drawn last: the screen's fade goes over the UI. */
    air_draw(game, &view, list);
    ui_draw(game, &view, list);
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
    const Devices *devices = game->devices;
    World *world = &game->world;
    input_update(&game->input, game->frame);
    if (game->scripts.scene_is_new) {
        scripts_start(game);
    }

    game->waited = game->physics_cycles = 0;
    uint32_t start = clock_cycles(devices->clock);
    save_update(&game->save);
    uint32_t scripts_begin = clock_cycles(devices->clock);
    scripts_update(game);
    uint32_t scripts_end = clock_cycles(devices->clock);
    uint32_t scripts_waited = game->waited;
    physics_update(game);
    uint32_t physics_end = clock_cycles(devices->clock);
    animation_update(game);
    air_update(game);
    ui_update(game);
    scripts_end_frame(game);
    audio_update(&game->audio, world, game->frame);
    music_update(&game->music);

    uint32_t render_begin = clock_cycles(devices->clock);
    DrawList list;
    build_list(game, &list, world_camera_placement(world), world_camera_lens(world));
    uint32_t end = clock_cycles(devices->clock);

    report_overflow(game, &list);
    const MonitorFrame figures = {
        .triangles_drawn = list.triangles_drawn,
        .triangles_dropped = list.triangles_dropped,
        .total_cycles = end - start - game->waited,
        .script_cycles = scripts_end - scripts_begin - scripts_waited - game->physics_cycles,
        .physics_cycles = physics_end - scripts_end + game->physics_cycles,
        .render_cycles = end - render_begin,
    };
    monitor_write(devices->monitor, MONITOR_FRAME, game->frame, &figures, sizeof figures);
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

VramRect game_picture(const Game *game)
{
    return display_newest(&game->display);
}

VramRect game_render_view(Game *game, const Placement *camera, SceneCamera lens)
{
    DrawList list;
    build_list(game, &list, camera, lens);
    return display_draw_aside(&game->display, &list);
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
