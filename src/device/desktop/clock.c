#include "device/desktop/clock.h"

#include <glib.h>

#include "device/gpu.h"
#include "device/spu.h"

enum { CYCLES_PER_SAMPLE = CLOCK_CYCLES_PER_SECOND / SPU_RATE };

struct Clock {
    Gpu *gpu;
    ClockTick *tick;
    void *user;
    uint32_t vblanks;
    uint64_t cycles;
};

Clock *clock_new(Gpu *gpu, ClockTick *tick, void *user)
{
    Clock *clock = g_new(Clock, 1);
    *clock = (Clock){.gpu = gpu, .tick = tick, .user = user};
    return clock;
}

void clock_free(Clock *clock)
{
    g_free(clock);
}

uint32_t clock_vblanks(Clock *clock)
{
    return clock->vblanks;
}

void clock_wait_vblank(Clock *clock)
{
    uint64_t samples_before = clock->cycles / CYCLES_PER_SAMPLE;
    clock->cycles += clock_cycles_per_vblank(gpu_is_pal(clock->gpu));
    clock->vblanks++;
    if (clock->tick != NULL) {
        clock->tick(clock->user, (uint32_t)(clock->cycles / CYCLES_PER_SAMPLE - samples_before));
    }
}

uint32_t clock_cycles(Clock *clock)
{
    return (uint32_t)clock->cycles;
}

void clock_start_sampling(G_GNUC_UNUSED Clock *clock, G_GNUC_UNUSED uint32_t period,
                          G_GNUC_UNUSED ClockSampler *sampler, G_GNUC_UNUSED void *user)
{
}

uint32_t clock_own_cycles(Clock *clock)
{
    return clock_cycles(clock);
}
