/* The layout of a memory card (psx-spx: Memory Card Data Format).
 *
 * A card is 16 blocks of 64 frames. Block 0 describes the others: frame n is the directory entry
 * of block n. A frame listed as broken lives in a spare frame of block 0 instead. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CARD_FRAME_SIZE = 128,
    CARD_BLOCK_FRAMES = 64,
    CARD_BLOCK_SIZE = CARD_BLOCK_FRAMES * CARD_FRAME_SIZE,
    CARD_BLOCKS = 16,
    CARD_FRAMES = CARD_BLOCKS * CARD_BLOCK_FRAMES,
    CARD_SIZE = CARD_FRAMES * CARD_FRAME_SIZE,

    CARD_SPARES = 20,
    CARD_BROKEN_LIST_FRAME = 16,
    CARD_SPARE_FRAME = CARD_BROKEN_LIST_FRAME + CARD_SPARES,
    CARD_TEST_FRAME = 63,

    CARD_NAME_LENGTH = 20,
    CARD_TITLE_SIZE = 64,
    CARD_ICON_SIDE = 16,
    CARD_ICON_COLORS = 16,
    CARD_ICON_FRAMES = 3,
    CARD_ICON_FLAG = 0x10,

    CARD_NO_NEXT = 0xFFFF,
};

#define CARD_NOT_BROKEN UINT32_MAX

typedef enum CardBlockState {
    CARD_FIRST = 0x51,
    CARD_MIDDLE = 0x52,
    CARD_LAST = 0x53,
    CARD_FREE = 0xA0,
    CARD_DELETED_FIRST = 0xA1,
    CARD_DELETED_LAST = 0xA3,
} CardBlockState;

typedef struct CardEntry {
    uint32_t state; /* a CardBlockState */
    uint32_t size;  /* of the file; only a first block has a size and a name */
    uint16_t next;  /* the file's next block less one, or CARD_NO_NEXT */
    char name[CARD_NAME_LENGTH + 1];
    uint8_t unused[96];
    uint8_t checksum;
} CardEntry;

/* The first frame of a file. */
typedef struct CardTitle {
    char magic[2];     /* "SC" */
    uint8_t icon_flag; /* CARD_ICON_FLAG plus the number of icon frames */
    uint8_t blocks;
    uint8_t text[CARD_TITLE_SIZE]; /* Shift-JIS */
    uint8_t reserved[28];
    uint16_t palette[CARD_ICON_COLORS];
} CardTitle;

typedef union CardFrame {
    uint8_t bytes[CARD_FRAME_SIZE];
    CardEntry entry;
    CardTitle title;
    uint32_t broken; /* in the broken list: a frame's number, or CARD_NOT_BROKEN */
} CardFrame;
_Static_assert(sizeof(CardFrame) == CARD_FRAME_SIZE, "card layout");

typedef struct CardImage {
    CardFrame frames[CARD_FRAMES];
} CardImage;

/* The frames before the spares end in a checksum. */
void card_frame_seal(CardFrame *frame);
bool card_frame_intact(const CardFrame *frame);

/* What frame `number` holds on a newly formatted card. */
void card_frame_format(CardFrame *frame, unsigned number);

/* Makes a sealed directory entry. */
void card_entry_make(CardFrame *frame, CardBlockState state, const char *name, unsigned blocks,
                     unsigned next);

/* Whether a directory entry is intact and has a known state. An erased frame is only intact. */
bool card_entry_sound(const CardFrame *frame);

/* In these, `directory` is the card's first CARD_SPARE_FRAME frames, and block 0 means none. */
bool card_is_formatted(const CardFrame *directory);
unsigned card_directory_find(const CardFrame *directory, const char *name);

/* Whether a file's chain of blocks leads to `block`, whatever that block's own entry says. */
bool card_directory_links_to(const CardFrame *directory, unsigned block);
bool card_directory_is_free(const CardFrame *directory, unsigned block);

/* Prefers a block that was never used, since a deleted save can still be recovered. */
unsigned card_directory_find_free(const CardFrame *directory);

/* Where frame `number` is kept: in a spare if it is listed as broken. */
unsigned card_directory_locate(const CardFrame *directory, unsigned number);

void card_image_format(CardImage *image);

/* Copy a block's CARD_BLOCK_FRAMES frames, wherever each is kept. */
void card_image_read_block(const CardImage *image, unsigned block, CardFrame *frames);
void card_image_write_block(CardImage *image, unsigned block, const CardFrame *frames);
