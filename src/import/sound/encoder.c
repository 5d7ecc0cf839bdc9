/* Each code changes the predictions after it, so the nearest code is often not the best. The search
 * has two rounds: every likely filter and shift is tried with the nearest codes, and the best few
 * go on to a beam search that rounds each sample both down and up. The beam carries on from one run
 * into the next, so a run's coding is settled by how well the later ones turn out.
 *
 * Four codings are tried at once, in the lanes of a vector. The lanes are floats because every
 * desktop CPU multiplies those four at a time. Samples and predictions are whole numbers well below
 * 2^24, so the arithmetic is the decoder's exactly. */
#include "import/sound/encoder.h"

#include <math.h>
#include <stdlib.h>

#include <glib.h>

enum {
    LANES = 4,
    BEAM = 4,
    SHIFTS_TRIED = 3,
    MAX_GROUPS = (ADPCM_SPU_FILTERS * SHIFTS_TRIED + LANES - 1) / LANES,
    LOWEST_CODE = -8,
    HIGHEST_CODE = 7,
};

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef uint32_t Bits __attribute__((vector_size(LANES * sizeof(uint32_t))));

/* A filter, and a step of 1 << scale. */
typedef struct Coding {
    int filter, scale;
    float error;
} Coding;

typedef struct CodingLanes {
    Lanes last_weight, before_weight, step, inverse_step;
} CodingLanes;

/* One way of coding the samples so far. */
typedef struct Path {
    Lanes error, last, before;
    /* Which ending of the run before it set out from, and below that a bit for each sample, set if
     * it was rounded up. */
    Bits ups;
} Path;
_Static_assert(BEAM <= 1 << (32 - ADPCM_RUN), "Path.ups holds both");

/* A path to the end of a run. */
typedef struct Ending {
    Coding coding;
    uint32_t ups;
    AdpcmHistory history;
} Ending;

#define INLINE static inline __attribute__((always_inline))

INLINE Lanes all(float value)
{
    return (Lanes){value, value, value, value};
}

INLINE Lanes pick(Bits mask, Lanes set, Lanes clear)
{
    return (Lanes)(((Bits)set & mask) | ((Bits)clear & ~mask));
}

INLINE Lanes clamp(Lanes value, float low, float high)
{
    Lanes raised = pick((Bits)(value < low), all(low), value);
    return pick((Bits)(value > high), all(high), raised);
}

/* Adding 1.5 * 2^23 leaves no room for a fraction. */
INLINE Lanes nearest(Lanes value)
{
    return value + 12582912.0F - 12582912.0F;
}

/* The floor of multiples of 1/64. */
INLINE Lanes floor_64ths(Lanes value)
{
    return nearest(value - 63.0F / 128);
}

INLINE Lanes predict(const CodingLanes *coding, Path path)
{
    return floor_64ths(path.last * coding->last_weight) +
           floor_64ths(path.before * coding->before_weight);
}

INLINE Path extend(Path path, Lanes decoded, float target, Bits ups)
{
    Lanes sample = clamp(decoded, INT16_MIN, INT16_MAX);
    Lanes miss = sample - target;
    return (Path){path.error + miss * miss, sample, path.last, ups};
}

INLINE Path pick_path(Bits mask, Path set, Path clear)
{
    return (Path){pick(mask, set.error, clear.error), pick(mask, set.last, clear.last),
                  pick(mask, set.before, clear.before), (set.ups & mask) | (clear.ups & ~mask)};
}

INLINE Path better(Path a, Path b)
{
    return pick_path((Bits)(b.error < a.error), b, a);
}

INLINE Path worse(Path a, Path b)
{
    return pick_path((Bits)(b.error < a.error), a, b);
}

static Path first_path(AdpcmHistory history)
{
    return (Path){.last = all(history.last), .before = all(history.before)};
}

static CodingLanes spread(const Coding codings[LANES])
{
    CodingLanes lanes = {0};
    for (int i = 0; i < LANES; i++) {
        lanes.last_weight[i] = (float)adpcm_filters[codings[i].filter].last / 64;
        lanes.before_weight[i] = (float)adpcm_filters[codings[i].filter].before / 64;
        lanes.step[i] = (float)(1 << codings[i].scale);
    }
    lanes.inverse_step = 1 / lanes.step;
    return lanes;
}

