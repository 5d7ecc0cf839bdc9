/* What one Animator is playing: a clip, and those that it is still fading in over.
 *
 * Clips are known by their hashes, which hold across levels of detail and live reloads. */
#pragma once

#include "engine/animation/pose.h"

typedef struct PlaybackLayer {
    uint32_t clip;
    int32_t time;
    int32_t fade, faded; /* how long it takes to cover the layers before it, and has taken */
    bool loop;
    bool ended;
    bool fresh; /* no time has passed since `time` was set, so events right there are to come */
} PlaybackLayer;

/* All zeros until the first playback_play. */
typedef struct Playback {
    PlaybackLayer layers[POSE_MOST_LAYERS]; /* the current clip is the last */
    uint32_t layer_count;
    int32_t speed;
    uint32_t changes; /* counts each new clip and each jump in time */
} Playback;

/* The stretch of its time that the current clip went through in a step. `to` is not wrapped. */
typedef struct PlaybackStep {
    const RigClip *clip;
    int32_t from, to;
    uint32_t laps; /* how often it came round */
    bool fresh;
    bool ended; /* with this step */
} PlaybackStep;

/* A Rig, and the section that holds it. */
typedef struct RigView {
    const void *section;
    const Rig *rig;
} RigView;

static inline RigView playback_view(const void *section, uint32_t rig)
{
    return (RigView){section, file_at(section, rig)};
}

/* The rest pose, if the rig lacks the clip. */
const RigClip *playback_find_clip(const RigView *rig, uint32_t hash);

static inline PlaybackLayer *playback_current(Playback *playback)
{
    return &playback->layers[playback->layer_count - 1];
}

/* From the clip's start, or from its end if the speed is negative. */
void playback_play(Playback *playback, const RigClip *clip, int32_t fade, bool loop);

void playback_seek(Playback *playback, const RigView *rig, int32_t time);

/* Fades take `elapsed` whatever the speed. */
PlaybackStep playback_advance(Playback *playback, const RigView *rig, int32_t elapsed);

/* Returns how many layers it filled in. */
uint32_t playback_layers(const Playback *playback, const RigView *rig,
                         PoseLayer layers[POSE_MOST_LAYERS]);
