/* Lays a game's music out in DATA/X, as format/track.h describes. No sound is copied, or even read,
 * until the disc's sectors are asked for. */
#pragma once

#include "disc/disc.h"
#include "format/track.h"
#include "project/report.h"

typedef struct InterleaveSource {
    const char *path; /* such as "Assets/title.wav", whose stem names the track */
    GBytes *sound;    /* an array of XaSound (format/adpcm.h), never empty */
} InterleaveSource;

/* Fills in one of `tracks` for each source. Returns FALSE after reporting names that clash or are
 * too long, too many tracks, or more music than a disc holds. */
gboolean interleave_plan(const InterleaveSource *sources, guint count, Track *tracks,
                         Report *report);

/* Adds DATA/X, and the files of a plan that succeeded. */
void interleave_add(Disc *disc, const InterleaveSource *sources, const Track *tracks, guint count);
