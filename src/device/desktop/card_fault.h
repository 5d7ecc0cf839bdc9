/* What can be wrong with a memory card in Play Mode, for --card-fault and the editor's simulator.
 */
#pragma once

#include <stdbool.h>

#include "format/card.h"

typedef enum CardFaultKind {
    CARD_FAULT_NONE,
    CARD_FAULT_MISSING,
    CARD_FAULT_UNREADABLE,
    CARD_FAULT_REMOVE_AFTER, /* pulled out once `number` frames have been written */
    CARD_FAULT_BAD_FRAME,    /* frame `number` no longer takes what is written to it */
    /* These are faults in what the card holds. They are staged on a scratch card, never kept. */
    CARD_FAULT_FULL,
    CARD_FAULT_UNFORMATTED,
    CARD_FAULT_CORRUPT,
    CARD_FAULT_NEWER,
} CardFaultKind;

typedef struct CardFault {
    CardFaultKind kind;
    unsigned number;
} CardFault;

/* For help texts and messages. */
#define CARD_FAULT_NAMES                                                                           \
    "missing, full, unformatted, unreadable, corrupt, newer, remove-after=N or bad-frame=N"

/* Returns false unless `text` is one of CARD_FAULT_NAMES. */
bool card_fault_parse(const char *text, CardFault *fault);

/* Whether a fault lies wholly in what the card holds. */
static inline bool card_fault_is_in_image(CardFault fault)
{
    return fault.kind >= CARD_FAULT_FULL;
}

/* Makes `image` a card with such a fault, for the game whose save is `file_name`. */
void card_fault_apply(CardFault fault, CardImage *image, const char *file_name);
