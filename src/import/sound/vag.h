/* The .vag file: a header, and then the AdpcmBlocks of one channel (psx-spx: VAG audio samples).
 *
 * Ours are of two shapes, each one block longer than its samples need:
 *
 *     played once:  sound... | silence (ADPCM_LOOP_START, ADPCM_END)
 *     looped:       lead-in... | (ADPCM_LOOP_START) loop... (ADPCM_END, ADPCM_REPEAT) */
#pragma once

#include <glib.h>

#include "format/adpcm.h"

typedef struct Vag {
    uint32_t rate; /* in hertz */
    const AdpcmBlock *blocks;
    size_t count;
} Vag;

GBytes *vag_write(Vag vag);

/* Points into a file that vag_write made. */
Vag vag_read(GBytes *file);

/* Codes `count` runs of samples as blocks with no flags. */
void vag_encode(const int16_t *samples, size_t count, AdpcmHistory *history, AdpcmBlock *blocks);
