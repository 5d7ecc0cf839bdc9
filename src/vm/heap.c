#include "vm/heap.h"

#include <string.h>

#include "device/bits.h"

static inline size_t bin_for(size_t length)
{
    if (length <= HEAP_LONGEST_EXACT) {
        return length;
    }
    size_t bin = HEAP_LONGEST_EXACT + (size_t)(bits_leading_zeros(HEAP_LONGEST_EXACT) + 1 -
                                               bits_leading_zeros((uint32_t)length));
    return bin < HEAP_BINS ? bin : HEAP_BINS - 1;
}

static inline void add_run(Heap *heap, Granule *run, size_t length)
{
    size_t bin = bin_for(length);
    run->length = length;
    run->next = heap->bins[bin];
    heap->bins[bin] = run;
    heap->filled |= 1U << bin;
}

void heap_init(Heap *heap, void *memory, size_t size)
{
    size_t total = size / HEAP_GRANULE;
    size_t for_bits = total / (HEAP_GRANULE * 8) + 1;
    *heap = (Heap){.count = total - for_bits, .granules = memory, .joined = true};
    heap->free_bits = (uint32_t *)(heap->granules + heap->count);
    add_run(heap, heap->granules, heap->count);
}

/* Small blocks come from the start of a run and large ones from its end, so that the many small
 * objects that live long do not pin the space between large ones. */
static Granule *split_run(Heap *heap, Granule *run, size_t length)
{
    size_t spare = run->length - length;
    if (spare == 0) {
        return run;
    }
    bool small = length <= HEAP_LONGEST_EXACT;
    add_run(heap, small ? run + length : run, spare);
    return small ? run : run + spare;
}

static Granule *take_from_bins(Heap *heap, size_t length)
{
    for (uint32_t filled = heap->filled & UINT32_MAX << bin_for(length); filled != 0;
         filled &= filled - 1) {
        /* Bin 0 is never filled, so the lowest bit can be halved into a positive number. */
        int bin = 32 - bits_leading_zeros((filled & -filled) / 2);
        for (Granule **link = &heap->bins[bin]; *link != NULL; link = &(*link)->next) {
            Granule *run = *link;
            if (run->length >= length) {
                *link = run->next;
                return split_run(heap, run, length);
            }
        }
        if (heap->bins[bin] == NULL) {
            heap->filled &= ~(1U << bin);
        }
    }
    return NULL;
}

static void set_bits(uint32_t *bits, size_t first, size_t count)
{
    while (count != 0) {
        size_t room = 32 - first % 32, taken = count < room ? count : room;
        bits[first / 32] |= UINT32_MAX >> (32 - taken) << first % 32;
        first += taken;
        count -= taken;
    }
}

/* Steps down from `end` over the bits that equal those of `word`: all ones, or all zeros. */
static size_t skip_down(const uint32_t *bits, size_t end, uint32_t word)
{
    while (end != 0) {
        size_t left = (end - 1) % 32 + 1;
        uint32_t differing = (bits[(end - 1) / 32] ^ word) << (32 - left);
        if (differing != 0) {
            for (; differing >> 31 == 0; differing <<= 1) {
                end--;
            }
            break;
        }
        end -= left;
    }
    return end;
}

/* Leaves each bin in order of address. */
static __attribute__((cold, noinline)) void join_neighbours(Heap *heap)
{
    memset(heap->free_bits, 0, (heap->count + 31) / 32 * sizeof *heap->free_bits);
    for (size_t bin = 0; bin < HEAP_BINS; bin++) {
        for (const Granule *run = heap->bins[bin]; run != NULL; run = run->next) {
            set_bits(heap->free_bits, (size_t)(run - heap->granules), run->length);
        }
        heap->bins[bin] = NULL;
    }
    size_t end = skip_down(heap->free_bits, heap->count, 0);
    while (end != 0) {
        size_t start = skip_down(heap->free_bits, end, UINT32_MAX);
        add_run(heap, heap->granules + start, end - start);
        end = skip_down(heap->free_bits, start, 0);
    }
    heap->joined = true;
}

static inline void give_back(Heap *heap, Granule *block, size_t length)
{
    add_run(heap, block, length);
    heap->used -= length;
    heap->joined = false;
}

static void *take(Heap *heap, size_t length)
{
    Granule *block = take_from_bins(heap, length);
    if (block == NULL && !heap->joined && length <= heap->count - heap->used) {
        join_neighbours(heap);
        block = take_from_bins(heap, length);
    }
    heap->used += block != NULL ? length : 0;
    return block;
}

/* Apart, so that freeing needs no stack frame. */
static __attribute__((noinline)) void *resize_any(Heap *heap, Granule *block, size_t old_size,
                                                  size_t new_size)
{
    if (new_size > heap_capacity(heap)) {
        return NULL;
    }
    size_t old_length = heap_granules_for(old_size), length = heap_granules_for(new_size);
    if (block != NULL && length <= old_length) {
        if (length < old_length) {
            give_back(heap, block + length, old_length - length);
        }
        return block;
    }
    void *larger = take(heap, length);
    if (larger != NULL && block != NULL) {
        memcpy(larger, block, old_length * sizeof *block);
        give_back(heap, block, old_length);
    }
    return larger;
}

void *heap_resize(void *heap, void *block, size_t old_size, size_t new_size)
{
    if (new_size == 0) {
        if (block != NULL) {
            give_back(heap, block, heap_granules_for(old_size));
        }
        return NULL;
    }
    return resize_any(heap, block, old_size, new_size);
}
