/* Colliders, characters and follow cameras on the disc, and the meshes that colliders use.
 *
 * Lengths are in 1/4096 m, angles in 1/4096 degree, and fractions in 1/4096. */
#pragma once

#include "format/file.h"

typedef enum ColliderShape { SHAPE_BOX, SHAPE_SPHERE, SHAPE_MESH, SHAPE_CHARACTER } ColliderShape;

/* A set of layers has a bit for each, in this order. */
#define COLLISION_LAYERS "default", "player", "enemy", "item", "shot", "prop", "water", "barrier"
enum { COLLISION_ALL_LAYERS = 0xFF };

/* Boxes and meshes have units of their own: 2^COLLISION_UNIT_SHIFT of them make `size`. A box
 * reaches that far from its centre, and a mesh less than half as far. */
enum { COLLISION_UNIT_SHIFT = 16 };

enum { COLLIDER_TRIGGER = 1, COLLIDER_SCENERY = 2 };

typedef struct SceneCollider {
    uint8_t shape, flags;
    uint8_t layer, meets; /* sets of layers: its own, and those that it stops or is set off by */
    uint32_t mesh;        /* the offset of its CollisionMesh */
    int32_t center[3];
    int32_t size[3]; /* for a sphere, the radius */
    int32_t reach;   /* no part of a box or sphere is farther from its object */
} SceneCollider;
_Static_assert(sizeof(SceneCollider) == 36, "disc layout");

/* The scene's section of collision opens with a FileTable of SceneCollider, one for each model,
 * which have the meshes' offsets, centres and sizes. In an object's record `mesh` is an index of
 * that table, so that a changed model leaves the file of objects as it is, for live reload. */

typedef struct SceneCharacter {
    int32_t radius, height, step;
    int32_t slope;        /* the tangent of the steepest slope that it walks on... */
    uint16_t level;       /* ...and the cosine */
    uint8_t layer, meets; /* sets of layers: its own, and those that stop it */
    uint32_t turns;       /* with what it stands on */
} SceneCharacter;
_Static_assert(sizeof(SceneCharacter) == 24, "disc layout");

typedef struct SceneFollowCamera {
    int32_t distance, height, yaw, pitch, least_pitch, most_pitch;
    int32_t smoothing; /* in 1/4096 s */
    int32_t swing, radius;
    uint32_t meets;
    char target[]; /* a name, which is empty for the first character */
} SceneFollowCamera;
_Static_assert(sizeof(SceneFollowCamera) == 40, "disc layout");

/* The most that a follow camera's distance and height may be, in metres, and its pitch. */
enum { CAMERA_MOST_DISTANCE = 200, CAMERA_MOST_PITCH = 90 };

/* The ranges of a character's radius and height, in centimetres, and of its slope in degrees. */
enum {
    CHARACTER_LEAST_SIZE = 5,
    CHARACTER_MOST_RADIUS = 400,
    CHARACTER_MOST_HEIGHT = 1600,
    CHARACTER_MOST_SLOPE = 80,
};

/* A triangle, whose last corner is given twice, or a flat and convex quadrilateral. */
typedef struct CollisionFace {
    uint16_t corners[4];
    int16_t normal[3];
} CollisionFace;
_Static_assert(sizeof(CollisionFace) == 14, "disc layout");

/* A box in a mesh, each corner packed by collision_cell. */
typedef struct CollisionBounds {
    uint32_t low, high;
} CollisionBounds;

/* The spare bit above each coordinate of a cell, with which one subtraction compares all three. */
#define COLLISION_GUARDS 0x80100400U

/* From a place in a mesh to 10 bits of X, 9 of Y and 10 of Z. Each is within 16 bits. */
static inline uint32_t collision_cell(const int32_t place[3])
{
    return (uint32_t)(place[0] - INT16_MIN) >> 6 | (uint32_t)(place[1] - INT16_MIN) >> 7 << 11 |
           (uint32_t)(place[2] - INT16_MIN) >> 6 << 21;
}

enum { COLLISION_BRANCHES = 4, COLLISION_MOST_LEVELS = 8, COLLISION_MOST_ITEMS = 65536 };

/* The index is a tree without links. Level 0 has the bounds of each face, and item i of any other
 * level holds items 4i to 4i + 3 of the level below. The last level has at most four. Offsets count
 * from the start of the mesh. */
typedef struct CollisionMesh {
    FileTable vertices; /* int16_t[3] */
    FileTable faces;    /* CollisionFace */
    int32_t extent[3];  /* no vertex is farther from the centre along each axis */
    uint32_t level_count;
    FileTable levels[COLLISION_MOST_LEVELS]; /* CollisionBounds */
} CollisionMesh;
_Static_assert(sizeof(CollisionMesh) == 96, "disc layout");

/* Whether a whole mesh, with every index in range, lies at `offset` in `size` bytes. */
bool collision_mesh_valid(const void *meshes, uint32_t size, uint32_t offset);
