/* Shuts the process's standard output and error while code that we only host is running. Use it
 * from one thread; it does not nest. */
#pragma once

#include <stdbool.h>

void stdio_mute_begin(void);

/* Returns false, and does nothing, unless they were shut. */
bool stdio_mute_end(void);
