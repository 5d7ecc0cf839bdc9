/* Where a preview's objects are: under the pointer, within a box, and in the world. */
#pragma once

#include "player/preview/preview.h"

/* In the order in which they take a click. Those of the UI are where they are only for one lens. */
typedef enum PickLayer {
    PICK_UI,
    PICK_WORLD,
    PICK_WHOLE_SCREEN, /* a backdrop of the UI, or what only holds its other elements */
    PICK_LAYER_COUNT,
} PickLayer;

/* What an object looks like, for picking and outlining it. */
typedef struct PickShape {
    const Model *model; /* NULL if it draws nothing */
    Bounds bounds;
    Pose pose;
    PickLayer layer;
} PickShape;

PickShape pick_shape(const Preview *preview, int part, const Lens *lens);

/* The outermost of a part's components of the UI, or -1. */
int pick_widget(const PreviewPart *part);

/* Whether it has sprites or tile maps, and no models. */
bool pick_is_flat(const Preview *preview);

/* The icon that stands for an object that draws nothing. */
typedef enum PickMarker {
    PICK_NO_MARKER,
    PICK_CAMERA,
    PICK_LIGHT,
    PICK_SOUND,
    PICK_PARTICLES,
    PICK_COLLIDER,
    PICK_POINT,
} PickMarker;

enum { PICK_MARKER_RADIUS = 12 };

/* Gives its place too, and none if it is out of sight. */
PickMarker pick_marker(const Preview *preview, int part, const Lens *lens, Pixel *place);

typedef struct PickHit {
    int part; /* or PREVIEW_NONE */
    Triple point;
} PickHit;

/* The nearest surface at a pixel. `skipped` may be NULL, or have a byte for each part. */
PickHit pick_surface(const Preview *preview, const Lens *lens, Pixel pixel, const guint8 *skipped);

/* The same, with markers and the UI too. */
int pick_part(const Preview *preview, const Lens *lens, Pixel pixel, bool markers);

/* The parts, as int, that lie wholly within the box between two corners. */
GArray *pick_box(const Preview *preview, const Lens *lens, Pixel from, Pixel to, bool markers);

/* Grows `bounds` by what a part and those below it draw in the world, or else by its origin. */
void pick_bounds(const Preview *preview, int part, const Lens *lens, Bounds *bounds);

/* Of all that is drawn in the world; empty if there is nothing. */
Bounds pick_all_bounds(const Preview *preview, const Lens *lens);

/* Where something dropped at a pixel lands: on a surface, or the ground, or else `distance` away.
 */
Triple pick_landing(const Preview *preview, const Lens *lens, Pixel pixel, const guint8 *skipped,
                    double distance);

static inline Triple pick_corner(const ModelPart *part, gsize triangle, int corner)
{
    return triple_from_floats(part->vertices[part->indices[3 * triangle + (gsize)corner]].position);
}
