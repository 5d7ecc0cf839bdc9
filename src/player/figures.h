/* All that is known of one game frame, once it is on the screen. */
#pragma once

#include <stdbool.h>

#include "format/monitor.h"

/* Cycles are 0 in Play Mode. monitor_busy_cycles(&built) and shown.gpu_cycles each have
 * built.budget to fit in, since the CPU and the GPU work at the same time. A frame that the CPU is
 * slow to build is late only once it has used up the time that the GPU had to spare. */
typedef struct FrameFigures {
    uint32_t frame;
    MonitorFrame built;
    MonitorShown shown;
} FrameFigures;

/* Frames that can be on their way to the screen at once, rounded up to a power of two. */
enum { FIGURES_IN_FLIGHT = 4 };

/* All zeroes to begin with. */
typedef struct FigureGatherer {
    FrameFigures frames[FIGURES_IN_FLIGHT];
} FigureGatherer;

/* Returns the figures of the frame that this record completes, or else NULL. */
const FrameFigures *figures_gather(FigureGatherer *gatherer, const MonitorRecord *record,
                                   const void *data);
