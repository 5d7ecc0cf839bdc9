/* The records of the components that are drawn in 3D. Units are those of format/scene.h.
 *
 * SECTION_VISUALS holds a CardPicture for each look that billboards and particles have. */
#pragma once

#include "format/mesh.h"

enum {
    /* Time is counted in ticks, of which a frame is a whole number in either region. */
    VISUALS_TICK_RATE = 300,
    /* A tint's channel that changes nothing. */
    TINT_NEUTRAL = 128,
    TINT_NONE = TINT_NEUTRAL * 0x010101,
};

typedef enum LightKind { LIGHT_DIRECTIONAL, LIGHT_AMBIENT, LIGHT_POINT } LightKind;

/* A directional light shines down its object's -Z. A point light fades evenly over its range. */
typedef struct SceneLight {
    uint8_t kind;
    uint8_t baked;
    uint16_t color[3]; /* times the intensity; 4096 is white */
    int32_t range;
} SceneLight;
_Static_assert(sizeof(SceneLight) == 12, "disc layout");

enum { DRAWN_HIDDEN = 1 << 24, DRAWN_CLEAR_OF_FOG = 1 << 25 };

/* What opens the record of a renderer and of a billboard. */
typedef struct SceneDrawn {
    uint32_t style; /* its tint, with the DRAWN flags */
    int32_t order_bias;
} SceneDrawn;

typedef struct SceneLevel {
    int32_t distance;
    uint32_t mesh; /* SCENE_NONE for nothing */
} SceneLevel;

typedef struct SceneRenderer {
    SceneDrawn drawn;
    uint16_t mesh, level_count;
    int16_t scroll[2];   /* 2^-SCROLL_SHIFT of a picture in a tick */
    SceneLevel levels[]; /* from near to far */
} SceneRenderer;
_Static_assert(sizeof(SceneRenderer) == 16, "disc layout");

enum { SCROLL_SHIFT = 19 };

typedef struct SceneFog {
    uint32_t color;
    int32_t start, end;
} SceneFog;
_Static_assert(sizeof(SceneFog) == 12, "disc layout");

/* Meshes of radius SKY_RADIUS metres about the camera. */
typedef struct SceneSky {
    uint16_t meshes[2]; /* the panorama, or SCENE_NONE, and the gradient */
} SceneSky;
_Static_assert(sizeof(SceneSky) == 4, "disc layout");

enum { SKY_RADIUS = 16 };

typedef struct CardPicture {
    Material material;
    uint16_t u, v, width, height; /* in texels, within the material's page */
} CardPicture;
_Static_assert(sizeof(CardPicture) == 20, "disc layout");

typedef struct SceneSheet {
    uint16_t picture;
    uint8_t columns, rows;
    uint32_t frames;
} SceneSheet;

/* A run of a sheet's frames. */
typedef struct SceneClip {
    uint16_t first, last, start, loop;
    uint32_t rate; /* 2^-SHEET_RATE_SHIFT frames in a tick */
} SceneClip;

enum { SHEET_RATE_SHIFT = 24 };

typedef struct SceneBillboard {
    SceneDrawn drawn;
    SceneSheet sheet;
    SceneClip clip;
    int32_t width, height;
    uint32_t standing;
} SceneBillboard;
_Static_assert(sizeof(SceneBillboard) == 40, "disc layout");

/* Times are in seconds, and all but the counts and colours have FIXED_SHIFT bits of fraction. */
typedef struct SceneParticles {
    SceneSheet sheet;
    uint16_t limit, burst;
    int32_t rate, life, speed, gravity, drag, variation;
    int32_t cap; /* 1 less the cosine of the spread */
    int32_t area[3];
    int32_t sizes[2];
    uint32_t colors[2];
    int32_t order_bias;
} SceneParticles;
_Static_assert(sizeof(SceneParticles) == 72, "disc layout");

typedef struct SceneShadow {
    int32_t radius, reach;
} SceneShadow;
_Static_assert(sizeof(SceneShadow) == 8, "disc layout");

/* A SceneClip's rate for so many 4096ths of a frame a second. It is rounded up, so that a frame
 * which is due on a tick is not late. */
static inline uint32_t sheet_rate(int32_t fps)
{
    return (((uint32_t)fps << (SHEET_RATE_SHIFT - 12)) + VISUALS_TICK_RATE - 1) / VISUALS_TICK_RATE;
}
