#include "project/card_saves.h"

#include <string.h>

#include "project/card_entries.h"
#include "project/card_title.h"
#include "project/error.h"

gboolean card_saves_formatted(const CardImage *image, GError **error)
{
    return card_is_formatted(image->frames) ||
           error_set(error, "the card is not formatted; `trigon card new --force` erases and "
                            "formats it");
}

char *card_saves_name(const CardImage *image, unsigned first)
{
    g_autofree char *name = g_strndup(image->frames[first].entry.name, CARD_NAME_LENGTH);
    return g_strescape(name, "\"");
}

char *card_saves_title(const CardImage *image, unsigned first)
{
    unsigned frame = card_directory_locate(image->frames, first * CARD_BLOCK_FRAMES);
    return card_title_decode(&image->frames[frame].title);
}

unsigned card_saves_find(const CardImage *image, const char *wanted, GError **error)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(wanted, 10, 1, CARD_BLOCKS - 1, &number, NULL);
    unsigned found = 0;
    unsigned matches = 0;
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        g_autofree char *name = card_saves_name(image, block);
        if (!card_saves_starts_at(image, block)) {
            continue;
        }
        if (strcmp(name, wanted) == 0) {
            return block;
        }
        if (block == number || strcmp(name + MIN(2, strlen(name)), wanted) == 0) {
            found = block;
            matches++;
        }
    }
    if (matches != 1) {
        error_set(error, "%s \"%s\"; give a name that `trigon card list` shows",
                  matches == 0 ? "there is no save" : "several saves match", wanted);
        return 0;
    }
    return found;
}

/* Lists a save's blocks in order, and returns how many; 0 if its chain is damaged. */
static unsigned list_blocks(const CardImage *image, unsigned first, unsigned blocks[CARD_BLOCKS],
                            GError **error)
{
    unsigned count = 0;
    unsigned next = first - 1;
    gboolean sound = TRUE;
    while (sound && next < CARD_BLOCKS - 1 && count < CARD_BLOCKS) {
        const CardEntry *entry = &image->frames[next + 1].entry;
        sound =
            count == 0 || entry->state == (entry->next == CARD_NO_NEXT ? CARD_LAST : CARD_MIDDLE);
        blocks[count++] = next + 1;
        next = entry->next;
    }
    if (!sound || next != CARD_NO_NEXT ||
        image->frames[first].entry.size != count * CARD_BLOCK_SIZE) {
        error_set(error,
                  "the save at block %u has a broken chain of blocks; export the other saves to a "
                  "new card",
                  first);
        return 0;
    }
    return count;
}

unsigned card_saves_free_blocks(const CardImage *image)
{
    unsigned count = 0;
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        count += card_directory_is_free(image->frames, block);
    }
    return count;
}

gboolean card_saves_delete(CardImage *image, unsigned first, GError **error)
{
    unsigned blocks[CARD_BLOCKS];
    unsigned count = list_blocks(image, first, blocks, error);
    for (unsigned i = 0; i < count; i++) {
        CardFrame *frame = &image->frames[blocks[i]];
        frame->entry.state += CARD_DELETED_FIRST - CARD_FIRST;
        card_frame_seal(frame);
    }
    return count != 0;
}

GBytes *card_saves_export(const CardImage *image, unsigned first, GError **error)
{
    unsigned blocks[CARD_BLOCKS];
    unsigned count = list_blocks(image, first, blocks, error);
    if (count == 0) {
        return NULL;
    }
    gsize frame_count = 1 + count * CARD_BLOCK_FRAMES;
    CardFrame *frames = g_new(CardFrame, frame_count);
    frames[0] = image->frames[first];
    for (unsigned i = 0; i < count; i++) {
        card_image_read_block(image, blocks[i], &frames[1 + i * CARD_BLOCK_FRAMES]);
    }
    return g_bytes_new_take(frames, frame_count * sizeof *frames);
}

