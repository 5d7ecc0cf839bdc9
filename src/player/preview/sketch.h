/* What the Scene view draws over a preview to explain it: the grid, and the outlines of what is
 * selected and of what cannot be seen. */
#pragma once

#include "player/preview/frame.h"
#include "player/preview/preview.h"

enum { SKETCH_SELECTED = 0xFF8A1F };

/* Of X, Y and Z. */
extern const guint32 sketch_axis_colors[3];

/* On the ground, or upright for an eye that looks straight along X or Z. Its lines are a power of
 * ten metres apart. */
void sketch_grid(Frame *frame, const Lens *lens, const Eye *eye);

/* A part's collider or character. */
void sketch_collider(Frame *frame, const Lens *lens, const Preview *preview, int part,
                     double opacity);

/* What its camera sees, and how far its light and sound reach. */
void sketch_reach(Frame *frame, const Lens *lens, const Preview *preview, int part);

/* A target on a level surface. */
void sketch_landing(Frame *frame, const Lens *lens, Triple point);

/* The edges of the console's screen, within which the UI is laid out. */
void sketch_screen(Frame *frame, const Lens *lens);

/* A line around all that those parts draw together, whatever hides it. `chosen` has a byte for each
 * part. */
void sketch_silhouette(Frame *frame, const Lens *lens, const Preview *preview,
                       const guint8 *chosen);
