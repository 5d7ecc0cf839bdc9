/* Casts rays at a scene's static triangles, through a tree of boxes. */
#pragma once

#include <glib.h>

#include "import/model/triple.h"
#include "import/picture/picture.h"

typedef struct Blocker {
    Triple corners[3];      /* counter-clockwise from the front */
    const Picture *stencil; /* rays pass through its cut-out texels; may be NULL */
    float uv[3][2];
    const void *owner; /* the same for all of one object */
    gboolean casts;    /* else only BEAM_FRONTS finds it */
} Blocker;

typedef enum BeamKind {
    BEAM_FRONTS,  /* the nearest front of any triangle */
    BEAM_NEAREST, /* the nearest that casts shadows, from either side */
    BEAM_ANY,     /* any that does */
} BeamKind;

typedef struct Beam {
    BeamKind kind;
    Triple origin, direction; /* the direction has length 1 */
    double reach;             /* a hit shortens it */
    const void *only;         /* the owner of all that it can hit, or NULL for any */
} Beam;

typedef struct Tracer Tracer;

/* Borrows and reorders `blockers`. */
Tracer *tracer_new(GArray *blockers);
void tracer_free(Tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracer, tracer_free)

/* NULL if it hits nothing. */
const Blocker *tracer_cast(const Tracer *tracer, Beam *ray);

static inline Triple blocker_facing(const Blocker *blocker)
{
    return triple_facing(blocker->corners[0], blocker->corners[1], blocker->corners[2]);
}
