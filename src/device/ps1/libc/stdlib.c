#include <stdlib.h>

void abort(void)
{
    for (;;) {
        __asm__ volatile("break");
    }
}

int abs(int value)
{
    return value < 0 ? -value : value;
}
