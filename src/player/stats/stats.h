/* Adds up a run's figures from the game's records. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "player/stats/profile.h"

typedef struct Stats Stats;

/* Cycles and loads mean something only on a console, so they are kept only if `timed`. Takes over
 * `profile`, which may be NULL. */
Stats *stats_new(bool timed, Profile *profile);
void stats_free(Stats *stats);

/* Ignores the records that hold no figures. Returns those of a frame that this one completes, until
 * the next call; or else NULL. */
const FrameStats *stats_add(Stats *stats, const MonitorRecord *record, const void *data);

gboolean stats_save(const Stats *stats, const char *path, GError **error);

/* The text of the profile, or NULL if there is none. */
char *stats_report(const Stats *stats);
