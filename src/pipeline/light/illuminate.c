#include "pipeline/light/illuminate.h"

enum { TAPS = 7, OCCLUSION_RAYS = 14 };

static const double GOLDEN_ANGLE = 2.399963229728653;
/* Rays start this far off the surface, clear of it and of whatever lies flat on it. */
static const double LIFT = 0.03;
/* What is this near a point light is its own lamp, and casts no shadow. */
static const double HOUSING = 0.3;
static const double FULL_OCCLUSION = 0.85;

typedef struct Patch {
    const Tracer *tracer;
    Triple normal, across, along;
    Triple taps[TAPS]; /* where its rays start */
    guint tap_count;
} Patch;

/* One of `count` points spread evenly over a disc of radius 1. */
static Triple on_disc(const Patch *patch, guint index, guint count)
{
    double radius = sqrt((index + 0.5) / count);
    return triple_add(triple_scale(patch->across, radius * cos(index * GOLDEN_ANGLE)),
                      triple_scale(patch->along, radius * sin(index * GOLDEN_ANGLE)));
}

static gboolean is_buried(const Patch *patch, Triple tap)
{
    Beam ray = {BEAM_NEAREST, tap, patch->normal, HUGE_VAL, NULL};
    const Blocker *hit = tracer_cast(patch->tracer, &ray);
    return hit != NULL && triple_dot(blocker_facing(hit), patch->normal) > 0;
}

/* Taps beyond the surface's edge would let daylight in through walls, and those under a crate
 * would let darkness out. */
static void place_taps(Patch *patch, Triple position, double radius)
{
    Triple open[TAPS];
    guint open_count = 0;
    for (guint i = 0; i < TAPS; i++) {
        Triple above = triple_add(on_disc(patch, i, TAPS), triple_scale(patch->normal, 0.5));
        Beam ray = {BEAM_FRONTS, triple_add(position, triple_scale(above, radius)),
                    triple_scale(patch->normal, -1), radius, NULL};
        const Blocker *hit = tracer_cast(patch->tracer, &ray);
        if (hit != NULL && triple_dot(triple_unit(blocker_facing(hit)), patch->normal) > 0.5) {
            Triple tap = triple_add(ray.origin, triple_scale(ray.direction, ray.reach - LIFT));
            patch->taps[patch->tap_count++] = open[open_count] = tap;
            open_count += is_buried(patch, tap) ? 0 : 1;
        }
    }
    for (guint i = 0; i < open_count; i++) {
        patch->taps[i] = open[i];
    }
    if (open_count > 0) {
        patch->tap_count = open_count;
    } else if (patch->tap_count == 0) {
        patch->taps[patch->tap_count++] = triple_add(position, triple_scale(patch->normal, LIFT));
    }
}

static double ambient_share(const Patch *patch, const Luminaire *lamp)
{
    double closed = 0;
    for (guint i = 0; lamp->shadows && lamp->reach > 0 && i < OCCLUSION_RAYS; i++) {
        /* Lifted from the disc to the dome, rays are as dense as light from there counts. */
        Triple flat = on_disc(patch, i, OCCLUSION_RAYS);
        Triple direction =
            triple_add(flat, triple_scale(patch->normal, sqrt(1 - triple_dot(flat, flat))));
        Beam ray = {BEAM_NEAREST, patch->taps[i % patch->tap_count], direction, lamp->reach, NULL};
        tracer_cast(patch->tracer, &ray);
        closed += 1 - pow(ray.reach / lamp->reach, 2);
    }
    return 1 - FULL_OCCLUSION * closed / OCCLUSION_RAYS;
}

static Beam ray_to_lamp(const Luminaire *lamp, Triple from)
{
    Triple offset = triple_subtract(lamp->place, from);
    return lamp->kind == LIGHT_POINT
               ? (Beam){BEAM_ANY, from, triple_unit(offset), triple_length(offset) - HOUSING, NULL}
               : (Beam){BEAM_ANY, from, lamp->place, HUGE_VAL, NULL};
}

static double direct_share(const Patch *patch, const Luminaire *lamp, Triple position)
{
    double share = triple_dot(patch->normal, ray_to_lamp(lamp, position).direction);
    if (lamp->kind == LIGHT_POINT) {
        share *= MAX(1 - triple_distance(lamp->place, position) / lamp->reach, 0);
    }
    guint lit = patch->tap_count;
    for (guint i = 0; lamp->shadows && share > 0 && i < patch->tap_count; i++) {
        Beam ray = ray_to_lamp(lamp, patch->taps[i]);
        lit -= tracer_cast(patch->tracer, &ray) != NULL ? 1 : 0;
    }
    return MAX(share, 0) * lit / patch->tap_count;
}

Triple illuminate_surface(const Tracer *tracer, const GArray *lamps, Triple position, Triple normal,
                          double radius)
{
    Patch patch = {.tracer = tracer, .normal = normal};
    patch.across =
        triple_unit(triple_cross(normal, fabs(normal.y) < 0.9 ? triple(0, 1, 0) : triple(1, 0, 0)));
    patch.along = triple_cross(normal, patch.across);
    place_taps(&patch, position, radius);
    Triple light = triple(0, 0, 0);
    for (guint i = 0; i < lamps->len; i++) {
        const Luminaire *lamp = &g_array_index(lamps, Luminaire, i);
        double share = lamp->kind == LIGHT_AMBIENT ? ambient_share(&patch, lamp)
                                                   : direct_share(&patch, lamp, position);
        light = triple_add(light, triple_scale(lamp->color, share));
    }
    return light;
}
