/* A seam clicks for three reasons, and each has its remedy here. Padding to a whole block leaves a
 * gap, so the loop is stretched instead. A resampler rings at the ends of its input, so it is given
 * the loop going round. And the loop's first block is predicted from two places, the lead-in and
 * the loop's own end, so those are made to end alike. */
#include "import/sound/loop.h"

#include <math.h>
#include <string.h>

#include "import/sound/resampler.h"
#include "import/sound/vag.h"

enum {
    SETTLING_SAMPLES = 8192, /* longer than the resampler's filter */
    SEAM_TRIALS = 48,
    SEAM_BLOCKS = 2,   /* coded again in each trial */
    JUDGED_BLOCKS = 8, /* from the first of those on */
};

/* A stretch of less than two cents cannot be heard, and is not worth an odd rate. */
#define UNHEARD_STRETCH 1.00116

typedef struct LoopPlan {
    size_t source_frames; /* of one or more turns of the loop... */
    size_t loop_blocks;   /* ...that become this many blocks */
    size_t intro_samples, lead_in_blocks;
    double stretch;
} LoopPlan;

typedef struct Cycle {
    const float *samples;
    SoundSpan loop;
    size_t position;
} Cycle;

static size_t blocks_for(size_t samples)
{
    return MAX((samples + ADPCM_RUN - 1) / ADPCM_RUN, 1);
}

static LoopPlan plan_turns(SoundSpan loop, double ratio, size_t turns)
{
    LoopPlan plan = {.source_frames = (loop.end - loop.start) * turns};
    double samples = (double)plan.source_frames * ratio;
    plan.loop_blocks = blocks_for((size_t)round(samples));
    plan.stretch = (double)(plan.loop_blocks * ADPCM_RUN) / samples;
    plan.intro_samples = (size_t)round((double)loop.start * ratio * plan.stretch);
    plan.lead_in_blocks = blocks_for(plan.intro_samples);
    return plan;
}

/* The intro is stretched with the loop, so several turns of a short loop can be smaller than one.
 */
static LoopPlan plan_loop(SoundSpan loop, double ratio)
{
    size_t fewest = (size_t)ceil(1 / ((double)(loop.end - loop.start) * ratio));
    LoopPlan best = plan_turns(loop, ratio, fewest);
    for (size_t times = 2; times <= ADPCM_RUN; times++) {
        LoopPlan plan = plan_turns(loop, ratio, fewest * times);
        if (plan.lead_in_blocks + plan.loop_blocks <= best.lead_in_blocks + best.loop_blocks) {
            best = plan;
        }
    }
    return best;
}

static size_t go_round(void *user, const float **samples, size_t wanted)
{
    Cycle *cycle = user;
    if (cycle->position == cycle->loop.end) {
        cycle->position = cycle->loop.start;
    }
    size_t count = MIN(wanted, cycle->loop.end - cycle->position);
    *samples = &cycle->samples[cycle->position];
    cycle->position += count;
    return count;
}

static void render_loop(Cycle cycle, const LoopPlan *plan, int16_t *samples)
{
    size_t count = plan->loop_blocks * ADPCM_RUN;
    cycle.position = cycle.loop.start;
    g_autoptr(Resampler) resampler =
        resampler_new((double)plan->source_frames, (double)count, 1, go_round, &cycle);
    for (size_t settled = 0; settled < SETTLING_SAMPLES; settled += count) {
        resampler_read(resampler, samples, count);
    }
    resampler_read(resampler, samples, count);
}

/* Writes the samples before `end`, whose last block fades into a copy of the loop's last. */
static void render_lead_in(Cycle cycle, const LoopPlan *plan, int16_t *end)
{
    if (plan->intro_samples > 0) {
        g_autoptr(Resampler) resampler = resampler_new(
            (double)cycle.loop.start, (double)plan->intro_samples, 1, go_round, &cycle);
        resampler_read(resampler, end - plan->intro_samples, plan->intro_samples);
    }
    int16_t *last = end - ADPCM_RUN;
    const int16_t *model = last + plan->loop_blocks * ADPCM_RUN;
    for (int i = 0; i < ADPCM_RUN; i++) {
        int share = MIN(i + 1, ADPCM_RUN - 1); /* the two that predict are the model's own */
        last[i] = (int16_t)(last[i] + (model[i] - last[i]) * share / (ADPCM_RUN - 1));
    }
}

/* The squared error of playing a loop of `count` blocks from block `first`, across the seam. */
static double seam_error(const int16_t *samples, const AdpcmBlock *blocks, size_t count,
                         size_t first, AdpcmHistory history)
{
    double error = 0;
    size_t block = first;
    for (int step = 0; step < JUDGED_BLOCKS; step++) {
        int16_t decoded[ADPCM_RUN];
        adpcm_decode_block(&blocks[block], &history, decoded);
        for (size_t i = 0; i < ADPCM_RUN; i++) {
            double miss = decoded[i] - samples[block * ADPCM_RUN + i];
            error += miss * miss;
        }
        block = block + 1 < count ? block + 1 : 0;
    }
    return error;
}

/* The least difference between the two histories rings through the first blocks. So the last blocks
 * are coded many times, from samples shaken by a little of their step, and the best try stays. */
static void encode_loop(const int16_t *samples, size_t count, AdpcmHistory history,
                        AdpcmBlock *blocks)
{
    size_t tail = MIN(count, SEAM_BLOCKS), first = count - tail;
    vag_encode(samples, first, &history, blocks);

    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    AdpcmBlock best[SEAM_BLOCKS];
    double least = INFINITY;
    int32_t shake = 0;
    for (int trial = 0; trial < SEAM_TRIALS; trial++) {
        int16_t shaken[SEAM_BLOCKS * ADPCM_RUN];
        for (size_t i = 0; i < tail * ADPCM_RUN; i++) {
            shaken[i] = adpcm_saturate(samples[first * ADPCM_RUN + i] +
                                       g_rand_int_range(random, -shake, shake + 1));
        }
        AdpcmHistory after = history;
        vag_encode(shaken, tail, &after, &blocks[first]);
        double error = seam_error(samples, blocks, count, first, history);
        if (error < least) {
            least = error;
            memcpy(best, &blocks[first], tail * sizeof *best);
        }
        shake = 1 + (1024 >> (best[tail - 1].coding & 15));
    }
    memcpy(&blocks[first], best, tail * sizeof *best);
}

GBytes *loop_encode(const float *samples, int samples_rate, SoundSpan loop, int rate)
{
    LoopPlan plan = plan_loop(loop, (double)rate / samples_rate);
    size_t count = plan.lead_in_blocks + plan.loop_blocks;
    g_autofree int16_t *rendered = g_new0(int16_t, count * ADPCM_RUN);
    int16_t *loop_samples = &rendered[plan.lead_in_blocks * ADPCM_RUN];
    Cycle cycle = {samples, loop, 0};
    render_loop(cycle, &plan, loop_samples);
    render_lead_in(cycle, &plan, loop_samples);

    g_autofree AdpcmBlock *blocks = g_new(AdpcmBlock, count);
    AdpcmHistory history = {0};
    vag_encode(rendered, plan.lead_in_blocks, &history, blocks);
    encode_loop(loop_samples, plan.loop_blocks, history, &blocks[plan.lead_in_blocks]);
    blocks[plan.lead_in_blocks].flags = ADPCM_LOOP_START;
    blocks[count - 1].flags |= ADPCM_END | ADPCM_REPEAT;

    double played = plan.stretch < UNHEARD_STRETCH ? rate : round(rate * plan.stretch);
    return vag_write((Vag){(uint32_t)played, blocks, count});
}
