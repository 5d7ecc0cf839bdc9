/* How loud a sound in the world is in each ear. */
#pragma once

#include "engine/world.h"

/* Up to SOUND_UNIT. */
typedef struct AudioGains {
    int32_t left, right;
} AudioGains;

AudioGains audio_space_gains(const SoundSource *source, const int32_t position[3],
                             const Placement *listener);
