/* The console's decoder, against liblz4's encoder. */
#include <lz4.h>
#include <string.h>

#include "format/packed.h"
#include "support/test.h"

/* Runs of noise, and repeats of every distance and length. */
static void fill(GRand *random, uint8_t *bytes, int size)
{
    for (int at = 0; at < size;) {
        int distance = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 12));
        int length = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 10));
        for (int end = MIN(at + length, size); at < end; at++) {
            bytes[at] =
                distance > 0 && distance <= at ? bytes[at - distance] : (uint8_t)g_rand_int(random);
        }
    }
}

TEST(blocks_come_back_whole_and_no_damage_reaches_outside_them)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refused = 0;
    for (int round = 0; round < 500; round++) {
        int size = g_rand_int_range(random, 1, FILE_BLOCK + 1);
        g_autofree uint8_t *plain = g_malloc((gsize)size);
        fill(random, plain, size);
        char room[FILE_BLOCK];
        int length = LZ4_compress_default((const char *)plain, room, size, size - 1);
        if (length == 0) {
            continue;
        }
        /* Each has memory of its own, so that the sanitizer sees a step beyond it. */
        g_autofree uint8_t *block = g_memdup2(room, (gsize)length);
        g_autofree uint8_t *result = g_malloc((gsize)size);
        assert_true(packed_unpack(block, (uint32_t)length, result, (uint32_t)size, 0));
        assert_memory_equal(result, plain, (size_t)size);
        assert_false(packed_unpack(block, (uint32_t)length - 1, result, (uint32_t)size, 0));
        for (int i = 0; i < 20; i++) {
            block[g_rand_int_range(random, 0, length)] = (uint8_t)g_rand_int(random);
            refused += !packed_unpack(block, (uint32_t)length, result, (uint32_t)size, 0);
        }
    }
    assert_true(refused > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_come_back_whole_and_no_damage_reaches_outside_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
