/* liblz4's own decoder would cost the console several times the memory, and it copies eight bytes
 * where one would do, which is slow without a data cache. */
#include "format/packed.h"

#include <string.h>

enum { LONG_RUN = 15, SHORTEST_MATCH = 4, WORTH_A_CALL = 16 };

/* Goes on with a length that has filled its four bits. */
static inline uint32_t extend(uint32_t length, const uint8_t **from, const uint8_t *end)
{
    for (bool more = length == LONG_RUN; more && *from < end; (*from)++) {
        length += **from;
        more = **from == UINT8_MAX;
    }
    return length;
}

/* `from` may lie just before `to`, for a run that repeats itself. */
static inline uint8_t *copy(uint8_t *to, const uint8_t *from, uint32_t length)
{
    while (length >= WORTH_A_CALL) {
        uintptr_t apart = (uintptr_t)to - (uintptr_t)from;
        if (apart >= length) {
            return (uint8_t *)memcpy(to, from, length) + length;
        }
        to = (uint8_t *)memcpy(to, from, apart) + apart;
        length -= (uint32_t)apart;
    }
    for (const uint8_t *end = to + length; to != end;) {
        *to++ = *from++;
    }
    return to;
}

bool packed_unpack(const uint8_t *block, uint32_t size, uint8_t *plain, uint32_t plain_size,
                   uint32_t history)
{
    if (size == plain_size) {
        memcpy(plain, block, size);
        return true;
    }
    const uint8_t *end = block + size;
    const uint8_t *first = plain - history;
    const uint8_t *plain_end = plain + plain_size;
    while (block < end) {
        uint32_t token = *block++;
        uint32_t length = extend(token >> 4, &block, end);
        if (length > (size_t)(end - block) || length > (size_t)(plain_end - plain)) {
            return false;
        }
        plain = copy(plain, block, length);
        block += length;
        if (end - block < 2) {
            break;
        }
        uint32_t distance = block[0] | (uint32_t)block[1] << 8;
        block += 2;
        length = extend(token & LONG_RUN, &block, end) + SHORTEST_MATCH;
        if (distance - 1 >= (size_t)(plain - first) || length > (size_t)(plain_end - plain)) {
            return false;
        }
        plain = copy(plain, plain - distance, length);
    }
    return block == end && plain == plain_end;
}
