/* Cameras, scripts and audio sources, as scene files describe them. */
#pragma once

#include "project/field.h"

typedef struct CameraSource {
    int line;
    double fov, near, far;
} CameraSource;

typedef struct ScriptSource {
    int line;
    const Asset *script;
    json_t *properties;
} ScriptSource;

typedef struct AudioSource {
    int line;
    const Asset *clip;
    double volume, pitch, min_distance, max_distance;
    bool loop, play_on_start, spatial, reverb;
} AudioSource;

extern const Field camera_fields[], script_fields[], audio_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define CORE_COMPONENTS(ENTRY)                                                                     \
    ENTRY("Camera", COMPONENT_CAMERA, CameraSource, camera_fields, make_camera,                    \
          "Looks down the object's -Z. The scene is seen through the first that is active.")       \
    ENTRY("Script", COMPONENT_SCRIPT, ScriptSource, script_fields, make_script,                    \
          "Runs a Lua script.")                                                                    \
    ENTRY("AudioSource", COMPONENT_AUDIO_SOURCE, AudioSource, audio_fields, make_audio,            \
          "Plays a resident clip.")
