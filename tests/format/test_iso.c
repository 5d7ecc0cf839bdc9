#include <string.h>

#include "format/iso.h"
#include "format/sector.h"
#include "support/test.h"

enum { FILES = 100 };

static const uint8_t *sector_of(GBytes *image, uint32_t sector)
{
    return (const uint8_t *)g_bytes_get_data(image, NULL) + sector * SECTOR_DATA_SIZE;
}

/* Written by another program, with Rock Ridge's longer records in place of XA's. */
static GBytes *foreign_image(void)
{
    const char *tree = test_folder();
    test_write(tree, "NOEXT", "text");
    for (unsigned i = 0; i < FILES; i++) {
        g_autofree char *path = g_strdup_printf("DATA/%03u.BIN", i);
        test_write(tree, path, path);
    }
    const char *folder = test_folder();
    assert_int_equal(
        test_command("genisoimage", "-R", "-o", test_path(folder, "d.iso"), tree, NULL)->status, 0);
    return test_read(folder, "d.iso");
}

TEST(another_programs_image_is_read_a_sector_at_a_time)
{
    g_autoptr(GBytes) image = foreign_image();
    IsoEntry root;
    IsoEntry folder;
    IsoEntry file;
    assert_false(iso_read_root(sector_of(image, 17), &root));
    assert_true(iso_read_root(sector_of(image, 16), &root));
    assert_true(iso_find(sector_of(image, root.sector), root.size, "NOEXT", &file));
    assert_true(file.size == 4 && !file.is_folder);
    assert_false(iso_find(sector_of(image, root.sector), root.size, "DAT", &folder));
    assert_true(iso_find(sector_of(image, root.sector), root.size, "DATA", &folder));
    assert_true(folder.is_folder && folder.size > SECTOR_DATA_SIZE);

    unsigned count = 0;
    for (uint32_t i = 0; i < folder.size / SECTOR_DATA_SIZE; i++) {
        uint32_t offset = 0;
        while (iso_next(sector_of(image, folder.sector + i), SECTOR_DATA_SIZE, &offset, &file)) {
            g_autofree char *path = g_strdup_printf("DATA/%03u.BIN", count++);
            assert_string_equal(file.name, path + strlen("DATA/"));
            assert_memory_equal(sector_of(image, file.sector), path, strlen(path));
        }
    }
    assert_int_equal(count, FILES);
}

/* The sanitizers watch the bounds. */
TEST(noise_is_never_read_past_its_end)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 2000; round++) {
        uint32_t size = (uint32_t)g_rand_int_range(random, 1, round % 10 ? 300 : 5000);
        g_autofree uint8_t *noise = g_malloc(size);
        for (uint32_t i = 0; i < size; i++) {
            noise[i] = (uint8_t)g_rand_int_range(random, 0, round % 2 ? 80 : 256);
        }
        uint32_t offset = 0;
        IsoEntry entry;
        while (iso_next(noise, size, &offset, &entry)) {
            assert_in_range(strlen(entry.name), 0, ISO_NAME_MAX);
        }
        assert_int_equal(offset, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_programs_image_is_read_a_sector_at_a_time),
        cmocka_unit_test(noise_is_never_read_past_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
