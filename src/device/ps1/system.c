#include "device/ps1/system.h"

#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"

static void dma_init(void)
{
    for (uint32_t channel = 0; channel < DMA_CHANNEL_COUNT; channel++) {
        DMA_CONTROL(channel) = 0;
    }
    DMA_INTERRUPTS = 0x7F000000; /* acknowledges all and enables none */
    /* A nibble for each channel: enabled, and its priority. The drive, which cannot wait, leads. */
    DMA_PRIORITIES = 0xBU << DMA_GPU * 4 | 0x8U << DMA_CD * 4 | 0x9U << DMA_SPU * 4 |
                     0xBU << DMA_ORDERING_TABLE * 4;
}

void system_init(void)
{
    interrupt_init();
    dma_init();
    gpu_init();
    clock_init();
    gpu_attach_handlers();
    monitor_init();
}
