/* The conversation with a memory card: a list of transfers, as commands and their replies
 * (psx-spx: Memory Card Read/Write Commands). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/card.h"

enum { PORT_CARD_MAX_LENGTH = 140 };

typedef struct PortCard {
    CardStatus status;
    unsigned slot;
    CardTransfer *next, *end;
    unsigned silences; /* tries in a row that nothing has answered */
    bool just_wrote;   /* in the last turn */
} PortCard;

void port_card_start(PortCard *card, unsigned slot, CardTransfer *transfers, unsigned count);

/* Once for each vertical blank. Writes a command and returns its length, or 0 if there is none. */
unsigned port_card_request(PortCard *card, uint8_t *bytes);

/* Whether the command may go on, given the FLAG byte that opens the card's reply. */
bool port_card_accepts(const PortCard *card, uint8_t flag);

/* Takes a reply, which may have ended early. */
void port_card_reply(PortCard *card, const uint8_t *bytes, unsigned length);
