/* Scenes, prefabs and materials, as their files describe them. */
#pragma once

#include "format/scene.h"
#include "project/components/animation.h"
#include "project/components/core.h"
#include "project/components/physics.h"
#include "project/components/ui.h"
#include "project/components/visuals.h"

#define ALL_COMPONENTS(ENTRY)                                                                      \
    CORE_COMPONENTS(ENTRY)                                                                         \
    VISUAL_COMPONENTS(ENTRY)                                                                       \
    PHYSICS_COMPONENTS(ENTRY) ANIMATION_COMPONENTS(ENTRY) UI_COMPONENTS(ENTRY)

typedef struct ObjectSource {
    int line;
    const char *name;
    double position[3], rotation[3], scale[3];
    bool active, is_static, ignores_pause;
    FieldList tags;                          /* const char * */
    const Asset *prefab;                     /* which has been merged into all the rest */
    const void *components[COMPONENT_COUNT]; /* each one's source, or NULL */
    FieldList children;                      /* ObjectSource */
} ObjectSource;

typedef struct PrefabSource {
    int version;
    int pool;
    ObjectSource root;
} PrefabSource;

typedef struct SceneSource {
    int version;
    double background[3];
    int reverb; /* a Reverb */
    double reverb_volume;
    FieldList preload; /* const Asset * */
    FieldList objects; /* ObjectSource */
} SceneSource;

typedef struct MaterialSource {
    int version;
    const Asset *texture;
    MaterialStyle style;
} MaterialSource;

extern const Field scene_fields[], prefab_fields[], object_fields[], component_fields[],
    material_fields[];
