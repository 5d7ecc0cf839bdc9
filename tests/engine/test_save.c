/* Loading and flushing: what is kept, what is refused, and how each failure is reported. */
#include <string.h>

#include "project/card_file.h"
#include "support/save_rig.h"
#include "support/test.h"

/* The first that is free on the rig's card. */
enum { BLOCK = 3 };

static SaveRig *rig_with_save(const char *entries)
{
    SaveRig *rig = rig_new();
    rig_write(rig, entries);
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    return rig;
}

static SaveBlock *block_of(SaveRig *rig)
{
    return (SaveBlock *)&rig->images->frames[BLOCK * CARD_BLOCK_FRAMES];
}

static void simulate(SaveRig *rig, const char *name)
{
    CardFault fault;
    assert_true(card_fault_parse(name, &fault));
    card_simulate(rig->card, 0, fault, RIG_FILE_NAME);
}

static void assert_refused(SaveRig *rig, SaveJobKind kind, SaveError error)
{
    g_autofree CardImage *before = g_memdup2(rig->images, sizeof *before);
    assert_int_equal(rig_run(rig, kind, 0), error);
    assert_memory_equal(rig->images, before, sizeof *before);
}

static unsigned writes_of_flush(SaveRig *rig)
{
    unsigned before = card_writes(rig->card, 0);
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    return card_writes(rig->card, 0) - before;
}

static void add_31_entries(SaveDocument *document)
{
    for (size_t length = 1; length < SAVE_MAX_ENTRIES; length++) {
        assert_int_equal(
            save_document_set(document, "abcdefghijklmnopqrstuvwxyzabcde", length, "", 0), SAVE_OK);
    }
}

TEST(each_slot_keeps_its_own_save)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1 empty=");
    rig_write(rig, "a=2");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 1), SAVE_OK);
    rig_write(rig, "a=3");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=3 empty=");
    assert_string_equal(rig_reload(rig, 1), "a=2 empty=");
    assert_refused(rig, SAVE_FLUSH, SAVE_CARD_CHANGED);
    assert_other_saves_untouched(rig->images);
}

TEST(a_card_in_the_first_format_still_loads)
{
    g_autoptr(SaveRig) rig = rig_new();
    g_autoptr(GError) error = NULL;
    g_autofree CardImage *image =
        card_file_read(TRIGON_ROOT "/tests/fixtures/save_format_1.mcr", &error);
    assert_no_error(error);
    *rig->images = *image;
    assert_string_equal(rig_reload(rig, 0), "checkpoint=tower coins=120 name=Zoë");
    rig_write(rig, "coins=121");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "checkpoint=tower coins=121 name=Zoë");
}

TEST(keys_values_and_entries_have_limits)
{
    static const char text[] = "0123456789012345678901234567890123456789012345678901234567890123";
    static const struct {
        const char *key, *value;
        size_t key_length, value_length;
        SaveError error;
    } cases[] = {
        {text, text, 31, 63, SAVE_OK},        {text, text, 0, 1, SAVE_BAD_KEY},
        {"a\0b", text, 3, 1, SAVE_BAD_KEY},   {text, text, 32, 1, SAVE_KEY_TOO_LONG},
        {text, "a\0b", 1, 3, SAVE_BAD_VALUE}, {text, text, 1, 64, SAVE_VALUE_TOO_LONG},
    };
    SaveDocument document = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(save_document_set(&document, cases[i].key, cases[i].key_length,
                                           cases[i].value, cases[i].value_length),
                         cases[i].error);
        assert_int_equal(document.count, 1);
    }
    add_31_entries(&document);
    assert_int_equal(save_document_set(&document, "more", 4, "", 0), SAVE_ENTRIES_FULL);
    assert_int_equal(save_document_set(&document, "a", 1, "changed", 7), SAVE_OK);
}

TEST(a_flush_writes_only_the_frames_that_differ)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1 b=1 c=1 d=1 e=1 f=1 g=1 h=1");
    assert_int_equal(writes_of_flush(rig), 0);
    rig_write(rig, "a=2");
    assert_int_equal(writes_of_flush(rig), 6 + 1);
    rig_write(rig, "a=3");
    assert_int_equal(writes_of_flush(rig), 1 + 1);
}

