/* A private X server of 1366 by 768, for the benchmarks and tests that open windows. */
#pragma once

/* Makes it the display of this program and its children, and gives them an empty home and nothing
 * of the desktop that they were started from. The server ends with this program, even in a crash.
 */
void test_screen(void);
