#include "device/clock.h"

#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"

enum {
    CYCLE_TIMER = 2,
    CYCLES_PER_TICK = 8,
    /* Counts the CPU clock / 8, and interrupts again and again at its target and when it wraps. */
    CYCLE_TIMER_MODE = 0x200 | 0x40 | 0x20 | 0x10,
};

static volatile uint32_t vblanks;
static uint32_t ticks;

static void count_vblank(void)
{
    vblanks++;
}

/* Runs twice in each turn of the 16-bit timer, so that no turn is missed. */
static void count_ticks(void)
{
    ticks += (uint16_t)(TIMER_VALUE(CYCLE_TIMER) - ticks);
}

void clock_init(void)
{
    TIMER_MODE(0) = 0;
    TIMER_MODE(1) = 0;
    TIMER_TARGET(CYCLE_TIMER) = 0x8000;
    TIMER_MODE(CYCLE_TIMER) = CYCLE_TIMER_MODE;
    interrupt_attach(INTERRUPT_VBLANK, count_vblank);
    interrupt_attach(INTERRUPT_TIMER_2, count_ticks);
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
    count_ticks();
    uint32_t cycles = ticks * CYCLES_PER_TICK;
    interrupt_restore(saved);
    return cycles;
}
