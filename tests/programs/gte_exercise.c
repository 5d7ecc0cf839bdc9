#include "gte_exercise.h"

#include "device/clock.h"
#include "device/ps1/system.h"

int main(void)
{
    system_init();
    gte_exercise(NULL, NULL);
    for (;;) {
        clock_wait_vblank(NULL);
    }
}
