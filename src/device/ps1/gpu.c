/* psx-spx: GPU Display Control Commands, GPU Status Register, GPU Memory Transfer Commands. */
#include "device/gpu.h"

#include <stddef.h>

#include "device/clock.h"
#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"

#define GP0 IO32(0x810)
#define GP1 IO32(0x814)
#define GPU_STATUS IO32(0x814)

#define GP0_UPLOAD 0xA0000000U

enum {
    GP1_RESET = 0x00000000,
    GP1_ACKNOWLEDGE = 0x02000000,
    GP1_DISPLAY_ON = 0x03000000,
    GP1_DISPLAY_OFF = 0x03000001,
    GP1_DMA_TO_GP0 = 0x04000002,
    GP1_DISPLAY_START = 0x05000000,
    GP1_HORIZONTAL_RANGE = 0x06000000,
    GP1_VERTICAL_RANGE = 0x07000000,
    GP1_MODE = 0x08000000,
    MODE_PAL = 8,

    STATUS_PAL = 1 << 20,
    STATUS_FINISHED = 1 << 24,
    STATUS_TAKES_COMMAND = 1 << 26,
    STATUS_TAKES_BLOCK = 1 << 28,

    READY_POLLS = 64,
    /* Where a television's picture starts, in video clocks, and its middle line. */
    FIRST_COLUMN = 0x260,
    MIDDLE_LINE_NTSC = 0x88,
    MIDDLE_LINE_PAL = 0xA3,
};

typedef struct Resolution {
    uint16_t width;
    uint8_t mode, clocks_per_pixel;
} Resolution;

static const Resolution resolutions[] = {
    {256, 0, 10}, {320, 1, 8}, {368, 0x40, 7}, {512, 2, 5}, {640, 3, 4},
};

static volatile bool drawing;
static uint32_t drawing_start;
static volatile uint32_t drawing_cycles;
/* Vertical blanks, or 0 for none. */
static volatile uint32_t booked_for, shown_at;
static volatile uint32_t booked_y;

static void wait_until(uint32_t status)
{
    while ((GPU_STATUS & status) != status) {
    }
}

void gpu_init(void)
{
    bool pal = gpu_is_pal(NULL);
    DMA_CONTROL(DMA_GPU) = 0;
    GP1 = GP1_RESET;
    GP1 = GP1_DMA_TO_GP0;
    drawing = false;
    gpu_set_mode(NULL, 320, pal);
}

bool gpu_is_pal(Gpu *gpu)
{
    (void)gpu;
    return (GPU_STATUS & STATUS_PAL) != 0;
}

void gpu_set_mode(Gpu *gpu, uint32_t width, bool pal)
{
    gpu_end_booking(gpu);
    const Resolution *resolution = resolutions;
    while (resolution->width < width && resolution->width < 640) {
        resolution++;
    }
    uint32_t last_column =
        FIRST_COLUMN + (uint32_t)resolution->width * resolution->clocks_per_pixel;
    uint32_t first_line = (pal ? MIDDLE_LINE_PAL : MIDDLE_LINE_NTSC) - SCREEN_HEIGHT / 2;
    GP1 = GP1_DISPLAY_OFF;
    GP1 = GP1_MODE | resolution->mode | (pal ? MODE_PAL : 0U);
    GP1 = GP1_HORIZONTAL_RANGE | last_column << 12 | FIRST_COLUMN;
    GP1 = GP1_VERTICAL_RANGE | (first_line + SCREEN_HEIGHT) << 10 | first_line;
}

void gpu_show(Gpu *gpu, uint32_t y)
{
    gpu_end_booking(gpu);
    GP1 = GP1_DISPLAY_START | y << 10;
    GP1 = GP1_DISPLAY_ON;
}

void gpu_book_show(Gpu *gpu, uint32_t y, uint32_t vblank)
{
    (void)gpu;
    booked_y = y;
    booked_for = vblank;
}

uint32_t gpu_end_booking(Gpu *gpu)
{
    (void)gpu;
    booked_for = 0;
    const uint32_t vblank = shown_at;
    shown_at = 0;
    return vblank;
}

void gpu_upload(Gpu *gpu, VramRect rect, const void *pixels)
{
    const uint32_t *words = pixels;
    uint32_t count = vram_rect_bytes(rect) / 4;
    uint32_t blocks = count / GPU_FIFO_WORDS;
    gpu_wait(gpu);
    wait_until(STATUS_TAKES_COMMAND | STATUS_TAKES_BLOCK);
    GP0 = GP0_UPLOAD;
    GP0 = (uint32_t)rect.y << 16 | rect.x;
    GP0 = (uint32_t)rect.height << 16 | rect.width;
    if (blocks > 0) {
        dma_start(DMA_GPU, words, blocks << 16 | GPU_FIFO_WORDS, DMA_FROM_RAM | DMA_IN_BLOCKS);
        dma_wait(DMA_GPU);
    }
    wait_until(STATUS_TAKES_BLOCK);
    for (uint32_t i = blocks * GPU_FIFO_WORDS; i < count; i++) {
        GP0 = words[i];
    }
    wait_until(STATUS_TAKES_COMMAND | STATUS_TAKES_BLOCK);
    GP0 = GP0_FLUSH_CACHE;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the DMA writes it
void gpu_clear_table(Gpu *gpu, uint32_t *table, uint32_t count)
{
    (void)gpu;
    dma_start(DMA_ORDERING_TABLE, &table[count - 1], count, DMA_BACKWARDS | DMA_START_NOW);
    dma_wait(DMA_ORDERING_TABLE);
}

void gpu_draw(Gpu *gpu, const uint32_t *memory, const uint32_t *first)
{
    (void)memory;
    gpu_wait(gpu);
    drawing = true;
    drawing_start = clock_cycles(NULL);
    dma_start(DMA_GPU, first, 0, DMA_FROM_RAM | DMA_LINKED_LIST);
}

/* PCSX-ReARMed ignores GP0_FINISHED. A real GPU is ready for a moment between two primitives, but
 * stays so only after the last (psx-spx: Ready Bits). */
static void wait_until_finished(void)
{
    for (uint32_t ready = 0; ready < READY_POLLS;) {
        uint32_t status = GPU_STATUS;
        if (status & STATUS_FINISHED) {
            return;
        }
        ready = ~status & (STATUS_TAKES_COMMAND | STATUS_TAKES_BLOCK) ? 0 : ready + 1;
    }
}

void gpu_wait(Gpu *gpu)
{
    (void)gpu;
    if (drawing) {
        dma_wait(DMA_GPU);
        wait_until_finished();
        GP1 = GP1_ACKNOWLEDGE;
        drawing = false;
    }
}

static void on_finished(void)
{
    drawing_cycles = clock_cycles(NULL) - drawing_start;
}

/* It runs after the clock has counted the blank. */
static void on_vblank(void)
{
    const uint32_t now = clock_vblanks(NULL);
    if (booked_for != 0 && now >= booked_for && (!drawing || GPU_STATUS & STATUS_FINISHED)) {
        gpu_show(NULL, booked_y);
        shown_at = now;
    }
}

void gpu_attach_handlers(void)
{
    interrupt_attach(INTERRUPT_VBLANK, on_vblank);
    interrupt_attach(INTERRUPT_GPU, on_finished);
}

uint32_t gpu_drawing_cycles(Gpu *gpu)
{
    (void)gpu;
    return drawing_cycles;
}
