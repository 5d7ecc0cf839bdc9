/* The GPU: video mode, uploads, and linked lists of packets drawn by DMA.
 *
 * A packet is a tag (words << 24 | link to the next) followed by at most GPU_FIFO_WORDS of whole
 * GP0 commands. A link is the low 24 bits of an address, on the desktop too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"
#include "format/vram.h"

enum { GPU_LINK_END = 0xFFFFFF, GPU_FIFO_WORDS = 16 };

/* GP0 commands, as the top byte of a word (psx-spx: GPU Render Polygon Commands and following). */
#define GP0_FLUSH_CACHE 0x01000000U
#define GP0_FILL 0x02000000U
#define GP0_FINISHED 0x1F000000U
#define GP0_POLYGON 0x20000000U
#define GP0_RECTANGLE 0x60000000U
#define GP0_DRAW_MODE 0xE1000000U
#define GP0_TEXTURE_WINDOW 0xE2000000U
#define GP0_AREA_TOP_LEFT 0xE3000000U
#define GP0_AREA_BOTTOM_RIGHT 0xE4000000U
#define GP0_OFFSET 0xE5000000U
#define GP0_MASK 0xE6000000U
/* Options of polygons and rectangles. */
#define GP0_BLENDED 0x02000000U
#define GP0_TEXTURED 0x04000000U
#define GP0_QUAD 0x08000000U
#define GP0_GOURAUD 0x10000000U
/* Options of the draw mode. */
#define GP0_DITHER 0x200U
#define GP0_DRAW_TO_DISPLAY 0x400U

static inline uint32_t gpu_link(const uint32_t *packet)
{
    return (uint32_t)(uintptr_t)packet & GPU_LINK_END;
}

/* Whether the GPU is set for PAL. Before gpu_set_mode, that is the console's own standard. */
bool gpu_is_pal(Gpu *gpu);

/* Sets progressive video of SCREEN_HEIGHT lines, 256, 320, 368, 512 or 640 wide. The screen is
 * blank until the next gpu_show. */
void gpu_set_mode(Gpu *gpu, uint32_t width, bool pal);

/* Shows the picture whose top left corner is at (0, y) in VRAM. */
void gpu_show(Gpu *gpu, uint32_t y);

/* Leaves gpu_show to the first vertical blank, from `vblank` on, at which drawing has ended. This
 * is for when the CPU is still busy then, which on the desktop it never is. */
void gpu_book_show(Gpu *gpu, uint32_t y, uint32_t vblank);

/* Ends the booking, as gpu_show and gpu_set_mode do. Returns the vertical blank at which it was
 * kept, or 0 if it has not been. */
uint32_t gpu_end_booking(Gpu *gpu);

/* Copies word-aligned pixels into VRAM once drawing has ended, and returns when they are there. */
void gpu_upload(Gpu *gpu, VramRect rect, const void *pixels);

/* Makes each entry an empty packet that links to the one before, and the first the list's end. */
void gpu_clear_table(Gpu *gpu, uint32_t *table, uint32_t count);

/* Starts drawing the list at `first`, once the last one has ended. All its packets lie in the
 * 16 MB from `memory` on, and stay untouched until gpu_wait. Its last command is GP0_FINISHED. */
void gpu_draw(Gpu *gpu, const uint32_t *memory, const uint32_t *first);

void gpu_wait(Gpu *gpu);

/* How long the newest list that has ended took, in cycles of the CPU. On the desktop, no time. */
uint32_t gpu_drawing_cycles(Gpu *gpu);
