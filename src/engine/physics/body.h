/* A collider or a character as it stands in the world, and the surfaces that it is made of.
 *
 * A character is an upright cylinder. A mesh stays in its own space, shared by all that use it:
 * a question is taken into that space, and only the faces that it finds are brought out. */
#pragma once

#include "engine/vector.h"
#include "engine/world.h"
#include "format/collision.h"

enum {
    BODY_ALIGNED = 1,  /* its axes are the world's */
    BODY_WARPED = 2,   /* a mesh that is scaled unevenly, so that its normals are of no use */
    BODY_MIRRORED = 4, /* its faces wind the other way */
};

/* It has no pointers, so it is the same size on every machine. */
typedef struct Body {
    Box bounds;
    int32_t center[3];
    int32_t basis[3][3];  /* [axis]: its `size` along that axis, in the world */
    int32_t across[3][3]; /* [axis]: the normal of the sides at that axis's ends */
    int32_t depth[3];     /* of basis[axis] along across[axis]; for round shapes, of the bounds */
    uint32_t mesh;
    uint16_t object;
    uint8_t shape, flags;
    uint8_t layer; /* none while it is inactive */
    uint8_t meets;
    uint8_t columns[2][2];    /* the space's: for X and Z, the first and how many */
    uint16_t marks, contacts; /* its owner's */
} Body;

/* One face of a box or a mesh, or the whole of a round body. */
typedef struct Surface {
    Box bounds;
    const Body *body;
    int32_t normal[3];     /* of a face: outward */
    int32_t corners[4][3]; /* of a face: a triangle's last is given twice */
} Surface;

typedef void SurfaceVisitor(void *user, const Surface *surface);

static inline bool body_is_round(const Body *body)
{
    return body->shape == SHAPE_SPHERE || body->shape == SHAPE_CHARACTER;
}

/* `meshes` is where the offsets of meshes count from. */
void body_place(Body *body, const SceneCollider *collider, const Placement *placement,
                const void *meshes);
void body_place_character(Body *body, const SceneCharacter *character, const int32_t feet[3]);

/* Makes a sphere, or a box along the world's axes. */
void body_make(Body *body, ColliderShape shape, const int32_t center[3], const int32_t extent[3]);

/* Makes its bounds reach `extent` from its centre. */
void body_bound(Body *body, const int32_t extent[3]);

/* Visits each of its surfaces that touches `box`, and perhaps some that only come near. */
void body_visit(const Body *body, const void *meshes, const Box *box, SurfaceVisitor *visit,
                void *user);

/* Whether two bodies, neither a mesh, have any point in common. Two boxes that nearly meet edge to
 * edge may count. */
bool body_overlaps(const Body *a, const Body *b);

/* The same for any two. A mesh is only its faces; of two meshes, the second counts as its bounds.
 */
bool body_touches(const Body *a, const Body *b, const void *meshes);

/* Whether a point is inside a mesh: the nearest face above it faces up. */
bool body_encloses(const Body *body, const void *meshes, const int32_t point[3]);

/* Moves a point to the nearest one of a face or a round body. */
void body_approach(const Surface *surface, int32_t point[3]);
