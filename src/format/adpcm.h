/* The console's 4-bit sound compression, in its two packings: the SPU's blocks and the drive's XA
 * sectors (psx-spx: SPU ADPCM Samples; CDROM XA Audio ADPCM Compression).
 *
 * Decoders disagree on how the prediction is rounded. This is the rule of Beetle and PCSX-ReARMed,
 * which the encoder aims at and Play Mode follows. */
#pragma once

#include <stdint.h>

enum {
    ADPCM_RUN = 28, /* samples that share a filter and a shift */
    ADPCM_SPU_FILTERS = 5,
    ADPCM_XA_FILTERS = 4,
    ADPCM_MAX_SHIFT = 12,

    XA_RATE = 37800,
    XA_SECTOR_GROUPS = 18,
    XA_GROUP_RUNS = 8, /* left and right in turn */
    XA_SECTOR_FRAMES = XA_SECTOR_GROUPS * XA_GROUP_RUNS / 2 * ADPCM_RUN,
};

/* AdpcmBlock.flags */
enum {
    ADPCM_END = 1,        /* after this block, go to the voice's repeat address... */
    ADPCM_REPEAT = 2,     /* ...and go on sounding, where ADPCM_END alone mutes the voice */
    ADPCM_LOOP_START = 4, /* this block becomes the repeat address */
};

typedef struct AdpcmBlock {
    uint8_t coding; /* the filter in the high four bits, the shift in the low */
    uint8_t flags;
    uint8_t codes[ADPCM_RUN / 2]; /* the earlier of each pair in the low four bits */
} AdpcmBlock;
_Static_assert(sizeof(AdpcmBlock) == 16, "sound RAM layout");

typedef struct XaGroup {
    uint8_t coding[16];                          /* of runs 0-3, 0-3, 4-7 and 4-7 */
    uint8_t codes[ADPCM_RUN][XA_GROUP_RUNS / 2]; /* left in the low four bits */
} XaGroup;

/* The sound in one 37.8 kHz stereo sector. On a disc, 20 zero bytes follow it. */
typedef struct XaSound {
    XaGroup groups[XA_SECTOR_GROUPS];
} XaSound;
_Static_assert(sizeof(XaSound) == 2304, "disc layout");

/* The last two samples, from which the next is predicted. Zero at the start of a sound. */
typedef struct AdpcmHistory {
    int16_t last, before;
} AdpcmHistory;

/* Their weights, in 64ths. */
typedef struct AdpcmFilter {
    int16_t last, before;
} AdpcmFilter;
extern const AdpcmFilter adpcm_filters[ADPCM_SPU_FILTERS];

static inline int16_t adpcm_saturate(int32_t sample)
{
    return (int16_t)(sample < INT16_MIN ? INT16_MIN : sample > INT16_MAX ? INT16_MAX : sample);
}

static inline int32_t adpcm_predict(AdpcmFilter filter, AdpcmHistory history)
{
    return (history.last * filter.last >> 6) + (history.before * filter.before >> 6);
}

void adpcm_decode_block(const AdpcmBlock *block, AdpcmHistory *history, int16_t samples[ADPCM_RUN]);

/* Writes left and right in turn. */
void adpcm_decode_xa(const XaSound *sound, AdpcmHistory history[2],
                     int16_t samples[2 * XA_SECTOR_FRAMES]);
