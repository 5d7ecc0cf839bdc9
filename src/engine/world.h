/* The objects of the loaded scene: their hierarchy, transforms and components.
 *
 * The scene's files stay as they were read; an Object holds only what can change. Every object that
 * can ever exist, spawned ones too, has its place from the load on, with the same components for
 * life. Nothing here has pointers, so it is the same size on every machine. World transforms are
 * worked out when they are asked for. */
#pragma once

#include "engine/placement.h"
#include "format/mesh.h"
#include "format/scene.h"
#include "format/sound.h"

/* Besides the SCENE_OBJECT flags. */
enum {
    OBJECT_DEAD = 1 << 8,    /* destroyed, or waiting in its pool */
    OBJECT_HIDDEN = 1 << 9,  /* it is dead, or it or something above it is inactive */
    OBJECT_FROZEN = 1 << 10, /* the game is paused, and it with it */
    OBJECT_MOVED = 1 << 11,  /* its Placement's origin is out of date */
    OBJECT_TURNED = 1 << 12, /* and so is the rest */
    OBJECT_AWAKE = 1 << 13,  /* it was active when its sound was last seen to */
    OBJECT_NEW = 1 << 14,    /* spawned by this frame's scripts */
    OBJECT_DYING = 1 << 15,
    OBJECT_SCRIPT_MADE = 1 << 16,
    OBJECT_SCRIPT_STARTED = 1 << 17,
    OBJECT_SCRIPT_FAILED = 1 << 18,
};

typedef struct Object {
    int32_t position[3], rotation[3], scale[3]; /* relative to its parent */
    Placement placement;
    SoundSource sound;
    uint32_t flags;
    uint32_t name_hash;
    uint32_t components;             /* a bit for each Component that it has */
    uint16_t record;                 /* its SceneObject */
    uint16_t members;                /* the first of its own */
    uint16_t parent, child, sibling; /* or SCENE_NONE */
    uint16_t generation;             /* counts its deaths */
} Object;

/* One component of one object. */
typedef struct Member {
    uint16_t object;
    uint16_t kind;
    uint16_t next;   /* of its kind, in the order of their objects; or SCENE_NONE */
    uint16_t record; /* the offset of its SceneComponent, in words */
    uint32_t state;  /* an offset in World.states */
} Member;

/* The state of an Attachment: a bone that stands between an object and its parent. */
typedef struct Attachment {
    uint32_t parent; /* that whose bone it is, plus 1; or 0 */
    Placement bone;  /* in the parent's space */
    Placement world; /* the same in the world, when it was last needed */
} Attachment;

typedef struct World {
    const SceneFile *scene;
    const ScriptFile *scripts;
    const MeshFile *meshes;
    const MaterialFile *materials;

    Object *objects;
    uint32_t count;
    Member *members;
    uint16_t first[COMPONENT_COUNT];
    uint8_t *states;
    void *section_states[SECTION_COUNT]; /* zeroed when the scene starts */
    /* A bit for each object that has moved, appeared or vanished, until the physics clears it. */
    uint32_t *changed;
    uint32_t *stale; /* the same, for the renderer */

    uint32_t camera;       /* the chosen if it is active, else the first that is, or SCENE_NONE */
    int32_t chosen_camera; /* the id of an object that has one, or 0 */
    bool paused;
    uint32_t pauser; /* the object that stays awake, with all below it; or SCENE_NONE */
} World;

/* The bytes that world_start needs. */
uint64_t world_size(const SceneFile *scene);

/* Makes the objects, once the files are set and valid. */
void world_start(World *world, void *memory);

static inline uint32_t world_index(const World *world, const Object *object)
{
    return (uint32_t)(object - world->objects);
}

/* What scripts know an object by. It is never 0, and not used again for the next in its place. */
static inline int32_t world_id_of(uint32_t index, uint32_t generation)
{
    return (int32_t)((generation & 0x7FFFU) << 16 | (index + 1));
}

static inline int32_t world_id(const World *world, const Object *object)
{
    return world_id_of(world_index(world, object), object->generation);
}

/* NULL if the object is dead, or there never was one. */
static inline Object *world_object(const World *world, int32_t id)
{
    uint32_t index = ((uint32_t)id & 0xFFFF) - 1;
    if (index >= world->count) {
        return NULL;
    }
    Object *object = &world->objects[index];
    bool alive = (object->generation & 0x7FFF) == id >> 16 && !(object->flags & OBJECT_DEAD);
    return alive ? object : NULL;
}

