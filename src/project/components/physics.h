#pragma once

#include "project/field.h"

typedef struct ColliderSource {
    int line;
} ColliderSource;

typedef struct CharacterSource {
    int line;
} CharacterSource;

typedef struct FollowCameraSource {
    int line;
} FollowCameraSource;

extern const Field collider_fields[], character_fields[], follow_camera_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define PHYSICS_COMPONENTS(ENTRY)                                                                  \
    ENTRY("Collider", COMPONENT_COLLIDER, ColliderSource, collider_fields, make_collider, "")      \
    ENTRY("CharacterController", COMPONENT_CHARACTER, CharacterSource, character_fields,           \
          make_character, "")                                                                      \
    ENTRY("FollowCamera", COMPONENT_FOLLOW_CAMERA, FollowCameraSource, follow_camera_fields,       \
          make_follow_camera, "")
