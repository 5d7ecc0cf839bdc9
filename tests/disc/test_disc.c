#include <string.h>

#include "disc/text.h"
#include "disc/write.h"
#include "format/iso.h"
#include "support/program_disc.h"
#include "support/test.h"

enum { SCENES = 128, XA_SECTORS = 5 };

static GBytes *pattern(size_t size, unsigned seed)
{
    uint8_t *data = g_malloc(size);
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)(i * 7 + i / 251 + seed);
    }
    return g_bytes_new_take(data, size);
}

static void add_pattern(Disc *disc, const char *path, size_t size, unsigned seed)
{
    g_autoptr(GBytes) bytes = pattern(size, seed);
    disc_add_file(disc, path, bytes);
}

static void number_sector(G_GNUC_UNUSED const void *user, uint32_t index, SectorBody *body)
{
    sector_set_subheader(body, (SectorSubheader){7, 0, SUBMODE_SOUND, SECTOR_CODING_STEREO});
    memset(body->data, (int)index + 1, SECTOR_FORM_2_SIZE);
}

/* Has long and empty folders, an empty file, and files that are not in the order of their names. */
static Disc *game_disc(const char *name)
{
    Disc *disc = disc_new(name, REGION_NTSC_U);
    add_pattern(disc, "SYSTEM.CNF", 60, 1);
    add_pattern(disc, "POLYGON.EXE", 3 * SECTOR_DATA_SIZE, 2);
    add_pattern(disc, "EMPTY", 0, 0);
    disc_add_folder(disc, "DATA/A");
    for (unsigned i = 0; i < 2 * SCENES; i++) {
        g_autofree char *path = g_strdup_printf("DATA/%c/%03u.BIN", "SL"[i % 2], i / 2);
        add_pattern(disc, path, 1 + 17 * i, i);
    }
    disc_add_xa(disc, "DATA/X/000.XA", XA_SECTORS, number_sector, NULL, g_free);
    assert_true(disc_finish(disc, NULL));
    return disc;
}

/* Writes the images and the cue sheet into a new folder. */
static const char *write_all(const Disc *disc, const char *name)
{
    const char *folder = test_folder();
    g_autofree char *stem = disc_file_stem(name);
    g_autofree char *bin = g_strconcat(stem, ".bin", NULL);
    g_autofree char *cue_name = g_strconcat(stem, ".cue", NULL);
    g_autofree char *cue = disc_cue_text(name);
    test_write(folder, cue_name, cue);
    assert_true(disc_write_image(disc, DISC_BIN, test_path(folder, bin), NULL, NULL));
    assert_true(disc_write_image(disc, DISC_ISO, test_path(folder, "d.iso"), NULL, NULL));
    return folder;
}

static void assert_same_file(const char *folder, const char *other, const char *path)
{
    g_autoptr(GBytes) first = test_read(folder, path);
    g_autoptr(GBytes) second = test_read(other, path);
    assert_true(g_bytes_equal(first, second));
}

static void assert_matches(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, 0, 0)) {
        fail_msg("/%s/ is not in:\n%s", pattern, text);
    }
}

TEST(cd_info_reads_the_track_and_the_xa_attributes)
{
    g_autoptr(Disc) disc = game_disc("Café 2");
    const char *cue = test_path(write_all(disc, "Café 2"), "Café 2.cue");
    const TestCommand *info = test_command("cd-info", "--no-cddb", "--no-device-info", "--iso9660",
                                           "--cue-file", cue, NULL);
    assert_int_equal(info->status, 0);
    assert_string_equal(info->err, "");
    assert_matches(info->out, "1: 00:02:00 +000000 XA");
    assert_matches(info->out, "System +: PLAYSTATION\n");
    assert_matches(info->out, "Volume +: CAFE_2\n");
    assert_matches(info->out, "d---1xrxrxr .* data\n");
    assert_matches(info->out, "----1xrxrxr .* 6144 .* polygon.exe\n");
    assert_matches(info->out, "--i21xrxrxr .*\\[fn 07\\].* 000.xa\n");
    assert_contains(info->out, "127.bin");
}

