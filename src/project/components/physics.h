/* Colliders, characters and follow cameras, as scene files describe them. */
#pragma once

#include "project/field.h"

typedef struct ColliderSource {
    int line;
    int shape; /* a ColliderShape */
    double size[3], radius, center[3];
    const Asset *mesh;
    bool trigger, scenery;
    int layer, mask;
} ColliderSource;

static inline double collider_source_radius(const ColliderSource *collider)
{
    const double *size = collider->size;
    return collider->radius > 0 ? collider->radius : MAX(MAX(size[0], size[1]), size[2]) / 2;
}

typedef struct CharacterSource {
    int line;
    double radius, height, step_height, slope_limit;
    bool turn_with_ground;
    int layer, mask;
} CharacterSource;

typedef struct FollowCameraSource {
    int line;
    const char *target;
    double distance, height, yaw, pitch, min_pitch, max_pitch, smoothing, swing, radius;
    int mask;
} FollowCameraSource;

extern const Field collider_fields[], character_fields[], follow_camera_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define PHYSICS_COMPONENTS(ENTRY)                                                                  \
    ENTRY("Collider", COMPONENT_COLLIDER, ColliderSource, collider_fields, make_collider,          \
          "Stops characters and rays, or as a trigger reports what enters it.")                    \
    ENTRY("CharacterController", COMPONENT_CHARACTER, CharacterSource, character_fields,           \
          make_character,                                                                          \
          "An upright cylinder with its feet at the object, for `Character.Move`.")                \
    ENTRY("FollowCamera", COMPONENT_FOLLOW_CAMERA, FollowCameraSource, follow_camera_fields,       \
          make_follow_camera, "Keeps the object behind a target and out of walls.")
