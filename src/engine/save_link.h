/* Runs of frames to and from a card, made dependable: each write is read back, what fails is tried
 * again, and a frame that has worn out moves to a spare. One run goes at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/card.h"
#include "format/save.h"

enum { SAVE_LINK_MAX_RUN = SAVE_PAYLOAD_FRAMES };

typedef struct SaveRun {
    CardFrame *data;
    unsigned first, count;
    uint32_t remaining; /* a bit for each frame that is not yet known to be right */
    unsigned tries;
    bool store;
    bool writing; /* a store's first try only reads, to see what differs */
} SaveRun;

typedef struct SaveLink {
    Card *device;
    unsigned slot;
    bool any_card;                         /* for each CardTransfer */
    CardFrame directory[CARD_SPARE_FRAME]; /* read by the caller; it says where frames are kept */

    SaveRun run;
    SaveRun set_aside; /* while `run` stores `listing` in the broken list */
    CardFrame listing;
    CardTransfer transfers[2 * SAVE_LINK_MAX_RUN];
    CardFrame read_back[SAVE_LINK_MAX_RUN];
} SaveLink;

typedef enum SaveLinkStatus {
    SAVE_LINK_DONE,
    SAVE_LINK_BUSY,
    SAVE_LINK_ABSENT,
    SAVE_LINK_NEW_CARD,
    SAVE_LINK_FAILED, /* frames that could not be fetched are left as zeros */
} SaveLinkStatus;

void save_link_fetch(SaveLink *link, unsigned first, unsigned count, CardFrame *data);

/* Writes those of the frames that differ from what the card holds. */
void save_link_store(SaveLink *link, unsigned first, unsigned count, CardFrame *data);

/* Writes a frame even if it is the same, which is what ends a card's being new. */
void save_link_touch(SaveLink *link, unsigned frame, CardFrame *data);

SaveLinkStatus save_link_poll(SaveLink *link);