static inline const SceneObject *world_record(const World *world, const Object *object)
{
    const SceneObject *records = file_at(world->scene, world->scene->objects.offset);
    return &records[object->record];
}

static inline const ScenePrefab *world_prefab(const World *world, uint32_t index)
{
    const ScenePrefab *prefabs = file_at(world->scene, world->scene->prefabs.offset);
    return &prefabs[index];
}

/* Walks one kind of component, skipping objects that have any of the flags `unless`: OBJECT_HIDDEN
 * to draw, OBJECT_HIDDEN | OBJECT_FROZEN to update, 0 for all that can ever exist. */
#define WORLD_EACH(world, kind, unless, member)                                                    \
    for (const Member *(member) = world_seek(world, (world)->first[kind], unless);                 \
         (member) != NULL; (member) = world_seek(world, (member)->next, unless))

static inline const Member *world_seek(const World *world, uint32_t index, uint32_t unless)
{
    for (; index != SCENE_NONE; index = world->members[index].next) {
        if (!(world->objects[world->members[index].object].flags & unless)) {
            return &world->members[index];
        }
    }
    return NULL;
}

/* NULL if the object has no such component. */
static inline const Member *world_member(const World *world, const Object *object, Component kind)
{
    if (!(object->components >> kind & 1)) {
        return NULL;
    }
    const Member *member = &world->members[object->members];
    while (member->kind != kind) {
        member++;
    }
    return member;
}

static inline Object *member_object(const World *world, const Member *member)
{
    return &world->objects[member->object];
}

/* Has the sizes of the two below. */
static inline const SceneComponent *member_header(const World *world, const Member *member)
{
    return file_at(world->scene, member->record * 4U);
}

static inline const void *member_record(const World *world, const Member *member)
{
    return member_header(world, member) + 1;
}

/* All zeros whenever the object comes to exist. */
static inline void *member_state(const World *world, const Member *member)
{
    return world->states + member->state;
}

/* The component's record, or NULL if the object has none. */
static inline const void *world_component(const World *world, const Object *object, Component kind)
{
    const Member *member = world_member(world, object, kind);
    return member != NULL ? member_record(world, member) : NULL;
}

/* Whether every component of a kind has at least these sizes. */
bool world_sizes_valid(const World *world, Component kind, size_t record_size, size_t state_size);

/* Word-aligned; `size` may come out 0. */
const void *world_section(const World *world, Section section, uint32_t *size);

const char *world_name(const World *world, const Object *object);
bool world_has_tag(const World *world, const Object *object, const char *tag);

/* The first living object of that name in any letter case, or NULL. With `near`, the search starts
 * below that object and widens, so that each copy of a prefab finds its own parts. */
Object *world_find(World *world, const char *name, const Object *near);

/* Call after changing a position (OBJECT_MOVED), or a rotation or scale (OBJECT_TURNED). */
void world_changed(World *world, Object *object, uint32_t change);

const Placement *world_placement(World *world, Object *object);

/* That of the camera, or one at the origin if there is none. */
const Placement *world_camera_placement(World *world);

/* Sets World.camera again, after a camera may have appeared or vanished. */
void world_review_camera(World *world);

/* Makes an object that has a camera the one, whenever it is active. */
void world_choose_camera(World *world, const Object *object);

/* The camera's lens, which scripts may change; NULL if there is no camera. */
SceneCamera *world_lens(const World *world);
SceneCamera world_camera_lens(const World *world);

/* Whether `index` is that of `above`, or of an object below it. */
bool world_is_within(const World *world, uint32_t index, uint32_t above);

void world_set_active(World *world, Object *object, bool active);

/* `pauser` may be NULL. */
void world_set_paused(World *world, bool paused, const Object *pauser);

/* Keeps the object where it is in the world. `parent` may be NULL. Returns false if it lies below
 * the object, or the hierarchy would be too deep. */
bool world_set_parent(World *world, Object *object, Object *parent);

/* Puts an object at a place in the world, whatever its parents. */
void world_move_to(World *world, Object *object, const int32_t place[3]);

/* Turns an object so that its -Z points at a place in the world, with no roll. */
void world_look_at(World *world, Object *object, const int32_t target[3]);

/* Brings a copy of one of the scene's prefabs to life and returns its root, which its other objects
 * follow; or NULL if its pool is empty. */
Object *world_spawn(World *world, uint32_t prefab);

/* With all below it. */
void world_kill(World *world, Object *object);
