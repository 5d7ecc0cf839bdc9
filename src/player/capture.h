/* The files that a run leaves behind. */
#pragma once

#include "player/screen.h"
#include "player/stats/stats.h"

/* Each is NULL if that file is not wanted. */
typedef struct CapturePaths {
    char *recording, *screenshot, *audio, *stats;
} CapturePaths;

typedef struct Capture Capture;

/* Fails now, before anything can be lost, if one of the files could not be written. The paths and
 * the stats must outlast the capture. */
Capture *capture_new(const CapturePaths *paths, const Stats *stats, GError **error);
void capture_free(Capture *capture);

void capture_add_sound(Capture *capture, const int16_t *samples, size_t pairs);

/* Writes all the files that it can, and reports the first that failed. */
gboolean capture_finish(Capture *capture, const Screen *screen, const char *recording,
                        GError **error);
