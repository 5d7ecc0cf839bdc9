/* Takes the software GPU's shapes in place of VRAM. */
#pragma once

#include "device/desktop/raster.h"
#include "device/devices.h"

typedef struct GpuDiversion {
    /* `words` is where the command lies in its list. */
    void (*triangle)(void *user, const uint32_t *words, const Brush *brush, const Vertex *vertices);
    void (*rectangle)(void *user, const Brush *brush, const Rectangle *rectangle);
    void (*fill)(void *user, uint16_t color);
    void *user;
} GpuDiversion;

/* Borrows `diversion`; NULL for none. */
void gpu_divert(Gpu *gpu, const GpuDiversion *diversion);
