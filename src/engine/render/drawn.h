/* What the renderer keeps about a scene, and about each of its renderers and billboards.
 *
 * To make what is out of view cost next to nothing, these stand in an index of rough spheres,
 * sorted so that neighbours in it are neighbours in space, with a sphere around each group of them.
 * The index is brought up to date from World.stale, and a group's sphere only ever grows. */
#pragma once

#include "engine/render/pen.h"

enum {
    DRAWN_GROUP = 12,
    SPOT_SHIFT = FIXED_SHIFT - 3, /* a Spot's lengths are in eighths of a metre */
};

/* As the GTE loads it. */
typedef struct Spot {
    int16_t center[3];
    uint16_t radius;
} Spot;

/* The state of SECTION_VISUALS. Its arrays follow it. */
typedef struct RenderScene {
    /* Ticks since the scene began, without and with pauses. */
    uint32_t clock, real_clock;
    uint32_t styles; /* the bits of all records' styles together */
    uint32_t count;  /* of the index; 0 until it is made */
} RenderScene;

typedef struct DrawnIndex {
    uint32_t count;
    Spot *spots, *groups;
    uint16_t *members; /* by spot */
    uint16_t *slots;   /* the spot of each Member */
} DrawnIndex;

/* What opens the state of a renderer and of a billboard. */
typedef struct Drawn {
    Sphere bound;
    uint32_t style; /* as in SceneDrawn, once DRAWN_READY is set */
    uint32_t flash_color;
    uint32_t flash_end; /* by the real clock */
    uint16_t flash_ticks;
    uint16_t revision; /* counts its moves */
} Drawn;

enum { DRAWN_READY = 1 << 26, DRAWN_UNTURNED = 1 << 27 /* nor scaled */ };

typedef struct BillboardState {
    Drawn drawn;
    SceneClip clip;
    uint32_t started;      /* by drawn_clock */
    int32_t width, height; /* in the world; a mirrored one has a negative width */
    uint32_t frame, uv[2]; /* the last that it showed */
} BillboardState;

static inline RenderScene *drawn_scene(const World *world)
{
    return world->section_states[SECTION_VISUALS];
}

static inline uint32_t drawn_clock(const World *world, const Object *object)
{
    const RenderScene *scene = drawn_scene(world);
    return object->flags & SCENE_OBJECT_IGNORES_PAUSE ? scene->real_clock : scene->clock;
}

/* For a scene that can have so many renderers and billboards, among so many components. */
uint32_t drawn_scene_size(uint32_t drawn, uint32_t components);

/* The state of a renderer or a billboard, which starts as its record says. */
Drawn *drawn_state(const World *world, const Member *member);

/* Makes the index, or brings it up to date. */
DrawnIndex drawn_index(World *world);

RENDER_INLINE Finish drawn_finish(const World *world, const Drawn *drawn, const SceneDrawn *record)
{
    Finish finish = {drawn->style, record->order_bias, 0, 0};
    if (RENDER_RARELY(drawn->flash_ticks != 0)) {
        int32_t left = (int32_t)(drawn->flash_end - drawn_scene(world)->real_clock);
        finish.flash_color = drawn->flash_color;
        finish.flash = fixed_clamp(left, 0, drawn->flash_ticks) * VEIL_FULL / drawn->flash_ticks;
    }
    return finish;
}
