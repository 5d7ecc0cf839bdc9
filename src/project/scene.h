/* Scenes and materials, as their files describe them. */
#pragma once

#include "project/field.h"

typedef struct CameraSource {
    int line;
    double fov, near, far;
} CameraSource;

typedef struct LightSource {
    int line;
    int kind; /* a LightKind */
    double color[3], intensity;
} LightSource;

typedef struct RendererSource {
    int line;
    const Asset *mesh, *material;
} RendererSource;

typedef struct ScriptSource {
    int line;
    const Asset *script;
} ScriptSource;

typedef struct AudioSource {
    int line;
    const Asset *clip;
    double volume, pitch, min_distance, max_distance;
    bool loop, play_on_start, spatial, reverb;
} AudioSource;

/* Each is NULL if the object has none. */
typedef struct Components {
    CameraSource *camera;
    LightSource *light;
    RendererSource *renderer;
    ScriptSource *script;
    AudioSource *audio;
} Components;

typedef struct ObjectSource {
    int line;
    const char *name;
    double position[3], rotation[3], scale[3];
    bool active, is_static;
    Components components;
    FieldList children; /* ObjectSource */
} ObjectSource;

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

extern const Field scene_fields[], object_fields[], component_fields[], material_fields[];
