/* Adds up a run's figures from the game's records. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "format/monitor.h"

typedef struct Stats Stats;

Stats *stats_new(void);
void stats_free(Stats *stats);

/* Ignores the records that hold no figures. */
void stats_add(Stats *stats, const MonitorRecord *record, const void *data);

/* Cycles and loads mean something only on a console, so they are written only if `timed`. */
gboolean stats_save(const Stats *stats, bool timed, const char *path, GError **error);
