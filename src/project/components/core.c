#include "project/components/core.h"

#include "format/limits.h"

const Field camera_fields[] = {
    {FIELD("fov", FIELD_NUMBER, CameraSource, fov, "60",
           "Degrees from the screen's top to its bottom."),
     FIELD_RANGE(LIMIT_NARROWEST_FOV, LIMIT_WIDEST_FOV)},
    {FIELD("near", FIELD_NUMBER, CameraSource, near, "0.1",
           "Metres within which nothing is drawn."),
     FIELD_RANGE(0.001, LIMIT_POSITION)},
    {FIELD("far", FIELD_NUMBER, CameraSource, far, "100", "Metres beyond which nothing is drawn."),
     FIELD_RANGE(0.01, 4 * LIMIT_POSITION)},
    {0},
};

const Field script_fields[] = {
    {FIELD("script", FIELD_ASSET, ScriptSource, script, NULL,
           "The object gets an instance of its own."),
     .assets = 1 << ASSET_SCRIPT},
    {FIELD("properties", FIELD_JSON, ScriptSource, properties, "null",
           "The object's own values for what the script declares with `Script.Properties`.")},
    {0},
};

const Field audio_fields[] = {
    {FIELD("clip", FIELD_ASSET, AudioSource, clip, NULL, "A sound that is not streaming."),
     .assets = 1 << ASSET_SOUND},
    {FIELD("volume", FIELD_NUMBER, AudioSource, volume, "1", "Loudness."), FIELD_RANGE(0, 1)},
    {FIELD("pitch", FIELD_NUMBER, AudioSource, pitch, "1", "Speed of play; 2 is an octave up."),
     FIELD_RANGE(0.0625, 16)},
    {FIELD("loop", FIELD_BOOL, AudioSource, loop, "false", "Repeats until it is stopped.")},
    {FIELD("playOnStart", FIELD_BOOL, AudioSource, play_on_start, "false",
           "Plays whenever the object becomes active.")},
    {FIELD("spatial", FIELD_BOOL, AudioSource, spatial, "false",
           "Pans and fades by where the object is from the camera.")},
    {FIELD("minDistance", FIELD_NUMBER, AudioSource, min_distance, "1",
           "Metres within which a spatial sound is at full volume."),
     FIELD_RANGE(0, LIMIT_POSITION)},
    {FIELD("maxDistance", FIELD_NUMBER, AudioSource, max_distance, "30",
           "Metres beyond which it is silent."),
     FIELD_RANGE(0, LIMIT_POSITION)},
    {FIELD("reverb", FIELD_BOOL, AudioSource, reverb, "true", "Goes through the scene's reverb.")},
    {0},
};
