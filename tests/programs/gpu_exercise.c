/* Shows each scene for a whole video frame, in which it logs the scene's letter. */
#include "gpu_exercise.h"

#include "device/clock.h"
#include "device/monitor.h"
#include "device/ps1/system.h"

int main(void)
{
    static Exercise exercise;
    system_init();
    gpu_exercise_upload(&exercise, NULL);
    for (uint32_t scene = 0;; scene++) {
        const char letter = (char)('a' + scene);
        gpu_exercise_draw(&exercise, NULL, scene);
        clock_wait_vblank(NULL);
        monitor_write(NULL, MONITOR_LOG, 0, &letter, 1);
        clock_wait_vblank(NULL);
    }
}
