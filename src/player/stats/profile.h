/* What `trigon run --profile` finds: cycles by stage and by function, and the worst frames. */
#pragma once

#include <jansson.h>

#include "player/stats/frame_stats.h"

typedef struct Profile Profile;

/* With a project's folder, functions are named from its scripts; without, only by file and line. */
Profile *profile_new(const char *project);
void profile_free(Profile *profile);

/* Takes names and samples, and ignores other records. */
void profile_add_record(Profile *profile, const MonitorRecord *record, const void *data);

/* Counts a frame, with the samples that were taken in it. */
void profile_add_frame(Profile *profile, const FrameStats *figures);

/* The "profile" of the stats, which docs/performance.md describes. */
json_t *profile_to_json(const Profile *profile);

/* The same as text for a person, from the whole stats. */
char *profile_report(const json_t *stats);
