/* All that is known of one game frame, once it is on the screen. */
#pragma once

#include <stdbool.h>

#include "format/monitor.h"

/* Cycles are 0 in Play Mode. monitor_busy_cycles(&built) and shown.gpu_cycles each have
 * built.budget to fit in, since the CPU and the GPU work at the same time. A frame that the CPU is
 * slow to build is late only once it has used up the time that the GPU had to spare. */
typedef struct FrameStats {
    uint32_t frame;
    MonitorFrame built;
    MonitorShown shown;
} FrameStats;

/* Frames that can be on their way to the screen at once, rounded up to a power of two. */
enum { FRAMES_IN_FLIGHT = 4 };

/* All zeroes to begin with. */
typedef struct FrameStatsGatherer {
    FrameStats frames[FRAMES_IN_FLIGHT];
} FrameStatsGatherer;

/* Returns the figures of the frame that this record completes, or else NULL. */
const FrameStats *frame_stats_gather(FrameStatsGatherer *gatherer, const MonitorRecord *record,
                                     const void *data);
