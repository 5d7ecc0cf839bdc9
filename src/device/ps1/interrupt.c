#include "device/ps1/interrupt.h"

#include <stddef.h>

#include "device/ps1/registers.h"
#include "device/ps1/system.h"

enum {
    MAX_HANDLERS = 12,
    STATUS_ENABLED = 1,
    STATUS_HARDWARE_LINE = 1 << 10,
    /* The top seven bits of every GTE command. */
    GTE_OPCODE = 0x25,
};
#define CAUSE_IN_DELAY_SLOT 0x80000000U

typedef struct Attachment {
    uint32_t source_bit;
    InterruptHandler *handler;
} Attachment;

static Attachment attachments[MAX_HANDLERS];
static Attachment *attachments_end = attachments;
static CrashHandler *crash_handler;

/* In start.S, which calls interrupt_dispatch and resumes at the address that it returns. */
void interrupt_entry(void);
const uint32_t *interrupt_dispatch(uint32_t cause, const uint32_t *instruction,
                                   uint32_t bad_address);

uint32_t interrupt_disable(void)
{
    uint32_t status = 0;
    __asm__ volatile("mfc0 %0, $12" : "=r"(status));
    interrupt_restore(status & ~(uint32_t)STATUS_ENABLED);
    return status;
}

void interrupt_restore(uint32_t saved)
{
    __asm__ volatile("mtc0 %0, $12; nop" : : "r"(saved) : "memory");
}

uint32_t interrupt_address(void)
{
    uint32_t address = 0;
    __asm__ volatile("mfc0 %0, $14" : "=r"(address));
    return address;
}

const uint32_t *interrupt_dispatch(uint32_t cause, const uint32_t *instruction,
                                   uint32_t bad_address)
{
    uint32_t code = cause >> 2 & 31;
    if (code != 0) {
        if (crash_handler != NULL) {
            crash_handler(code, (uint32_t)(uintptr_t)instruction, bad_address);
        }
        for (;;) {
        }
    }
    uint32_t pending = 0;
    while ((pending = INTERRUPT_STATUS & INTERRUPT_MASK & 0x7FF) != 0) {
        INTERRUPT_STATUS = ~pending;
        for (const Attachment *attachment = attachments; attachment < attachments_end;
             attachment++) {
            if (pending & attachment->source_bit) {
                attachment->handler();
            }
        }
    }
    /* An interrupted GTE command has already run (psx-spx: Interrupts vs GTE Commands). */
    return instruction + (!(cause & CAUSE_IN_DELAY_SLOT) && *instruction >> 25 == GTE_OPCODE);
}

void interrupt_set_entry(void (*entry)(void))
{
    uint32_t saved = interrupt_disable();
    volatile uint32_t *vector = (volatile uint32_t *)0xA0000080;
    vector[0] = 0x08000000 | ((uint32_t)(uintptr_t)entry >> 2 & 0x3FFFFFF); /* j */
    vector[1] = 0;                                                          /* nop */
    system_flush_cache();
    interrupt_restore(saved);
}

void interrupt_init(void)
{
    uint32_t status = interrupt_disable();
    INTERRUPT_MASK = 0;
    INTERRUPT_STATUS = 0;
    interrupt_set_entry(interrupt_entry);
    interrupt_restore(status | STATUS_ENABLED | STATUS_HARDWARE_LINE);
}

void interrupt_attach(Interrupt source, InterruptHandler *handler)
{
    if (attachments_end == attachments + MAX_HANDLERS) {
        __builtin_trap();
    }
    uint32_t saved = interrupt_disable();
    *attachments_end++ = (Attachment){1U << source, handler};
    INTERRUPT_MASK = (INTERRUPT_MASK & 0x7FF) | 1U << source;
    interrupt_restore(saved);
}

void interrupt_on_crash(CrashHandler *handler)
{
    crash_handler = handler;
}
