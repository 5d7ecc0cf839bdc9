/* Where each frame's cycles go. The stages are always timed, and reported with the frame. On
 * request there is also an overlay, and a stream of samples that name the running Lua function. */
#pragma once

#include "engine/display.h"
#include "format/monitor.h"

typedef struct Game Game;

enum { PROFILER_HISTORY = 64 };

/* One frame's share of its time, as heights in the overlay's graph. */
typedef struct ProfilerLoad {
    uint8_t cpu, gpu;
} ProfilerLoad;

typedef struct Profiler {
    MonitorStage stage;
    uint32_t stage_start;
    uint32_t cycles[STAGE_COUNT + 1]; /* of this frame so far; the last is STAGE_UNCOUNTED's */
    MonitorFrame last;
    uint32_t wishes; /* the host's, when they were last looked at */
    bool shown;
    bool library_named;
    ProfilerLoad history[PROFILER_HISTORY]; /* by frame, while the overlay is shown */
} Profiler;

void profiler_init(Game *game);

/* Charges the time from now on to `stage`. Returns the stage that was running, to go back to. */
MonitorStage profiler_enter(Game *game, MonitorStage stage);

/* The first takes up the host's wishes; the second reports the frame whose list this is. */
void profiler_begin_frame(Game *game);
void profiler_end_frame(Game *game, const DrawList *list);

/* Draws the overlay if it is shown, over all that is added to the list later. */
void profiler_draw(Game *game, DrawList *list);

/* Whether the host wants samples, and so the names of what they point at. */
bool profiler_is_sampling(const Game *game);

/* Tells the host what to call a MonitorSample's `script` or `callee`. `table` may be NULL. */
void profiler_name(Game *game, const void *address, const char *table, const char *name);
