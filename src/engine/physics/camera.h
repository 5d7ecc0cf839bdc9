/* Cameras that follow an object and keep out of walls, and the shaking of the view. */
#pragma once

#include "engine/physics/physics.h"
#include "format/collision.h"

typedef struct FollowState {
    bool known;     /* the orbit has been set */
    bool directed;  /* a script has chosen the target */
    bool settled;   /* it glides on from where it is, and does not jump */
    int32_t target; /* an id */
    int32_t yaw, pitch, distance, height;
    int32_t goal[3];  /* the place above the target, in the last frame */
    int32_t pivot[3]; /* which this trails */
    int32_t room;     /* the fraction of its distance that the walls leave it */
} FollowState;

typedef struct CameraShake {
    int32_t angle;
    int32_t length, left; /* in 1/4096 s */
} CameraShake;

bool camera_records_valid(const World *world);

FollowState *camera_follow_state(const World *world, const Member *member);

/* Holds the pitch within the camera's limits, and the yaw within half a turn. */
void camera_aim(const World *world, const Member *member, int32_t yaw, int32_t pitch);

void camera_update(Game *game);

/* What the scene is drawn from: the camera's placement, or `shaken`. */
const Placement *camera_view(Game *game, Placement *shaken);
