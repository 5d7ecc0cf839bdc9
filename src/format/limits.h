/* Every limit of a game, written once. The build enforces them and the runtime is sized by them. */
#pragma once

enum {
    /* Main RAM for the Lua heap, both packet buffers and the loaded scene. */
    LIMIT_GAME_MEMORY = 1536 * 1024,
    /* One scene's file of objects. */
    LIMIT_SCENE_BUFFER = 160 * 1024,
    /* The part of the manifest that the runtime reads. */
    LIMIT_MANIFEST_BUFFER = 16 * 1024,

    LIMIT_SCENES = 128,
    LIMIT_TRACKS = 64,
    /* Bytes in the name of a scene, track or input action, without the terminator. */
    LIMIT_NAME = 47,
    LIMIT_DIRECTIONAL_LIGHTS = 3, /* the rows of the GTE's light matrix */
    LIMIT_POINT_LIGHTS = 64,      /* in a scene, with all that can be spawned */
    LIMIT_PARTICLES = 1024,       /* alive at once, of one emitter */

    LIMIT_HIERARCHY_DEPTH = 32,
    LIMIT_POOL = 1024,  /* spawned copies of one prefab */
    LIMIT_TIMERS = 256, /* running at once, with the coroutines that wait */
    /* Bytes of the table that scripts carry from scene to scene. */
    LIMIT_PERSISTENT = 8 * 1024,

    /* Metres from the origin along each axis, and across one mesh. */
    LIMIT_POSITION = 2048,
    LIMIT_MESH_SIZE = 512,
    LIMIT_SCALE = 1024,
    LIMIT_ROTATION = 36000, /* degrees */

    /* What both a component's field and a script may set. */
    LIMIT_NARROWEST_FOV = 10,
    LIMIT_WIDEST_FOV = 140,
    LIMIT_LIGHT_INTENSITY = 4,
    LIMIT_LIGHT_RANGE = 500,
    LIMIT_FOG_DISTANCE = 8192,
    LIMIT_PARTICLE_RATE = 1000,
    LIMIT_BILLBOARD_FPS = 120,

    /* The least that a project's budgets may be. */
    LIMIT_SMALLEST_LUA_HEAP = 48 * 1024,
    LIMIT_SMALLEST_PACKET_BUFFER = 56 * 1024,
};

#define DEFAULT_SOUND_MEMORY 491520
