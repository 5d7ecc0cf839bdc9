#include "pipeline/light/sampler.h"

#include <string.h>

#include "pipeline/graphics/refine.h"

enum { NORMAL_STEPS = 48, LIGHT_STEPS = 128, SHELVES = 64 };

typedef struct Sample {
    Mark position, normal;
    gint32 radius;
    Mark light;
} Sample;

/* Samples are spread over many, so that threads seldom wait for each other. */
typedef struct Shelf {
    GMutex lock;
    GHashTable *samples;
} Shelf;

struct Sampler {
    const GArray *lamps;
    const Tracer *tracer;
    Shelf shelves[SHELVES];
};

static Triple from_steps(Mark mark, double steps)
{
    return triple(mark.axis[0] / steps, mark.axis[1] / steps, mark.axis[2] / steps);
}

static guint sample_hash(const void *key)
{
    const Sample *sample = key;
    return (mark_hash(&sample->position) * 31 + mark_hash(&sample->normal)) * 0x9E3779B1U;
}

static gboolean sample_equal(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Sample, light)) == 0;
}

Sampler *sampler_new(const GArray *lamps, const Tracer *tracer)
{
    Sampler *sampler = g_new(Sampler, 1);
    sampler->lamps = lamps;
    sampler->tracer = tracer;
    for (Shelf *shelf = sampler->shelves; shelf < sampler->shelves + SHELVES; shelf++) {
        g_mutex_init(&shelf->lock);
        shelf->samples = g_hash_table_new_full(sample_hash, sample_equal, g_free, NULL);
    }
    return sampler;
}

void sampler_free(Sampler *sampler)
{
    for (Shelf *shelf = sampler->shelves; shelf < sampler->shelves + SHELVES; shelf++) {
        g_mutex_clear(&shelf->lock);
        g_hash_table_unref(shelf->samples);
    }
    g_free(sampler);
}

Triple sampler_light(Sampler *sampler, Triple position, Triple normal, double radius)
{
    Sample wanted = {.position = mark_of(position, MARKS_A_METRE),
                     .normal = mark_of(triple_unit(normal), NORMAL_STEPS),
                     .radius = (gint32)(radius * MARKS_A_METRE) + 1};
    Shelf *shelf = &sampler->shelves[sample_hash(&wanted) / (G_MAXUINT / SHELVES + 1)];
    g_mutex_lock(&shelf->lock);
    const Sample *sample = g_hash_table_lookup(shelf->samples, &wanted);
    if (sample == NULL) {
        Triple light = illuminate_surface(sampler->tracer, sampler->lamps,
                                          from_steps(wanted.position, MARKS_A_METRE),
                                          triple_unit(from_steps(wanted.normal, NORMAL_STEPS)),
                                          (double)wanted.radius / MARKS_A_METRE);
        wanted.light = mark_of(light, LIGHT_STEPS);
        g_hash_table_add(shelf->samples, g_memdup2(&wanted, sizeof wanted));
        sample = &wanted;
    }
    g_mutex_unlock(&shelf->lock);
    return from_steps(sample->light, LIGHT_STEPS);
}

typedef struct Spread {
    void (*work)(void *user, guint index);
    void *user;
    guint count;
    gint next;
} Spread;

static void take_work(void *job, void *user)
{
    (void)user;
    Spread *spread = job;
    for (guint i = 0; (i = (guint)g_atomic_int_add(&spread->next, 1)) < spread->count;) {
        spread->work(spread->user, i);
    }
}

void sampler_spread(guint count, void (*work)(void *user, guint index), void *user)
{
    Spread spread = {work, user, count, 0};
    GThreadPool *pool = g_thread_pool_new(take_work, NULL, -1, FALSE, NULL);
    for (guint i = 1; i < MIN(g_get_num_processors(), count); i++) {
        g_thread_pool_push(pool, &spread, NULL);
    }
    take_work(&spread, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}