TEST(bchunk_gives_our_iso_and_isoinfo_reads_it)
{
    g_autoptr(Disc) disc = game_disc("Game");
    const char *folder = write_all(disc, "Game");
    assert_int_equal(test_command("bchunk", test_path(folder, "Game.bin"),
                                  test_path(folder, "Game.cue"), test_path(folder, "track"), NULL)
                         ->status,
                     0);
    const char *iso = test_path(folder, "track01.iso");
    g_autoptr(GBytes) theirs = test_read(folder, "track01.iso");
    g_autoptr(GBytes) ours = test_read(folder, "d.iso");
    assert_true(g_bytes_equal(theirs, ours));

    const char *list = test_command("isoinfo", "-f", "-i", iso, NULL)->out;
    g_auto(GStrv) lines = g_strsplit(list, "\n", 0);
    assert_int_equal(g_strv_length(lines) - 1, 5 + 4 + 2 * SCENES);
    assert_contains(list, "/DATA\n/EMPTY.;1\n/POLYGON.EXE;1\n/SYSTEM.CNF;1\n/DATA/A\n/DATA/L\n");
    assert_matches(test_command("isoinfo", "-p", "-i", iso, NULL)->out,
                   "1: +1 16 \n +2: +1 17 DATA\n +3: +2 18 A\n +4: +2 19 L\n +5: +2 1d S\n");
    /* This pattern has no zero among its first bytes. */
    g_autoptr(GBytes) expected = pattern(18, 1);
    const char *file = test_command("isoinfo", "-x", "/DATA/L/000.BIN;1", "-i", iso, NULL)->out;
    assert_int_equal(strlen(file), 18);
    assert_memory_equal(file, g_bytes_get_data(expected, NULL), 18);
}

static GByteArray *read_entry(const Disc *disc, const IsoEntry *entry)
{
    GByteArray *bytes = g_byte_array_new();
    Sector sector;
    for (uint32_t number = entry->sector; bytes->len < entry->size; number++) {
        assert_true(disc_read_sector(disc, number, &sector));
        g_byte_array_append(bytes, sector.body.data,
                            MIN(SECTOR_DATA_SIZE, entry->size - bytes->len));
    }
    return bytes;
}

static IsoEntry look_up(const Disc *disc, const char *path)
{
    Sector volume;
    IsoEntry entry;
    disc_read_sector(disc, ISO_VOLUME_SECTOR, &volume);
    assert_true(iso_read_root(volume.body.data, &entry));
    g_auto(GStrv) names = g_strsplit(path, "/", 0);
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(GByteArray) directory = read_entry(disc, &entry);
        assert_true(iso_find(directory->data, directory->len, *name, &entry));
    }
    return entry;
}

TEST(files_lie_together_in_the_order_given_and_end_in_a_postgap)
{
    g_autoptr(Disc) disc = game_disc("Game");
    uint32_t next = look_up(disc, "POLYGON.EXE").sector + 3;
    Sector sector;
    for (unsigned i = 0; i < 2 * SCENES; i++) {
        g_autofree char *path = g_strdup_printf("DATA/%c/%03u.BIN", "SL"[i % 2], i / 2);
        IsoEntry entry = look_up(disc, path);
        g_autoptr(GBytes) found = g_byte_array_free_to_bytes(read_entry(disc, &entry));
        g_autoptr(GBytes) expected = pattern(1 + 17 * i, i);
        assert_true(g_bytes_equal(found, expected));
        assert_int_equal(entry.sector, next);
        next += (entry.size + 2047) / 2048;
        disc_read_sector(disc, next - 1, &sector);
        assert_int_equal(sector.body.subheader.submode, 0x89);
    }
    assert_int_equal(disc_sector_count(disc), next + XA_SECTORS + 150);
    assert_true(disc_read_sector(disc, disc_sector_count(disc) - 1, &sector));
    assert_false(disc_read_sector(disc, disc_sector_count(disc), &sector));
}

