#include "support/save_rig.h"

#include <stdlib.h>
#include <string.h>

#include "device/desktop/clock.h"
#include "device/desktop/gpu.h"
#include "pipeline/save_settings.h"
#include "support/test.h"

static const unsigned other_blocks[] = {1, 2, 4};

static CardFrame other_frame(unsigned number)
{
    CardFrame frame = {
        .title = {.magic = "SC", .icon_flag = CARD_ICON_FLAG + 1, .text = "Other game"}};
    frame.title.palette[0] = (uint16_t)number;
    return frame;
}

static void make_other_entries(CardFrame *directory)
{
    card_entry_make(&directory[1], CARD_FIRST, "BASLUS-00001ONE", 1, 0);
    card_entry_make(&directory[2], CARD_FIRST, "BESLES-00002TWO", 2, 4);
    card_entry_make(&directory[4], CARD_LAST, "", 0, 0);
}

void card_with_other_saves(CardImage *image)
{
    card_image_format(image);
    make_other_entries(image->frames);
    for (unsigned i = 0; i < G_N_ELEMENTS(other_blocks) * CARD_BLOCK_FRAMES; i++) {
        unsigned number = other_blocks[i / CARD_BLOCK_FRAMES] * CARD_BLOCK_FRAMES;
        image->frames[number + i % CARD_BLOCK_FRAMES] = other_frame(i);
    }
}

void assert_other_saves_untouched(const CardImage *image)
{
    g_autofree CardImage *original = g_new(CardImage, 1);
    card_with_other_saves(original);
    assert_true(card_is_formatted(image->frames));
    for (unsigned i = 0; i < G_N_ELEMENTS(other_blocks); i++) {
        unsigned block = other_blocks[i];
        unsigned first = block * CARD_BLOCK_FRAMES;
        assert_memory_equal(&image->frames[block], &original->frames[block], CARD_FRAME_SIZE);
        assert_true(memcmp(image->frames[first].bytes, original->frames[first].bytes,
                           CARD_BLOCK_SIZE) == 0);
    }
}

SaveRig *rig_new(void)
{
    SaveRig *rig = g_new0(SaveRig, 1);
    rig->gpu = gpu_new(false);
    rig->clock = clock_new(rig->gpu, NULL, NULL);
    rig->card = card_new(rig->clock);
    card_with_other_saves(&rig->images[0]);
    card_image_format(&rig->images[1]);
    SaveSource source = {.project_name = "Rig", .id = &RIG_FILE_NAME[2], .game_version = 1};
    assert_true(save_settings_compile(&source, &rig->settings, NULL));
    rig_reboot(rig);
    return rig;
}

void rig_free(SaveRig *rig)
{
    card_free(rig->card);
    clock_free(rig->clock);
    gpu_free(rig->gpu);
    g_free(rig);
}

void rig_reboot(SaveRig *rig)
{
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        card_insert(rig->card, slot, &rig->images[slot]);
    }
    save_init(&rig->save, rig->card, &rig->settings);
}

void rig_step(SaveRig *rig)
{
    clock_wait_vblank(rig->clock);
    save_update(&rig->save);
}

SaveError rig_finish(SaveRig *rig)
{
    for (unsigned steps = 0; save_busy(&rig->save); steps++) {
        assert_true(steps < 1000);
        rig_step(rig);
    }
    return rig->save.error;
}

SaveError rig_run(SaveRig *rig, SaveJobKind kind, unsigned slot)
{
    save_start(&rig->save, kind, slot);
    return rig_finish(rig);
}

void rig_write(SaveRig *rig, const char *entries)
{
    g_auto(GStrv) words = g_strsplit_set(entries, " =", -1);
    for (char **key = words; *key != NULL; key += 2) {
        assert_int_equal(
            save_document_set(&rig->save.document, key[0], strlen(key[0]), key[1], strlen(key[1])),
            SAVE_OK);
    }
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const SaveEntry *)a)->key, ((const SaveEntry *)b)->key);
}

const char *rig_entries(const SaveRig *rig)
{
    SaveDocument sorted = rig->save.document;
    qsort(sorted.entries, sorted.count, sizeof *sorted.entries, compare_entries);
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 0; i < sorted.count; i++) {
        g_string_append_printf(text, "%s%s=%s", i == 0 ? "" : " ", sorted.entries[i].key,
                               sorted.entries[i].value);
    }
    return g_intern_string(text->str);
}

const char *rig_reload(SaveRig *rig, unsigned slot)
{
    rig_reboot(rig);
    SaveError error = rig_run(rig, SAVE_LOAD, slot);
    return error == SAVE_OK ? rig_entries(rig) : save_error_code(error);
}
