/* The records of the components that are drawn in 3D. Units are those of format/scene.h. */
#pragma once

#include <stdint.h>

typedef enum LightKind { LIGHT_DIRECTIONAL, LIGHT_AMBIENT, LIGHT_POINT } LightKind;

/* A directional light shines down its object's -Z. */
typedef struct SceneLight {
    uint16_t kind;
    uint16_t color[3]; /* times the intensity; 4096 is white */
} SceneLight;
_Static_assert(sizeof(SceneLight) == 8, "disc layout");

typedef struct SceneRenderer {
    uint32_t mesh;
} SceneRenderer;
_Static_assert(sizeof(SceneRenderer) == 4, "disc layout");
