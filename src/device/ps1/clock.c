#include "device/clock.h"

#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"

enum {
    CYCLE_TIMER = 2,
    CYCLES_PER_TICK = 8,
    TICKS_PER_TURN = 0xF000,
    /* Counts the CPU clock / 8, and interrupts and starts again each time it reaches its target. */
    CYCLE_TIMER_MODE = 0x200 | 0x40 | 0x10 | 0x08,
};

static volatile uint32_t vblanks;
static uint32_t turns;

static void count_vblank(void)
{
    vblanks++;
}

static void count_turn(void)
{
    turns++;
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
    bool uncounted = INTERRUPT_STATUS & 1 << INTERRUPT_TIMER_2 && ticks < TICKS_PER_TURN / 2;
    uint32_t cycles =
        ((turns + uncounted) * TICKS_PER_TURN + ticks % TICKS_PER_TURN) * CYCLES_PER_TICK;
    interrupt_restore(saved);
    return cycles;
}
