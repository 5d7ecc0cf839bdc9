/* Draws one cluster: its vertices go through the GTE once, into the scratchpad, and each face then
 * looks its corners up. This is where a frame's time goes. */
#pragma once

#include "engine/render/polygon.h"

/* The GTE holds the brush's projection, and its lights if the material is lit. Fills in the rest of
 * the brush. */
void cluster_draw(Brush *brush, const Mesh *mesh, const MeshCluster *cluster,
                  const Material *material, bool mirrored);
