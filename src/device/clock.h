/* Time. On the desktop it passes only in clock_wait_vblank, so a run repeats exactly. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"

enum { CLOCK_CYCLES_PER_SECOND = 33868800 };

/* Vertical blanks in 1,000 seconds of progressive video (psx-spx: Vertical Refresh Rates). */
static inline uint32_t clock_refresh_millihertz(bool pal)
{
    return pal ? 49761 : 59826;
}

/* Vertical blanks since boot. */
uint32_t clock_vblanks(Clock *clock);

void clock_wait_vblank(Clock *clock);

/* CPU cycles since boot. It wraps every two minutes: use differences. */
uint32_t clock_cycles(Clock *clock);
