/* The drive in software. Reads and seeks take no time, and a stream moves only in cd_advance. */
#pragma once

#include <glib.h>

#include "device/cd.h"
#include "format/sector.h"

/* Makes a sector of the disc, whose EDC and ECC do not matter. Returns false if there is none. */
typedef bool CdSource(void *user, uint32_t number, Sector *sector);

/* Streams are played through `spu`. */
Cd *cd_new(CdSource *source, void *user, Spu *spu);
void cd_free(Cd *cd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cd, cd_free)

/* Says that the source now gives another disc. Suspend the music first, and look again for where
 * files lie. */
void cd_swap(Cd *cd);

/* Turns the disc for as long as the SPU takes to play `frames`. Call it with each spu_mix. */
void cd_advance(Cd *cd, size_t frames);
