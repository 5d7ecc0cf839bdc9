#include "pipeline/light/buried.h"

static const double GAP = 0.02; /* metres, within which two faces touch */
static const double SINK = 2;   /* metres, beyond a face's own reach from its middle */
/* Floors sort late already, and nothing that does lies before an underside. */
static const double MOST_UPWARD = 0.7;
/* A face is probed this far from its middle towards each corner. */
static const double PROBE_SPREAD = 0.9;

/* Whether the place just before a face is inside another object, and just inside it. */
static gboolean is_covered(const Tracer *tracer, Triple place, Triple normal, const void *owner)
{
    const Triple before = triple_add(place, triple_scale(normal, GAP));
    Beam out = {BEAM_NEAREST, before, normal, HUGE_VAL, NULL};
    const Blocker *far_side = tracer_cast(tracer, &out);
    if (far_side == NULL || far_side->owner == owner ||
        triple_dot(blocker_facing(far_side), normal) <= 0) {
        return FALSE;
    }
    Beam back = {BEAM_NEAREST, before, triple_scale(normal, -1), 2 * GAP, far_side->owner};
    const Blocker *near_side = tracer_cast(tracer, &back);
    return near_side != NULL && triple_dot(blocker_facing(near_side), normal) < 0;
}

static gboolean is_buried(const Tracer *tracer, const Refiner *refiner, const Polygon *polygon,
                          const void *owner)
{
    const Shape *shape = refiner->shape;
    const Triple normal = frame_normal(&refiner->frame, shape_facing(shape, polygon));
    gboolean buried = fabs(normal.y) < MOST_UPWARD;
    for (guint i = 0; buried && i <= polygon->count; i++) {
        const Corner probe = {.position = triple_mix(shape_middle(shape, polygon),
                                                     shape_position(shape, polygon, i),
                                                     i < polygon->count ? PROBE_SPREAD : 0)};
        buried = is_covered(tracer, refine_place(refiner, &probe), normal, owner);
    }
    return buried;
}

void buried_sink_faces(const Tracer *tracer, const Refiner *refiner, const void *owner)
{
    const Shape *shape = refiner->shape;
    for (guint i = 0; i < shape->polygons->len; i++) {
        Polygon *polygon = shape_polygon(shape, i);
        if (is_buried(tracer, refiner, polygon, owner)) {
            /* This also keeps it out of the clusters of backdrops, which sink less. */
            polygon->flags &= ~(guint32)CLUSTER_GROUND;
            polygon->sink = shape_longest_edge(shape, polygon) / 2 +
                            SINK * shape->unit / frame_stretch(&refiner->frame);
        }
    }
}
