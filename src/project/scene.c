#include "project/scene.h"

#include "format/limits.h"
#include "format/reverb.h"

static const Field camera_fields[] = {
    {FIELD("fov", FIELD_NUMBER, CameraSource, fov, "60",
           "Degrees from the screen's top to its bottom."),
     FIELD_RANGE(10, 140)},
    {FIELD("near", FIELD_NUMBER, CameraSource, near, "0.1",
           "Metres within which nothing is drawn."),
     FIELD_RANGE(0.001, LIMIT_POSITION)},
    {FIELD("far", FIELD_NUMBER, CameraSource, far, "100", "Metres beyond which nothing is drawn."),
     FIELD_RANGE(0.01, 4 * LIMIT_POSITION)},
    {0},
};

static const Field light_fields[] = {
    {FIELD("type", FIELD_CHOICE, LightSource, kind, "\"directional\"",
           "Directional light shines down the object's -Z; ambient light comes from all around."),
     FIELD_AMONG("directional", "ambient")},
    {FIELD("color", FIELD_COLOR, LightSource, color, "[1, 1, 1]", "The light's colour."),
     FIELD_RANGE(0, 1)},
    {FIELD("intensity", FIELD_NUMBER, LightSource, intensity, "1", "Multiplies the colour."),
     FIELD_RANGE(0, 4)},
    {0},
};

static const Field renderer_fields[] = {
    {FIELD("mesh", FIELD_ASSET, RendererSource, mesh, NULL, "The model to draw."),
     .assets = 1 << ASSET_MODEL},
    {FIELD(
         "material", FIELD_ASSET, RendererSource, material, "null",
         "Takes the place of all the model's own materials. A picture stands for a plain material "
         "with that texture."),
     .assets = 1 << ASSET_MATERIAL | 1 << ASSET_PICTURE},
    {0},
};

static const Field script_fields[] = {
    {FIELD("script", FIELD_ASSET, ScriptSource, script, NULL,
           "The object gets an instance of its own."),
     .assets = 1 << ASSET_SCRIPT},
    {0},
};

static const Field audio_fields[] = {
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

#define COMPONENT(key, member, item, table, help)                                                  \
    {                                                                                              \
        FIELD(key, FIELD_OPTIONAL, Components, member, "null", help), FIELD_OF(item, table)        \
    }

const Field component_fields[] = {
    COMPONENT("Camera", camera, CameraSource, camera_fields,
              "Looks down the object's -Z. The scene is seen through the first that is active."),
    COMPONENT("Light", light, LightSource, light_fields,
              "Lights every material that is not unlit. A scene with no light is drawn unlit."),
    COMPONENT("MeshRenderer", renderer, RendererSource, renderer_fields, "Draws a model."),
    COMPONENT("Script", script, ScriptSource, script_fields, "Runs a Lua script."),
    COMPONENT("AudioSource", audio, AudioSource, audio_fields, "Plays a resident clip."),
    {0},
};

const Field object_fields[] = {
    {FIELD("name", FIELD_TEXT, ObjectSource, name, "\"Object\"", "What scripts find it by.")},
    {FIELD("position", FIELD_VECTOR, ObjectSource, position, "[0, 0, 0]",
           "Metres from its parent."),
     FIELD_RANGE(-LIMIT_POSITION, LIMIT_POSITION)},
    {FIELD("rotation", FIELD_VECTOR, ObjectSource, rotation, "[0, 0, 0]",
           "Degrees, applied about Z, then X, then Y."),
     FIELD_RANGE(-36000, 36000)},
    {FIELD("scale", FIELD_VECTOR, ObjectSource, scale, "[1, 1, 1]", "A negative scale mirrors."),
     FIELD_RANGE(-LIMIT_SCALE, LIMIT_SCALE)},
    {FIELD("active", FIELD_BOOL, ObjectSource, active, "true",
           "An inactive object and its children wait for `GameObject.SetActive`.")},
    {FIELD("static", FIELD_BOOL, ObjectSource, is_static, "false",
           "Promises that it never moves, and holds scripts to that.")},
    {FIELD("components", FIELD_GROUP, ObjectSource, components, "{}", "What it has, by name."),
     .fields = component_fields},
    {FIELD("children", FIELD_LIST, ObjectSource, children, "[]", "Objects that move with it."),
     FIELD_OF(ObjectSource, object_fields), .item_name = "object"},
    {0},
};

const Field scene_fields[] = {
    {FIELD("version", FIELD_INTEGER, SceneSource, version, "1", "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("background", FIELD_COLOR, SceneSource, background, "[0, 0, 0]",
           "The colour behind everything."),
     FIELD_RANGE(0, 1)},
    {FIELD("reverb", FIELD_CHOICE, SceneSource, reverb, "\"none\"",
           "The room that sounds are heard in. It takes sound RAM."),
     .choices = reverb_names},
    {FIELD("reverbVolume", FIELD_NUMBER, SceneSource, reverb_volume, "0.5",
           "The reverb's loudness."),
     FIELD_RANGE(0, 1)},
    {FIELD("preload", FIELD_ASSETS, SceneSource, preload, "[]",
           "What scripts ask for by names that they put together while they run."),
     .assets = 1 << ASSET_SCRIPT | 1 << ASSET_SOUND},
    {FIELD("objects", FIELD_LIST, SceneSource, objects, "[]", "The objects that have no parent."),
     FIELD_OF(ObjectSource, object_fields), .item_name = "object"},
    {0},
};

const Field material_fields[] = {
    {FIELD("version", FIELD_INTEGER, MaterialSource, version, "1", "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("texture", FIELD_ASSET, MaterialSource, texture, "null", "Laid on by the model's UVs."),
     .assets = 1 << ASSET_PICTURE},
    {FIELD("tint", FIELD_COLOR, MaterialSource, style.tint, "[1, 1, 1]",
           "Multiplies the texture and the vertex colours."),
     FIELD_RANGE(0, 1)},
    {FIELD("unlit", FIELD_BOOL, MaterialSource, style.unlit, "false",
           "Ignores the scene's lights.")},
    {FIELD("twoSided", FIELD_BOOL, MaterialSource, style.two_sided, "false",
           "Draws faces from behind too.")},
    {FIELD("blend", FIELD_CHOICE, MaterialSource, style.blend, "\"opaque\"",
           "How it meets what is behind: covering it, half and half, added, taken away, or a "
           "quarter added."),
     FIELD_AMONG("opaque", "average", "add", "subtract", "addQuarter")},
    {0},
};
