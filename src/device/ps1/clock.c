#include "device/clock.h"

#include <stddef.h>

#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"

enum {
    CYCLE_TIMER = 2,
    CYCLES_PER_TICK = 8,
    TICKS_PER_TURN = 0xF000,
    JITTER_TICKS = 1024,
    /* About what it takes to get into a handler and out again. */
    INTERRUPT_TICKS = 700 / CYCLES_PER_TICK,
    /* Counts the CPU clock / 8, and interrupts and starts again each time it reaches its target. */
    CYCLE_TIMER_MODE = 0x200 | 0x40 | 0x10 | 0x08,
};

static volatile uint32_t vblanks;
static uint32_t past_ticks, turn_ticks = TICKS_PER_TURN;
/* The other timers are taken, so samples come from shortening this one's turn. */
static ClockSampler *turn_sampler;
static void *sampler_user;
static uint32_t sampling_period, sampling_ticks;

static void count_vblank(void)
{
    vblanks++;
}

static void count_turn(void)
{
    past_ticks += turn_ticks;
    if (turn_sampler != NULL) {
        uint32_t start = TIMER_VALUE(CYCLE_TIMER);
        turn_sampler(sampler_user, interrupt_address());
        /* Uneven turns keep samples from falling in step with a frame or a loop. */
        turn_ticks =
            sampling_period - JITTER_TICKS / 2 + (past_ticks * 0x9E3779B1U >> 16) % JITTER_TICKS;
        TIMER_TARGET(CYCLE_TIMER) = (uint16_t)turn_ticks;
        uint32_t end = TIMER_VALUE(CYCLE_TIMER);
        sampling_ticks += (end > start ? end - start : 0) + INTERRUPT_TICKS;
    }
}

void clock_init(void)
{
    TIMER_MODE(0) = 0;
    TIMER_MODE(1) = 0;
    TIMER_TARGET(CYCLE_TIMER) = TICKS_PER_TURN;
    TIMER_MODE(CYCLE_TIMER) = CYCLE_TIMER_MODE;
    interrupt_attach(INTERRUPT_VBLANK, count_vblank);
    interrupt_attach(INTERRUPT_TIMER_2, count_turn);
}

uint32_t clock_vblanks(Clock *clock)
{
    (void)clock;
    return vblanks;
}

void clock_wait_vblank(Clock *clock)
{
    (void)clock;
    uint32_t start = vblanks;
    while (vblanks == start) {
    }
    memory_barrier();
}

uint32_t clock_cycles(Clock *clock)
{
    (void)clock;
    uint32_t saved = interrupt_disable();
    uint32_t ticks = TIMER_VALUE(CYCLE_TIMER);
    /* The turn may have ended without its handler having run. A high count is from before the end:
     * a timer shows its target for a tick before it starts again (psx-spx: Timers). */
    bool uncounted = INTERRUPT_STATUS & 1 << INTERRUPT_TIMER_2 && ticks < turn_ticks / 2;
    uint32_t cycles = (past_ticks + (uncounted ? turn_ticks : 0) + ticks) * CYCLES_PER_TICK;
    interrupt_restore(saved);
    return cycles;
}

void clock_start_sampling(Clock *clock, uint32_t period, ClockSampler *sampler, void *user)
{
    uint32_t saved = interrupt_disable();
    past_ticks = clock_cycles(clock) / CYCLES_PER_TICK;
    turn_ticks = sampling_period = period / CYCLES_PER_TICK;
    turn_sampler = sampler;
    sampler_user = user;
    TIMER_TARGET(CYCLE_TIMER) = (uint16_t)turn_ticks;
    TIMER_MODE(CYCLE_TIMER) = CYCLE_TIMER_MODE; /* which starts it from 0 */
    INTERRUPT_STATUS = ~(1U << INTERRUPT_TIMER_2);
    interrupt_restore(saved);
}

uint32_t clock_own_cycles(Clock *clock)
{
    uint32_t saved = interrupt_disable();
    uint32_t cycles = clock_cycles(clock) - sampling_ticks * CYCLES_PER_TICK;
    interrupt_restore(saved);
    return cycles;
}