TEST(the_same_files_give_the_same_bytes_and_survive_a_folder)
{
    g_autoptr(Disc) disc = game_disc("Game");
    g_autoptr(Disc) twin = game_disc("Game");
    assert_same_file(write_all(disc, "Game"), write_all(twin, "Game"), "Game.bin");

    const char *staged = test_folder();
    assert_true(disc_write_folder(disc, staged, TRUE, NULL));
    g_autoptr(GBytes) music = test_read(staged, "DATA/X/000.XA");
    g_autoptr(GBytes) settings = test_read(staged, "SYSTEM.CNF");
    g_autoptr(GBytes) expected = pattern(60, 1);
    assert_int_equal(g_bytes_get_size(music), XA_SECTORS * 2336);
    assert_true(g_bytes_equal(settings, expected));

    g_autoptr(Disc) repacked = program_disc_from_folder(staged, REGION_NTSC_U);
    const char *again = test_folder();
    assert_true(disc_write_folder(repacked, again, TRUE, NULL));
    assert_true(g_file_test(test_path(again, "DATA/A"), G_FILE_TEST_IS_DIR));
    assert_same_file(staged, again, "DATA/X/000.XA");
    assert_same_file(staged, again, "DATA/S/127.BIN");
    assert_same_file(staged, again, "EMPTY");
}

static void keep_progress(void *user, G_GNUC_UNUSED const char *task, guint64 done, guint64 total)
{
    g_string_append_printf(user, "%u ", (unsigned)(100 * done / total));
}

TEST(writing_reports_its_progress_and_its_failure)
{
    g_autoptr(Disc) disc = game_disc("Game");
    g_autoptr(GString) seen = g_string_new(NULL);
    g_autoptr(Report) report = report_new(keep_progress, seen);
    const char *folder = test_folder();
    assert_true(disc_write_image(disc, DISC_ISO, test_path(folder, "d.iso"), report, NULL));
    assert_matches(seen->str, "^(\\d\\d? ){3,}100 $");

    g_autoptr(GError) error = NULL;
    assert_false(disc_write_image(disc, DISC_ISO, folder, NULL, &error));
    assert_contains(error->message, "cannot write this file");
}

static const char *licence_line(const Disc *disc, Sector *sector)
{
    disc_read_sector(disc, 4, sector);
    return (const char *)sector->body.data;
}

TEST(each_region_has_its_licence_line_and_no_logo)
{
    static const char *const endings[] = {"Amer  ica ", "Inc.\n000", "Euro pe   "};
    static const uint8_t zeros[SECTOR_DATA_SIZE];
    for (Region region = REGION_NTSC_U; region <= REGION_PAL; region++) {
        g_autoptr(Disc) disc = disc_new("Game", region);
        assert_true(disc_finish(disc, NULL));
        Sector sector;
        assert_memory_equal(licence_line(disc, &sector) + 60, endings[region],
                            strlen(endings[region]));
        for (uint32_t number = 5; number < 16; number++) {
            disc_read_sector(disc, number, &sector);
            assert_memory_equal(sector.body.data, zeros, sizeof zeros);
        }
    }
}

TEST(a_users_licence_file_is_used_if_it_is_for_the_region)
{
    g_autoptr(Disc) pal = disc_new("Game", REGION_PAL);
    assert_true(disc_finish(pal, NULL));
    SectorBody bodies[12] = {[11].data = "our own logo"};
    Sector sector;
    memcpy(bodies[4].data, licence_line(pal, &sector), SECTOR_DATA_SIZE);
    g_autoptr(GBytes) licence = g_bytes_new(bodies, sizeof bodies);
    g_autoptr(GBytes) cut = g_bytes_new(bodies, 100);

    g_autoptr(GError) error = NULL;
    g_autoptr(Disc) other = disc_new("Game", REGION_NTSC_U);
    assert_false(disc_set_licence(other, "L.DAT", licence, &error));
    assert_contains(error->message, "L.DAT: this is not a licence file for the project's region");
    g_clear_error(&error);
    g_autoptr(Disc) disc = disc_new("Game", REGION_PAL);
    assert_false(disc_set_licence(disc, "L.DAT", cut, &error));
    assert_contains(error->message, "has 100 bytes, and a licence file has 28032");
    assert_true(disc_set_licence(disc, "L.DAT", licence, NULL) && disc_finish(disc, NULL));
    disc_read_sector(disc, 11, &sector);
    assert_string_equal((const char *)sector.body.data, "our own logo");
}