gboolean card_saves_check_mcs(GBytes *mcs, GError **error)
{
    gsize size = 0;
    const CardFrame *frames = g_bytes_get_data(mcs, &size);
    gboolean valid = size > CARD_BLOCK_SIZE && size < CARD_SIZE &&
                     size % CARD_BLOCK_SIZE == CARD_FRAME_SIZE &&
                     frames->entry.size == size - CARD_FRAME_SIZE && frames->entry.name[0] != '\0';
    return valid || error_set(error, "is not a whole .mcs file, which holds a directory entry and "
                                     "the blocks that it counts; export the save again");
}

static void add_save(CardImage *image, const CardFrame *frames, unsigned count)
{
    unsigned blocks[CARD_BLOCKS + 1] = {0};
    for (unsigned i = 0; i < count; i++) {
        blocks[i] = card_directory_find_free(image->frames);
        image->frames[blocks[i]].entry.state = CARD_LAST;
    }
    for (unsigned i = 0; i < count; i++) {
        CardFrame *entry = &image->frames[blocks[i]];
        if (i == 0) {
            card_entry_make(entry, CARD_FIRST, frames->entry.name, count, blocks[1]);
        } else {
            card_entry_make(entry, i + 1 < count ? CARD_MIDDLE : CARD_LAST, "", 0, blocks[i + 1]);
        }
        card_image_write_block(image, blocks[i], &frames[1 + i * CARD_BLOCK_FRAMES]);
    }
}

gboolean card_saves_import(CardImage *image, GBytes *mcs, gboolean replace, GError **error)
{
    const CardFrame *frames = g_bytes_get_data(mcs, NULL);
    unsigned count = frames->entry.size / CARD_BLOCK_SIZE;
    g_autofree CardImage *changed = g_memdup2(image, sizeof *image);
    unsigned existing = card_directory_find(image->frames, frames->entry.name);
    if (existing != 0 && !replace) {
        g_autofree char *name = card_saves_name(image, existing);
        return error_set(error, "already has a save named %s; give --force to replace it", name);
    }
    if (existing != 0 && !card_saves_delete(changed, existing, error)) {
        return FALSE;
    }
    if (card_saves_free_blocks(changed) < count) {
        return error_set(error,
                         "the save needs %u of the card's blocks and %u are free; delete one",
                         count, card_saves_free_blocks(changed));
    }
    add_save(changed, frames, count);
    *image = *changed;
    return TRUE;
}

static void check_save(const CardImage *image, unsigned first, unsigned *owners,
                       GPtrArray *problems)
{
    g_autoptr(GError) error = NULL;
    unsigned blocks[CARD_BLOCKS];
    unsigned count = list_blocks(image, first, blocks, &error);
    for (unsigned i = 0; i < count; i++) {
        owners[blocks[i]]++;
    }
    CardEntries entries;
    if (error == NULL && card_entries_is_ours(image, first)) {
        card_entries_read(image, first, &entries, &error);
    }
    if (error != NULL) {
        g_ptr_array_add(problems, g_strdup(error->message));
    }
    if (card_directory_find(image->frames, image->frames[first].entry.name) != first) {
        g_ptr_array_add(problems, g_strdup_printf("the save at block %u has the name of an earlier "
                                                  "one, so no game finds it; delete one of them",
                                                  first));
    }
}

GPtrArray *card_saves_check(const CardImage *image)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);
    for (unsigned frame = 0; frame < CARD_SPARE_FRAME; frame++) {
        if (!card_frame_intact(&image->frames[frame])) {
            g_ptr_array_add(problems, g_strdup_printf("directory frame %u has a wrong checksum; "
                                                      "export the saves to a new card",
                                                      frame));
        }
    }
    unsigned owners[CARD_BLOCKS] = {0};
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (card_saves_starts_at(image, block)) {
            check_save(image, block, owners, problems);
        }
    }
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (owners[block] != 1 && card_frame_intact(&image->frames[block]) &&
            !card_directory_is_free(image->frames, block)) {
            g_ptr_array_add(problems, g_strdup_printf("block %u is in use, but by %u whole saves; "
                                                      "export the saves to a new card",
                                                      block, owners[block]));
        }
    }
    return problems;
}
