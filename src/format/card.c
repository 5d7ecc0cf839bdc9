#include "format/card.h"

#include <string.h>

static uint8_t checksum(const CardFrame *frame)
{
    uint8_t sum = 0;
    for (unsigned i = 0; i < CARD_FRAME_SIZE - 1; i++) {
        sum ^= frame->bytes[i];
    }
    return sum;
}

void card_frame_seal(CardFrame *frame)
{
    frame->entry.checksum = checksum(frame);
}

bool card_frame_intact(const CardFrame *frame)
{
    return frame->entry.checksum == checksum(frame);
}

void card_frame_format(CardFrame *frame, unsigned number)
{
    memset(frame, 0, sizeof *frame);
    if (number == 0 || number == CARD_TEST_FRAME) {
        memcpy(frame->bytes, "MC", 2);
    } else if (number < CARD_SPARE_FRAME) {
        frame->entry.state = number < CARD_BROKEN_LIST_FRAME ? CARD_FREE : CARD_NOT_BROKEN;
        frame->entry.next = CARD_NO_NEXT;
    }
    card_frame_seal(frame);
}

void card_entry_make(CardFrame *frame, CardBlockState state, const char *name, unsigned blocks,
                     unsigned next)
{
    frame->entry = (CardEntry){
        .state = state,
        .size = blocks * CARD_BLOCK_SIZE,
        .next = next == 0 ? CARD_NO_NEXT : (uint16_t)(next - 1),
    };
    for (unsigned i = 0; i < CARD_NAME_LENGTH && name[i] != '\0'; i++) {
        frame->entry.name[i] = name[i];
    }
    card_frame_seal(frame);
}

static bool is_free_state(uint32_t state)
{
    return state >= CARD_FREE && state <= CARD_DELETED_LAST;
}

bool card_entry_sound(const CardFrame *frame)
{
    uint32_t state = frame->entry.state;
    return card_frame_intact(frame) &&
           (is_free_state(state) || (state >= CARD_FIRST && state <= CARD_LAST));
}

bool card_is_formatted(const CardFrame *directory)
{
    return memcmp(directory[0].bytes, "MC", 2) == 0;
}

unsigned card_directory_find(const CardFrame *directory, const char *name)
{
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        const CardEntry *entry = &directory[block].entry;
        if (entry->state == CARD_FIRST && strncmp(entry->name, name, CARD_NAME_LENGTH) == 0) {
            return block;
        }
    }
    return 0;
}

bool card_directory_links_to(const CardFrame *directory, unsigned block)
{
    for (unsigned other = 1; other < CARD_BLOCKS; other++) {
        const CardEntry *entry = &directory[other].entry;
        if ((entry->state == CARD_FIRST || entry->state == CARD_MIDDLE) && other != block &&
            entry->next == block - 1) {
            return true;
        }
    }
    return false;
}

bool card_directory_is_free(const CardFrame *directory, unsigned block)
{
    return is_free_state(directory[block].entry.state) && card_frame_intact(&directory[block]) &&
           !card_directory_links_to(directory, block);
}

unsigned card_directory_find_free(const CardFrame *directory)
{
    unsigned deleted = 0;
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (!card_directory_is_free(directory, block)) {
            continue;
        }
        if (directory[block].entry.state == CARD_FREE) {
            return block;
        }
        deleted = deleted == 0 ? block : deleted;
    }
    return deleted;
}

unsigned card_directory_locate(const CardFrame *directory, unsigned number)
{
    /* Block 0 cannot move: it has to be read to find the list. */
    for (unsigned spare = 0; spare < CARD_SPARES && number >= CARD_BLOCK_FRAMES; spare++) {
        const CardFrame *listed = &directory[CARD_BROKEN_LIST_FRAME + spare];
        if (listed->broken == number && card_frame_intact(listed)) {
            return CARD_SPARE_FRAME + spare;
        }
    }
    return number;
}

void card_image_format(CardImage *image)
{
    for (unsigned number = 0; number < CARD_FRAMES; number++) {
        card_frame_format(&image->frames[number], number);
    }
}

void card_image_read_block(const CardImage *image, unsigned block, CardFrame *frames)
{
    for (unsigned i = 0; i < CARD_BLOCK_FRAMES; i++) {
        frames[i] =
            image->frames[card_directory_locate(image->frames, block * CARD_BLOCK_FRAMES + i)];
    }
}

void card_image_write_block(CardImage *image, unsigned block, const CardFrame *frames)
{
    for (unsigned i = 0; i < CARD_BLOCK_FRAMES; i++) {
        image->frames[card_directory_locate(image->frames, block * CARD_BLOCK_FRAMES + i)] =
            frames[i];
    }
}
