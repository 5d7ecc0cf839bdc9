/* Finds the ADPCM codes that decode closest to some samples. */
#pragma once

#include <stddef.h>

#include "format/adpcm.h"

enum { ENCODER_MAX_RUNS = XA_SECTOR_FRAMES / ADPCM_RUN };

typedef struct EncodedRun {
    uint8_t coding; /* as in AdpcmBlock */
    uint8_t codes[ADPCM_RUN];
} EncodedRun;

/* Codes `count` runs with the first `filters` filters, and moves `history` on as a decoder will. */
void encoder_search(const int16_t *samples, size_t count, int filters, AdpcmHistory *history,
                    EncodedRun *runs);
