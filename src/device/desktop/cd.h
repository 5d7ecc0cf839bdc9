/* The drive in software. Reads finish at once, and a stream moves on as its sound is taken. */
#pragma once

#include <stddef.h>

#include "device/cd.h"
#include "format/sector.h"

/* Makes a sector of the disc, whose EDC and ECC do not matter. Returns false if there is none. */
typedef bool CdSource(void *user, uint32_t number, Sector *sector);

Cd *cd_new(CdSource *source, void *user);
void cd_free(Cd *cd);

/* Changes the disc, and stops the stream. Whoever knows where files lie must look again. */
void cd_swap(Cd *cd, CdSource *source, void *user);

/* The SPU's CD input. The SPU calls this each time that it has played a sector's worth (2,016
 * samples at 37.8 kHz), heard or not. Returns SECTOR_SOUND_SIZE bytes of stereo XA-ADPCM that last
 * until the next call, or NULL while nothing plays. `after_seek` says to clear the decoder. */
const uint8_t *cd_take_sound(Cd *cd, bool *after_seek);
