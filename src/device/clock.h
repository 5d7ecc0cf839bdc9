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

static inline uint32_t clock_cycles_per_vblank(bool pal)
{
    const uint64_t cycles = CLOCK_CYCLES_PER_SECOND * 1000ULL;
    return (uint32_t)(pal ? cycles / clock_refresh_millihertz(true)
                          : cycles / clock_refresh_millihertz(false));
}

/* Vertical blanks since boot. */
uint32_t clock_vblanks(Clock *clock);

void clock_wait_vblank(Clock *clock);

/* CPU cycles since boot. It wraps every two minutes: use differences. */
uint32_t clock_cycles(Clock *clock);

/* Called in an interrupt, with the address of the instruction that was running. */
typedef void ClockSampler(void *user, uint32_t address);

/* From now on, calls `sampler` about once in each `period` cycles that the CPU runs, which is from
 * 20,000 to 400,000. On the desktop it runs none. */
void clock_start_sampling(Clock *clock, uint32_t period, ClockSampler *sampler, void *user);

/* clock_cycles, less those spent on taking samples. */
uint32_t clock_own_cycles(Clock *clock);
