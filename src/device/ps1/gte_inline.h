/* The console's side of device/gte.h. The assembler fills the load delay after each read. */
#pragma once

#define gte_set(gte, data, value)                                                                  \
    __asm__ volatile("mtc2 %z0, $%1" : : "rJ"(((void)(gte), (uint32_t)(value))), "i"(data))

#define gte_load(gte, data, word)                                                                  \
    __asm__ volatile("lwc2 $%1, %0" : : "m"(*((void)(gte), (const GteWord *)(word))), "i"(data))

#define gte_store(gte, data, word)                                                                 \
    __asm__ volatile("swc2 $%1, %0" : "=m"(*((void)(gte), (word))) : "i"(data))

#define gte_set_control(gte, control, value)                                                       \
    __asm__ volatile("ctc2 %z0, $%1" : : "rJ"(((void)(gte), (uint32_t)(value))), "i"(control))

#define GTE_READ(instruction, gte, number)                                                         \
    __extension__({                                                                                \
        uint32_t gte_value;                                                                        \
        (void)(gte);                                                                               \
        __asm__ volatile(instruction " %0, $%1" : "=r"(gte_value) : "i"(number));                  \
        gte_value;                                                                                 \
    })
#define gte_get(gte, data) GTE_READ("mfc2", gte, data)
#define gte_get_control(gte, control) GTE_READ("cfc2", gte, control)

/* Writes take two cycles to arrive (psx-spx: Caution - Store Delay). As a plain word, the command
 * is never moved into a branch delay slot (psx-spx: Interrupts vs GTE Commands). */
#define gte_run(gte, command)                                                                      \
    __extension__({                                                                                \
        (void)(gte);                                                                               \
        __asm__ volatile("nop; nop; .word %0" : : "i"(0x4A000000 | (command)));                    \
    })

typedef uint32_t __attribute__((may_alias)) GteWord;

static inline uint32_t gte_leading_zeros(Gte *gte, uint32_t value)
{
    gte_set(gte, GTE_LZCS, value);
    __asm__ volatile("nop; nop");
    return gte_get(gte, GTE_LZCR);
}

static inline void *gte_scratchpad(Gte *gte)
{
    (void)gte;
    /* Hidden from the compiler, which would build each member's address anew. */
    void *address = (void *)0x1F800000;
    __asm__("" : "+r"(address));
    return address;
}
