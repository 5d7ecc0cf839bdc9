/* trigon card, as a person runs it. */
#include <string.h>

#include "project/card_file.h"
#include "support/save_rig.h"
#include "support/test.h"

#define CARD(...) test_command(TRIGON_COMMAND, "card", __VA_ARGS__, NULL)

static const char *succeeds(const TestCommand *command)
{
    assert_string_equal(command->err, "");
    assert_int_equal(command->status, 0);
    return command->out;
}

static void fails(const TestCommand *command, int status, const char *message)
{
    assert_contains(command->err, message);
    assert_int_equal(command->status, status);
}

static const char *write_card(const CardImage *image)
{
    const char *path = test_path(test_folder(), "card.mcr");
    assert_true(card_file_write(path, image, NULL));
    return path;
}

static SaveRig *played_rig(void)
{
    SaveRig *rig = rig_new();
    rig_write(rig, "level=3 note=two\nlines");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    return rig;
}

static void read_back(SaveRig *rig, const char *path)
{
    g_autofree CardImage *image = card_file_read(path, NULL);
    *rig->images = *image;
}

TEST(a_new_card_is_sound_and_replaces_nothing_unasked)
{
    const char *path = test_path(test_folder(), "new.mcd");
    succeeds(CARD("new", path));
    assert_contains(succeeds(CARD("list", path)), "15 of 15 blocks free");
    assert_contains(succeeds(CARD("check", path)), "no problems");
    fails(CARD("new", path), 1, "new.mcd: already exists; give --force");
    succeeds(CARD("new", path, "--force"));
}

TEST(saves_are_listed_and_ours_are_read_and_edited)
{
    g_autoptr(SaveRig) rig = played_rig();
    const char *path = write_card(rig->images);
    assert_string_equal(succeeds(CARD("list", path)),
                        "Block  Size  Name                  Title\n"
                        "    1     1  BASLUS-00001ONE       Other game\n"
                        "    2     2  BESLES-00002TWO       Other game\n"
                        "    3     1  " RIG_FILE_NAME "       Rig\n"
                        "11 of 15 blocks free\n");
    assert_string_equal(succeeds(CARD("entries", path)),
                        "# " RIG_FILE_NAME ", version 1\nlevel=3\nnote=two\\x0Alines\n");
    succeeds(CARD("set", path, &RIG_FILE_NAME[2], "name", "Zoë"));
    succeeds(CARD("set", path, RIG_FILE_NAME, "--", "level", "-1"));
    succeeds(CARD("unset", path, "3", "note"));
    fails(CARD("unset", path, "3", "note"), 1, "card.mcr: the save has no key \"note\"");
    fails(CARD("set", path, "1", "a", "b"), 1, "not a Trigon game's");
    read_back(rig, path);
    assert_string_equal(rig_reload(rig, 0), "level=-1 name=Zoë");
    assert_other_saves_untouched(rig->images);
}

TEST(saves_move_between_cards_as_mcs_files)
{
    g_autoptr(SaveRig) rig = played_rig();
    const char *from = write_card(rig->images);
    const char *to = write_card(&rig->images[1]);
    const char *folder = test_folder();
    const char *ours = test_path(folder, "ours.mcs");
    succeeds(CARD("export", from, "3", ours));
    succeeds(CARD("export", from, "BESLES-00002TWO", test_path(folder, "two.mcs")));
    fails(CARD("export", from, "1", ours), 1, "already exists");
    succeeds(CARD("import", to, test_path(folder, "two.mcs")));
    succeeds(CARD("import", to, ours));
    fails(CARD("import", to, ours), 1, "already has a save named " RIG_FILE_NAME);
    succeeds(CARD("import", "--force", to, ours));
    succeeds(CARD("export", to, "1", test_path(folder, "again.mcs")));
    succeeds(CARD("delete", to, "1"));
    succeeds(CARD("check", to));

    g_autoptr(GBytes) first = test_read(folder, "two.mcs");
    g_autoptr(GBytes) second = test_read(folder, "again.mcs");
    assert_int_equal(g_bytes_get_size(second), CARD_FRAME_SIZE + 2 * CARD_BLOCK_SIZE);
    assert_memory_equal((const CardFrame *)g_bytes_get_data(first, NULL) + 1,
                        (const CardFrame *)g_bytes_get_data(second, NULL) + 1, 2 * CARD_BLOCK_SIZE);
    read_back(rig, to);
    assert_string_equal(rig_reload(rig, 0), "level=3 note=two\nlines");
    assert_int_equal(card_directory_find(rig->images->frames, "BESLES-00002TWO"), 0);

    card_fault_apply((CardFault){.kind = CARD_FAULT_FULL}, rig->images, RIG_FILE_NAME);
    fails(CARD("import", write_card(rig->images), ours), 1, "needs 1 of the card's blocks and 0");
}

TEST(check_names_each_kind_of_damage)
{
    g_autoptr(SaveRig) rig = played_rig();
    CardFrame *frames = rig->images->frames;
    frames[9].bytes[40] ^= 1;
    card_entry_make(&frames[4], CARD_MIDDLE, "", 0, 4);
    card_entry_make(&frames[5], CARD_FIRST, "BASLUS-00001ONE", 1, 0);
    frames[3 * CARD_BLOCK_FRAMES + save_header_frame(0) + 1].bytes[0] ^= 1;
    const TestCommand *check = CARD("check", write_card(rig->images));
    fails(check, 1, "card.mcr: directory frame 9 has a wrong checksum");
    assert_contains(check->err, "block 2 has a broken chain");
    assert_contains(check->err, "block 3 is corrupt");
    assert_contains(check->err, "block 4 is in use, but by 0");
    assert_contains(check->err, "block 5 has the name of an earlier one");
}

TEST(bad_files_and_bad_usage_are_explained)
{
    g_autoptr(SaveRig) rig = rig_new();
    const char *folder = test_folder();
    const char *path = write_card(rig->images);
    test_write(folder, "text", "not a card");
    fails(CARD("list", test_path(folder, "text")), 1, "text: is not a memory-card image");
    fails(CARD("import", path, test_path(folder, "text")), 1, "text: is not a whole .mcs file");
    fails(CARD("delete", path, "4"), 1, "there is no save \"4\"");
    fails(CARD("export", path), 2, "export takes CARD SAVE OUT.mcs");
    fails(CARD("polish", path), 2, "there is no action \"polish\"");
    memset(rig->images, 0, sizeof *rig->images);
    fails(CARD("check", write_card(rig->images)), 1, "the card is not formatted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_card_is_sound_and_replaces_nothing_unasked),
        cmocka_unit_test(saves_are_listed_and_ours_are_read_and_edited),
        cmocka_unit_test(saves_move_between_cards_as_mcs_files),
        cmocka_unit_test(check_names_each_kind_of_damage),
        cmocka_unit_test(bad_files_and_bad_usage_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
