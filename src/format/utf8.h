/* Reading UTF-8 that may be damaged, as a script's strings can be. */
#pragma once

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD };

uint32_t utf8_take_long(const char **text);

/* Takes one character of a terminated string. A bad sequence gives UTF8_REPLACEMENT. */
static inline uint32_t utf8_take(const char **text)
{
    return (uint8_t)(**text) < 0x80 ? (uint8_t)(*(*text)++) : utf8_take_long(text);
}
