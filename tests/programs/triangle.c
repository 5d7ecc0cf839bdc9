/* The least that a disc can do: one triangle, and one line of log. */
#include "device/clock.h"
#include "device/gpu.h"
#include "device/monitor.h"
#include "device/ps1/system.h"

int main(void)
{
    static const uint32_t packet[] = {
        13U << 24 | GPU_LINK_END,
        GP0_AREA_TOP_LEFT,
        GP0_AREA_BOTTOM_RIGHT | 239 << 10 | 319,
        GP0_OFFSET,
        GP0_FILL | 0x400000,
        0,
        240 << 16 | 320,
        GP0_POLYGON | GP0_GOURAUD | 0x0000FF,
        20 << 16 | 160,
        0x00FF00,
        220 << 16 | 40,
        0xFF0000,
        220 << 16 | 280,
        GP0_FINISHED,
    };
    const MonitorFrame frame = {.triangles_drawn = 1};
    const MonitorShown shown = {0};
    system_init();
    gpu_draw(NULL, packet, packet);
    gpu_wait(NULL);
    monitor_write(NULL, MONITOR_LOG, 1, "triangle\n", 9);
    for (uint32_t number = 1;; number++) {
        monitor_write(NULL, MONITOR_FRAME, number, &frame, sizeof frame);
        clock_wait_vblank(NULL);
        gpu_show(NULL, 0);
        monitor_write(NULL, MONITOR_SHOWN, number, &shown, sizeof shown);
    }
}
