#include "format/crc32.h"

/* A CRC is linear, so a byte's remainder is the XOR of the remainders of its bits. */
#define TERM(byte, bit, remainder) (((byte) >> (bit)&1) * (remainder))
#define ENTRY(b)                                                                                   \
    (TERM(b, 0, 0x77073096U) ^ TERM(b, 1, 0xEE0E612CU) ^ TERM(b, 2, 0x076DC419U) ^                 \
     TERM(b, 3, 0x0EDB8832U) ^ TERM(b, 4, 0x1DB71064U) ^ TERM(b, 5, 0x3B6E20C8U) ^                 \
     TERM(b, 6, 0x76DC4190U) ^ TERM(b, 7, 0xEDB88320U))
#define ENTRIES_4(b) ENTRY(b), ENTRY((b) + 1), ENTRY((b) + 2), ENTRY((b) + 3)
#define ENTRIES_16(b) ENTRIES_4(b), ENTRIES_4((b) + 4), ENTRIES_4((b) + 8), ENTRIES_4((b) + 12)
#define ENTRIES_64(b)                                                                              \
    ENTRIES_16(b), ENTRIES_16((b) + 16), ENTRIES_16((b) + 32), ENTRIES_16((b) + 48)

static const uint32_t remainders[256] = {ENTRIES_64(0U), ENTRIES_64(64U), ENTRIES_64(128U),
                                         ENTRIES_64(192U)};

uint32_t crc32_update(uint32_t crc, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc = remainders[(crc ^ bytes[i]) & 0xFF] ^ (crc >> 8);
    }
    return ~crc;
}
