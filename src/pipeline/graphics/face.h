/* A shape's polygons in the console's numbers, with equal vertices and equal shades made one. */
#pragma once

#include "format/mesh.h"
#include "pipeline/graphics/shape.h"

typedef struct Shade {
    guint32 color, baked;
    MeshVector normal;
    guint32 anchor; /* its vertex, with MESH_ANCHORED */
} Shade;

/* Its corners are in the order of a MeshFace. */
typedef struct Face {
    guint vertices[4], shades[4]; /* in the FaceSet's arrays */
    guint8 uv[4][2];
    gboolean quad;
    guint32 flags; /* of its cluster */
    guint surface;
    Triple middle;
    double area, longest_edge, sink;
} Face;

typedef struct FaceSet {
    Face *faces;
    guint face_count;
    MeshVector *vertices;
    Shade *shades;
    gsize vertex_count, shade_count;
} FaceSet;

FaceSet face_set_from_shape(const Shape *shape);
void face_set_clear(FaceSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FaceSet, face_set_clear)

gboolean face_is_flat(const Face *face);

/* What the renderer writes to draw the face whole. */
guint face_packet_bytes(const Face *face, const MeshSurface *surface);
