/* Lua's heap: an allocator for one fixed block, which makes the same choices on every machine.
 *
 * Sizes are the console's. Memory goes in granules of two pointers, which count as 8 bytes however
 * wide they are. Lua says how large a block is when it gives it back, so blocks have no header.
 * Free runs wait in lists by length, and neighbours are joined only when a request finds no run
 * long enough. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HEAP_GRANULE = 8,
    HEAP_BINS = 32,
    /* Runs up to this long have a bin for each length; longer ones, a bin for each doubling. */
    HEAP_LONGEST_EXACT = 16,
};

/* The first granule of a free run describes it. */
typedef struct Granule {
    struct Granule *next;
    size_t length;
} Granule;

typedef struct Heap {
    Granule *bins[HEAP_BINS];
    uint32_t filled;    /* a bit for each bin that may hold a run */
    size_t used, count; /* in granules */
    bool joined;        /* nothing has been freed since neighbours were last joined */
    Granule *granules;
    uint32_t *free_bits; /* a bit for each granule, used while joining */
} Heap;

/* `memory` holds `size` bytes times sizeof(Granule) / HEAP_GRANULE. */
void heap_init(Heap *heap, void *memory, size_t size);

/* A lua_Alloc whose user data is a Heap. Shrinking never fails. */
void *heap_resize(void *heap, void *block, size_t old_size, size_t new_size);

static inline size_t heap_capacity(const Heap *heap)
{
    return heap->count * HEAP_GRANULE;
}

static inline size_t heap_granules_for(size_t size)
{
    return (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
}

/* The usual case of allocating, inline: a free run of just that length, or else NULL. */
static inline void *heap_take_ready(Heap *heap, size_t size)
{
    size_t length = heap_granules_for(size);
    Granule *run = size <= HEAP_LONGEST_EXACT * HEAP_GRANULE ? heap->bins[length] : NULL;
    if (run == NULL) {
        return NULL;
    }
    heap->bins[length] = run->next;
    heap->used += length;
    return run;
}
