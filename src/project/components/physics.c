#include "project/components/physics.h"

#include "format/collision.h"
#include "format/limits.h"

#define SOLID_LAYERS "\"default\", \"player\", \"enemy\", \"item\", \"shot\", \"prop\""
#define ALL_LAYERS "[" SOLID_LAYERS ", \"water\", \"barrier\"]"

#define LAYER_FIELD(owner)                                                                         \
    FIELD("layer", FIELD_CHOICE, owner, layer, "\"default\"", "What masks know it by."),           \
        FIELD_AMONG(COLLISION_LAYERS)
#define MASK_FIELD(owner, initial, help)                                                           \
    FIELD("mask", FIELD_CHOICES, owner, mask, initial, help), FIELD_AMONG(COLLISION_LAYERS)

const Field collider_fields[] = {
    {FIELD("shape", FIELD_CHOICE, ColliderSource, shape, "\"box\"",
           "It turns and scales with the object. A sphere takes the largest scale."),
     FIELD_AMONG("box", "sphere", "mesh")},
    {FIELD("size", FIELD_VECTOR, ColliderSource, size, "[1, 1, 1]",
           "The full extent of a box, in metres."),
     FIELD_RANGE(0, 2 * LIMIT_POSITION)},
    {FIELD("radius", FIELD_NUMBER, ColliderSource, radius, "0",
           "Of a sphere. At 0 it is half of the largest side of `size`."),
     FIELD_RANGE(0, LIMIT_POSITION)},
    {FIELD("mesh", FIELD_ASSET, ColliderSource, mesh, "null",
           "A simpler model for the shape `mesh`, in place of the MeshRenderer's."),
     .assets = 1 << ASSET_MODEL},
    {FIELD("center", FIELD_VECTOR, ColliderSource, center, "[0, 0, 0]",
           "Moves the shape within the object."),
     FIELD_RANGE(-LIMIT_POSITION, LIMIT_POSITION)},
    {FIELD("trigger", FIELD_BOOL, ColliderSource, trigger, "false",
           "Stops nothing, and calls `OnTriggerEnter` and `OnTriggerExit`.")},
    {FIELD(
        "scenery", FIELD_BOOL, ColliderSource, scenery, "false",
        "The trigger is also set off by colliders that have never moved, as a shot is by walls.")},
    {LAYER_FIELD(ColliderSource)},
    {MASK_FIELD(ColliderSource, ALL_LAYERS,
                "The layers that it stops, or that set the trigger off.")},
    {0},
};

const Field character_fields[] = {
    {FIELD("radius", FIELD_NUMBER, CharacterSource, radius, "0.3",
           "In metres, whatever the object's scale."),
     FIELD_RANGE(CHARACTER_LEAST_SIZE / 100.0, CHARACTER_MOST_RADIUS / 100.0)},
    {FIELD("height", FIELD_NUMBER, CharacterSource, height, "1.6", "From its feet up."),
     FIELD_RANGE(CHARACTER_LEAST_SIZE / 100.0, CHARACTER_MOST_HEIGHT / 100.0)},
    {FIELD("stepHeight", FIELD_NUMBER, CharacterSource, step_height, "0.3",
           "The highest step that it walks up or down; never more than half its height."),
     FIELD_RANGE(0, CHARACTER_MOST_HEIGHT / 200.0)},
    {FIELD("slopeLimit", FIELD_NUMBER, CharacterSource, slope_limit, "45",
           "Degrees of the steepest ground that it stands on."),
     FIELD_RANGE(0, CHARACTER_MOST_SLOPE)},
    {FIELD("turnWithGround", FIELD_BOOL, CharacterSource, turn_with_ground, "true",
           "A turning platform turns the object, as well as carrying it.")},
    {LAYER_FIELD(CharacterSource)},
    {MASK_FIELD(CharacterSource, ALL_LAYERS, "The layers that stop it.")},
    {0},
};

const Field follow_camera_fields[] = {
    {FIELD("target", FIELD_TEXT, FollowCameraSource, target, "\"\"",
           "The name of the object to follow. If empty, the first that has a CharacterController."),
     FIELD_NAMES_OBJECT},
    {FIELD("distance", FIELD_NUMBER, FollowCameraSource, distance, "5",
           "Metres from the place that it looks at; 0 for a first-person view."),
     FIELD_RANGE(0, CAMERA_MOST_DISTANCE)},
    {FIELD("height", FIELD_NUMBER, FollowCameraSource, height, "1.2",
           "Of that place, above the target's position."),
     FIELD_RANGE(-CAMERA_MOST_DISTANCE, CAMERA_MOST_DISTANCE)},
    {FIELD("yaw", FIELD_NUMBER, FollowCameraSource, yaw, "0",
           "Degrees about the world's Y. At 0 it looks down -Z."),
     FIELD_RANGE(-360, 360)},
    {FIELD("pitch", FIELD_NUMBER, FollowCameraSource, pitch, "20", "Degrees that it looks down."),
     FIELD_RANGE(-CAMERA_MOST_PITCH, CAMERA_MOST_PITCH)},
    {FIELD("minPitch", FIELD_NUMBER, FollowCameraSource, min_pitch, "-60",
           "The least pitch that scripts can turn it to."),
     FIELD_RANGE(-CAMERA_MOST_PITCH, CAMERA_MOST_PITCH)},
    {FIELD("maxPitch", FIELD_NUMBER, FollowCameraSource, max_pitch, "80", "And the most."),
     FIELD_RANGE(-CAMERA_MOST_PITCH, CAMERA_MOST_PITCH)},
    {FIELD("smoothing", FIELD_NUMBER, FollowCameraSource, smoothing, "0.15",
           "Seconds by which it lags behind the target."),
     FIELD_RANGE(0, 10)},
    {FIELD("swing", FIELD_NUMBER, FollowCameraSource, swing, "0",
           "How much it comes round behind a target that moves sideways; at 1, as if on a lead."),
     FIELD_RANGE(0, 4)},
    {FIELD("radius", FIELD_NUMBER, FollowCameraSource, radius, "0.25",
           "Metres that it keeps from walls."),
     FIELD_RANGE(0, 4)},
    {MASK_FIELD(FollowCameraSource, "[" SOLID_LAYERS "]",
                "The layers of the colliders that it stays in front of.")},
    {0},
};
