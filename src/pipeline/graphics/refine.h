/* Halves a shape's polygons, so that their corners can carry the light that falls between them.
 *
 * Every cut is at the middle of an edge, and is noted by its place in the world. A polygon whose
 * neighbour was cut, even in another object, later finds the cut there, so no cracks open. */
#pragma once

#include "pipeline/graphics/frame.h"
#include "pipeline/graphics/shape.h"

/* A place in the world, rounded, as the key of a hash table. */
typedef struct Mark {
    gint32 axis[3];
} Mark;

enum { MARKS_A_METRE = 512 };

/* In whole `steps` of a unit. */
Mark mark_of(Triple vector, double steps);
guint mark_hash(const void *key);

typedef struct Refiner {
    Shape *shape;
    Frame frame;
    GHashTable *cuts; /* of Mark */
} Refiner;

GHashTable *refine_cuts_new(void);

/* Where a corner is in the world. */
Triple refine_place(const Refiner *refiner, const Corner *corner);

/* In the world. A side runs from the corner of that number to the next. */
double refine_side_length(const Refiner *refiner, const Polygon *polygon, guint side);

/* Cuts a polygon through the middle of a side; a folded quad only falls into its triangles. One
 * half takes its place, and the other goes last. */
void refine_halve(const Refiner *refiner, guint index, guint side);

/* Cuts what is lit down to `steps`, as in a Recipe, and makes the shape MESH_ANCHORED. */
void refine_for_lamps(const Refiner *refiner, const double steps[3]);

/* Once all shapes are cut: takes in the cuts that others have made on this one's edges. */
void refine_close(const Refiner *refiner);
