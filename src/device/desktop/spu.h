/* The sound processor in software. Time passes for it only in spu_mix. Use it from one thread. */
#pragma once

#include <glib.h>

#include "device/spu.h"
#include "format/adpcm.h"

/* Starts as spu_init leaves the console's. */
Spu *spu_new(void);
void spu_free(Spu *spu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spu, spu_free)

/* Plays the next `frames` at SPU_RATE, and writes left and right in turn. */
void spu_mix(Spu *spu, int16_t *samples, size_t frames);

/* Takes a sector of music from the drive, to be heard after those before it. When none is waiting,
 * it starts 23 ms later, so a drive that delivers once a vertical blank leaves no gaps. */
void spu_feed_xa(Spu *spu, const XaSound *sound);

/* Drops the music that is waiting, and starts the decoder afresh. */
void spu_stop_xa(Spu *spu);
