#include "engine/profiler.h"

#include <stdio.h>
#include <string.h>

#include "device/clock.h"
#include "device/monitor.h"
#include "engine/game.h"
#include "vm/sample.h"

void profiler_init(Game *game)
{
    game->profiler.stage = STAGE_UNCOUNTED;
}

MonitorStage profiler_enter(Game *game, MonitorStage stage)
{
    Profiler *profiler = &game->profiler;
    uint32_t now = clock_own_cycles(game->devices->clock);
    MonitorStage before = profiler->stage;
    profiler->cycles[before] += now - profiler->stage_start;
    profiler->stage_start = now;
    profiler->stage = stage;
    return before;
}

static void take_sample(void *user, uint32_t address)
{
    Game *game = user;
    if (game->profiler.stage == STAGE_UNCOUNTED) {
        return;
    }
    VmSample running = vm_sample(game->scripts.lua);
    const MonitorSample sample = {
        .address = address,
        .script = (uint32_t)(uintptr_t)running.script,
        .callee = (uint32_t)(uintptr_t)running.callee,
        .line = (uint16_t)running.line,
        .stage = (uint8_t)game->profiler.stage,
        .frame = (uint8_t)game->frame,
    };
    monitor_sample(game->devices->monitor, &sample);
}

void profiler_begin_frame(Game *game)
{
    Profiler *profiler = &game->profiler;
    uint32_t wishes = monitor_wishes(game->devices->monitor);
    uint32_t changed = wishes ^ profiler->wishes;
    profiler->wishes = wishes;
    profiler->shown ^= (changed & MONITOR_WISH_OVERLAY) != 0;
    if (changed & wishes & MONITOR_WISH_SAMPLES) {
        clock_start_sampling(game->devices->clock, MONITOR_SAMPLE_CYCLES, take_sample, game);
    }
    memset(profiler->cycles, 0, sizeof profiler->cycles);
}

void profiler_end_frame(Game *game, const DrawList *list)
{
    Profiler *profiler = &game->profiler;
    MonitorFrame *frame = &profiler->last;
    profiler_enter(game, STAGE_UNCOUNTED);
    frame->triangles_drawn = list->triangles_drawn;
    frame->triangles_dropped = list->triangles_dropped;
    frame->budget = game->settings.frame_vblanks * clock_cycles_per_vblank(game->settings.pal);
    frame->lua_heap = (uint32_t)vm_heap_used(game->scripts.lua);
    memcpy(frame->cycles, profiler->cycles, sizeof frame->cycles);
    monitor_write(game->devices->monitor, MONITOR_FRAME, game->frame, frame, sizeof *frame);
}

bool profiler_is_sampling(const Game *game)
{
    return monitor_wishes(game->devices->monitor) & MONITOR_WISH_SAMPLES;
}

void profiler_name(Game *game, const void *address, const char *table, const char *name)
{
    struct {
        uint32_t address;
        char text[LUA_IDSIZE];
    } record;
    record.address = (uint32_t)(uintptr_t)address;
    (void)snprintf(record.text, sizeof record.text, "%s%s%s", table != NULL ? table : "",
                   table != NULL ? "." : "", name);
    monitor_write(game->devices->monitor, MONITOR_NAME, game->frame, &record,
                  sizeof record.address + strlen(record.text));
}