/* The finest scale whose codes reach every sample, were the ones before it decoded exactly. */
static int covering_scale(const int16_t *samples, AdpcmFilter filter, AdpcmHistory history)
{
    int32_t peak = 0;
    for (int i = 0; i < ADPCM_RUN; i++) {
        int32_t residual = abs(samples[i] - adpcm_predict(filter, history));
        peak = MAX(peak, residual);
        history = (AdpcmHistory){samples[i], history.last};
    }
    return (int)g_bit_storage((gulong)peak) - 3;
}

/* Fills whole groups of lanes, and returns how many. A finer step that clips a few samples is often
 * better than the one that covers them all. */
static int list_codings(const int16_t *samples, int filters, AdpcmHistory history, Coding *codings)
{
    int count = 0;
    for (int filter = 0; filter < filters; filter++) {
        int finest = covering_scale(samples, adpcm_filters[filter], history) - 1;
        finest = CLAMP(finest, 0, ADPCM_MAX_SHIFT + 1 - SHIFTS_TRIED);
        for (int i = 0; i < SHIFTS_TRIED; i++) {
            codings[count++] = (Coding){.filter = filter, .scale = finest + i};
        }
    }
    while (count % LANES != 0) {
        codings[count++] = (Coding){0};
    }
    return count / LANES;
}

static void try_nearest_codes(const int16_t *samples, AdpcmHistory history, Coding *codings,
                              int groups)
{
    CodingLanes lanes[MAX_GROUPS];
    Path paths[MAX_GROUPS];
    for (int group = 0; group < groups; group++) {
        lanes[group] = spread(&codings[group * LANES]);
        paths[group] = first_path(history);
    }
    for (int i = 0; i < ADPCM_RUN; i++) {
        float target = samples[i];
        for (int group = 0; group < groups; group++) {
            Path path = paths[group];
            Lanes predicted = predict(&lanes[group], path);
            Lanes code = nearest((target - predicted) * lanes[group].inverse_step);
            code = clamp(code, LOWEST_CODE, HIGHEST_CODE);
            paths[group] = extend(path, predicted + code * lanes[group].step, target, path.ups);
        }
    }
    for (int i = 0; i < groups * LANES; i++) {
        codings[i].error = paths[i / LANES].error[i % LANES];
    }
}

static void move_best_to_front(Coding *codings, int count)
{
    for (int place = 0; place < LANES; place++) {
        int best = place;
        for (int i = place + 1; i < count; i++) {
            best = codings[i].error < codings[best].error ? i : best;
        }
        Coding displaced = codings[place];
        codings[place] = codings[best];
        codings[best] = displaced;
    }
}

/* Paths that have come to the same samples have the same future, and would crowd out the rest. */
INLINE void drop_twins(Path beam[BEAM], const CodingLanes *coding)
{
    Lanes close = coding->step * coding->step / 64;
    for (int i = 1; i < BEAM; i++) {
        Bits twin = {0};
        for (int j = 0; j < i; j++) {
            Lanes last = beam[i].last - beam[j].last, before = beam[i].before - beam[j].before;
            twin |= (Bits)(last * last + before * before < close);
        }
        beam[i].error = pick(twin, all(INFINITY), beam[i].error);
    }
}

/* Extends each path both ways and keeps half. The beam is only roughly in order, best first, which
 * costs a fraction of sorting it: each path's better child meets the worse child of the path at the
 * opposite end, and then rounds of exchanges mend the order. */
