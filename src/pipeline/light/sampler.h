/* The light at each place that a bake asks about, worked out once, from any thread.
 *
 * Places and normals are rounded first, so faces that meet get equal colours, and no result depends
 * on who asked first. */
#pragma once

#include "pipeline/light/illuminate.h"

typedef struct Sampler Sampler;

/* Borrows both. `lamps` holds Luminaire. */
Sampler *sampler_new(const GArray *lamps, const Tracer *tracer);
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)

/* As illuminate_surface. */
Triple sampler_light(Sampler *sampler, Triple position, Triple normal, double radius);

/* Calls `work` with each number below `count`, on all cores, and returns when all are done. */
void sampler_spread(guint count, void (*work)(void *user, guint index), void *user);
