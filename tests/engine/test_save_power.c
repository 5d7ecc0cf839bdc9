/* The power fails after, and in the middle of, every frame that a save writes. */
#include <string.h>

#include "project/card_saves.h"
#include "support/save_rig.h"
#include "support/test.h"

typedef struct Write {
    unsigned number;
    CardFrame frame;
} Write;

static const char *many_entries(unsigned count, const char *value)
{
    g_autoptr(GString) text = g_string_new("");
    for (unsigned i = 0; i < count; i++) {
        g_string_append_printf(text, "%skey%02u=%s%060u", i == 0 ? "" : " ", i, value, i);
    }
    return g_intern_string(text->str);
}

/* Runs a job on slot 0, notes each write that changes the card, and puts the card back. */
static GArray *record(SaveRig *rig, SaveJobKind kind)
{
    GArray *writes = g_array_new(FALSE, FALSE, sizeof(Write));
    g_autofree CardImage *before = g_memdup2(rig->images, sizeof *before);
    g_autofree CardImage *last = g_memdup2(rig->images, sizeof *last);
    for (save_start(&rig->save, kind, 0); save_busy(&rig->save);) {
        rig_step(rig);
        for (unsigned number = 0; number < CARD_FRAMES; number++) {
            Write write = {number, rig->images->frames[number]};
            if (memcmp(write.frame.bytes, last->frames[number].bytes, CARD_FRAME_SIZE) != 0) {
                last->frames[number] = write.frame;
                g_array_append_val(writes, write);
            }
        }
    }
    assert_int_equal(rig->save.error, SAVE_OK);
    *rig->images = *before;
    return writes;
}

/* The card loads one save or the other, and the next write leaves it sound. */
static void check_card(SaveRig *rig, const CardImage *image, const char *old, const char *new)
{
    *rig->images = *image;
    const char *loaded = rig_reload(rig, 0);
    if (strcmp(loaded, old) != 0) {
        assert_string_equal(loaded, new);
    }
    bool protected = rig->save.error == SAVE_CORRUPT || rig->save.error == SAVE_NEWER_VERSION;
    rig_write(rig, "key00=again");
    const char *expected = rig_entries(rig);
    assert_int_equal(rig_run(rig, protected ? SAVE_REPLACE : SAVE_FLUSH, 0), SAVE_OK);
    assert_string_equal(rig_reload(rig, 0), expected);
    assert_other_saves_untouched(rig->images);
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        assert_true(card_entry_sound(&rig->images->frames[block]));
    }
}

/* Returns how many frames the job wrote. */
static unsigned cut_everywhere(SaveRig *rig, SaveJobKind kind, const char *old)
{
    static const unsigned cuts[] = {0, 1, 9, 20, 64, 127};
    const char *new = rig_entries(rig);
    g_autoptr(GArray) writes = record(rig, kind);
    g_autofree CardImage *image = g_memdup2(rig->images, sizeof *image);
    for (guint i = 0; i < writes->len; i++) {
        const Write *write = &g_array_index(writes, Write, i);
        CardFrame *frame = &image->frames[write->number];
        /* What the write did not reach is as it was, erased or noise. */
        CardFrame rests[3] = {*frame};
        for (unsigned byte = 0; byte < CARD_FRAME_SIZE; byte++) {
            rests[1].bytes[byte] = 0xFF;
            rests[2].bytes[byte] = (uint8_t)(byte * byte * 37 + byte / 3 + i);
        }
        for (unsigned tear = 0; tear < G_N_ELEMENTS(cuts) * G_N_ELEMENTS(rests); tear++) {
            *frame = rests[tear % G_N_ELEMENTS(rests)];
            memcpy(frame, &write->frame, cuts[tear / G_N_ELEMENTS(rests)]);
            check_card(rig, image, old, new);
        }
        *frame = write->frame;
    }
    check_card(rig, image, new, new);
    return writes->len;
}

TEST(creation_cut_or_torn_at_any_frame_leaves_no_save_or_the_new_one)
{
    g_autoptr(SaveRig) rig = rig_new();
    rig_write(rig, many_entries(SAVE_MAX_ENTRIES, "new"));
    /* The payload, its header, the title, the icon and the directory entry. */
    assert_int_equal(cut_everywhere(rig, SAVE_FLUSH, "no_save"), 28);
}

TEST(creation_over_a_deleted_save_never_brings_that_back)
{
    g_autoptr(SaveRig) rig = rig_new();
    for (unsigned block = 5; block < CARD_BLOCKS; block++) {
        card_entry_make(&rig->images->frames[block], CARD_FIRST, "BAFILLER", 1, 0);
    }
    for (unsigned count = 1; count <= 4; count++) {
        rig_write(rig, many_entries(count, "old"));
        assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    }
    assert_true(card_saves_delete(rig->images, 3, NULL));
    rig_reboot(rig);
    rig_write(rig, many_entries(2, "new"));
    assert_int_equal(cut_everywhere(rig, SAVE_FLUSH, "no_save"), 5);
}

TEST(flush_cut_or_torn_at_any_frame_keeps_the_old_save_or_the_new_one)
{
    for (unsigned earlier = 1; earlier <= SAVE_GENERATIONS; earlier++) {
        g_autoptr(SaveRig) rig = rig_new();
        for (unsigned i = 0; i < earlier; i++) {
            rig_write(rig, many_entries(SAVE_MAX_ENTRIES, i == 0 ? "one" : "two"));
            assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
        }
        const char *old = rig_entries(rig);
        rig_write(rig, many_entries(SAVE_MAX_ENTRIES, "new"));
        assert_int_equal(cut_everywhere(rig, SAVE_FLUSH, old), 25);
    }
}

TEST(replacing_a_newer_save_keeps_it_until_the_new_one_is_whole)
{
    g_autoptr(SaveRig) rig = rig_new();
    rig->settings.game_version = 2;
    rig_write(rig, many_entries(3, "old"));
    assert_int_equal(rig_run(rig, SAVE_FLUSH, 0), SAVE_OK);
    rig->settings.game_version = 1;
    rig_reboot(rig);
    rig_write(rig, many_entries(2, "new"));
    assert_int_equal(cut_everywhere(rig, SAVE_REPLACE, "newer_version"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creation_cut_or_torn_at_any_frame_leaves_no_save_or_the_new_one),
        cmocka_unit_test(creation_over_a_deleted_save_never_brings_that_back),
        cmocka_unit_test(flush_cut_or_torn_at_any_frame_keeps_the_old_save_or_the_new_one),
        cmocka_unit_test(replacing_a_newer_save_keeps_it_until_the_new_one_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
