/* The console from power-on: the first call of every program. */
#pragma once

/* Puts interrupts, DMA, timers, the GPU and the monitor into a known state, whatever the BIOS left.
 * The drive, the SPU and the ports each have an init of their own, called after this. */
void system_init(void);

/* The parts of system_init. */
void clock_init(void);
void gpu_init(void);
void gpu_attach_handlers(void);
void monitor_init(void);

/* Invalidates the instruction cache. Interrupts must be off. */
void system_flush_cache(void);
