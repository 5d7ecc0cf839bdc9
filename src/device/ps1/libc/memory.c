/* A load from main RAM stalls for as long whether it brings one byte or four, and stores are
 * queued four deep. So blocks move four words at a time. */
#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((may_alias)) Word;

/* Read by the pair of instructions for words at any address. */
typedef struct __attribute__((packed, may_alias)) LooseWord {
    uint32_t value;
} LooseWord;

/* Safe for blocks that overlap, if `to` is the lower. */
static inline __attribute__((always_inline)) void copy_upward(uint8_t *to, const uint8_t *from,
                                                              size_t size)
{
    const uint8_t *end = to + size;
    if (size >= 8) {
        while ((uintptr_t)to % 4 != 0) {
            *to++ = *from++;
        }
        if ((uintptr_t)from % 4 == 0) {
            for (const uint8_t *stop = to + ((end - to) & ~15); to != stop; to += 16, from += 16) {
                const Word *words = (const Word *)from;
                uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
                ((Word *)to)[0] = a;
                ((Word *)to)[1] = b;
                ((Word *)to)[2] = c;
                ((Word *)to)[3] = d;
            }
        }
        for (const uint8_t *stop = to + ((end - to) & ~3); to != stop; to += 4, from += 4) {
            *(Word *)to = ((const LooseWord *)from)->value;
        }
    }
    while (to != end) {
        *to++ = *from++;
    }
}

void *memcpy(void *restrict target, const void *restrict source, size_t size)
{
    copy_upward(target, source, size);
    return target;
}

void *memmove(void *target, const void *source, size_t size)
{
    if ((uintptr_t)target - (uintptr_t)source >= size) {
        copy_upward(target, source, size);
        return target;
    }
    uint8_t *to = target;
    const uint8_t *from = source;
    while (size != 0) {
        if (size >= 4 && (uintptr_t)(to + size) % 4 == 0) {
            size -= 4;
            *(Word *)(to + size) = ((const LooseWord *)(from + size))->value;
        } else {
            size--;
            to[size] = from[size];
        }
    }
    return target;
}

void *memset(void *target, int value, size_t size)
{
    uint8_t *to = target;
    const uint8_t *end = to + size;
    if (size >= 8) {
        uint32_t word = (uint8_t)value * 0x01010101U;
        while ((uintptr_t)to % 4 != 0) {
            *to++ = (uint8_t)value;
        }
        for (const uint8_t *stop = to + ((end - to) & ~15); to != stop; to += 16) {
            ((Word *)to)[0] = ((Word *)to)[1] = ((Word *)to)[2] = ((Word *)to)[3] = word;
        }
        for (; end - to >= 4; to += 4) {
            *(Word *)to = word;
        }
    }
    while (to != end) {
        *to++ = (uint8_t)value;
    }
    return target;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a, *right = b;
    if (((uintptr_t)a | (uintptr_t)b) % 4 == 0) {
        for (; size >= 4 && *(const Word *)left == *(const Word *)right; size -= 4) {
            left += 4;
            right += 4;
        }
    }
    for (size_t i = 0; i < size; i++) {
        if (left[i] != right[i]) {
            return left[i] - right[i];
        }
    }
    return 0;
}

void *memchr(const void *memory, int value, size_t size)
{
    const uint8_t *bytes = memory;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == (uint8_t)value) {
            return (void *)(bytes + i);
        }
    }
    return NULL;
}
