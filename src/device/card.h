/* The two memory-card slots: a list of frames to read and write, worked through in the background
 * at one for each vertical blank, and at most one write for every two. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"
#include "format/card.h"

enum { CARD_SLOTS = 2 };

typedef enum CardStatus {
    CARD_DONE, /* each transfer says whether it failed */
    CARD_BUSY,
    CARD_ABSENT, /* this and the next stop the list */
    CARD_NEW,    /* the card has not been written since it was put in, and was left alone */
} CardStatus;

typedef struct CardTransfer {
    CardFrame *data;
    uint16_t frame;
    bool write;
    /* Go ahead even on a new card. Without this, a card swapped in is never written. */
    bool any_card;
    bool failed; /* set by the device */
} CardTransfer;

/* The list, which is not empty, and its data are the device's while it is busy. */
void card_start(Card *card, unsigned slot, CardTransfer *transfers, unsigned count);

CardStatus card_status(Card *card);
