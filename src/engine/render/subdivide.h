/* Faces that are too near to draw whole: those whose texture would warp, since the GPU knows no
 * perspective, and those that cross the near plane or leave the GPU's range.
 *
 * Triangles are halved, worst edge first, until no edge needs it. Whether an edge does depends on
 * its two ends alone, so faces that share it agree and no cracks open. New vertices are midpoints
 * in space, which stay put on the surface as the camera moves. Only the last slivers at the near
 * plane are clipped.
 *
 * Both calls draw with the pen, and overwrite the rest of the scratchpad. */
#pragma once

#include "engine/render/pen.h"

/* Points here have this many more bits than view units. */
enum { SUBDIVIDE_SHIFT = 6 };

/* Faces of the cluster that is in the scratchpad; those before `triangles` are quads. It leaves the
 * projection in the GTE. */
void subdivide_faces(const Easel *easel, const Projection *projection, const MeshVector *vertices,
                     const Word *const *faces, uint32_t count, const Word *triangles);

/* A quad of one colour, from its corners in view space and their UVs, two to a word. It overwrites
 * the GTE's translation. */
void subdivide_quad(const Easel *easel, int32_t corners[4][3], const uint32_t uv[2],
                    uint32_t color);
