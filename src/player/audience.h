/* Whoever watches a run and plays it: a window, or the editor. */
#pragma once

#include "player/hands.h"
#include "player/player.h"
#include "player/speaker.h"

/* What the person has asked for. */
typedef struct Wishes {
    bool paused, quit, toggle_overlay;
    unsigned steps; /* game frames to run although paused */
} Wishes;

/* Ignores the commands that only a window can carry out. */
static inline void wishes_obey(Wishes *wishes, Target command)
{
    if (command == TARGET_PAUSE || command == TARGET_STEP) {
        wishes->steps = command == TARGET_STEP ? wishes->steps + wishes->paused : 0;
        wishes->paused = command == TARGET_STEP || !wishes->paused;
    }
    wishes->toggle_overlay ^= command == TARGET_OVERLAY;
    wishes->quit |= command == TARGET_QUIT;
}

typedef struct Audience {
    Hands *hands;
    Speaker *speaker;
    /* After each step, and as often while `resting`: shows the picture and takes the events. */
    void (*attend)(void *user, Player *player, bool resting, Wishes *wishes);
    void *user;
} Audience;
