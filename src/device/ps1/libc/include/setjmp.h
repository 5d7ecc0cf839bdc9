/* The console's C library: non-local jumps. */
#pragma once

typedef unsigned jmp_buf[11]; /* s0 to s8, sp and ra */

int setjmp(jmp_buf place) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf place, int value);
