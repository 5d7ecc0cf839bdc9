#include <string.h>

#include "support/test.h"
#include "vm/heap.h"
#include "vm/vm.h"

enum { SIZE = 64 * 1024, BLOCKS = 400 };

typedef struct Block {
    uint8_t *bytes;
    size_t size;
} Block;

static void assert_filled(const Block *block, size_t size, uint8_t value)
{
    for (size_t i = 0; i < size * VM_MEMORY_SCALE; i += 7) {
        assert_int_equal(block->bytes[i], value);
    }
}

TEST(blocks_keep_their_contents_and_all_memory_comes_back)
{
    g_autofree void *memory = g_malloc((size_t)SIZE * VM_MEMORY_SCALE);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Heap heap;
    heap_init(&heap, memory, SIZE);
    Block blocks[BLOCKS] = {0};
    int refusals = 0;
    for (int i = 0; i < 100000; i++) {
        int index = g_rand_int_range(random, 0, BLOCKS);
        Block *block = &blocks[index];
        size_t size = i % 3 == 0 ? 0 : g_rand_int(random) % (i % 10 == 0 ? 5000 : 140);
        assert_filled(block, block->size, (uint8_t)index);
        uint8_t *bytes = heap_resize(&heap, block->bytes, block->size, size);
        if (bytes == NULL && size != 0) {
            assert_true(size > block->size);
            refusals++;
            continue;
        }
        size_t kept = MIN(size, block->size);
        *block = (Block){bytes, size};
        if (size != 0) {
            assert_filled(block, kept, (uint8_t)index);
            memset(bytes, index, size * VM_MEMORY_SCALE);
        }
    }
    assert_true(refusals > 0);
    for (int i = 0; i < BLOCKS; i++) {
        heap_resize(&heap, blocks[i].bytes, blocks[i].size, 0);
    }
    assert_int_equal(heap.used, 0);
    assert_non_null(heap_resize(&heap, NULL, 0, heap_capacity(&heap)));
}

TEST(small_blocks_fill_the_heap_without_headers)
{
    g_autofree void *memory = g_malloc((size_t)SIZE * VM_MEMORY_SCALE);
    Heap heap;
    heap_init(&heap, memory, SIZE);
    assert_null(heap_resize(&heap, NULL, 0, SIZE_MAX));
    size_t count = 0;
    while (heap_resize(&heap, NULL, 0, 32) != NULL) {
        count++;
    }
    assert_int_equal(count, heap_capacity(&heap) / 32);
    assert_true(count * 32 > SIZE * 98 / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_contents_and_all_memory_comes_back),
        cmocka_unit_test(small_blocks_fill_the_heap_without_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
