#include "device/desktop/spu_music.h"

#include <string.h>

enum { FRAMES_IN = 6, FRAMES_OUT = 7, LEAD_FRAMES = 1024 };

/* The drive's own weights, newest sample first, for each of the seven frames that it makes of six
 * (psx-spx: 25-point Zigzag Interpolation). */
static const int16_t weights[FRAMES_OUT][SPU_MUSIC_TAPS] = {
    {0,    0,     0,     0,    0,     -2,  10,   -34, 65, -84, 52, 9,  -266, 1024, -2680,
     9036, 26516, -6016, 3021, -1571, 848, -365, 107, 10, -16, 17, -8, 3,    -1},
    {0,     0,     0,    -2,    0,   3,    -19, 60,  -75, 162, -227, 306, -67, -615, 3229,
     29883, -4532, 2488, -1471, 882, -424, 166, -27, 5,   6,   -8,   3,   -1,  0},
    {0,     0,    -1,   3,   -2,   -5,  31,  -74, 179, -402, 689, -926, 1272, -1446, 31033,
     -1446, 1272, -926, 689, -402, 179, -74, 31,  -5,  -2,   3,   -1,   0,    0},
    {0,    -1,  3,   -8,   6,   5,   -27, 166, -424, 882, -1471, 2488, -4532, 29883, 3229,
     -615, -67, 306, -227, 162, -75, 60,  -19, 3,    0,   -2,    0,    0,     0},
    {-1,   3,    -8, 17, -16, 10, 107, -365, 848, -1571, 3021, -6016, 26516, 9036, -2680,
     1024, -266, 9,  52, -84, 65, -34, 10,   -1,  0,     1,    0,     0,     0},
    {2,    -8,  16,  -35, 43, 26,  -235, 635, -1352, 2810, -5882, 21472, 15367, -4681, 2062,
     -839, 347, -68, -23, 70, -35, 17,   -5,  0,     0,    0,     0,     0,     0},
    {-5,  17,   -35, 70, -23, -68, 347, -839, 2062, -4681, 15367, 21472, -5882, 2810, -1352,
     635, -235, 26,  43, -35, 16,  -8,  2,    0,    0,     0,     0,     0,     0},
};

static void enqueue(SpuMusic *music, int32_t left, int32_t right)
{
    if (music->written - music->read < SPU_MUSIC_QUEUE) {
        int16_t *frame = music->queue[music->written++ % SPU_MUSIC_QUEUE];
        frame[0] = adpcm_saturate(left);
        frame[1] = adpcm_saturate(right);
    }
}

static void enqueue_filtered(SpuMusic *music, const int16_t *newest, const int16_t *phase)
{
    int32_t left = 0, right = 0;
    for (int i = 0; i < SPU_MUSIC_TAPS; i++) {
        left += newest[-2 * i] * phase[i];
        right += newest[1 - 2 * i] * phase[i];
    }
    enqueue(music, left >> 15, right >> 15);
}

void spu_music_feed(SpuMusic *music, const XaSound *sound)
{
    if (!spu_music_is_sounding(music)) {
        memset(music->recent, 0, sizeof music->recent);
        for (int i = 0; i < LEAD_FRAMES; i++) {
            enqueue(music, 0, 0);
        }
    }
    int16_t samples[2 * (SPU_MUSIC_TAPS + XA_SECTOR_FRAMES)];
    int16_t *decoded = &samples[2 * SPU_MUSIC_TAPS];
    memcpy(samples, music->recent, sizeof music->recent);
    adpcm_decode_xa(sound, music->history, decoded);
    memcpy(music->recent, &samples[2 * XA_SECTOR_FRAMES], sizeof music->recent);
    for (int frame = FRAMES_IN - 1; frame < XA_SECTOR_FRAMES; frame += FRAMES_IN) {
        for (int phase = 0; phase < FRAMES_OUT; phase++) {
            enqueue_filtered(music, &decoded[2 * frame], weights[phase]);
        }
    }
}

void spu_music_stop(SpuMusic *music)
{
    music->read = music->written;
    memset(music->history, 0, sizeof music->history);
}

void spu_music_mix(SpuMusic *music, int32_t *mix, uint32_t frames)
{
    for (uint32_t i = 0; i < frames && spu_music_is_sounding(music); i++) {
        const int16_t *frame = music->queue[music->read++ % SPU_MUSIC_QUEUE];
        mix[2 * i] += frame[0] * music->volume >> 15;
        mix[2 * i + 1] += frame[1] * music->volume >> 15;
    }
}