TEST(loading_writes_nothing)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    unsigned writes = card_writes(rig->card, 0);
    assert_string_equal(rig_reload(rig, 0), "a=1");
    assert_int_equal(card_writes(rig->card, 0), writes);
}

TEST(flushing_without_loading_keeps_the_keys_already_saved)
{
    g_autoptr(SaveRig) rig = rig_with_save("kept=1 changed=1 deleted=1");
    rig_reboot(rig);
    rig_write(rig, "changed=2 added=2");
    assert_true(save_delete(&rig->save, "deleted", 7));
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_entries(rig), "added=2 changed=2 kept=1");
    assert_string_equal(rig_reload(rig, 0), "added=2 changed=2 kept=1");
}

TEST(a_merge_that_does_not_fit_changes_nothing)
{
    g_autoptr(SaveRig) rig = rig_with_save("kept=1 also=1");
    rig_reboot(rig);
    add_31_entries(&rig->save.document);
    assert_refused(rig, SAVE_FLUSH, SAVE_ENTRIES_FULL);
    assert_int_equal(rig->save.document.count, SAVE_MAX_ENTRIES - 1);
}

TEST(a_save_swapped_in_is_replaced_only_on_request)
{
    g_autoptr(SaveRig) friend = rig_with_save("who=friend");
    g_autoptr(SaveRig) rig = rig_with_save("who=me");
    card_insert(rig->card, 0, rig->images);
    rig_write(rig, "level=2");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);

    *rig->images = *friend->images;
    card_insert(rig->card, 0, rig->images);
    assert_refused(rig, SAVE_FLUSH, SAVE_CARD_CHANGED);
    assert_refused(rig, SAVE_FLUSH, SAVE_CARD_CHANGED);
    assert_int_equal(rig_run(rig, SAVE_REPLACE, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "level=2 who=me");
}

TEST(a_game_begun_without_a_card_does_not_overwrite_the_card_put_in_later)
{
    g_autoptr(SaveRig) rig = rig_with_save("level=9");
    rig_reboot(rig);
    card_remove(rig->card, 0);
    assert_int_equal(rig_run(rig, SAVE_LOAD, 0), SAVE_NO_CARD);
    rig_write(rig, "level=1");
    card_insert(rig->card, 0, rig->images);
    assert_refused(rig, SAVE_FLUSH, SAVE_CARD_CHANGED);
}

TEST(a_card_swapped_in_at_any_moment_of_a_flush_is_left_as_it_is)
{
    g_autoptr(SaveRig) friend = rig_with_save("who=friend");
    g_autofree CardImage *before = g_memdup2(friend->images, sizeof *before);
    g_autoptr(SaveRig) rig = rig_with_save("who=me");
    g_autofree CardImage *mine = g_memdup2(rig->images, sizeof *mine);
    for (unsigned moment = 0;; moment++) {
        *rig->images = *mine;
        assert_string_equal(rig_reload(rig, 0), "who=me");
        rig_write(rig, "a=1 b=2");
        save_start(&rig->save, SAVE_FLUSH, 0);
        for (unsigned i = 0; i < moment; i++) {
            rig_step(rig);
        }
        card_insert(rig->card, 0, friend->images);
        SaveError error = rig_finish(rig);
        assert_memory_equal(friend->images, before, sizeof *before);
        if (error == SAVE_OK) {
            assert_string_equal(rig_reload(rig, 0), "a=1 b=2 who=me");
            break;
        }
        assert_int_equal(error, SAVE_CARD_CHANGED);
    }
}

