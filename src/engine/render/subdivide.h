/* Faces that are too near to draw whole: those whose texture would warp, since the GPU knows no
 * perspective, and those that cross the near plane or leave the GPU's range.
 *
 * Triangles are halved, worst edge first, until no edge needs it. Whether an edge does depends on
 * its two ends alone, so faces that share it agree and no cracks open. New vertices are midpoints
 * in space, which stay put on the surface as the camera moves. Only the last slivers at the near
 * plane are clipped.
 *
 * It draws with the pen, and works where the scratchpad has a cluster's depths. */
#pragma once

#include "engine/render/polygon.h"

/* Faces of the cluster that is in the scratchpad; those before `triangles` are quads. It leaves the
 * projection in the GTE. */
void subdivide_faces(const Easel *easel, const Projection *projection, const MeshVector *vertices,
                     const Word *const *faces, const Word *const *end, const Word *triangles);

/* Where the four corners for subdivide_quad go: all but their places on the screen. */
Point *subdivide_corners(const Easel *easel);

/* They make a parallelogram or nearly; if `upright`, a rectangle that is square to the view. It
 * overwrites the GTE's translation and the corners, and leaves pieces for pieces_draw. */
void subdivide_quad(const Easel *easel, bool upright);
