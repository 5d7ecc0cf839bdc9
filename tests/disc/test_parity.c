/* Checks sectors as a drive does, by ECMA-130's own equations, and shares nothing with the encoder:
 * the EDC must leave no remainder, and every code word must have zero syndromes. */
#include <string.h>

#include "disc/parity.h"
#include "disc/write.h"
#include "support/program_disc.h"
#include "support/test.h"

enum { HEADER = 12, BODY = 16, FORM_1_END = 2076, WORDS_BEFORE_Q = 1118 };

/* (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1), multiplied out here. */
static uint64_t edc_polynomial(void)
{
    const uint64_t factor = 1U << 16 | 1U << 15 | 1U << 2 | 1U;
    return factor << 16 ^ factor << 2 ^ factor << 1 ^ factor;
}

static uint64_t edc_remainder(const uint8_t *bytes, size_t size)
{
    uint64_t remainder = 0;
    for (size_t bit = 0; bit < size * 8; bit++) {
        remainder = remainder << 1 | ((unsigned)bytes[bit / 8] >> bit % 8 & 1U);
        remainder ^= remainder >> 32 ? edc_polynomial() : 0;
    }
    return remainder;
}

static bool is_code_word(const uint8_t *plane, const unsigned *words, unsigned count)
{
    unsigned sum = 0;
    unsigned weighted = 0;
    for (unsigned i = 0; i < count; i++) {
        weighted = weighted << 1 ^ (weighted & 0x80 ? 0x11D : 0) ^ plane[2 * words[i]];
        sum ^= plane[2 * words[i]];
    }
    return sum == 0 && weighted == 0;
}

static unsigned bad_code_words(const uint8_t *plane)
{
    unsigned bad = 0;
    unsigned words[45];
    for (unsigned column = 0; column < 43; column++) {
        for (unsigned i = 0; i < 26; i++) {
            words[i] = 43 * i + column;
        }
        bad += !is_code_word(plane, words, 26);
    }
    for (unsigned diagonal = 0; diagonal < 26; diagonal++) {
        for (unsigned i = 0; i < 43; i++) {
            words[i] = (44 * i + 43 * diagonal) % WORDS_BEFORE_Q;
        }
        words[43] = WORDS_BEFORE_Q + diagonal;
        words[44] = WORDS_BEFORE_Q + 26 + diagonal;
        bad += !is_code_word(plane, words, 45);
    }
    return bad;
}

static unsigned faults(const void *sector)
{
    uint8_t bytes[SECTOR_SIZE];
    memcpy(bytes, sector, sizeof bytes);
    if (bytes[BODY + 2] & 0x20) {
        return edc_remainder(bytes + BODY, SECTOR_SIZE - BODY) != 0;
    }
    memset(bytes + HEADER, 0, BODY - HEADER);
    return (edc_remainder(bytes + BODY, FORM_1_END - BODY) != 0) + bad_code_words(bytes + HEADER) +
           bad_code_words(bytes + HEADER + 1);
}

static Sector random_sector(GRand *random, uint8_t submode)
{
    Sector sector;
    sector_set_header(&sector, (uint32_t)g_rand_int_range(random, 0, DISC_CAPACITY));
    sector_set_subheader(&sector.body, (SectorSubheader){1, 2, submode, 0});
    for (size_t i = 0; i < sizeof sector.body.data; i++) {
        sector.body.data[i] = (uint8_t)g_rand_int(random);
    }
    return sector;
}

TEST(sealing_satisfies_every_equation_and_keeps_the_contents)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 100; i++) {
        Sector before = random_sector(random, i % 2 ? SUBMODE_DATA : SUBMODE_SOUND);
        Sector sealed = before;
        parity_seal(&sealed);
        assert_int_equal(faults(&sealed), 0);
        assert_memory_equal(&sealed, &before, 24 + (i % 2 ? SECTOR_DATA_SIZE : SECTOR_FORM_2_SIZE));
    }
}

TEST(one_wrong_byte_breaks_the_edc_one_column_and_one_diagonal)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Sector sector = random_sector(random, SUBMODE_DATA);
    parity_seal(&sector);
    sector.body.data[1000] ^= 0x10;
    assert_int_equal(faults(&sector), 3);
}

TEST(every_sector_of_an_image_is_sealed_and_has_its_address)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Sector sound = random_sector(random, SUBMODE_SOUND);
    g_autoptr(GBytes) body = g_bytes_new(&sound.body, sizeof sound.body);
    g_autoptr(Disc) disc = disc_new("Sealed", REGION_NTSC_J);
    disc_add_file(disc, "A.BIN", body);
    program_disc_add_xa(disc, "B.XA", body);
    assert_true(disc_finish(disc, NULL));
    const char *folder = test_folder();
    assert_true(disc_write_image(disc, DISC_BIN, test_path(folder, "d.bin"), NULL, NULL));

    g_autoptr(GBytes) image = test_read(folder, "d.bin");
    assert_int_equal(g_bytes_get_size(image), disc_sector_count(disc) * SECTOR_SIZE);
    for (unsigned i = 0; i < disc_sector_count(disc); i++) {
        const uint8_t *sector = (const uint8_t *)g_bytes_get_data(image, NULL) + i * SECTOR_SIZE;
        g_autofree char *time = g_strdup_printf("00%02u%02u02", 2 + i / 75, i % 75);
        g_autofree char *header =
            g_strdup_printf("%02x%02x%02x%02x", sector[12], sector[13], sector[14], sector[15]);
        assert_memory_equal(sector, "\0\377\377\377\377\377\377\377\377\377\377\0", HEADER);
        assert_string_equal(header, time);
        assert_memory_equal(sector + BODY, sector + BODY + 4, 4);
        assert_int_equal(faults(sector), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sealing_satisfies_every_equation_and_keeps_the_contents),
        cmocka_unit_test(one_wrong_byte_breaks_the_edc_one_column_and_one_diagonal),
        cmocka_unit_test(every_sector_of_an_image_is_sealed_and_has_its_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
