#include "device/desktop/spu_reverb.h"

#include <stdlib.h>
#include <string.h>

#include "device/spu.h"
#include "format/adpcm.h"

enum {
    PLACE_SAMPLES = 4,
    FILTER_CENTRE = 19,
    /* Rounding keeps a little circling for ever. It has died away when it has stayed below this for
     * longer than any preset's delay. */
    FAINT = 8,
    LONGEST_DELAY = 2 * SPU_RATE,
};

/* The resampling filter's weights at odd distances from its centre, which weighs a half. Those at
 * even distances are zero (psx-spx: Reverb Buffer Resampling). */
static const int16_t filter_weights[] = {10246, -2960, 1332, -616, 266, -103, 35, -10, 2, -1};

void spu_reverb_start(SpuReverb *reverb, Reverb preset, uint16_t volume, int16_t *ram_end)
{
    uint32_t length = reverb_presets[preset].bytes / sizeof(int16_t);
    *reverb = (SpuReverb){reverb_presets[preset].registers, volume, .length = length};
    reverb->area = ram_end - length;
    memset(reverb->area, 0, reverb_presets[preset].bytes);
}

static int32_t filter(const int16_t ring[SPU_REVERB_RING], uint32_t newest)
{
    uint32_t centre = newest - FILTER_CENTRE;
    int32_t sum = ring[centre % SPU_REVERB_RING] * (1 << 14);
    for (uint32_t i = 0; i < sizeof filter_weights / sizeof *filter_weights; i++) {
        sum += filter_weights[i] * (ring[(centre - 2 * i - 1) % SPU_REVERB_RING] +
                                    ring[(centre + 2 * i + 1) % SPU_REVERB_RING]);
    }
    return sum;
}

static int32_t gain(const SpuReverb *reverb, int index, int32_t sample)
{
    return (int16_t)reverb->registers[index] * adpcm_saturate(sample) >> 15;
}

/* The sample `back` before the place that a register names. */
static int16_t *place(const SpuReverb *reverb, int index, uint32_t back)
{
    uint32_t ahead = reverb->registers[index] * (uint32_t)PLACE_SAMPLES + reverb->length - back;
    return &reverb->area[(reverb->cursor + ahead) % reverb->length];
}

static void reflect(const SpuReverb *reverb, int from, int to, int32_t input)
{
    int32_t previous = *place(reverb, to, 1);
    int32_t arriving = input + gain(reverb, REVERB_WALL_GAIN, *place(reverb, from, 0));
    *place(reverb, to, 0) =
        adpcm_saturate(previous + gain(reverb, REVERB_REFLECTION_GAIN, arriving) -
                       gain(reverb, REVERB_REFLECTION_GAIN, previous));
}

static int16_t reverberate(const SpuReverb *reverb, int side, int32_t input)
{
    input = gain(reverb, REVERB_INPUT_GAIN + side, input);
    reflect(reverb, REVERB_SAME_SIDE_FROM + side, REVERB_SAME_SIDE_TO + side, input);
    reflect(reverb, REVERB_OTHER_SIDE_FROM + 1 - side, REVERB_OTHER_SIDE_TO + side, input);

    int32_t output = 0;
    for (int tap = 0; tap < 4; tap++) {
        int comb = (tap < 2 ? REVERB_EARLY_COMBS : REVERB_LATE_COMBS) + tap % 2 * 2 + side;
        output += gain(reverb, REVERB_COMB_GAIN + tap, *place(reverb, comb, 0));
    }
    for (int stage = 0; stage < 2; stage++) {
        int line = REVERB_ALL_PASS + 2 * stage + side;
        uint32_t delay = reverb->registers[REVERB_ALL_PASS_DELAY + stage] * (uint32_t)PLACE_SAMPLES;
        int32_t delayed = *place(reverb, line, delay);
        int16_t stored =
            adpcm_saturate(output - gain(reverb, REVERB_ALL_PASS_GAIN + stage, delayed));
        *place(reverb, line, 0) = stored;
        output = gain(reverb, REVERB_ALL_PASS_GAIN + stage, stored) + delayed;
    }
    return adpcm_saturate(output);
}

static void mix_frame(SpuReverb *reverb, const int32_t wet[2], int32_t mix[2])
{
    uint32_t now = reverb->time++ % SPU_REVERB_RING;
    bool works = now % 2 == 1;
    for (int side = 0; side < 2; side++) {
        reverb->in[side][now] = adpcm_saturate(wet[side]);
        if (works) {
            reverb->out[side][now] = reverberate(reverb, side, filter(reverb->in[side], now) >> 15);
        }
        /* Every other sample of `out` stays zero, so the filter's gain is doubled. */
        int32_t output = adpcm_saturate(filter(reverb->out[side], now) >> 14);
        mix[side] += output * reverb->volume >> 15;
        if (abs(output) > FAINT) {
            reverb->frames_awake = LONGEST_DELAY;
        }
    }
    reverb->cursor = (reverb->cursor + works) % reverb->length;
}

void spu_reverb_mix(SpuReverb *reverb, const int32_t *wet, int32_t *mix, uint32_t frames)
{
    for (uint32_t i = 0; i < frames && reverb->length > 0; i++) {
        if (wet[2 * i] != 0 || wet[2 * i + 1] != 0) {
            reverb->frames_awake = LONGEST_DELAY;
        }
        if (spu_reverb_is_sounding(reverb)) {
            reverb->frames_awake--;
            mix_frame(reverb, &wet[2 * i], &mix[2 * i]);
        }
    }
}
