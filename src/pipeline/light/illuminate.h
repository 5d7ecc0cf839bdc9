/* How much light reaches a place on a surface. */
#pragma once

#include "format/visuals.h"
#include "pipeline/light/tracer.h"

typedef struct Luminaire {
    LightKind kind;
    Triple color;
    Triple place; /* where a point light is; or the direction to a directional one */
    double reach; /* a point light's range, or how far away things occlude ambient light */
    gboolean shadows;
} Luminaire;

/* The mean over `radius` of the surface around `position`, which softens shadows that would
 * otherwise jump from vertex to vertex. `lamps` holds Luminaire. */
Triple illuminate_surface(const Tracer *tracer, const GArray *lamps, Triple position, Triple normal,
                          double radius);
