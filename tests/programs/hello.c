/* Says that it has started, and whether all of it was loaded. */
#include "device/monitor.h"
#include "device/ps1/system.h"

enum { BALLAST = 100 * 1024 };

static const volatile char ballast[BALLAST] = {[0] = 'a', [BALLAST / 2] = 'b', [BALLAST - 1] = 'c'};

int main(void)
{
    system_init();
    char text[] = "hello ...\n";
    text[6] = ballast[0];
    text[7] = ballast[BALLAST / 2];
    text[8] = ballast[BALLAST - 1];
    monitor_write(NULL, MONITOR_LOG, 0, text, sizeof text - 1);
    return 0;
}