INLINE void advance_beam(Path beam[BEAM], const CodingLanes *coding, float target)
{
    Path spares[BEAM];
    for (int i = 0; i < BEAM; i++) {
        Path path = beam[i];
        Lanes predicted = predict(coding, path);
        Lanes code = nearest((target - predicted + 0.5F) * coding->inverse_step - 0.5F);
        Lanes low = predicted + clamp(code, LOWEST_CODE, HIGHEST_CODE - 1) * coding->step;
        Path down = extend(path, low, target, path.ups + path.ups);
        Path up = extend(path, low + coding->step, target, path.ups + path.ups + 1);
        beam[i] = better(down, up);
        spares[BEAM - 1 - i] = worse(down, up);
    }
    for (int i = 0; i < BEAM; i++) {
        beam[i] = better(beam[i], spares[i]);
    }
    for (int gap = BEAM / 2; gap > 0; gap /= 2) {
        for (int i = 0; i < BEAM; i++) {
            if ((i & gap) == 0) {
                Path a = beam[i], b = beam[i + gap];
                beam[i] = better(a, b);
                beam[i + gap] = worse(a, b);
            }
        }
    }
}

/* Takes the best paths from the lanes, each of which is in order. */
static void list_endings(const Path beam[BEAM], const Coding codings[LANES], Ending endings[BEAM])
{
    int taken[LANES] = {0};
    for (int i = 0; i < BEAM; i++) {
        int lane = 0;
        for (int other = 1; other < LANES; other++) {
            lane = beam[taken[other]].error[other] < beam[taken[lane]].error[lane] ? other : lane;
        }
        const Path *path = &beam[taken[lane]++];
        AdpcmHistory history = {(int16_t)path->last[lane], (int16_t)path->before[lane]};
        endings[i] = (Ending){codings[lane], path->ups[lane], history};
        endings[i].coding.error = path->error[lane];
    }
}

static void search_run(const int16_t *samples, int filters, const Ending from[BEAM],
                       Ending to[BEAM])
{
    Coding codings[MAX_GROUPS * LANES];
    int groups = list_codings(samples, filters, from[0].history, codings);
    try_nearest_codes(samples, from[0].history, codings, groups);
    move_best_to_front(codings, groups * LANES);

    CodingLanes lanes = spread(codings);
    Path beam[BEAM];
    for (uint32_t i = 0; i < BEAM; i++) {
        beam[i] = first_path(from[i].history);
        beam[i].error = all(from[i].coding.error - from[0].coding.error);
        beam[i].ups += i;
    }
    for (int i = 0; i < ADPCM_RUN; i++) {
        drop_twins(beam, &lanes);
        advance_beam(beam, &lanes, samples[i]);
    }
    list_endings(beam, codings, to);
}

static EncodedRun follow_path(const int16_t *samples, const Ending *ending, AdpcmHistory history)
{
    Coding coding = ending->coding;
    EncodedRun run = {.coding = (uint8_t)(coding.filter << 4 | (ADPCM_MAX_SHIFT - coding.scale))};
    for (int i = 0; i < ADPCM_RUN; i++) {
        int32_t predicted = adpcm_predict(adpcm_filters[coding.filter], history);
        int32_t code = (samples[i] - predicted) >> coding.scale;
        code = CLAMP(code, LOWEST_CODE, HIGHEST_CODE - 1);
        code += (int32_t)(ending->ups >> (ADPCM_RUN - 1 - i) & 1);
        run.codes[i] = (uint8_t)(code & 15);
        int16_t sample = adpcm_saturate(predicted + code * (1 << coding.scale));
        history = (AdpcmHistory){sample, history.last};
    }
    return run;
}

void encoder_search(const int16_t *samples, size_t count, int filters, AdpcmHistory *history,
                    EncodedRun *runs)
{
    Ending endings[ENCODER_MAX_RUNS + 1][BEAM];
    g_assert(count <= ENCODER_MAX_RUNS);
    for (int i = 0; i < BEAM; i++) {
        endings[0][i] = (Ending){.coding.error = i == 0 ? 0 : INFINITY, .history = *history};
    }
    for (size_t run = 0; run < count; run++) {
        search_run(&samples[run * ADPCM_RUN], filters, endings[run], endings[run + 1]);
    }
    const Ending *ending = &endings[count][0];
    *history = ending->history;
    for (size_t run = count; run-- > 0;) {
        const Ending *start = &endings[run][ending->ups >> ADPCM_RUN];
        runs[run] = follow_path(&samples[run * ADPCM_RUN], ending, start->history);
        ending = start;
    }
}
