#include "format/adpcm.h"

const AdpcmFilter adpcm_filters[ADPCM_SPU_FILTERS] = {
    {0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60},
};

/* Decodes the low four bits of `code`. Reserved shifts act as 9, and reserved filters as none. */
static int16_t decode_sample(uint32_t coding, uint32_t code, AdpcmHistory *history)
{
    uint32_t filter = coding >> 4 < ADPCM_SPU_FILTERS ? coding >> 4 : 0;
    uint32_t shift = (coding & 15) <= ADPCM_MAX_SHIFT ? coding & 15 : 9;
    int32_t residual = ((int32_t)((code & 15) ^ 8) - 8) * (4096 >> shift);
    int16_t sample = adpcm_saturate(adpcm_predict(adpcm_filters[filter], *history) + residual);
    *history = (AdpcmHistory){sample, history->last};
    return sample;
}

void adpcm_decode_block(const AdpcmBlock *block, AdpcmHistory *history, int16_t samples[ADPCM_RUN])
{
    for (int i = 0; i < ADPCM_RUN; i++) {
        samples[i] =
            decode_sample(block->coding, (uint32_t)block->codes[i / 2] >> (i % 2 * 4), history);
    }
}

void adpcm_decode_xa(const XaSound *sound, AdpcmHistory history[2],
                     int16_t samples[2 * XA_SECTOR_FRAMES])
{
    for (int pair = 0; pair < XA_SECTOR_FRAMES / ADPCM_RUN; pair++) {
        const XaGroup *group = &sound->groups[pair / 4];
        const uint8_t *coding = &group->coding[4 + pair % 4 * 2];
        for (int i = 0; i < ADPCM_RUN; i++) {
            uint32_t codes = group->codes[i][pair % 4];
            *samples++ = decode_sample(coding[0] & 0x3FU, codes, &history[0]);
            *samples++ = decode_sample(coding[1] & 0x3FU, codes >> 4, &history[1]);
        }
    }
}
