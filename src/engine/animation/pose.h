/* Poses a rig's bones from its clips, and writes a mesh's vertices and normals from them. */
#pragma once

#include "device/gte.h"
#include "format/rig.h"

/* A clip at a moment. It covers the layers before it by `weight`, which the first ignores. */
typedef struct PoseLayer {
    const RigClip *clip;
    int32_t time;
    int32_t weight; /* up to RIG_ONE */
} PoseLayer;

enum { POSE_MOST_LAYERS = 3 };

/* How much of `length` has passed, from 0 to 65535. */
uint32_t pose_share(int32_t time, int32_t length);

/* Writes into the skin's Mesh, or SocketPose. `room` is the scratchpad, or as much other memory.
 * Of the GTE's control registers it uses only the rotation and translation. */
void pose_mesh(Gte *gte, void *room, const void *section, const Skin *skin, const PoseLayer *layers,
               uint32_t layer_count, void *mesh);
