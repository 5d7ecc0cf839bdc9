/* Every parser takes its seeds, and survives their being damaged at random. */
#include <string.h>

#include "fuzz/harness/fuzz.h"

static void damage(GByteArray *input, GRand *random)
{
    guint at = (guint)g_rand_int_range(random, 0, (gint32)input->len);
    guint length = (guint)g_rand_int_range(random, 1, (gint32)MIN(input->len - at, 16) + 1);
    guint8 piece[16];
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        g_byte_array_set_size(input, at);
        break;
    case 1:
        g_byte_array_remove_range(input, at, length);
        break;
    case 2:
        memcpy(piece, input->data + at, length);
        g_array_insert_vals((GArray *)input, at, piece, length);
        break;
    case 3:
    case 4:
        input->data[at] ^= (guint8)(1 << g_rand_int_range(random, 0, 8));
        break;
    default:
        for (guint i = 0; i < length; i++) {
            input->data[at + i] = (guint8)g_rand_int(random);
        }
    }
}

static void survives_damage(void **state)
{
    const FuzzTarget *target = *state;
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refused = 0;
    for (guint i = 0; i < seeds->len; i++) {
        gsize size = 0;
        const guint8 *seed = g_bytes_get_data(seeds->pdata[i], &size);
        assert_true(fuzz_run(target, seed, size));
        for (int round = 0; round < target->rounds; round++) {
            g_autoptr(GByteArray) input =
                g_byte_array_append(g_byte_array_new(), seed, (guint)size);
            for (int times = 0; times <= round % 4 && input->len > 0; times++) {
                damage(input, random);
            }
            refused += !fuzz_run(target, input->data, input->len);
        }
    }
    assert_true(refused > 0 || target->rounds == 0);
}

int main(void)
{
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (const FuzzTarget *const *target = fuzz_targets; *target != NULL; target++) {
        struct CMUnitTest test = {(*target)->name, survives_damage,
                                  .initial_state = (void *)*target};
        g_array_append_val(tests, test);
    }
    return _cmocka_run_group_tests("parsers", (void *)tests->data, tests->len, NULL, NULL);
}