/* Adds `count` files, whose paths have their number between `prefix` and `suffix`. */
static void assert_refused(const char *prefix, const char *suffix, unsigned count,
                           const char *reason)
{
    g_autoptr(Disc) disc = disc_new("Game", REGION_NTSC_U);
    add_pattern(disc, "F0.BIN", 1, 0);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s%u%s", prefix, i, suffix);
        add_pattern(disc, path, 1, 0);
    }
    g_autoptr(GError) error = NULL;
    assert_false(disc_finish(disc, &error));
    assert_contains(error->message, reason);
}

TEST(what_the_bios_cannot_read_is_refused)
{
    assert_refused("lower", ".BIN", 1, "lower0.BIN: the console cannot read this name");
    assert_refused("LONGNAME", ".BIN", 1, "cannot read this name");
    assert_refused("A", ".JSON", 1, "cannot read this name");
    assert_refused("A", ".B/C", 1, "A0.B: the console cannot read this name");
    assert_refused("F", ".BIN", 1, "F0.BIN: the disc already has this name");
    assert_refused("F", ".BIN/A", 1, "F0.BIN: the disc already has this name");
    assert_refused("A/B/C/D/E/F/G/H", "/I", 1, "7 deep");
    assert_refused("FILE", ".BIN", 40, "the disc's root lists more than");
    assert_refused("DATA/LEVEL", "/A", 140, "more than the BIOS can list");
}

static gboolean finish_with(uint32_t sectors, GError **error)
{
    g_autoptr(Disc) disc = disc_new("Game", REGION_NTSC_U);
    disc_add_xa(disc, "BIG.XA", sectors, number_sector, NULL, g_free);
    return disc_finish(disc, error);
}

TEST(a_disc_may_be_full_and_no_more)
{
    const uint32_t room = 333000 - 23 - 150;
    g_autoptr(GError) error = NULL;
    assert_true(finish_with(room, NULL));
    assert_false(finish_with(room + 1, &error));
    assert_contains(error->message, "needs 333001 sectors (650 MB), and its capacity is 333000");
    assert_contains(error->message, "BIG.XA (music, 650 MB)");
}

TEST(a_name_stays_text_in_the_cue_sheet_and_the_burning_guide)
{
    const char *name = "../Bob's \"Best\"\nFILE 100%s";
    g_autofree char *cue = disc_cue_text(name);
    assert_string_equal(cue, "FILE \"_._Bob's _Best__FILE 100%s.bin\" BINARY\r\n"
                             "  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n");
    g_autofree char *guide = disc_burning_text(name, REGION_PAL);
    assert_contains(guide, "'./_._Bob'\\''s _Best__FILE 100%s.cue'");
    assert_contains(guide, "for PAL");
    assert_contains(guide, "An unmodified console boots no burned disc");
    static const char *const stems[][2] = {
        {"  ", "_"}, {"Con", "_Con"}, {"COM1.5", "_COM1.5"}, {"Console", "Console"}};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        g_autofree char *stem = disc_file_stem(stems[i][0]);
        assert_string_equal(stem, stems[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cd_info_reads_the_track_and_the_xa_attributes),
        cmocka_unit_test(bchunk_gives_our_iso_and_isoinfo_reads_it),
        cmocka_unit_test(files_lie_together_in_the_order_given_and_end_in_a_postgap),
        cmocka_unit_test(the_same_files_give_the_same_bytes_and_survive_a_folder),
        cmocka_unit_test(writing_reports_its_progress_and_its_failure),
        cmocka_unit_test(each_region_has_its_licence_line_and_no_logo),
        cmocka_unit_test(a_users_licence_file_is_used_if_it_is_for_the_region),
        cmocka_unit_test(what_the_bios_cannot_read_is_refused),
        cmocka_unit_test(a_disc_may_be_full_and_no_more),
        cmocka_unit_test(a_name_stays_text_in_the_cue_sheet_and_the_burning_guide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
