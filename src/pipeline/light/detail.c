#include "pipeline/light/detail.h"

enum {
    MOST_STEPS = 64, /* at which the light is probed along one side of a face */
    FINE_STEPS = 4,  /* the least, on a face that has come of a cut */
    MOST_SLENDERNESS = 4,
    /* The first look at a scene takes about this many probes at most, however large it is. */
    MOST_PROBES = 40000,
    /* At a detail of a metre: the cuts that any scene may have, and how many of its own faces earn
     * it one more. A cut adds about four triangles, with those that close it. */
    FREE_CUTS = 400,
    FACES_A_CUT = 16,
};

/* How far the light may be from what a face's corners make of it; 1 is white. */
static const double TOLERANCE = 0.1;

typedef struct Candidate {
    guint receiver, polygon;
    gboolean whole; /* it is as the model has it */
    guint side;
    double gain; /* 0 if it needs no cut */
} Candidate;

typedef struct Survey {
    Sampler *sampler;
    const Receiver *receivers;
    double spacing; /* the least between the probes of whole faces */
    Candidate *candidates;
} Survey;

Triple detail_light(Sampler *sampler, const Receiver *receiver, const Corner *corner)
{
    const Refiner *refiner = &receiver->refiner;
    return sampler_light(sampler, refine_place(refiner, corner),
                         frame_normal(&refiner->frame, corner->normal), receiver->radius);
}

/* A power of two, so that a face's pieces probe where it has already. */
static guint steps_of(double length, double spacing, guint most)
{
    guint steps = 1;
    while (steps < most && length / steps > spacing * G_SQRT2) {
        steps *= 2;
    }
    return steps;
}

static double difference(Triple a, Triple b)
{
    return MAX(MAX(fabs(a.x - b.x), fabs(a.y - b.y)), fabs(a.z - b.z));
}

/* How far a grid of light is from even along its rows: the mean, or 0 if it is nowhere too far. */
static double unevenness(const Triple *grid, guint steps, gsize step_stride, guint rows,
                         gsize row_stride)
{
    double sum = 0;
    double worst = 0;
    for (guint row = 0; row <= rows; row++) {
        const Triple *at = grid + row * row_stride;
        for (guint step = 1; step < steps; step++) {
            double error =
                difference(at[step * step_stride],
                           triple_mix(*at, at[steps * step_stride], (double)step / steps));
            sum += error;
            worst = MAX(worst, error);
        }
    }
    return worst > TOLERANCE ? sum / ((steps - 1) * (rows + 1)) : 0;
}

static void judge(void *user, guint index)
{
    const Survey *survey = user;
    Candidate *candidate = &survey->candidates[index];
    const Receiver *receiver = &survey->receivers[candidate->receiver];
    const Refiner *refiner = &receiver->refiner;
    const Polygon *polygon = shape_polygon(refiner->shape, candidate->polygon);
    guint first = 0;
    for (guint side = 1; side < polygon->count; side++) {
        /* The margin keeps rounding from choosing between a square's sides. */
        first = refine_side_length(refiner, polygon, side) >
                        refine_side_length(refiner, polygon, first) * 1.001
                    ? side
                    : first;
    }
    const Corner *at[4];
    double lengths[2];
    guint steps[2];
    for (guint i = 0; i < 4; i++) {
        at[i] =
            shape_corner(refiner->shape,
                         polygon->corners[(first + MIN(i, polygon->count - 1)) % polygon->count]);
    }
    for (guint i = 0; i < 2; i++) {
        lengths[i] = refine_side_length(refiner, polygon, (first + i) % polygon->count);
        steps[i] = MAX(steps_of(lengths[i], MAX(receiver->detail, survey->spacing), MOST_STEPS),
                       steps_of(lengths[i], receiver->detail, candidate->whole ? 1 : FINE_STEPS));
    }
    if (steps[0] == 1) {
        return;
    }
    const gsize width = steps[0] + 1;
    g_autofree Triple *grid = g_new0(Triple, width * (steps[1] + 1));
    for (guint row = 0; row <= steps[1]; row++) {
        const Corner from = corner_mix(at[0], at[3], (double)row / steps[1]);
        const Corner to = corner_mix(at[1], at[2], (double)row / steps[1]);
        for (guint step = 0; step <= steps[0]; step++) {
            const Corner probe = corner_mix(&from, &to, (double)step / steps[0]);
            grid[row * width + step] = detail_light(survey->sampler, receiver, &probe);
        }
    }
    const double along = unevenness(grid, steps[0], 1, steps[1], width);
    const double across = unevenness(grid, steps[1], width, steps[0], 1);
    /* A quad may go on being halved one way, as along the foot of a wall. */
    const gboolean stout =
        polygon->count == 4 && lengths[0] * 1.001 < MOST_SLENDERNESS * lengths[1];
    candidate->side = stout && across > 2 * along ? (first + 1) % 4 : first;
    candidate->gain = MAX(along, across) * lengths[0] * lengths[1] * (polygon->count - 2);
}

static int compare_best_last(const void *a, const void *b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    return (first->gain > second->gain) - (first->gain < second->gain);
}

/* Lists the faces that may be cut, and returns the allowance. */
static double open_survey(Survey *survey, guint count, GArray *candidates)
{
    double area = 0;
    double allowance = 0;
    double finest = HUGE_VAL;
    for (guint r = 0; r < count; r++) {
        const Receiver *receiver = &survey->receivers[r];
        const Shape *shape = receiver->refiner.shape;
        for (guint i = 0; receiver->detail > 0 && i < shape->polygons->len; i++) {
            const Polygon *polygon = shape_polygon(shape, i);
            if (shape->parts[polygon->part].lighting != 0) {
                g_array_append_vals(candidates, &(Candidate){r, i, TRUE, 0, 0}, 1);
                area += refine_side_length(&receiver->refiner, polygon, 0) *
                        refine_side_length(&receiver->refiner, polygon, 1);
                allowance += 1 / (FACES_A_CUT * MIN(receiver->detail, 1));
                finest = MIN(finest, receiver->detail);
            }
        }
    }
    survey->spacing = sqrt(area / MOST_PROBES);
    return allowance + FREE_CUTS / MIN(finest, 1);
}

void detail_cut(Sampler *sampler, const Receiver *receivers, guint count)
{
    Survey survey = {sampler, receivers, 0, NULL};
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Candidate));
    guint allowance = (guint)open_survey(&survey, count, fresh);
    while (fresh->len > 0 && allowance > 0) {
        survey.candidates = (void *)fresh->data;
        sampler_spread(fresh->len, judge, &survey);
        for (guint i = 0; i < fresh->len; i++) {
            g_array_append_vals(candidates, &survey.candidates[i],
                                survey.candidates[i].gain > 0 ? 1 : 0);
        }
        g_array_set_size(fresh, 0);
        g_array_sort(candidates, compare_best_last);
        /* Only the best, since their halves may well be better than the rest. */
        for (double least = 0; candidates->len > 0 && allowance > 0; allowance--) {
            const Candidate best = g_array_index(candidates, Candidate, candidates->len - 1);
            least = MAX(least, best.gain / 2);
            if (best.gain < least) {
                break;
            }
            g_array_set_size(candidates, candidates->len - 1);
            const Refiner *refiner = &receivers[best.receiver].refiner;
            const Candidate halves[] = {
                {best.receiver, best.polygon, FALSE, 0, 0},
                {best.receiver, refiner->shape->polygons->len, FALSE, 0, 0}};
            refine_halve(refiner, best.polygon, best.side);
            g_array_append_vals(fresh, halves, 2);
        }
    }
}