TEST(simulated_faults_give_their_errors_and_spare_the_real_card)
{
    static const struct {
        const char *fault;
        SaveError load, flush, replace;
    } cases[] = {
        {"missing", SAVE_NO_CARD, SAVE_NO_CARD, SAVE_NO_CARD},
        {"full", SAVE_NO_SAVE, SAVE_CARD_FULL, SAVE_CARD_FULL},
        {"unformatted", SAVE_UNFORMATTED, SAVE_UNFORMATTED, SAVE_UNFORMATTED},
        {"unreadable", SAVE_UNREADABLE, SAVE_UNREADABLE, SAVE_UNREADABLE},
        {"corrupt", SAVE_CORRUPT, SAVE_CORRUPT, SAVE_OK},
        {"newer", SAVE_NEWER_VERSION, SAVE_NEWER_VERSION, SAVE_OK},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SaveRig) rig = rig_with_save("real=1");
        rig_reboot(rig);
        simulate(rig, cases[i].fault);
        rig_write(rig, "new=1");
        assert_refused(rig, SAVE_FLUSH, cases[i].flush);
        assert_refused(rig, SAVE_LOAD, cases[i].load);
        assert_refused(rig, SAVE_REPLACE, cases[i].replace);
        assert_refused(rig, SAVE_LOAD, cases[i].replace == SAVE_OK ? SAVE_OK : cases[i].load);
        assert_string_equal(rig_entries(rig), "new=1");
    }
    CardFault fault;
    assert_false(card_fault_parse("fuller", &fault) || card_fault_parse("remove-after=", &fault) ||
                 card_fault_parse("bad-frame=1024", &fault) || card_fault_parse("", &fault));
}

TEST(a_card_removed_after_any_write_reports_it_and_can_be_retried)
{
    for (int creating = 0; creating < 2; creating++) {
        unsigned writes = 0;
        for (;; writes++) {
            g_autoptr(SaveRig) rig = creating ? rig_new() : rig_with_save("a=1");
            g_autofree char *fault = g_strdup_printf("remove-after=%u", writes);
            simulate(rig, fault);
            rig_write(rig, "a=2 b=2");
            SaveError error = rig_run(rig, SAVE_FLUSH, 0);
            if (error == SAVE_OK) {
                break;
            }
            assert_int_equal(error, creating ? SAVE_CREATION_FAILED : SAVE_INCOMPLETE_WRITE);
            card_insert(rig->card, 0, rig->images);
            rig_write(rig, "b=3");
            assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
            assert_string_equal(rig_reload(rig, 0), "a=2 b=3");
        }
        assert_int_equal(writes, creating ? 7 : 4);
    }
}

TEST(only_an_unformatted_card_is_formatted_and_only_on_request)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    assert_refused(rig, SAVE_FORMAT_CARD, SAVE_OK);
    memset(rig->images, 0xFF, sizeof *rig->images);
    card_insert(rig->card, 0, rig->images);
    assert_refused(rig, SAVE_FLUSH, SAVE_UNFORMATTED);
    assert_int_equal(rig_run(rig, SAVE_FORMAT_CARD, 0), SAVE_OK);
    assert_memory_equal(&rig->images[0], &rig->images[1], CARD_SPARE_FRAME * CARD_FRAME_SIZE);
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=1");
}

TEST(a_damaged_generation_falls_back_on_the_other_and_sequences_wrap)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    SaveGeneration *generations = block_of(rig)->generations;
    generations[0].header.sequence = UINT32_MAX;
    save_header_seal(&generations[0].header);
    assert_string_equal(rig_reload(rig, 0), "a=1");
    rig_write(rig, "a=2");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=2");
    generations[1].payload[40] ^= 1;
    assert_string_equal(rig_reload(rig, 0), "a=1");
    generations[0].header.game_version ^= 2;
    assert_string_equal(rig_reload(rig, 0), "corrupt");
    assert_refused(rig, SAVE_FLUSH, SAVE_CORRUPT);
}

TEST(another_games_damaged_entry_is_left_alone)
{
    g_autoptr(SaveRig) rig = rig_new();
    rig->images->frames[1].entry.state = CARD_FREE;
    g_autofree CardImage *before = g_memdup2(rig->images, sizeof *before);
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_memory_equal(rig->images, before, BLOCK * CARD_FRAME_SIZE);
    assert_int_equal(card_directory_find(rig->images->frames, RIG_FILE_NAME), BLOCK);
}

TEST(a_frame_that_has_worn_out_moves_to_a_spare)
{
    unsigned worn = BLOCK * CARD_BLOCK_FRAMES + save_header_frame(1) + 1;
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    card_simulate(rig->card, 0, (CardFault){CARD_FAULT_BAD_FRAME, worn}, RIG_FILE_NAME);
    rig_write(rig, "a=2");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_int_equal(rig->images->frames[CARD_BROKEN_LIST_FRAME].broken, worn);
    assert_string_equal((const char *)rig->images->frames[CARD_SPARE_FRAME].bytes, "a");
    assert_string_equal(rig_reload(rig, 0), "a=2");

    rig_write(rig, "a=3");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    card_simulate(rig->card, 0, (CardFault){CARD_FAULT_BAD_FRAME, CARD_SPARE_FRAME}, RIG_FILE_NAME);
    rig_write(rig, "a=4");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_INCOMPLETE_WRITE);
    assert_string_equal(rig_reload(rig, 0), "a=3");
}

