/* The registers that several drivers share, through uncached KSEG1 (psx-spx: I/O Map). A device's
 * own registers are named at the top of its driver. */
#pragma once

#include <stdint.h>

#define IO8(offset) (*(volatile uint8_t *)(0xBF801000U + (offset)))
#define IO16(offset) (*(volatile uint16_t *)(0xBF801000U + (offset)))
#define IO32(offset) (*(volatile uint32_t *)(0xBF801000U + (offset)))

#define INTERRUPT_STATUS IO32(0x70)
#define INTERRUPT_MASK IO32(0x74)

typedef enum DmaChannel {
    DMA_GPU = 2,
    DMA_CD = 3,
    DMA_SPU = 4,
    DMA_ORDERING_TABLE = 6,
    DMA_CHANNEL_COUNT = 7,
} DmaChannel;

#define DMA_ADDRESS(channel) IO32(0x80U + (channel)*16U)
#define DMA_BLOCKS(channel) IO32(0x84U + (channel)*16U)
#define DMA_CONTROL(channel) IO32(0x88U + (channel)*16U)
#define DMA_PRIORITIES IO32(0xF0)
#define DMA_INTERRUPTS IO32(0xF4)

enum {
    DMA_FROM_RAM = 1,
    DMA_BACKWARDS = 2,
    DMA_IN_BLOCKS = 1 << 9,
    DMA_LINKED_LIST = 2 << 9,
    DMA_BUSY = 1 << 24,
    DMA_START_NOW = 1 << 28,
};

/* Timer 2 belongs to the clock. */
#define TIMER_VALUE(timer) IO16(0x100U + (timer)*16U)
#define TIMER_MODE(timer) IO16(0x104U + (timer)*16U)
#define TIMER_TARGET(timer) IO16(0x108U + (timer)*16U)

/* Keeps the compiler from moving memory accesses past a point where hardware shares that memory. */
static inline void memory_barrier(void)
{
    __asm__ volatile("" : : : "memory");
}

static inline void dma_start(DmaChannel channel, const void *address, uint32_t blocks,
                             uint32_t control)
{
    memory_barrier();
    DMA_ADDRESS(channel) = (uint32_t)(uintptr_t)address & 0xFFFFFFU;
    DMA_BLOCKS(channel) = blocks;
    DMA_CONTROL(channel) = control | DMA_BUSY;
}

static inline void dma_wait(DmaChannel channel)
{
    while (DMA_CONTROL(channel) & DMA_BUSY) {
    }
    memory_barrier();
}
