/* The console's C library: formatting into memory.
 *
 * The conversions are d, i, u, o, x, X, c, s and %, with all flags, widths and precisions, and the
 * lengths h, l, ll and z. Fractions belong to Lua, and are written by vm/number_text.h. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

int snprintf(char *restrict text, size_t size, const char *restrict format, ...)
    __attribute__((format(printf, 3, 4)));
int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
