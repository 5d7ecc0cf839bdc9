/* Memory cards and .mcs files, through the tools and through a game's own loading and saving. */
#include <string.h>

#include "device/desktop/card.h"
#include "device/desktop/clock.h"
#include "device/desktop/gpu.h"
#include "engine/save.h"
#include "format/crc32.h"
#include "fuzz/harness/fuzz.h"
#include "project/card_entries.h"
#include "project/card_saves.h"

static const SaveSettings settings = {
    .cover = {{.title = {{'S', 'C'}, .icon_flag = CARD_ICON_FLAG + 1, .blocks = 1, .text = "A"}}},
    .file_name = "BASLUS-00000TEST"};

static void pass_time(void *user, uint32_t pairs)
{
    (void)user;
    (void)pairs;
}

/* Loads, changes an entry, and flushes. */
static SaveError play_with(CardImage *image)
{
    enum { PATIENCE = 2000 };
    Gpu *gpu = gpu_new(false);
    Clock *clock = clock_new(gpu, pass_time, NULL);
    Card *card = card_new(clock);
    g_autofree Save *save = g_new0(Save, 1);
    card_insert(card, 0, image);
    save_init(save, card, &settings);
    for (SaveJobKind kind = SAVE_LOAD; kind <= SAVE_FLUSH; kind++) {
        save_start(save, kind, 0);
        for (int frame = 0; save_busy(save); frame++) {
            g_assert(frame < PATIENCE);
            clock_wait_vblank(clock);
            save_update(save);
        }
        save_document_set(&save->document, "level", 5, "three", 5);
    }
    card_free(card);
    clock_free(clock);
    gpu_free(gpu);
    return save->error;
}

/* Our save is in block 1, and another game's in 2 and 3. */
static CardImage *new_card(void)
{
    static CardImage card;
    if (!card_is_formatted(card.frames)) {
        card_image_format(&card);
        g_assert(play_with(&card) == SAVE_OK && card_entries_set(&card, 1, "a", "b", NULL));
        card_entry_make(&card.frames[2], CARD_FIRST, "BESLES-11111OTHER", 2, 3);
        card_entry_make(&card.frames[3], CARD_LAST, "", 0, 0);
        card.frames[2 * CARD_BLOCK_FRAMES] = settings.cover[0];
    }
    return g_memdup2(&card, sizeof card);
}

static gboolean use_tools(CardImage *image)
{
    g_autoptr(GPtrArray) faults = card_saves_check(image);
    if (!card_saves_formatted(image, NULL)) {
        return FALSE;
    }
    card_saves_find(image, "SLES-11111OTHER", NULL);
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (!card_saves_starts_at(image, block)) {
            continue;
        }
        g_autofree char *name = card_saves_name(image, block);
        g_autofree char *title = card_saves_title(image, block);
        g_assert(g_utf8_validate(name, -1, NULL) && g_utf8_validate(title, -1, NULL));
        CardEntries entries;
        if (card_entries_is_ours(image, block) && card_entries_read(image, block, &entries, NULL)) {
            g_free(card_entries_describe(&entries));
            card_entries_set(image, block, "key", "value", NULL);
        }
        g_autoptr(GBytes) mcs = card_saves_export(image, block, NULL);
        card_saves_delete(image, block, NULL);
        if (mcs != NULL && card_saves_check_mcs(mcs, NULL)) {
            card_saves_import(image, mcs, TRUE, NULL);
        }
    }
    return faults->len == 0;
}

static void seal(CardFrame *frames, unsigned number)
{
    if (number < CARD_SPARE_FRAME) {
        card_frame_seal(&frames[number]);
        return;
    }
    for (unsigned i = 0; i < SAVE_GENERATIONS; i++) {
        SaveGeneration *generation = &((SaveBlock *)&frames[CARD_BLOCK_FRAMES])->generations[i];
        generation->header.payload_checksum =
            crc32_update(0, generation->payload,
                         MIN(generation->header.payload_size, sizeof generation->payload));
        save_header_seal(&generation->header);
    }
}

static void add_changes(GPtrArray *seeds)
{
    static const FuzzChange none[4] = {
        {1, .how = 0x80}, {2, .how = 0x80}, {68, .how = 0x80}, {69, .how = 0x80}};
    fuzz_add(seeds, none, sizeof none);
}

static gboolean run_card(GBytes *input)
{
    g_autofree CardImage *image = new_card();
    const FuzzChange *changes = g_bytes_get_data(input, NULL);
    for (size_t i = 0; i < g_bytes_get_size(input) / sizeof *changes; i++) {
        /* The low bits choose a frame of the first two blocks. Most changes are sealed again. */
        unsigned number = changes[i].file % (2 * CARD_BLOCK_FRAMES);
        fuzz_change(&changes[i], image->frames[number].bytes, CARD_FRAME_SIZE);
        if (number == changes[i].file) {
            seal(image->frames, number);
        }
    }
    g_autofree CardImage *copy = g_memdup2(image, sizeof *image);
    play_with(copy);
    return use_tools(image);
}

const FuzzTarget fuzz_card = {"card", add_changes, run_card, 200};

/* Of a save's blocks, the input need only hold the start. */
static void add_mcs(GPtrArray *seeds)
{
    g_autofree CardImage *image = new_card();
    for (unsigned block = 1; block <= 2; block++) {
        g_autoptr(GBytes) mcs = card_saves_export(image, block, NULL);
        fuzz_add(seeds, g_bytes_get_data(mcs, NULL), 2 * CARD_FRAME_SIZE);
    }
}

static gboolean run_mcs(GBytes *input)
{
    card_saves_check_mcs(input, NULL);
    CardFrame entry = {0};
    gsize size = g_bytes_get_size(input);
    memcpy(&entry, g_bytes_get_data(input, NULL), MIN(size, sizeof entry));
    card_frame_seal(&entry);
    gsize whole = MAX(size, sizeof entry + entry.entry.size % (2 * CARD_SIZE));
    uint8_t *bytes = memcpy(g_malloc0(whole), g_bytes_get_data(input, NULL), size);
    g_autoptr(GBytes) mcs = g_bytes_new_take(memcpy(bytes, &entry, sizeof entry), whole);
    if (!card_saves_check_mcs(mcs, NULL)) {
        return FALSE;
    }
    g_autofree CardImage *image = new_card();
    g_autofree CardImage *before = new_card();
    gboolean imported = card_saves_import(image, mcs, TRUE, NULL);
    g_assert(imported || memcmp((void *)image, (void *)before, CARD_SIZE) == 0);
    use_tools(image);
    return imported;
}

const FuzzTarget fuzz_mcs = {"mcs", add_mcs, run_mcs, 100};
