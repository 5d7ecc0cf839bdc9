/* A scene's file of objects, its file of scripts, and the sections of its file of meshes.
 *
 * Lengths are in 1/4096 m, angles in 1/4096 degree, scales in 1/65536, and colours 0x00BBGGRR. */
#pragma once

#include "format/file.h"

enum { SCENE_NONE = 0xFFFF };

typedef enum Component {
    COMPONENT_CAMERA,
    COMPONENT_SCRIPT,
    COMPONENT_AUDIO_SOURCE,
    COMPONENT_RENDERER,
    COMPONENT_LIGHT,
    COMPONENT_FOG,
    COMPONENT_SKY,
    COMPONENT_BILLBOARD,
    COMPONENT_PARTICLES,
    COMPONENT_SHADOW,
    COMPONENT_COLLIDER,
    COMPONENT_CHARACTER,
    COMPONENT_FOLLOW_CAMERA,
    COMPONENT_ANIMATOR,
    COMPONENT_ATTACHMENT,
    COMPONENT_CAMERA_2D,
    COMPONENT_TILE_MAP,
    COMPONENT_SPRITE,
    /* On one object, each of these lies within the one before. */
    COMPONENT_PANEL,
    COMPONENT_IMAGE,
    COMPONENT_BAR,
    COMPONENT_MENU,
    COMPONENT_TEXT,
    COMPONENT_COUNT,
} Component;

/* Followed by the component's own record. Both sizes are whole words. */
typedef struct SceneComponent {
    uint16_t kind;
    uint16_t size;
    uint32_t state_size; /* of what each object that has it needs at run time */
} SceneComponent;
_Static_assert(sizeof(SceneComponent) == 8, "disc layout");

enum { SCENE_OBJECT_INACTIVE = 1, SCENE_OBJECT_STATIC = 2, SCENE_OBJECT_IGNORES_PAUSE = 4 };

/* A parent comes before its children. */
typedef struct SceneObject {
    uint32_t name;
    uint32_t tags; /* strings one after the other, the last of them empty */
    int32_t position[3], rotation[3], scale[3];
    uint16_t parent; /* or SCENE_NONE */
    uint16_t flags;
    FileTable components; /* a run of SceneComponent */
} SceneObject;
_Static_assert(sizeof(SceneObject) == 56, "disc layout");

/* Objects that scripts can spawn. Room for all `pool` copies is set aside when the scene loads. */
typedef struct ScenePrefab {
    uint32_t path;
    uint16_t first, count; /* its SceneObjects, the root first */
    uint32_t pool;
} ScenePrefab;
_Static_assert(sizeof(ScenePrefab) == 12, "disc layout");

/* Bulk data besides meshes. The file of meshes ends in a FileTable of bytes for each. */
typedef enum Section {
    SECTION_TEXTURES, /* a Texture for each that is drawn without a mesh */
    SECTION_COLLISION,
    SECTION_ANIMATION,
    SECTION_VISUALS,
    SECTION_UI,
    SECTION_COUNT,
} Section;

typedef struct SceneFile {
    FileHeader header;
    uint32_t background;
    FileTable objects; /* SceneObject: those placed in the scene, and then the prefabs' */
    uint32_t placed;
    FileTable prefabs;                   /* ScenePrefab */
    uint32_t state_sizes[SECTION_COUNT]; /* of what each section's owner needs at run time */
} SceneFile;
_Static_assert(sizeof(SceneFile) == 40 + 4 * SECTION_COUNT, "disc layout");

typedef struct SceneCamera {
    int32_t fov, near, far;
} SceneCamera;
_Static_assert(sizeof(SceneCamera) == 12, "disc layout");

/* What a scene without a camera is seen through, from the origin. */
#define SCENE_DEFAULT_CAMERA ((SceneCamera){.fov = 60 * 4096, .near = 410, .far = 100 * 4096})

typedef struct SceneScript {
    uint32_t script;
    uint8_t properties[]; /* the object's own, as a table (format/value.h) */
} SceneScript;
_Static_assert(sizeof(SceneScript) == 4, "disc layout");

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

static inline const FileTable *scene_sections(const FileHeader *meshes)
{
    return (const FileTable *)file_at(meshes, meshes->size) - SECTION_COUNT;
}

/* How much a loaded scene has, with its pools. */
typedef struct SceneTotals {
    uint64_t objects, components, state_size;
} SceneTotals;

SceneTotals scene_file_totals(const SceneFile *file);

static inline const SceneComponent *scene_next_component(const SceneComponent *component)
{
    return file_at(component + 1, component->size);
}

/* Whether every offset and index is in range. Each subsystem checks its own components' records. */
bool scene_file_valid(const SceneFile *file);
bool script_file_valid(const ScriptFile *file);
bool scene_sections_valid(const FileHeader *meshes);
