/* One of the SPU's voices, with the one envelope that the console's driver gives them all. */
#pragma once

#include <stdbool.h>

#include "device/spu.h"
#include "format/adpcm.h"

enum { SPU_VOICE_TAPS = 4 };

/* All zeros is a silent voice. Addresses count AdpcmBlocks. */
typedef struct SpuVoice {
    uint32_t start, repeat;
    SpuTone tone;

    uint32_t address; /* of the block in `samples` */
    uint8_t flags;
    AdpcmHistory history;
    int16_t samples[SPU_VOICE_TAPS - 1 + ADPCM_RUN]; /* after the end of the block before */
    uint32_t position;                               /* in the block, in 1/4096 sample */
    int32_t level, level_step;
} SpuVoice;

void spu_voice_key_on(SpuVoice *voice, const AdpcmBlock *ram);
void spu_voice_key_off(SpuVoice *voice);
void spu_voice_mute(SpuVoice *voice);

static inline bool spu_voice_is_sounding(const SpuVoice *voice)
{
    return voice->level > 0 || voice->level_step > 0;
}

/* Adds the voice's next `frames` to `mix`, left and right in turn. */
void spu_voice_mix(SpuVoice *voice, const AdpcmBlock *ram, int32_t *mix, uint32_t frames);
