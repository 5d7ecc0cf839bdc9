/* Finds the faces that lie flat against another static object, as where two blocks are butted
 * together.
 *
 * The top of that object sorts by its farthest corner, so they would show through it. They are made
 * to sort as if they were farther, and not left out, since a script may take the object away. */
#pragma once

#include "pipeline/graphics/refine.h"
#include "pipeline/light/tracer.h"

/* `owner` is the shape's own, as its Blockers have it. */
void buried_sink_faces(const Tracer *tracer, const Refiner *refiner, const void *owner);
