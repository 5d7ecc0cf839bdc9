#include "player/stats/frame_stats.h"

#include <glib.h>
#include <string.h>

const FrameStats *frame_stats_gather(FrameStatsGatherer *gatherer, const MonitorRecord *record,
                                     const void *data)
{
    FrameStats *figures = &gatherer->frames[record->frame % FRAMES_IN_FLIGHT];
    if (record->kind == MONITOR_FRAME) {
        *figures = (FrameStats){.frame = record->frame};
        memcpy(&figures->built, data, MIN(record->size, sizeof figures->built));
    } else if (record->kind == MONITOR_SHOWN && figures->frame == record->frame) {
        memcpy(&figures->shown, data, MIN(record->size, sizeof figures->shown));
        return figures;
    }
    return NULL;
}
