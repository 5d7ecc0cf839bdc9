/* The console's C library: what there is of stdlib.h without a heap or a process. */
#pragma once

#include <stddef.h>

/* Raises a CPU exception, which the runtime shows on its error screen. */
_Noreturn void abort(void);

int abs(int value);
