/* Faces that are too near to draw whole: those whose texture would warp, since the GPU knows no
 * perspective, and those that cross the near plane or leave the GPU's range.
 *
 * Triangles are halved, worst edge first, until no edge needs it. Whether an edge does depends on
 * its two ends alone, so faces that share it agree and no cracks open. New vertices are midpoints
 * in space, which stay put on the surface as the camera moves. Only the last slivers at the near
 * plane are clipped. */
#pragma once

#include "engine/render/polygon.h"

/* `face` is a MeshTexturedFace if the brush is textured. Its vertices are in the scratchpad. */
void subdivide_face(const Brush *brush, const MeshFace *face, int corners);
