/* The objects of the loaded scene: their hierarchy, transforms and components.
 *
 * The scene's files stay as they were read; an Object holds only what can change. It has no
 * pointers, so it is the same size on every machine. World transforms are worked out when they are
 * asked for. */
#pragma once

#include "engine/fixed.h"
#include "format/mesh.h"
#include "format/scene.h"
#include "format/sound.h"

/* From an object's space to the world's. */
typedef struct Placement {
    int32_t basis[3][3]; /* wide; [row][column], so column i is the object's axis i */
    int32_t origin[3];
    int32_t stretch;    /* wide: no length grows by more */
    int16_t axes[3][3]; /* the object's X, Y and Z, each of length FIXED_ONE */
    uint16_t mirrored;
} Placement;

/* Besides the SCENE_OBJECT flags. */
enum {
    OBJECT_HIDDEN = 0x100, /* it, or something above it, is inactive */
    OBJECT_MOVED = 0x200,  /* its Placement's origin is out of date */
    OBJECT_TURNED = 0x400, /* and so is the rest */
    OBJECT_AWAKE = 0x800,  /* it was active when its sound was last seen to */
    OBJECT_SCRIPT_MADE = 0x1000,
    OBJECT_SCRIPT_STARTED = 0x2000,
    OBJECT_SCRIPT_FAILED = 0x4000,
};

typedef struct Object {
    int32_t position[3], rotation[3], scale[3]; /* relative to its parent */
    Placement placement;
    SoundSource sound;
    uint16_t record;                 /* its SceneObject */
    uint16_t parent, child, sibling; /* or SCENE_NONE */
    uint32_t flags;
} Object;
_Static_assert(sizeof(Object) == SCENE_OBJECT_STATE, "the build counts on this size");

typedef struct World {
    const SceneFile *scene;
    const ScriptFile *scripts;
    const MeshFile *meshes;
    const MaterialFile *materials;
    Object *objects;
    uint32_t count;
    uint32_t camera; /* the first active object that has one, or SCENE_NONE */
} World;

/* Fills `objects`, which has room for all in the file, once the files are set and valid. */
void world_start(World *world);

static inline const SceneObject *world_record(const World *world, const Object *object)
{
    const SceneObject *records = file_at(world->scene, world->scene->objects.offset);
    return &records[object->record];
}

/* The component's record, or NULL if the object has none. */
static inline const void *world_component(const World *world, const Object *object, Component kind)
{
    uint32_t index = world_record(world, object)->components[kind];
    return index == SCENE_NONE ? NULL
                               : file_at(world->scene, world->scene->components[kind].offset +
                                                           index * scene_component_sizes[kind]);
}

const char *world_name(const World *world, const Object *object);

/* The first object of that name in any letter case, or NULL. */
Object *world_find(World *world, const char *name);

/* Call after changing a position (OBJECT_MOVED), or a rotation or scale (OBJECT_TURNED). */
void world_changed(World *world, Object *object, uint32_t change);

const Placement *world_placement(World *world, Object *object);

/* That of the camera, or one at the origin if there is none. */
const Placement *world_camera_placement(World *world);
SceneCamera world_camera_lens(const World *world);

void world_set_active(World *world, Object *object, bool active);

/* Turns an object so that its -Z points at a place in the world, with no roll. */
void world_look_at(World *world, Object *object, const int32_t target[3]);

/* Makes a placement from a transform that has no parent. */
void world_place(Placement *placement, const int32_t position[3], const int32_t rotation[3],
                 const int32_t scale[3]);
