/* Blob shadows: discs that halve the brightness of the ground below their objects. */
#pragma once

#include "engine/visuals/ground.h"

/* Searching for the ground is dear, so the last find is kept for as long as it can be trusted. */
typedef struct ShadowState {
    Ground ground;
    int32_t place[3];     /* of the search */
    uint32_t searched_at; /* by the real clock */
    bool searched, found;
} ShadowState;

/* After the meshes. It leaves pieces for pieces_draw. */
void shadow_draw_all(const Easel *easel);
