/* What shows a run to a person and takes their input: a window, or the editor. */
#pragma once

#include "player/frontend/speaker.h"
#include "player/input/desktop_input.h"
#include "player/player.h"

/* What the person has asked for. */
typedef struct FrontendRequests {
    bool paused, quit, toggle_overlay;
    unsigned steps; /* game frames to run although paused */
} FrontendRequests;

/* Ignores the commands that only a window can carry out. */
static inline void frontend_request(FrontendRequests *requests, ControlTarget command)
{
    if (command == TARGET_PAUSE || command == TARGET_STEP) {
        requests->steps = command == TARGET_STEP ? requests->steps + requests->paused : 0;
        requests->paused = command == TARGET_STEP || !requests->paused;
    }
    requests->toggle_overlay ^= command == TARGET_OVERLAY;
    requests->quit |= command == TARGET_QUIT;
}

typedef struct Frontend {
    DesktopInput *input;
    Speaker *speaker;
    /* After each step, and as often while `resting`: shows the picture and takes the events. */
    void (*update)(void *user, Player *player, bool resting, FrontendRequests *requests);
    void *user;
} Frontend;
