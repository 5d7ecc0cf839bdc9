/* The SPU's reverb, which runs at half its rate (psx-spx: SPU Reverb Formula). */
#pragma once

#include <stdbool.h>

#include "format/reverb.h"

enum { SPU_REVERB_RING = 64 };

/* All zeros is no reverb. */
typedef struct SpuReverb {
    const uint16_t *registers;
    uint16_t volume;
    int16_t *area;
    uint32_t length, cursor; /* in samples of the area */
    /* For each side, the newest samples on their way to half the rate, and back. */
    int16_t in[2][SPU_REVERB_RING], out[2][SPU_REVERB_RING];
    uint32_t time;
    uint32_t frames_awake; /* it rests once it has died away */
} SpuReverb;

/* Takes the preset's work area from just below `ram_end`. */
void spu_reverb_start(SpuReverb *reverb, Reverb preset, uint16_t volume, int16_t *ram_end);

static inline bool spu_reverb_is_sounding(const SpuReverb *reverb)
{
    return reverb->frames_awake > 0;
}

/* Adds the reverb of `wet` to `mix`. Both hold left and right in turn. */
void spu_reverb_mix(SpuReverb *reverb, const int32_t *wet, int32_t *mix, uint32_t frames);
