/* From an object's space to the world's. */
#pragma once

#include <glib.h>

#include "import/model/triple.h"

typedef struct Frame {
    Triple axes[3], origin;
} Frame;

static inline Triple frame_combine(const Triple axes[3], Triple shares)
{
    return triple_add(triple_add(triple_scale(axes[0], shares.x), triple_scale(axes[1], shares.y)),
                      triple_scale(axes[2], shares.z));
}

static inline Triple frame_point(const Frame *frame, Triple point)
{
    return triple_add(frame->origin, frame_combine(frame->axes, point));
}

static inline gboolean frame_is_mirrored(const Frame *frame)
{
    return triple_dot(triple_cross(frame->axes[0], frame->axes[1]), frame->axes[2]) < 0;
}

/* The length of its longest axis. */
static inline double frame_stretch(const Frame *frame)
{
    const Triple *axes = frame->axes;
    return fmax(fmax(triple_length(axes[0]), triple_length(axes[1])), triple_length(axes[2]));
}

/* Stays square to its surface under any scale. */
static inline Triple frame_normal(const Frame *frame, Triple normal)
{
    const Triple *axes = frame->axes;
    const Triple across[3] = {triple_cross(axes[1], axes[2]), triple_cross(axes[2], axes[0]),
                              triple_cross(axes[0], axes[1])};
    return triple_scale(triple_unit(frame_combine(across, normal)),
                        frame_is_mirrored(frame) ? -1 : 1);
}
