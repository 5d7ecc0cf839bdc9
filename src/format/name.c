#include "format/name.h"

#include <stddef.h>

/* A run of capitals, every `step`th code point, whose small letters lie `distance` further on. */
typedef struct CapitalRun {
    uint16_t first, last;
    uint8_t step, distance;
} CapitalRun;

static const CapitalRun capitals[] = {
    {'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},
    {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},
    {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32},
};

/* Takes one character. Those of three bytes or more have no case here, and go byte by byte. */
static uint32_t take_folded(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    uint32_t code = bytes[0];
    if ((code & 0xE0) == 0xC0 && (bytes[1] & 0xC0) == 0x80) {
        code = (code & 0x1F) << 6 | (bytes[1] & 0x3FU);
        (*text)++;
    } else if (code >= 0x80) {
        return code << 16;
    }
    for (size_t i = 0; i < sizeof capitals / sizeof *capitals && code >= capitals[i].first; i++) {
        const CapitalRun *run = &capitals[i];
        if (code <= run->last && ((code - run->first) & (run->step - 1U)) == 0) {
            return code + run->distance;
        }
    }
    return code;
}

bool name_equal(const char *a, const char *b)
{
    while (*a != '\0' && *b != '\0') {
        if (take_folded(&a) != take_folded(&b)) {
            return false;
        }
    }
    return *a == *b;
}

/* FNV-1a, a character at a time. */
uint32_t name_hash(const char *name)
{
    uint32_t hash = 2166136261U;
    while (*name != '\0') {
        uint32_t code = take_folded(&name);
        hash = (hash ^ code ^ code >> 16) * 16777619U;
    }
    return hash;
}
