#include "format/monitor.h"

const char *const monitor_stage_names[STAGE_COUNT] = {
    [STAGE_SCRIPT] = "script",       [STAGE_COLLECTOR] = "collector", [STAGE_PHYSICS] = "physics",
    [STAGE_ANIMATION] = "animation", [STAGE_EFFECTS] = "effects",     [STAGE_UI] = "ui",
    [STAGE_AUDIO] = "audio",         [STAGE_SAVE] = "save",           [STAGE_RENDER] = "render",
};

uint32_t monitor_busy_cycles(const MonitorFrame *frame)
{
    uint32_t sum = 0;
    for (MonitorStage stage = 0; stage < STAGE_COUNT; stage++) {
        sum += frame->cycles[stage];
    }
    return sum;
}