TEST(a_background_flush_saves_the_document_as_it_was_and_another_may_follow)
{
    g_autoptr(SaveRig) rig = rig_new();
    rig_write(rig, "a=1");
    save_flush_soon(&rig->save, 0);
    rig_write(rig, "a=2");
    save_flush_soon(&rig->save, 1);
    assert_int_equal(rig_finish(rig), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=1");
    assert_string_equal(rig_reload(rig, 1), "a=2");
}

static bool mark_migrated(void *succeeds, SaveDocument *document, uint32_t game_version)
{
    assert_int_equal(game_version, 1);
    save_document_set(document, "migrated", 8, "yes", 3);
    return *(bool *)succeeds;
}

static void reboot_at_version_2(SaveRig *rig, bool *succeeds)
{
    rig->settings.game_version = 2;
    rig_reboot(rig);
    rig->save.migrate = mark_migrated;
    rig->save.migrate_user = succeeds;
}

TEST(older_entries_are_migrated_in_memory_until_the_next_flush)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    bool succeeds = false;
    reboot_at_version_2(rig, &succeeds);
    assert_refused(rig, SAVE_FLUSH, SAVE_MIGRATION_FAILED);
    assert_refused(rig, SAVE_LOAD, SAVE_MIGRATION_FAILED);
    assert_string_equal(rig_entries(rig), "");
    succeeds = true;
    assert_refused(rig, SAVE_LOAD, SAVE_OK);
    assert_string_equal(rig_entries(rig), "a=1 migrated=yes");
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=1 migrated=yes");
    rig->settings.game_version = 1;
    assert_string_equal(rig_reload(rig, 0), "newer_version");
}

TEST(a_merge_that_needs_migration_waits_for_the_scene)
{
    g_autoptr(SaveRig) rig = rig_with_save("a=1");
    bool succeeds = true;
    reboot_at_version_2(rig, &succeeds);
    save_start(&rig->save, SAVE_FLUSH, 0);
    for (int i = 0; i < 300; i++) {
        clock_wait_vblank(rig->clock);
        save_update_loading(&rig->save);
    }
    assert_string_equal(rig_entries(rig), "");
    assert_int_equal(rig_finish(rig), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), "a=1 migrated=yes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slot_keeps_its_own_save),
        cmocka_unit_test(a_card_in_the_first_format_still_loads),
        cmocka_unit_test(keys_values_and_entries_have_limits),
        cmocka_unit_test(a_flush_writes_only_the_frames_that_differ),
        cmocka_unit_test(loading_writes_nothing),
        cmocka_unit_test(flushing_without_loading_keeps_the_keys_already_saved),
        cmocka_unit_test(a_merge_that_does_not_fit_changes_nothing),
        cmocka_unit_test(a_save_swapped_in_is_replaced_only_on_request),
        cmocka_unit_test(a_game_begun_without_a_card_does_not_overwrite_the_card_put_in_later),
        cmocka_unit_test(a_card_swapped_in_at_any_moment_of_a_flush_is_left_as_it_is),
        cmocka_unit_test(simulated_faults_give_their_errors_and_spare_the_real_card),
        cmocka_unit_test(a_card_removed_after_any_write_reports_it_and_can_be_retried),
        cmocka_unit_test(only_an_unformatted_card_is_formatted_and_only_on_request),
        cmocka_unit_test(a_damaged_generation_falls_back_on_the_other_and_sequences_wrap),
        cmocka_unit_test(another_games_damaged_entry_is_left_alone),
        cmocka_unit_test(a_frame_that_has_worn_out_moves_to_a_spare),
        cmocka_unit_test(a_background_flush_saves_the_document_as_it_was_and_another_may_follow),
        cmocka_unit_test(older_entries_are_migrated_in_memory_until_the_next_flush),
        cmocka_unit_test(a_merge_that_needs_migration_waits_for_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
