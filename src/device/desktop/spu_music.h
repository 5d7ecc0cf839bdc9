/* The way from the drive's XA decoder to the SPU's mixer. */
#pragma once

#include <stdbool.h>

#include "format/adpcm.h"

enum {
    SPU_MUSIC_TAPS = 29,
    SPU_MUSIC_QUEUE = 16384, /* frames; what a drive delivers beyond these is lost */
};

typedef struct SpuMusic {
    uint16_t volume;
    AdpcmHistory history[2];
    int16_t recent[2 * SPU_MUSIC_TAPS]; /* the last frames at XA_RATE */
    int16_t queue[SPU_MUSIC_QUEUE][2];
    uint32_t written, read;
} SpuMusic;

void spu_music_feed(SpuMusic *music, const XaSound *sound);
void spu_music_stop(SpuMusic *music);

static inline bool spu_music_is_sounding(const SpuMusic *music)
{
    return music->read != music->written;
}

/* Adds the next `frames` to `mix`, left and right in turn. */
void spu_music_mix(SpuMusic *music, int32_t *mix, uint32_t frames);
