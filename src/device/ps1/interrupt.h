/* Interrupts and CPU exceptions. Handlers run with interrupts off, on a stack of their own, and
 * must not use the GTE or the scratchpad. */
#pragma once

#include <stdint.h>

/* Bits of INTERRUPT_STATUS. */
typedef enum Interrupt {
    INTERRUPT_VBLANK = 0,
    INTERRUPT_GPU = 1,
    INTERRUPT_CD = 2,
    INTERRUPT_TIMER_0 = 4,
    INTERRUPT_TIMER_1 = 5,
    INTERRUPT_TIMER_2 = 6,
    INTERRUPT_PORT = 7,
} Interrupt;

typedef void InterruptHandler(void);
/* Called for any other exception, with the CPU's code for it. It must not return. */
typedef void CrashHandler(uint32_t code, uint32_t instruction, uint32_t bad_address);

/* Takes the exception vector from the BIOS, and enables interrupts with every source masked. */
void interrupt_init(void);

/* Aims the vector at assembly that goes on to interrupt_entry with all that it leaves undone. */
void interrupt_set_entry(void (*entry)(void));

/* Unmasks `source`. It is acknowledged in INTERRUPT_STATUS before its handlers run, in the order
 * that they were attached. */
void interrupt_attach(Interrupt source, InterruptHandler *handler);

void interrupt_on_crash(CrashHandler *handler);

/* For a handler: the address of the instruction that was interrupted. */
uint32_t interrupt_address(void);

/* Brackets code that shares data with a handler. They nest. */
uint32_t interrupt_disable(void);
void interrupt_restore(uint32_t saved);
