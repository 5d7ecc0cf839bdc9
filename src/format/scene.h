/* A scene's file of objects and its file of scripts, and the RAM that a loaded scene takes.
 *
 * Lengths are in 1/4096 m, angles in 1/4096 degree, scales in 1/65536, and colours 0x00BBGGRR. */
#pragma once

#include "format/file.h"

enum { SCENE_NONE = 0xFFFF };

typedef enum Component {
    COMPONENT_CAMERA,       /* SceneCamera */
    COMPONENT_LIGHT,        /* SceneLight */
    COMPONENT_RENDERER,     /* SceneRenderer */
    COMPONENT_SCRIPT,       /* SceneScript */
    COMPONENT_AUDIO_SOURCE, /* SoundSource */
    COMPONENT_COUNT,
} Component;

/* The size of each component's record. */
extern const uint16_t scene_component_sizes[COMPONENT_COUNT];

enum { SCENE_OBJECT_INACTIVE = 1, SCENE_OBJECT_STATIC = 2 };

/* A parent comes before its children. */
typedef struct SceneObject {
    uint32_t name;
    int32_t position[3], rotation[3], scale[3];
    uint16_t parent; /* or SCENE_NONE */
    uint16_t flags;
    uint16_t components[(COMPONENT_COUNT + 1) & ~1]; /* in each one's table, or SCENE_NONE */
} SceneObject;
_Static_assert(sizeof(SceneObject) == 56, "disc layout");

typedef struct SceneCamera {
    int32_t fov, near, far;
} SceneCamera;
_Static_assert(sizeof(SceneCamera) == 12, "disc layout");

/* What a scene without a camera is seen through, from the origin. */
#define SCENE_DEFAULT_CAMERA ((SceneCamera){.fov = 60 * 4096, .near = 410, .far = 100 * 4096})

typedef enum LightKind { LIGHT_DIRECTIONAL, LIGHT_AMBIENT } LightKind;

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

typedef struct SceneScript {
    uint32_t script;
} SceneScript;
_Static_assert(sizeof(SceneScript) == 4, "disc layout");

typedef struct SceneFile {
    FileHeader header;
    uint32_t background;
    FileTable objects; /* SceneObject */
    FileTable components[COMPONENT_COUNT];
} SceneFile;
_Static_assert(sizeof(SceneFile) == 28 + 8 * COMPONENT_COUNT, "disc layout");

typedef struct ScriptEntry {
    uint32_t path; /* such as "Assets/fox.lua" */
    FileTable bytecode;
    uint32_t checksum; /* of the bytecode, by which live reload knows what has changed */
} ScriptEntry;
_Static_assert(sizeof(ScriptEntry) == 16, "disc layout");

typedef struct ScriptFile {
    FileHeader header;
    FileTable scripts; /* ScriptEntry */
} ScriptFile;
_Static_assert(sizeof(ScriptFile) == 24, "disc layout");

/* The bytes of the engine's table for each object. */
enum { SCENE_OBJECT_STATE = 136 };

/* Whether every offset, and every index within the file, is in range. */
bool scene_file_valid(const SceneFile *file);
bool script_file_valid(const ScriptFile *file);
