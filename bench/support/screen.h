/* A private X server of 1366 by 768 for the editor's benchmarks, with preferences of its own. */
#pragma once

/* Makes it the display of this program and its children. It ends with its last client. */
void bench_screen(void);
