/* Casts rays at a scene's static triangles, through a tree of boxes. */
#pragma once

#include <glib.h>

#include "import/model/triple.h"
#include "import/picture/picture.h"

typedef struct Blocker {
    Triple corners[3];      /* counter-clockwise from the front */
    const Picture *stencil; /* rays pass through its cut-out texels; may be NULL */
    float uv[3][2];
    gboolean casts; /* else only BEAM_FRONTS finds it */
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
} Beam;

typedef struct Tracer Tracer;

/* Borrows and reorders `blockers`. */
Tracer *tracer_new(GArray *blockers);
void tracer_free(Tracer *tracer);

/* NULL if it hits nothing. */
const Blocker *tracer_cast(const Tracer *tracer, Beam *ray);

static inline Triple blocker_facing(const Blocker *blocker)
{
    return triple_facing(blocker->corners[0], blocker->corners[1], blocker->corners[2]);
}
