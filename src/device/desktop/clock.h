/* Virtual time: a vertical blank comes as soon as the game waits for one. */
#pragma once

#include "device/clock.h"

/* Called for each vertical blank, once it is counted, to move the other devices on. `samples` is
 * how long the video frame lasted, at 44.1 kHz. */
typedef void ClockTick(void *user, uint32_t samples);

/* Keeps to the video standard that `gpu` is set for. `tick` may be NULL. */
Clock *clock_new(Gpu *gpu, ClockTick *tick, void *user);
void clock_free(Clock *clock);
