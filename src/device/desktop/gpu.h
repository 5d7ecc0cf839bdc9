/* The GPU in software: polygons, rectangles and fills, drawn at once into its own VRAM. A packet
 * that the console could not take, or a command that is not drawn here, is a g_critical. */
#pragma once

#include "device/gpu.h"

/* `pal` is the console's own standard. */
Gpu *gpu_new(bool pal);
void gpu_free(Gpu *gpu);

/* VRAM_HEIGHT rows of VRAM_WIDTH. */
const uint16_t *gpu_vram(const Gpu *gpu);

/* The width of the picture on the screen. */
uint32_t gpu_width(const Gpu *gpu);

/* Copies its SCREEN_HEIGHT rows out of VRAM, without their mask bits. */
void gpu_read_screen(const Gpu *gpu, uint16_t *pixels);
